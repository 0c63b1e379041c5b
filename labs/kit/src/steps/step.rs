use std::collections::BTreeSet;
use std::fmt;

use crate::proofs::{Candidate, MAX_NEEDS, Need, listed, placements};
use crate::{Cell, Contradiction, Unit, Value, symbol};

/// One move of a solver. Displayed, it is a sentence that gives the move's reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// Why the move is allowed.
    pub reason: Reason,
    /// The candidates that it removes.
    pub removed: Vec<(Cell, Value)>,
}

/// Why a [`Step`] is allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant's sentence names its fields")]
pub enum Reason {
    /// `cell` is known to be `value`, so no peer can be.
    Known { cell: Cell, value: Value },
    /// `cell` is the only place for `value` in `unit`.
    HiddenSingle { unit: Unit, cell: Cell, value: Value },
    /// Every place for `value` in `within` also lies in `clears`, so the rest of `clears` loses it.
    LockedCandidates { value: Value, within: Unit, clears: Unit },
    /// Two `cells` of `unit` have the same two `values` left, so the rest of `unit` loses both.
    NakedPair { unit: Unit, cells: [Cell; 2], values: [Value; 2] },
    /// With a removed candidate in place, these `needs` could not all be met.
    Proved { needs: [Option<Need>; MAX_NEEDS] },
    /// A proof claims that its `needs` cannot all be met, but this `choice` meets them all.
    Overlooked { needs: [Option<Need>; MAX_NEEDS], choice: [Option<Candidate>; MAX_NEEDS] },
    /// `value` is tried in `cell`.
    Guess { cell: Cell, value: Value },
    /// The grid has no solution.
    Contradiction(Contradiction),
    /// The latest guess in use, `value` in `cell`, is taken back with all that followed it.
    Undo { cell: Cell, value: Value },
    /// `value` was tried in `cell` and failed, so it is no longer a candidate there.
    Refuted { cell: Cell, value: Value },
    /// No rule allows the removal.
    Unjustified,
    /// `value` is a candidate of `cell` again, although no guess was taken back.
    PutBack { cell: Cell, value: Value },
    /// `value` is about to be tried in `cell`, which does not allow it.
    NotACandidate { cell: Cell, value: Value },
}

impl Step {
    /// A step that removes nothing.
    pub fn noting(reason: Reason) -> Self {
        Self { reason, removed: Vec::new() }
    }

    /// Whether the rules allow this step.
    pub fn is_justified(&self) -> bool {
        !matches!(
            self.reason,
            Reason::Unjustified
                | Reason::Overlooked { .. }
                | Reason::PutBack { .. }
                | Reason::NotACandidate { .. }
        )
    }

    /// The cells that lose a candidate, each once.
    pub fn changed_cells(&self) -> Vec<Cell> {
        let mut cells = BTreeSet::new();
        for &(cell, _) in &self.removed {
            cells.insert(cell);
        }
        Vec::from_iter(cells)
    }

    /// The cells to look at to see why the step is allowed.
    pub fn evidence(&self) -> Vec<Cell> {
        match self.reason {
            Reason::Known { cell, .. }
            | Reason::Guess { cell, .. }
            | Reason::Undo { cell, .. }
            | Reason::Refuted { cell, .. }
            | Reason::PutBack { cell, .. }
            | Reason::NotACandidate { cell, .. }
            | Reason::Contradiction(Contradiction::NoCandidates(cell)) => vec![cell],
            Reason::HiddenSingle { unit, .. }
            | Reason::Contradiction(Contradiction::NoPlace(unit, _)) => unit.cells().collect(),
            Reason::LockedCandidates { within, clears, .. } => {
                within.cells().filter(|&cell| clears.contains(cell)).collect()
            }
            Reason::NakedPair { cells, .. } => cells.to_vec(),
            Reason::Proved { needs } => {
                let mut cells = Vec::new();
                for need in needs.into_iter().flatten() {
                    match need {
                        Need::Cell(cell) => cells.push(cell),
                        Need::Unit(unit, _) => cells.extend(unit.cells()),
                    }
                }
                cells
            }
            Reason::Overlooked { choice, .. } => {
                choice.iter().flatten().map(|&(cell, _)| cell).collect()
            }
            Reason::Unjustified => Vec::new(),
        }
    }

    /// Such as `r1c2 and r1c3`, or `5 cells`.
    fn name_changed_cells(&self) -> String {
        match self.changed_cells()[..] {
            [one] => one.to_string(),
            [one, two] => format!("{one} and {two}"),
            [one, two, three] => format!("{one}, {two} and {three}"),
            ref many => format!("{} cells", many.len()),
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let changed = self.name_changed_cells();
        match self.reason {
            Reason::Known { cell, value } => {
                write!(
                    f,
                    "{cell} is {0}, so no peer can be: remove {0} from {changed}.",
                    symbol(value)
                )
            }
            Reason::HiddenSingle { unit, cell, value } => {
                write!(
                    f,
                    "{cell} is the only place for {0} in {unit}, so it is {0}.",
                    symbol(value)
                )
            }
            Reason::LockedCandidates { value, within, clears } => write!(
                f,
                "Every place for {0} in {within} lies in {clears}, so no other cell of {clears} can be {0}: remove it from {changed}.",
                symbol(value)
            ),
            Reason::NakedPair { unit, cells: [one, other], values } => {
                let [low, high] = values.map(symbol);
                write!(
                    f,
                    "{one} and {other} need {low} and {high} between them, so no other cell of {unit} can be either: remove them from {changed}."
                )
            }
            Reason::Proved { needs } => {
                let needs = list_needs(needs);
                write!(f, "Proof: {needs}, which rules out {}.", placements(&self.removed))
            }
            Reason::Overlooked { needs, choice } => {
                let needs = list_needs(needs);
                let removed = placements(&self.removed);
                let choice = placements(&Vec::from_iter(choice.into_iter().flatten()));
                write!(f, "Not justified: {needs}, but {removed} still allows {choice}.")
            }
            Reason::Guess { cell, value } => write!(f, "Guess that {cell} is {}.", symbol(value)),
            Reason::Contradiction(contradiction) => write!(f, "Contradiction: {contradiction}."),
            Reason::Undo { cell, value } => {
                write!(f, "Take back the guess that {cell} is {}.", symbol(value))
            }
            Reason::Refuted { cell, value } => {
                write!(f, "{0} failed in {cell}, so {cell} is not {0}.", symbol(value))
            }
            Reason::Unjustified => {
                let values: Vec<String> =
                    self.removed.iter().map(|&(_, value)| symbol(value).into()).collect();
                write!(
                    f,
                    "Not justified: {changed} lost {}, and no rule allows that.",
                    values.join(", ")
                )
            }
            Reason::NotACandidate { cell, value } => write!(
                f,
                "Not justified: {0} is guessed in {cell}, but {0} is not a candidate there.",
                symbol(value)
            ),
            Reason::PutBack { cell, value } => {
                write!(
                    f,
                    "Not justified: {cell} gained {}, but no guess was taken back.",
                    symbol(value)
                )
            }
        }
    }
}

fn list_needs(needs: [Option<Need>; MAX_NEEDS]) -> String {
    listed(needs.iter().flatten().map(Need::to_string).collect())
}
