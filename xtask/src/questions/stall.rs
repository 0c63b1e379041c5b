//! "Your propagation stops here. Why, and what does it miss?"

use fastrand::Rng;
use sudoku_kit::steps::{Reason, Rules, find_contradiction, justify};
use sudoku_kit::{Cell, Grid, Puzzle, Unit, Value};
use sudoku_tools::program::probe::ProbeReply;

use super::answer::form;
use super::grids::in_rows;
use super::question::{Figure, Kind, Question};

pub(super) const CHECKPOINT: &str = "2-propagation";
pub(super) const CODE: &str = "propagate(&mut grid)";

pub(super) fn question(
    puzzle: &Puzzle,
    reply: &ProbeReply,
    code: String,
    rng: &mut Rng,
) -> Option<Question> {
    let grid = &reply.grid;
    if reply.returned != "Stalled" || find_contradiction(grid, Rules::HiddenSingles).is_some() {
        return None;
    }
    let moves = moves_left(grid);
    let mut question = if moves.is_empty() {
        hidden_single(puzzle, grid, rng)?
    } else {
        Question { code, ..missed_move(puzzle, grid, &moves) }
    };
    question.form = form::CELL_AND_VALUE.into();
    Some(question)
}

fn opening(puzzle: &Puzzle) -> String {
    format!("On the puzzle `{}`, your `propagate`", in_rows(puzzle))
}

fn candidates_of(grid: &Grid, cell: Cell) -> impl Iterator<Item = (Cell, Value)> {
    grid.candidates(cell).iter().map(move |&value| (cell, value))
}

/// A candidate that propagation should have removed, because it is the known value of `peer`.
#[derive(Clone, Copy)]
struct MissedMove {
    cell: Cell,
    value: Value,
    peer: Cell,
}

fn moves_left(grid: &Grid) -> Vec<MissedMove> {
    let mut moves = Vec::new();
    for (cell, value) in grid.shape().cells().flat_map(|cell| candidates_of(grid, cell)) {
        if let Some(Reason::Known { cell: peer, .. }) =
            justify(grid, cell, value, Rules::Propagation)
        {
            moves.push(MissedMove { cell, value, peer });
        }
    }
    moves
}

/// Their propagation has a bug, so it would be untrue to ask why no move is left.
fn missed_move(puzzle: &Puzzle, grid: &Grid, moves: &[MissedMove]) -> Question {
    let MissedMove { cell, value, peer } = moves[0];
    let row = grid.shape().row_of(cell);
    let text = format!(
        "{} stops at this grid, but a move is left in {row}. Which candidate should still be removed, and why did your code leave it?",
        opening(puzzle)
    );
    let in_row = || moves.iter().filter(|missed| row.contains(missed.cell));
    let others = if in_row().count() > 1 {
        " Other candidates in that row should be removed too."
    } else {
        ""
    };
    Question {
        figure: Some(Figure::new(grid, row.cells())),
        answer: format!("{cell} should lose {value}"),
        why: format!("Its peer {peer} is known to be {value}.{others}"),
        accepted: in_row().map(|missed| format!("{} {}", missed.cell, missed.value)).collect(),
        ..Question::new(CHECKPOINT, Kind::Stall, text)
    }
}

fn hidden_single(puzzle: &Puzzle, grid: &Grid, rng: &mut Rng) -> Option<Question> {
    let singles = |unit: Unit| -> Vec<(Cell, Value)> {
        let all: Vec<(Cell, Value)> =
            unit.cells().flat_map(|cell| candidates_of(grid, cell)).collect();
        let is_alone = |value| all.iter().filter(|&&(_, other)| other == value).count() == 1;
        all.iter()
            .copied()
            .filter(|&(cell, value)| is_alone(value) && grid.candidates(cell).len() > 1)
            .collect()
    };
    let units: Vec<Unit> = grid.shape().units().filter(|&unit| singles(unit).len() == 1).collect();
    let unit = rng.choice(units)?;
    let (cell, value) = singles(unit)[0];
    let text = format!(
        "{} stalls at this grid. Why does it have no move left? One open cell of {unit} can still be decided. Which cell is it, and what is its value?",
        opening(puzzle)
    );
    Some(Question {
        figure: Some(Figure::new(grid, unit.cells())),
        answer: format!("{cell} is {value}"),
        why: format!(
            "Every known value has been removed from all its peers, and propagation can do nothing else. But {cell} is the only place for {value} in {unit}: a hidden single."
        ),
        accepted: vec![format!("{cell} {value}")],
        ..Question::new(CHECKPOINT, Kind::Stall, text)
    })
}
