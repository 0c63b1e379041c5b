//! "Where does your search guess, and what does it do when that fails?"

use sudoku_kit::program::probe::Output;
use sudoku_kit::steps::only_candidate;

use super::answer::form;
use super::grids::list;
use super::question::{Figure, Kind, Question};

pub(super) const CHECKPOINT: &str = "4-backtracking";
/// The solution takes the grid's place, so that it comes back with the rest.
pub(super) const CODE: &str =
    "sudoku_kit::program::Verdict::of_search(search(grid.clone(), guesses), &mut grid)";

/// There is none if the first guess turned out right.
pub(super) fn question(output: &Output) -> Option<Question> {
    let ((before, cell, value), later) = output.guesses.split_first()?;
    let (cell, value) = (*cell, *value);
    let is_solved = output.returned == "Solved";
    if is_solved && only_candidate(&output.grid, cell) == Some(value) {
        return None;
    }
    // A guess that is made on top of the first one belongs to that one's branch.
    let next =
        later.iter().find(|(grid, at, _)| *at == cell || only_candidate(grid, cell) != Some(value));
    let (then, typed) = match next {
        Some((grid, at, value)) if grid == before => (
            format!("it guesses {value} in {at}, in the grid exactly as it is shown"),
            format!("{at} {value}"),
        ),
        Some((_, at, value)) => (
            format!("it guesses {value} in {at}, in a grid that is no longer the one shown"),
            format!("{at} {value}"),
        ),
        None if is_solved => {
            ("it makes no new guess, and deduces the solution".into(), "none".into())
        }
        None => ("it makes no new guess, and finds no solution".into(), "none".into()),
    };
    let size = |cell| before.candidates(cell).len();
    let tied = list(before.shape().cells().filter(|&other| size(other) == size(cell)));
    let text = "Your `search` has reached this grid, and is about to guess. In which cell does it guess, and which value does it try first? That guess fails. What does your code guess next, and in what grid?";
    Some(Question {
        figure: Some(Figure::new(before, [])),
        answer: format!("{value} in {cell}; then {then}"),
        why: format!(
            "{cell} has the candidates {}. The cells with that many are: {tied}. Your own code chooses among them, and decides how a guess is taken back.",
            list(before.candidates(cell))
        ),
        form: form::GUESSES.into(),
        accepted: vec![format!("{cell} {value} {typed}")],
        ..Question::new(CHECKPOINT, Kind::Search, text.into())
    })
}
