//! `search`.

use std::cell::RefCell;
use std::rc::Rc;

use sudoku_kit::steps::{Observation, observe};
use sudoku_kit::{Cell, GaveUp, Grid, Guesses, Shape};

use super::choose_cell::wrong_choice;
use super::grids::{misleading_grid, one_candidate_works};
use super::guesses::{Guess, Log, Rigour};
use super::wrong_answers::{missed_solution, not_a_solution, unrecorded, why_so_many};
use crate::check::Call;
use crate::diagnose::{Answer, BuiltOn, Clue, Condition, Output, Samples, Task};
use crate::inputs::setup::{crowded, two_solutions};
use crate::inputs::{Generator, Input};
use crate::reference::Masks;
use crate::runtime::Failure;
use crate::tasks::common::conditions::{OF_A_GRID, OF_A_SHAPE};
use crate::tasks::common::settling;

/// The task `search`.
#[derive(Clone, Copy)]
pub struct Search {
    /// The student's function.
    pub function: fn(Grid, &mut Guesses) -> Result<Option<Grid>, GaveUp>,
    /// The student's `choose_cell`. A search that follows it is not blamed for where it guesses.
    pub choose_cell: fn(&Grid) -> Option<Cell>,
    /// How much of the contract is checked.
    pub rigour: Rigour,
    /// The tasks that it usually calls.
    pub built_on: BuiltOn,
}

/// The three kinds of answer from `search`.
#[derive(Clone, Copy)]
pub enum Found {
    /// `Ok(Some(grid))`
    ASolution,
    /// `Ok(None)`
    NoSolution,
    /// `Err(GaveUp)`
    GaveUp,
}

impl From<Found> for Answer {
    fn from(found: Found) -> Self {
        Self::Written(match found {
            Found::ASolution => "Ok(Some(grid))",
            Found::NoSolution => "Ok(None)",
            Found::GaveUp => "Err(GaveUp)",
        })
    }
}

impl Search {
    /// A call on this grid, with plenty of guesses.
    pub fn on(&self, grid: &Grid) -> Call<'_, Found> {
        Call::new(self, Input::of_grid(grid))
    }

    /// What is wrong with the use of `guesses` by a search that has returned.
    fn wrong_budget(
        &self,
        input: &Input,
        gave_up: bool,
        guesses: &Guesses,
        log: &Log,
    ) -> Option<Failure> {
        if gave_up && !guesses.ran_out() {
            return Some(
                Failure::new("But no guess had been refused.").suggesting("gives-up-unasked"),
            );
        }
        if !gave_up && guesses.ran_out() {
            let sentence = format!(
                "A guess was refused after {}, so it should return Err(GaveUp).",
                guesses.count()
            );
            return Some(Failure::new(sentence).suggesting("refusal-ignored"));
        }
        if gave_up && input.budget.is_none() {
            let failure = Failure::new(format!(
                "It made {} guesses, on a grid that needs far fewer.",
                guesses.count()
            ));
            let is_poor = |guess: &Guess| {
                guess.grid.count(guess.cell) > 1 && wrong_choice(&guess.grid, guess.cell).is_some()
            };
            if log.guesses.iter().any(is_poor) {
                let advice = "It guessed in cells that do not have the fewest candidates.\n\
                              Make sure that `choose_cell` passes first.";
                return Some(failure.adding(advice.into()));
            }
            return Some(match why_so_many(&log.guesses) {
                Some(clue) => failure.suggesting(clue),
                None => failure,
            });
        }
        let made = log.guesses.len();
        if made as u64 > guesses.count() && self.rigour > Rigour::Answer {
            let sentence = format!(
                "It made {made} guesses, but the `guesses` that it was given counted {}.",
                guesses.count()
            );
            return Some(Failure::new(sentence).suggesting("own-budget"));
        }
        None
    }
}

impl Task for Search {
    fn signature(&self) -> &'static str {
        "search(grid, guesses)"
    }

    fn call(&self, input: &Input) -> Output {
        let start = &input.grid;
        let log = Rc::new(RefCell::new(Log::new(self.rigour, self.choose_cell)));
        let mut guesses = Guesses::with_budget(input.budget.unwrap_or(plenty(start.shape)));
        let grid = start.to_grid();
        let result = observe(follower(Rc::clone(&log)), || (self.function)(grid, &mut guesses));

        let log = log.borrow();
        let output = match &result {
            Ok(Some(grid)) => Output::new(Found::ASolution, Masks::of(grid)),
            Ok(None) => Output::answering(input, Found::NoSolution),
            Err(GaveUp) => Output::answering(input, Found::GaveUp),
        };
        if output.grid.shape != start.shape {
            return output;
        }
        let breach =
            self.wrong_budget(input, result.is_err(), &guesses, &log).or_else(|| match result {
                Ok(Some(_)) => not_a_solution(start, &output.grid, &log.guesses).or_else(|| {
                    (self.rigour > Rigour::Answer)
                        .then(|| unrecorded(start, &output.grid, &log.guesses))?
                }),
                Ok(None) => missed_solution(start, &log.guesses),
                Err(GaveUp) => None,
            });
        output.with_breach(breach)
    }

    /// A search is checked as it is called, because that is when its guesses are known.
    fn check(&self, _: &Input, _: &Output) -> Option<Failure> {
        None
    }

    fn generate(&self, source: &mut Generator) -> Input {
        let mut input = source.begin();
        let shape = source.shape;
        if shape.size() > 6 {
            input.grid = Masks::of_puzzle(&two_solutions(shape));
            return input;
        }
        match source.kind(8) {
            0 | 4 => input.grid = misleading_grid(source),
            1 => input.grid = misleading_grid(source).reversed(),
            2 => input.grid = source.stalling(),
            3 if shape.size() == 4 => {}
            3 => input.grid = Masks::of(&one_candidate_works(shape, 3, source.pick(&[1, 2, 3]))),
            5 => {
                input.grid =
                    if shape.size() == 4 { input.grid } else { Masks::of(&crowded(shape, 3)) };
                input.budget = Some(source.below(4 * shape.size() - 12) as u64);
            }
            _ => {
                input.grid = source.arbitrary();
                settling::vary(source, &mut input, true);
            }
        }
        input
    }

    /// An open grid above a 6x6 takes long to fill.
    fn accepts(&self, input: &Input) -> bool {
        input.grid.shape.size() <= 6 || input.grid.open_cells().len() < 12
    }

    fn samples(&self) -> Samples {
        Samples { four: 40, six: 4, medium: 1, large: 0 }
    }

    fn built_on(&self) -> BuiltOn {
        self.built_on
    }

    fn clues(&self) -> Vec<Clue> {
        CLUES.to_vec()
    }

    fn conditions(&self) -> &'static [&'static [Condition]] {
        &[OF_A_GRID, OF_A_SHAPE]
    }
}

