//! What an exercise can ask, and for each cell, why it is or is not part of the answer.

use anyhow::{Result, bail};
use lab1_grid::known_value;
use lab2_propagation::peers;
use lab3_hidden_singles::places;
use lab4_backtracking::choose_cell;
use sudoku_kit::{Cell, Grid, Shape, Unit, Value, symbol};

use super::claims;

/// Whether a cell is part of the answer, and a sentence that says why.
type Mark = (bool, String);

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
            ["known", "after", cell] => Self::KnownAfter(claims::cell(shape, cell)?),
            ["triangle"] => Self::Triangle,
            ["hidden", "singles"] => Self::HiddenSingles,
            ["locked", value, "in", ref unit @ ..] => {
                Self::Locked(claims::value(value)?, claims::unit(shape, &unit.join(" "))?)
            }
            ["fewest"] => Self::Fewest,
            _ => bail!("`{text}` is none of the questions that book/src/maintainers/book.md lists"),
        })
    }

    pub(super) fn mark(self, grid: &Grid, cell: Cell) -> Mark {
        match (self, known_value(grid, cell)) {
            (Self::Repeats, Some(value)) => repeats(grid, cell, value),
            (Self::Repeats, None) => {
                (false, format!("{cell} is open. Only known cells can repeat."))
            }
            (_, Some(_)) => (false, format!("{cell} is known already.")),
            (Self::KnownAfter(source), None) => known_after(grid, cell, source),
            (Self::Triangle, None) => triangle(grid, cell),
            (Self::HiddenSingles, None) => hidden_single(grid, cell),
            (Self::Locked(value, unit), None) => locked(grid, cell, value, unit),
            (Self::Fewest, None) => fewest(grid, cell),
        }
    }
}

fn repeats(grid: &Grid, cell: Cell, value: Value) -> Mark {
    let is_twin = |other| other != cell && known_value(grid, other) == Some(value);
    let value = symbol(value);
    match grid.shape().units_of(cell).find(|unit| unit.cells().any(is_twin)) {
        Some(unit) => (true, format!("Two cells of {unit} are known to be {value}.")),
        None => (false, format!("{cell} is the only known {value} in its row, column and box.")),
    }
}

fn known_after(grid: &Grid, cell: Cell, source: Cell) -> Mark {
    if !peers(grid.shape(), source).contains(&cell) {
        return (false, format!("{cell} is not a peer of {source}, so it does not change."));
    }
    let lost = grid.candidates(source);
    let left: Vec<_> = grid.candidates(cell).difference(lost).copied().map(symbol).collect();
    match left[..] {
        [only] => (true, format!("{cell} is a peer, and is left with only {only}.")),
        _ => (false, format!("{cell} is a peer, but is left with {} candidates.", left.len())),
    }
}

fn triangle(grid: &Grid, cell: Cell) -> Mark {
    let own = grid.candidates(cell);
    let [low, high] = own.iter().copied().map(symbol).collect::<Vec<_>>()[..] else {
        return (false, format!("{cell} has {} candidates, which is more than two.", own.len()));
    };
    let is_crowded =
        |unit: &Unit| unit.cells().filter(|&other| grid.candidates(other) == own).count() > 2;
    match grid.shape().units_of(cell).find(is_crowded) {
        Some(unit) => (true, format!("Three cells of {unit} have only {low} and {high}.")),
        None => (false, format!("No unit of {cell} has three cells with only {low} and {high}.")),
    }
}

fn hidden_single(grid: &Grid, cell: Cell) -> Mark {
    for unit in grid.shape().units_of(cell) {
        for &value in grid.candidates(cell) {
            if places(grid, unit, value) == [cell] {
                return (
                    true,
                    format!("{cell} is the only place for {} in {unit}.", symbol(value)),
                );
            }
        }
    }
    (false, format!("Each candidate of {cell} has another place in its row, column and box."))
}

fn locked(grid: &Grid, cell: Cell, value: Value, within: Unit) -> Mark {
    let (inside, name) = (places(grid, within, value), symbol(value));
    if !grid.candidates(cell).contains(&value) {
        return (false, format!("{cell} has no {name} to lose."));
    }
    if within.contains(cell) {
        return (false, format!("{cell} is in {within}, and may be where its {name} goes."));
    }
    let holds_them = |unit: &Unit| inside.iter().all(|&place| unit.contains(place));
    match grid.shape().units_of(cell).find(holds_them) {
        Some(unit) => (true, format!("Every place for {name} in {within} lies in {unit}.")),
        None => (false, format!("No unit of {cell} holds every place for {name} in {within}.")),
    }
}

fn fewest(grid: &Grid, cell: Cell) -> Mark {
    let count = grid.candidates(cell).len();
    match choose_cell(grid).map(|best| grid.candidates(best).len()) {
        Some(least) if least < count => {
            (false, format!("{cell} has {count} candidates, and another open cell has fewer."))
        }
        _ => (true, format!("{cell} has {count} candidates, and no open cell has fewer.")),
    }
}
