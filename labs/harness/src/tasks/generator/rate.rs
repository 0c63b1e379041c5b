//! `rate`.

use sudoku_kit::Puzzle;
use sudoku_kit::generating::Rating;

use crate::check::Call;
use crate::diagnose::{Answer, Clue, Condition, Evidence, Output, Samples, Task, Trial};
use crate::inputs::{Generator, Input};
use crate::reference::Masks;
use crate::reference::masks::{bit, full};
use crate::reference::rules::{self, Deduction};
use crate::runtime::{Failure, Pattern};
use crate::tasks::bitsets::puzzles::{with_a_hidden_fault, with_some_groups_blank};
use crate::tasks::common::conditions::{OF_A_GRID, OF_A_SHAPE};

/// The task `rate`.
pub struct Rate {
    /// The student's function.
    pub function: fn(&Puzzle) -> Rating,
}

impl Rate {
    /// A call with this argument.
    pub fn on(&self, puzzle: &Puzzle) -> Call<'_, Rating> {
        Call::new(self, Input::of_puzzle(puzzle))
    }
}

impl Task for Rate {
    fn signature(&self) -> &'static str {
        "rate(puzzle)"
    }

    fn call(&self, input: &Input) -> Output {
        Output::answering(input, (self.function)(&input.grid.to_puzzle()))
    }

    fn check(&self, Input { grid, .. }: &Input, output: &Output) -> Option<Failure> {
        let Answer::Rating(answer) = output.answer else { return None };
        let right = rating(grid);
        // The contract allows both Finished and Backtracking for a full grid that breaks a rule.
        if answer == right || answer == Rating::Finished && grid.is_full() {
            return None;
        }
        if rules::closure(grid, Deduction::Both).is_none() {
            let sentence = "This puzzle has no solution, so no rule solves it. It should return Rating::Backtracking.";
            return Some(Failure::new(sentence).suggesting("impossible-called-solved"));
        }
        let clue = match (right, answer) {
            (Rating::Finished, _) => "finished-missed",
            (_, Rating::Finished) => "finished-too-soon",
            (Rating::Propagation, Rating::HiddenSingles) => "rated-too-hard",
            (_, Rating::Backtracking) => "rule-unused",
            _ => "rated-too-easy",
        };
        let sentence = format!(
            "It should return Rating::{right:?}, because the weakest checkpoint that solves this puzzle is {right}."
        );
        Some(Failure::new(sentence).suggesting(clue))
    }

    fn generate(&self, source: &mut Generator) -> Input {
        let mut input = source.begin();
        let kind = source.kind(10);
        match kind {
            // A large puzzle with many givens takes long to propagate.
            0 => input.grid = source.solution(),
            _ if source.shape.size() > 9 => input.grid[input.cell] = bit(input.value),
            1 => input.grid = source.easy_puzzle(),
            2 => input.grid = source.puzzle().with(input.cell, bit(input.value)),
            3 => input.grid = just_past(source, Rating::Finished),
            4 => input.grid = just_past(source, Rating::Propagation),
            5 => input.grid = source.blurred(35, 100),
            6 => input.grid = with_some_groups_blank(source),
            7 => {
                // One blank, and very likely a repeat.
                input.grid = source.solution().with(input.cell, bit(input.value));
                input.grid[source.cell()] = full(source.shape);
            }
            _ => input.grid = with_a_hidden_fault(source),
        }
        input
    }

    fn samples(&self) -> Samples {
        Samples { four: 80, six: 40, medium: 2, large: 2 }
    }

    fn clues(&self) -> Vec<Clue> {
        vec![
            (
                "finished-too-soon",
                "$f returns Finished for a puzzle that has blanks. Ask `is_solved` before any rule has changed the grid.",
            ),
            (
                "rated-too-hard",
                "$f names hidden singles where propagation is enough. Try the weakest rule first.",
            ),
            (
                "rated-too-easy",
                "$f names a rule that only stalls on the puzzle. Only `Outcome::Solved` counts as solved, and each rule must be tried before a stronger one has changed the grid.",
            ),
            (
                "rule-unused",
                "$f returns Backtracking where a rule is enough. Try `propagate` and then `deduce`, and look at the outcome of each.",
            ),
            (
                "finished-missed",
                "$f does not return Finished for a puzzle that is solved already. Ask `is_solved` first.",
            ),
            (
                "impossible-called-solved",
                "$f says that a rule solves a puzzle that has no solution. Is the outcome Impossible taken for a success, or does a short cut answer before any rule has run? Only `Outcome::Solved` counts as solved.",
            ),
        ]
    }

    fn symptom(&self, seen: &Evidence<'_>) -> Option<Pattern> {
        let is_too_hard = |it: &Trial| matches!(it.output.answer, Answer::Rating(said) if said > rating(&it.input.grid));
        let due = rating(&seen.wrong.first()?.input.grid);
        let is_sometimes_right = seen.any(&|it| !it.is_wrong() && it.says(due));
        let text = format!(
            "$f finds that some puzzles are solved by {due}, but rates others of that kind as \
             harder. Does each rule run until it changes nothing, as in `propagate` and `deduce`? \
             Or does a short cut, such as a count of the givens, decide first?"
        );
        let fits = due != Rating::Finished && is_sometimes_right && seen.all_wrong(&is_too_hard);
        fits.then(|| Pattern::new("stops-early", &text))
    }

    fn conditions(&self) -> &'static [&'static [Condition]] {
        &[OF_A_GRID, OF_A_SHAPE]
    }
}

fn rating(puzzle: &Masks) -> Rating {
    let is_solved_by = |rules| rules::closure(puzzle, rules).is_some_and(|end| end.is_full());
    if rules::is_solution(puzzle) {
        Rating::Finished
    } else if is_solved_by(Deduction::Propagation) {
        Rating::Propagation
    } else if is_solved_by(Deduction::Both) {
        Rating::HiddenSingles
    } else {
        Rating::Backtracking
    }
}

/// Blanks cells of a solution until it is harder than `easier`, if it can be and still needs no guess.
fn just_past(source: &mut Generator, easier: Rating) -> Masks {
    let mut puzzle = source.solution();
    for _ in 0..2 * source.shape.cell_count() {
        let mut fewer = puzzle.clone();
        fewer.words[source.below(puzzle.words.len())] = full(source.shape);
        match rating(&fewer) {
            Rating::Backtracking => {}
            rating if rating > easier => return fewer,
            _ => puzzle = fewer,
        }
    }
    puzzle
}