/// Far more guesses than any grid of the suite takes, in any order.
fn plenty(shape: Shape) -> u64 {
    if shape.size() == 12 { 1000 } else { 500 }
}

/// Logs each guess, and stops the search at the first that is wrong.
fn follower(log: Rc<RefCell<Log>>) -> impl FnMut(Observation<'_>) {
    move |Observation { grid, guess }| {
        let Some((cell, value)) = guess else { return };
        let failure = log.borrow_mut().add(Guess { grid: Masks::of(grid), cell, value });
        if let Some(failure) = failure {
            failure.raise();
        }
    }
}

const CLUES: &[Clue] = &[
    (
        "recorded-late",
        "The grid that $f records already holds the guess. Call `record` first, with the grid as it is, and then `assume`.",
    ),
    (
        "recorded-after-the-search",
        "$f records a guess only after the deeper guesses that follow from it. Call `record` before the deeper `search`, or the budget cannot stop it.",
    ),
    (
        "no-undo",
        "After a guess has failed, the grid still holds it, and what followed from it. Make each guess in a new copy.",
    ),
    (
        "not-a-candidate",
        "$f tries values that the cell does not allow. Loop over the cell's candidates, not over all values.",
    ),
    (
        "guess-repeated",
        "$f makes the same guess again on the same grid. Is the deeper search given the grid without the guess in it?",
    ),
    (
        "guess-too-soon",
        "$f guesses while the rules of checkpoint 3 can still change the grid. Call `deduce` at the start of every search, on the grid that you keep. Call it again if a rule of your own removes a candidate.",
    ),
    (
        "impossible-ignored",
        "$f goes on with a grid that has a contradiction. When `deduce` returns Impossible, return Ok(None).",
    ),
    (
        "full-called-solved",
        "$f returns a grid with no open cell without checking the rules. Call `deduce` before you ask whether any cell is open.",
    ),
    (
        "candidates-restored",
        "$f uses candidates that its grid had lost. Work on the grid that you are given, and not on a new one made from its known cells.",
    ),
    (
        "goes-on",
        "$f goes on guessing after it has reached a solution. Return the first one at once.",
    ),
    (
        "gives-up-unasked",
        "$f gives up by itself. Only `record` says when to give up. A dead end is Ok(None), and a search needs no limit of yours.",
    ),
    (
        "own-budget",
        "The deeper searches count their guesses somewhere else. Pass the same `guesses` to them.",
    ),
    (
        "unsolved-returned",
        "$f returns a grid that still has open cells. Return the grid that the deepest search found, after its deduction. Stalled is not solved.",
    ),
    (
        "guesses-unrecorded",
        "$f chooses between solutions without calling `guesses.record`. Record each guess. If you added a rule of your own, can it remove a candidate that some solution needs?",
    ),
    (
        "some-unrecorded",
        "$f records only some of its choices between solutions. Call `record` before each value that you try, at every depth. If you added a rule of your own, can it remove a candidate that some solution needs?",
    ),
    (
        "solution-dropped",
        "$f reaches a solution, and still returns Ok(None). When no cell is open, or a deeper search finds a grid, return that grid.",
    ),
    (
        "first-guess-only",
        "Where $f is wrong, it tried only one candidate of each cell. When a guess fails, go on to the next candidate, and skip none.",
    ),
    (
        "no-deep-undo",
        "Where $f is wrong, a guess failed only after deeper guesses, and the next candidate was not tried. Whenever a deeper search returns Ok(None), try the next candidate.",
    ),
    (
        "candidates-skipped",
        "$f leaves a cell before it has tried all its candidates. A cell may have any number of them, and any one may be the only one that works.",
    ),
    (
        "stall-called-hopeless",
        "$f returns Ok(None) where deduction only stalls. That is where to guess, however many guesses came before. Does your code limit its depth, or remember dead ends from other grids?",
    ),
    (
        "refusal-ignored",
        "$f does not return an Err from `record`, or from a deeper `search`. Use `?`. Giving up is not the same as finding no solution.",
    ),
    ("not-the-fewest", "$f does not guess in the cell that `choose_cell` gives."),
];
