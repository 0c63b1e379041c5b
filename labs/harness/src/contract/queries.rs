//! The contracts of the functions that change no grid.

use sudoku_kit::{Cell, Value};

use super::function::{Answer, Input, Output, Task};
use crate::failure::spell;
use crate::masks::{Mask, Masks, bit, full, members, peers, show};
use crate::setup::shared_units;
use crate::{Failure, oracle};

pub(super) fn fault(task: Task, input: &Input, output: &Output) -> Option<Failure> {
    let Input { grid, cell, value, .. } = input;
    let failure = match (task, &output.answer) {
        (_, &Answer::Values(answer)) => starting(grid, *cell, answer),
        (_, &Answer::Value(answer)) => known_value(grid, *cell, answer),
        (_, &Answer::Bool(answer)) => yes_or_no(task, input, answer),
        (_, &Answer::Cell(answer)) => choice("`choose_cell` chose", grid, answer),
        (Task::Peers, Answer::Cells(answer)) => return wrong_peers(input, answer),
        (_, Answer::Cells(answer)) => places(input, answer),
        (Task::NewGrid, _) => {
            let mut cells = grid.shape.cells();
            let failure = cells.find_map(|cell| starting(grid, cell, output.grid[cell]))?;
            return Some(failure.showing("Your grid", &output.grid.to_grid()));
        }
        _ => return assumption(grid, *cell, *value, &output.grid),
    };
    Some(failure?.showing("The grid", &grid.to_grid()))
}

fn starting(puzzle: &Masks, cell: Cell, answer: Mask) -> Option<Failure> {
    let (shape, given) = (puzzle.shape, puzzle.known(cell));
    if answer == given.map_or(full(shape), bit) {
        return None;
    }
    let truth = match given {
        Some(value) => format!("is given as {}, so that is its only candidate", spell(value)),
        None => format!("is blank in a {shape} puzzle, so it starts with 1 to {}", shape.size()),
    };
    Some(Failure::new(format!("{cell} {truth}, but it has {}.", show(answer))).focus([cell]))
}

fn known_value(grid: &Masks, cell: Cell, answer: Option<Value>) -> Option<Failure> {
    let truth = match grid.known(cell) {
        known if known == answer => return None,
        Some(value) => format!("has the one candidate {}, so that is its value", spell(value)),
        None if grid[cell] == 0 => "has no candidates, so it has no value".into(),
        None => format!("has {} candidates, so its value is not known", grid.count(cell)),
    };
    let sentence = format!("{cell} {truth}, but `known_value` returned {answer:?}.");
    Some(Failure::new(sentence).focus([cell]))
}

fn yes_or_no(task: Task, Input { grid, unit, .. }: &Input, answer: bool) -> Option<Failure> {
    let (repeat, cell) = match task {
        Task::HasRepeat => (oracle::repeat_in(grid, *unit).map(|pair| (*unit, pair)), None),
        Task::IsImpossible => (oracle::repeat(grid), grid.empty_cell()),
        _ => (oracle::repeat(grid), grid.shape.cells().find(|&cell| grid.count(cell) != 1)),
    };
    let has_flaw = repeat.is_some() || cell.is_some();
    if answer == (has_flaw != (task == Task::IsSolved)) {
        return None;
    }
    let (truth, focus) = match (cell, repeat, task) {
        (Some(cell), ..) if grid[cell] == 0 => (format!("{cell} has no candidates"), vec![cell]),
        (Some(cell), ..) => (format!("{cell} has {} candidates", grid.count(cell)), vec![cell]),
        (_, Some((unit, [one, other])), _) => {
            let value = grid.known(one).map(spell).unwrap_or_default();
            (format!("{one} and {other} in {unit} are both {value}"), vec![one, other])
        }
        (.., Task::HasRepeat) => {
            (format!("No two known cells of {unit} have the same value"), members(*unit))
        }
        (.., Task::IsImpossible) => {
            ("Every cell has a candidate and no unit has a repeat".into(), Vec::new())
        }
        _ => ("Every cell is known and no unit has a repeat".into(), Vec::new()),
    };
    Some(Failure::new(format!("{truth}, but `{}` returned {answer}.", task.name())).focus(focus))
}

