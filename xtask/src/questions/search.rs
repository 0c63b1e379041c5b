//! "Where does your search guess, and what does it do when that fails?"

use sudoku_kit::steps::only_candidate;
use sudoku_kit::{Cell, Grid, Puzzle, Value};
use sudoku_tools::program::probe::ProbeReply;

use super::answer::form;
use super::grids::{in_rows, list};
use super::question::{Figure, Kind, Question};

pub(super) const CHECKPOINT: &str = "4-backtracking";
/// The solution replaces the grid, so that the probe's reply holds it.
pub(super) const CODE: &str =
    "sudoku_tools::program::Verdict::of_search(search(grid.clone(), guesses), &mut grid)";

/// What a search did once its first guess had failed.
struct NextMove {
    in_words: String,
    /// The ways to type it.
    typed: Vec<String>,
}

/// The question says that the first guess fails. So there is one only if that guess is wrong for
/// `solution`, and the search was seen to give it up.
pub(super) fn question(puzzle: &Puzzle, solution: &Puzzle, reply: &ProbeReply) -> Option<Question> {
    let &(ref before, cell, value) = reply.guesses.first()?;
    if solution.given(cell) == Some(value) || !before.candidates(cell).contains(&value) {
        return None;
    }
    let next_move = next_move(reply, solution)?;
    let size = |cell| before.candidates(cell).len();
    let tied = list(before.shape().cells().filter(|&other| size(other) == size(cell)));
    let text = format!(
        "On the puzzle `{}`, your `search` reaches this grid, and is about to guess. In which cell does it guess, and which value does it try first? That guess fails. What does your code guess next, and in what grid?",
        in_rows(puzzle)
    );
    Some(Question {
        figure: Some(Figure::new(before, [])),
        answer: format!("{value} in {cell}; then {}", next_move.in_words),
        why: format!(
            "{cell} has the candidates {}. The cells with that many are: {tied}. Your own code chooses among them, and decides how a guess is taken back.",
            list(before.candidates(cell))
        ),
        form: form::GUESSES.into(),
        accepted: next_move.typed.iter().map(|next| format!("{cell} {value} {next}")).collect(),
        ..Question::new(CHECKPOINT, Kind::Search, text)
    })
}

fn next_move(reply: &ProbeReply, solution: &Puzzle) -> Option<NextMove> {
    let &(ref before, cell, value) = reply.guesses.first()?;
    if let Some((grid, next_cell, next_value)) = reply.guesses.get(1) {
        // A guess that is made on top of the first one comes before that one has failed.
        if *next_cell != cell && only_candidate(grid, cell) == Some(value) {
            return None;
        }
        let place = if grid == before {
            "in the grid exactly as it is shown"
        } else {
            "in a grid that is no longer the one shown"
        };
        let in_words = format!("it guesses {next_value} in {next_cell}, {place}");
        return Some(NextMove { in_words, typed: vec![format!("{next_cell} {next_value}")] });
    }
    let mut typed = vec!["none".to_owned()];
    match reply.returned.as_str() {
        "NoSolution" => Some(NextMove {
            in_words: "it makes no new guess, and finds no solution".into(),
            typed,
        }),
        "Solved" if is_solution(&reply.grid, solution) => {
            // A search need not record its last candidate, so its author may call that a guess.
            let last = solution.given(cell)?;
            typed.push(format!("{cell} {last}"));
            let in_words =
                format!("it records no new guess, and reaches the solution with {last} in {cell}");
            Some(NextMove { in_words, typed })
        }
        _ => None,
    }
}

fn is_solution(grid: &Grid, solution: &Puzzle) -> bool {
    let has_value = |cell: Cell, value: Option<Value>| only_candidate(grid, cell) == value;
    grid.shape().cells().all(|cell| has_value(cell, solution.given(cell)))
}
