//! What an exercise can ask, and for each cell, why it is or is not part of the answer.

use anyhow::{Result, bail};
use lab1_grid::known_value;
use lab2_propagation::peers;
use lab3_hidden_singles::places;
use lab4_backtracking::choose_cell;
use sudoku_kit::{Cell, Grid, Shape, Unit, Value, symbol};

use super::names;

/// Whether a cell is part of the answer, and a sentence that says why.
pub(super) struct Verdict {
    pub(super) is_answer: bool,
    pub(super) why: String,
}

impl Verdict {
    fn yes(why: String) -> Self {
        Self { is_answer: true, why }
    }

    fn no(why: String) -> Self {
        Self { is_answer: false, why }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Question {
    /// Which cells repeat a known value of a unit?
    Repeats,
    /// Which cells become known when the peers of this one are cleared?
    KnownAfter(Cell),
    /// Which three peers have two values between them?
    Triangle,
    /// Which cells hold a hidden single?
    HiddenSingles,
    /// Which cells lose this value, because its places in this unit are locked?
    Locked(Value, Unit),
    /// Which open cells have the fewest candidates?
    Fewest,
}

impl Question {
    pub(super) fn read(text: &str, shape: Shape) -> Result<Self> {
        Ok(match text.split_whitespace().collect::<Vec<_>>()[..] {
            ["repeats"] => Self::Repeats,
            ["known", "after", cell] => Self::KnownAfter(names::cell(shape, cell)?),
            ["triangle"] => Self::Triangle,
            ["hidden", "singles"] => Self::HiddenSingles,
            ["locked", value, "in", ref unit @ ..] => {
                Self::Locked(names::value(value)?, names::unit(shape, &unit.join(" "))?)
            }
            ["fewest"] => Self::Fewest,
            _ => bail!("`{text}` is none of the questions that book/src/maintainers/book.md lists"),
        })
    }

    pub(super) fn verdict_on(self, grid: &Grid, cell: Cell) -> Verdict {
        match (self, known_value(grid, cell)) {
            (Self::Repeats, Some(value)) => repeats(grid, cell, value),
            (Self::Repeats, None) => {
                Verdict::no(format!("{cell} is open. Only known cells can repeat."))
            }
            (_, Some(_)) => Verdict::no(format!("{cell} is known already.")),
            (Self::KnownAfter(source), None) => known_after(grid, cell, source),
            (Self::Triangle, None) => triangle(grid, cell),
            (Self::HiddenSingles, None) => hidden_single(grid, cell),
            (Self::Locked(value, unit), None) => locked(grid, cell, value, unit),
            (Self::Fewest, None) => fewest(grid, cell),
        }
    }
}

fn repeats(grid: &Grid, cell: Cell, value: Value) -> Verdict {
    let has_same_value = |other| other != cell && known_value(grid, other) == Some(value);
    let value = symbol(value);
    match grid.shape().units_of(cell).find(|unit| unit.cells().any(has_same_value)) {
        Some(unit) => Verdict::yes(format!("Two cells of {unit} are known to be {value}.")),
        None => {
            Verdict::no(format!("{cell} is the only known {value} in its row, column and box."))
        }
    }
}

fn known_after(grid: &Grid, cell: Cell, source: Cell) -> Verdict {
    if !peers(grid.shape(), source).contains(&cell) {
        return Verdict::no(format!("{cell} is not a peer of {source}, so it does not change."));
    }
    let lost = grid.candidates(source);
    let left: Vec<_> = grid.candidates(cell).difference(lost).copied().map(symbol).collect();
    match left[..] {
        [only] => Verdict::yes(format!("{cell} is a peer, and is left with only {only}.")),
        _ => Verdict::no(format!("{cell} is a peer, but is left with {} candidates.", left.len())),
    }
}

fn triangle(grid: &Grid, cell: Cell) -> Verdict {
    let own = grid.candidates(cell);
    let [low, high] = own.iter().copied().map(symbol).collect::<Vec<_>>()[..] else {
        return Verdict::no(format!(
            "{cell} has {} candidates, which is more than two.",
            own.len()
        ));
    };
    let is_crowded =
        |unit: &Unit| unit.cells().filter(|&other| grid.candidates(other) == own).count() > 2;
    match grid.shape().units_of(cell).find(is_crowded) {
        Some(unit) => Verdict::yes(format!("Three cells of {unit} have only {low} and {high}.")),
        None => {
            Verdict::no(format!("No unit of {cell} has three cells with only {low} and {high}."))
        }
    }
}

fn hidden_single(grid: &Grid, cell: Cell) -> Verdict {
    for unit in grid.shape().units_of(cell) {
        for &value in grid.candidates(cell) {
            if places(grid, unit, value) == [cell] {
                return Verdict::yes(format!(
                    "{cell} is the only place for {} in {unit}.",
                    symbol(value)
                ));
            }
        }
    }
    Verdict::no(format!("Each candidate of {cell} has another place in its row, column and box."))
}

fn locked(grid: &Grid, cell: Cell, value: Value, within: Unit) -> Verdict {
    let name = symbol(value);
    if !grid.candidates(cell).contains(&value) {
        return Verdict::no(format!("{cell} has no {name} to lose."));
    }
    if within.contains(cell) {
        return Verdict::no(format!("{cell} is in {within}, and may be where its {name} goes."));
    }
    let inside = places(grid, within, value);
    let holds_them = |unit: &Unit| inside.iter().all(|&place| unit.contains(place));
    match grid.shape().units_of(cell).find(holds_them) {
        Some(unit) => Verdict::yes(format!("Every place for {name} in {within} lies in {unit}.")),
        None => Verdict::no(format!("No unit of {cell} holds every place for {name} in {within}.")),
    }
}

fn fewest(grid: &Grid, cell: Cell) -> Verdict {
    let count = grid.candidates(cell).len();
    match choose_cell(grid).map(|best| grid.candidates(best).len()) {
        Some(least) if least < count => {
            Verdict::no(format!("{cell} has {count} candidates, and another open cell has fewer."))
        }
        _ => Verdict::yes(format!("{cell} has {count} candidates, and no open cell has fewer.")),
    }
}
