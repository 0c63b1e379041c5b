//! Judges for checkpoint 4.

use sudoku_kit::{Cell, Grid, Value};

use crate::contract::search::{BUDGET, Rigour, Searcher};
use crate::contract::{Answer, Input, Output, Search, Task, expect_output};
use crate::masks::Masks;
use crate::{Failure, oracle};

/// Expects `answer` to be an open cell of `grid` with the fewest candidates, if any cell is open.
pub fn choice(grid: &Grid, answer: Option<Cell>) {
    let input = Input::of(grid);
    let output = input.answered(Answer::Cell(answer));
    expect_output(Task::ChooseCell, input, &output);
}

/// Expects `answer` to be `grid` with `cell` set to `value`.
pub fn assumption(grid: &Grid, cell: Cell, value: Value, answer: &Grid) {
    let output = Output { answer: Answer::Grid, grid: Masks::of(answer) };
    expect_output(Task::Assume, Input::of(grid).at(cell, value), &output);
}

/// The two functions of checkpoint 4 that choose. A bad choice costs only the one that makes it.
#[derive(Clone, Copy)]
pub struct Backtracking {
    /// The function under test.
    pub search: Search,
    /// A search that follows this is not blamed for where it guesses.
    pub choose_cell: fn(&Grid) -> Option<Cell>,
}

impl Backtracking {
    /// Expects a solution of `start` if it has one, and "no solution" if not.
    pub fn answers(self, start: &Grid) {
        self.expect(Rigour::Answer, start, BUDGET);
    }

    /// Expects that answer, with recorded guesses that are candidates and that support it.
    pub fn proves(self, start: &Grid) {
        self.expect(Rigour::Guesses, start, BUDGET);
    }

    /// Expects all that, and each guess to come after deduction, in a cell with the fewest candidates.
    pub fn keeps_to_the_method(self, start: &Grid) {
        self.expect(Rigour::Method, start, BUDGET);
    }

    /// Expects `Err(GaveUp)` if, and only if, the search runs through its `budget`.
    pub fn keeps_budget(self, start: &Grid, budget: u64) {
        self.expect(Rigour::Guesses, start, budget);
    }

    fn expect(self, rigour: Rigour, start: &Grid, budget: u64) {
        let searcher =
            Searcher { search: self.search, choose_cell: Some(self.choose_cell), rigour };
        searcher.expect(&Masks::of(start), budget);
    }
}

/// Expects a solution of `start`, reached by proper guesses. Returns how many there were.
pub fn solves(search: Search, start: &Grid) -> usize {
    strictly(search, start, true)
}

/// Expects "no solution", reached by proper guesses. Returns how many there were.
pub fn refutes(search: Search, start: &Grid) -> usize {
    strictly(search, start, false)
}

fn strictly(search: Search, start: &Grid, has_solution: bool) -> usize {
    let start = Masks::of(start);
    assert_eq!(
        oracle::has_solution(&start),
        has_solution,
        "the suite is wrong about whether this grid has a solution"
    );
    Searcher { search, choose_cell: None, rigour: Rigour::Method }.expect(&start, BUDGET)
}

/// Why a search of `start` that reported no guess should have.
pub fn unreported_guesses(start: &Grid) -> Failure {
    Failure::new(
        "Deduction cannot finish this grid, but `search` answered without recording a guess.",
    )
    .showing("The grid that it was given", start)
}

/// Expects `Err(GaveUp)` if, and only if, the search runs through its `budget`.
pub fn keeps_budget(search: Search, start: &Grid, budget: u64) {
    Searcher { search, choose_cell: None, rigour: Rigour::Guesses }
        .expect(&Masks::of(start), budget);
}