fn wrong_peers(&Input { ref grid, cell, .. }: &Input, answer: &[Cell]) -> Option<Failure> {
    let (shape, right) = (grid.shape, peers(grid.shape, cell));
    let extra = answer.iter().find(|other| !right.contains(other));
    let &wrong = extra.or_else(|| right.iter().find(|other| !answer.contains(other)))?;
    let sentence = if wrong == cell {
        format!("{cell} is among its own peers. If it were known, it would remove its own value.")
    } else if !shape.contains(wrong) {
        format!("{wrong} is among the peers of {cell}, but it is outside this {shape} grid.")
    } else if let Some(unit) = shared_units(shape, cell, wrong).first() {
        format!("{wrong} shares {unit} with {cell}, but it is missing from its peers.")
    } else {
        format!("{wrong} is among the peers of {cell}, but they share no row, column or box.")
    };
    let cleared = |other| full(shape) & !if answer.contains(&other) { bit(1) } else { 0 };
    let picture = Masks::from_fn(shape, &cleared).with(cell, bit(1)).to_grid();
    let caption = format!("If {cell} cleared a 1 from your peers");
    Some(Failure::new(sentence).showing(&caption, &picture).focus([wrong]).evidence([cell]))
}

fn places(&Input { ref grid, unit, value, .. }: &Input, answer: &[Cell]) -> Option<Failure> {
    let right = grid.places(unit, value);
    if answer == right {
        return None;
    }
    let extra = answer.iter().copied().find(|cell| !right.contains(cell));
    let missing = right.iter().copied().find(|cell| !answer.contains(cell));
    let value = spell(value);
    let yours = format!("your places for {value} in {unit}");
    let sentence = match (extra, missing) {
        (Some(cell), _) if !grid.shape.contains(cell) || !unit.contains(cell) => {
            format!("{cell} is among {yours}, but it is not in {unit}.")
        }
        (Some(cell), _) => format!("{cell} is among {yours}, but it does not allow {value}."),
        (_, Some(cell)) => format!("{cell} allows {value}, but it is missing from {yours}."),
        _ => format!("A cell comes twice among {yours}."),
    };
    Some(Failure::new(sentence).focus(extra.or(missing)))
}

/// Why `answer` is not an open cell with the fewest candidates.
pub(super) fn choice(who_chose: &str, grid: &Masks, answer: Option<Cell>) -> Option<Failure> {
    let best = oracle::narrowest(grid);
    let Some(chosen) = answer else {
        let &cell = best.first()?;
        return Some(
            Failure::new(format!("{who_chose} no cell, but {cell} is open.")).focus([cell]),
        );
    };
    let why = match best.first() {
        _ if best.contains(&chosen) => return None,
        _ if !grid.shape.contains(chosen) => "which is outside the grid".into(),
        Some(&better) if grid.count(chosen) > 1 => {
            format!(
                "with {} candidates, but {better} has only {}",
                grid.count(chosen),
                grid.count(better)
            )
        }
        _ if grid[chosen] == 0 => "which has no candidates, so it is not open".into(),
        _ => "which is known, so it is not open".into(),
    };
    let failure = Failure::new(format!("{who_chose} {chosen}, {why}."));
    Some(failure.focus([chosen]).evidence(best.first().copied()))
}

fn assumption(grid: &Masks, cell: Cell, value: Value, answer: &Masks) -> Option<Failure> {
    let right = grid.with(cell, bit(value));
    let &wrong = grid.cells_where(&|other| answer[other] != right[other]).first()?;
    let sentence = format!(
        "`assume` was asked to make {cell} {} and change nothing else, but {wrong} has {} instead of {}.",
        spell(value),
        show(answer[wrong]),
        show(right[wrong])
    );
    Some(Failure::new(sentence).showing("Your grid", &answer.to_grid()).focus([wrong]))
}
