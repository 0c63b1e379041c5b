//! Looks for something that a function keeps from one call to the next.

use sudoku_kit::Shape;

use super::evidence::Trial;
use super::run::run;
use super::task::Task;
use crate::inputs::{Generator, Input, Neighbour};
use crate::runtime::Pattern;

/// How many inputs of each shape are tried for a cause.
const TRIED: usize = 12;

/// The first call that goes wrong, when `input` takes turns with inputs that are nearly the same.
pub fn wrong_among_neighbours(task: &dyn Task, input: &Input) -> Option<Trial> {
    if task.signature().contains("moves") || task.signature().contains("guesses") {
        // A search that gives up may leave something behind.
        let cut_short = run(task, Input { budget: Some(1), ..input.clone() });
        if cut_short.is_wrong() {
            return Some(cut_short);
        }
    }
    let first = run(task, input.clone());
    if first.is_wrong() {
        return Some(first);
    }
    for neighbour in accepted_neighbours(task, input) {
        let again = run(task, input.clone());
        // A right answer that is remembered needs no new moves.
        let is_remembered =
            again.output.answer == first.output.answer && again.output.grid == first.output.grid;
        if again.is_wrong() && !is_remembered {
            return Some(again);
        }
        let trial = run(task, neighbour.input);
        if trial.is_wrong() {
            return Some(trial);
        }
    }
    None
}

/// A pattern for a function that is right for whichever of two neighbours comes first.
pub fn pattern(task: &dyn Task) -> Option<Pattern> {
    let mut seen_once = Vec::new();
    for shape in [Shape::SIX, Shape::FOUR] {
        let mut source = Generator::new(shape, 600);
        for _ in 0..task.samples().of(shape).min(TRIED) {
            let input = task.generate(&mut source);
            for Neighbour { difference, input: other } in accepted_neighbours(task, &input) {
                // With other values, the two are new to any cache, and can come in the other order.
                if !repeats_its_answer(task, &input, &other)
                    || !repeats_its_answer(task, &other.reversed(), &input.reversed())
                {
                    continue;
                }
                if seen_once.contains(&difference) {
                    return Some(stale(difference));
                }
                seen_once.push(difference);
            }
        }
    }
    None
}

fn accepted_neighbours(task: &dyn Task, input: &Input) -> Vec<Neighbour> {
    let mut neighbours = input.neighbours(task.signature());
    neighbours.retain(|neighbour| task.accepts(&neighbour.input));
    neighbours
}

/// Whether the function is right for `first`, and then wrongly gives that answer for `second`.
fn repeats_its_answer(task: &dyn Task, first: &Input, second: &Input) -> bool {
    let first = run(task, first.clone());
    if first.is_wrong() {
        return false;
    }
    let second = run(task, second.clone());
    // An answer such as "a grid" is always the same, so a grid that is new shows new work.
    let has_no_new_grid =
        second.is_unchanged() || second.output.grid.words == first.output.grid.words;
    second.is_wrong() && second.output.answer == first.output.answer && has_no_new_grid
}

fn stale(difference: &str) -> Pattern {
    let text = format!(
        "When two calls differ only in {difference}, $f is right in the one that comes first, and \
         gives the same answer in the other. Does your code keep answers, in a `static` or a \
         `thread_local!`? The key of a cache must hold all that the answer depends on."
    );
    Pattern::new("stale-cache", &text)
}
