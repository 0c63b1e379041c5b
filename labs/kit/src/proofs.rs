//! What checkpoint 7 is given: one way to write down the reason for any removal.

use std::collections::BTreeSet;
use std::fmt;

use crate::usage::{self, Use};
use crate::{Cell, Grid, Shape, Unit, Value, symbol};

/// The most needs that the course ever allows in a proof.
pub const MAX_NEEDS: usize = 3;

/// One value in one cell.
pub type Candidate = (Cell, Value);

/// Something that every solution does exactly once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Need {
    /// This cell holds some value.
    Cell(Cell),
    /// This unit holds this value somewhere.
    Unit(Unit, Value),
}

/// A claim that if one candidate were placed, these needs could not all be met.
///
/// ```
/// use sudoku_kit::Cell;
/// use sudoku_kit::proofs::{Need, Proof};
///
/// let proof = Proof { removes: (Cell::new(0, 1), 3), needs: vec![Need::Cell(Cell::new(0, 0))] };
/// assert_eq!(proof.to_string(), "r1c2 is not 3, because r1c1 needs a value");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Proof {
    /// The candidate that can go.
    pub removes: Candidate,
    /// Why it can go.
    pub needs: Vec<Need>,
}

/// Why a proof is refused.
#[doc(hidden)]
pub struct Flaw {
    pub sentence: String,
    /// The way to meet each need that the proof overlooked, if that is the flaw.
    pub choice: Vec<Candidate>,
}

/// These are for the tools. A task that calls them in place of its own code earns nothing.
#[doc(hidden)]
impl Need {
    fn is_met_by(self, (cell, value): Candidate) -> bool {
        match self {
            Self::Cell(own) => own == cell,
            Self::Unit(unit, own) => own == value && unit.contains(cell),
        }
    }

    /// The candidates of `grid` that would meet this need.
    #[track_caller]
    pub fn ways_in(self, grid: &Grid) -> Vec<Candidate> {
        usage::report(Use::Rule("Need::ways_in"));
        let mut ways: Vec<Candidate> = match self {
            Self::Cell(cell) => grid.candidates(cell).iter().map(|&value| (cell, value)).collect(),
            Self::Unit(unit, value) => unit.cells().map(|cell| (cell, value)).collect(),
        };
        ways.retain(|(cell, value)| grid.candidates(*cell).contains(value));
        ways
    }

    fn exists_in(self, shape: Shape) -> bool {
        match self {
            Self::Cell(cell) => shape.contains(cell),
            Self::Unit(unit, value) => {
                shape.values().contains(&value) && shape.units().any(|own| own == unit)
            }
        }
    }
}

/// Whether two different candidates meet the same need, so that no solution has both.
fn clash(shape: Shape, one: Candidate, other: Candidate) -> bool {
    let (cell, value) = one;
    if one == other {
        return false;
    }
    Need::Cell(cell).is_met_by(other)
        || shape.units_of(cell).any(|unit| Need::Unit(unit, value).is_met_by(other))
}

#[doc(hidden)]
impl Proof {
    /// A way to meet each need while the removed candidate is in place, if there is one.
    #[track_caller]
    pub fn overlooked(&self, grid: &Grid) -> Option<Vec<Candidate>> {
        usage::report(Use::Rule("Proof::overlooked"));
        let ways: Vec<Vec<Candidate>> = self.needs.iter().map(|need| need.ways_in(grid)).collect();
        let choice_count: usize = ways.iter().map(Vec::len).product();
        let mut placed = Vec::new();
        // Each choice has a number, which has one digit for each need.
        'choices: for mut number in 0..choice_count {
            placed.clear();
            placed.push(self.removes);
            for ways_of_need in &ways {
                let way = ways_of_need[number % ways_of_need.len()];
                number /= ways_of_need.len();
                if placed.iter().any(|&earlier| clash(grid.shape(), earlier, way)) {
                    continue 'choices;
                }
                placed.push(way);
            }
            return Some(placed.split_off(1));
        }
        None
    }

    /// What is wrong with this proof in `grid`, where it may have `max_needs` needs.
    #[track_caller]
    pub fn flaw(&self, grid: &Grid, max_needs: usize) -> Option<Flaw> {
        usage::report(Use::Rule("Proof::flaw"));
        if let Some(sentence) = self.why_malformed(grid, max_needs) {
            return Some(Flaw { sentence, choice: Vec::new() });
        }
        let choice = self.overlooked(grid)?;
        let mut ways = Vec::new();
        for (need, &(cell, value)) in self.needs.iter().zip(&choice) {
            ways.push(match need {
                Need::Cell(_) => format!("{cell} can be {}", symbol(value)),
                Need::Unit(unit, _) => format!("{unit} can have its {} in {cell}", symbol(value)),
            });
        }
        let ways = listed(ways);
        let (cell, value) = self.removes;
        let value = symbol(value);
        let sentence =
            format!("Your proof says that {self}. But if {cell} is {value}, then {ways}.");
        Some(Flaw { sentence, choice })
    }

    /// What is wrong with the form of this proof, whether or not its claim is true.
    fn why_malformed(&self, grid: &Grid, max_needs: usize) -> Option<String> {
        let shape = grid.shape();
        let (cell, value) = self.removes;
        let count = self.needs.len();
        if count > max_needs {
            return Some(format!(
                "Your proof for {cell} has {count} needs, and the limit here is {max_needs}."
            ));
        }
        if !shape.contains(cell) || !grid.candidates(cell).contains(&value) {
            return Some(format!(
                "Your proof removes {value} from {cell}, but that is not a candidate."
            ));
        }
        if let Some(need) = self.needs.iter().find(|need| !need.exists_in(shape)) {
            return Some(format!("Your proof has {need:?}, but a {shape} grid has no such need."));
        }
        if count == 0 {
            return Some(format!(
                "Your proof for {value} in {cell} has no needs, so it proves nothing."
            ));
        }
        None
    }

    /// A copy of `grid`, with the removed candidate and the choice of `flaw` in place.
    ///
    /// [`flaw`](Self::flaw) does not make this copy, because a trace would record its changes as
    /// the solver's.
    pub fn picture(&self, grid: &Grid, flaw: &Flaw) -> Grid {
        let mut picture = grid.clone();
        if flaw.choice.is_empty() {
            return picture;
        }
        for &(cell, value) in flaw.choice.iter().chain([&self.removes]) {
            picture.set(cell, BTreeSet::from([value]));
        }
        picture
    }
}

/// `items` as a [`Reason`](crate::steps::Reason) holds them. Any past the limit are left out.
#[doc(hidden)]
pub fn padded<T: Copy>(items: &[T]) -> [Option<T>; MAX_NEEDS] {
    std::array::from_fn(|index| items.get(index).copied())
}

/// Such as `3 in r1c2 and 4 in r5c2`.
#[doc(hidden)]
pub fn placements(candidates: &[Candidate]) -> String {
    listed(candidates.iter().map(|&(cell, value)| format!("{} in {cell}", symbol(value))).collect())
}

/// Such as `a, b and c`.
pub(crate) fn listed(mut items: Vec<String>) -> String {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

impl fmt::Display for Need {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Cell(cell) => write!(f, "{cell} needs a value"),
            Self::Unit(unit, value) => write!(f, "{unit} needs its {}", symbol(value)),
        }
    }
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (cell, value) = self.removes;
        let needs = listed(self.needs.iter().map(Need::to_string).collect());
        write!(f, "{cell} is not {}, because {needs}", symbol(value))
    }
}
