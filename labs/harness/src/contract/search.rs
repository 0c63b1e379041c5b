//! The contract of `search`: its answer, and each guess as it is made.

use std::cell::RefCell;
use std::panic;
use std::rc::Rc;

use sudoku_kit::steps::{Observation, observe};
use sudoku_kit::{Cell, Grid, Guesses};

use super::changes::{leftover, next_removal};
use super::function::{Input, Search};
use super::judging::remember;
use super::queries::choice;
use super::tree::{self, Gap, Guess};
use crate::failure::spell;
use crate::masks::{Masks, bit};
use crate::oracle::{self, Deduction};
use crate::panics::{self, holds};
use crate::{Failure, monitor};

/// Far more guesses than any grid of the suite takes, in any order.
pub(crate) const BUDGET: u64 = 500;
/// How far a search is followed once a faulty `choose_cell` has sent it the long way round.
const DETOUR: usize = 24;

/// How much of the contract a case is about, so that one slip does not cost every case.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rigour {
    /// The answer alone.
    Answer,
    /// That, and that the recorded guesses are candidates and support the answer.
    Guesses,
    /// That, and that each guess comes after deduction, in a cell with the fewest candidates.
    Method,
}

/// What is wrong with one search.
pub(crate) struct Fault {
    pub(crate) failure: Failure,
    /// The pattern that this suggests. It is named only if other grids suggest it too.
    pub(crate) clue: Option<&'static str>,
}

fn fault(clue: &'static str, sentence: String, caption: &str, grid: &Masks) -> Fault {
    let failure = Failure::new(sentence).showing(caption, &grid.to_grid());
    Fault { failure, clue: Some(clue).filter(|clue| !clue.is_empty()) }
}

impl Fault {
    fn focus(self, cell: Cell) -> Self {
        Self { failure: self.failure.focus([cell]), ..self }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Searcher {
    pub(crate) search: Search,
    /// A search that follows this is not blamed for its choices, which are another task's.
    pub(crate) choose_cell: Option<fn(&Grid) -> Option<Cell>>,
    pub(crate) rigour: Rigour,
}

#[derive(Default)]
struct Log {
    guesses: Vec<Guess>,
    fault: Option<Fault>,
    on_a_detour: bool,
    has_guessed_too_soon: bool,
}

const GIVEN: &str = "The grid that it was given";

impl Searcher {
    /// Fails the case unless the search keeps its contract. Returns how many guesses it made.
    pub(crate) fn expect(self, start: &Masks, budget: u64) -> usize {
        self.run(start, budget).unwrap_or_else(|fault| {
            remember(Input::new(start.clone()));
            fault.failure.raise()
        })
    }

    pub(crate) fn run(self, start: &Masks, budget: u64) -> Result<usize, Box<Fault>> {
        let shared = Rc::new(RefCell::new(Log::default()));
        let (mut guesses, mut answer) = (Guesses::with_budget(budget), None);
        let caught = panics::catch(&mut || {
            let (log, grid) = (Rc::clone(&shared), start.to_grid());
            let follow = move |seen: Observation<'_>| self.follow(seen, &mut log.borrow_mut());
            answer = Some(observe(follow, || (self.search)(grid, &mut guesses)));
        });
        let mut log = shared.take();
        let fault = log.fault.take().or_else(|| match (answer, caught) {
            (Some(answer), _) => {
                let answer = answer.map(|found| found.as_ref().map(Masks::of));
                self.wrong_budget(start, answer.is_err(), &guesses, budget, &log)
                    .or_else(|| self.wrong_answer(start, answer.ok()?, &log))
            }
            _ if log.on_a_detour && log.guesses.len() > DETOUR => None,
            (_, caught) => Some(Fault {
                failure: Failure::from(&caught?).showing(GIVEN, &start.to_grid()),
                clue: None,
            }),
        });
        fault.map_or(Ok(log.guesses.len()), |fault| Err(Box::new(fault)))
    }

    fn follow(self, Observation { grid, guess }: Observation<'_>, log: &mut Log) {
        let Some((cell, value)) = guess else { return };
        let guess = Guess { grid: Masks::of(grid), cell, value };
        log.fault = self.wrong_guess(&guess, log).or(log.fault.take());
        if grid.shape().contains(cell) {
            log.guesses.push(guess);
        }
        if log.fault.is_some() || log.on_a_detour && log.guesses.len() > DETOUR {
            panic::resume_unwind(Box::new(()));
        }
    }

    fn wrong_guess(self, &Guess { ref grid, cell, value }: &Guess, log: &mut Log) -> Option<Fault> {
        let who = format!("Guess {}", log.guesses.len() + 1);
        let at = |rigour, clue, what: String| {
            let caption = "The grid that was recorded with it";
            (self.rigour >= rigour)
                .then(|| fault(clue, format!("{who} {what}"), caption, grid).focus(cell))
        };
        if !grid.shape.contains(cell) {
            return at(Rigour::Answer, "", format!("is in {cell}, which is outside the grid."));
        }
        let tries = format!("tries {} in {cell}", spell(value));
        let same_cell: Vec<&Guess> = log.guesses.iter().filter(|old| old.cell == cell).collect();
        if same_cell.iter().any(|old| old.value == value && old.grid == *grid)
            && grid.count(cell) > 1
        {
            return at(
                Rigour::Guesses,
                "guess-repeated",
                format!("{tries} again, on exactly the same grid."),
            );
        }
        // The next candidate of a cell needs no fresh choice, and may find the failed ones crossed out.
        let is_next = |old: &&Guess| {
            old.value != value
                && old.grid.allows(cell, value)
                && old.is_in(&grid.with(cell, old.grid[cell]))
        };
        if same_cell.iter().any(is_next) && grid.allows(cell, value) {
            return None;
        }
        let is_dirty = same_cell.last().is_some_and(|old| {
            old.grid.allows(cell, value)
                && grid.is_within(&old.grid)
                && grid[cell] & !bit(old.value) == 0
        });
        if !grid.allows(cell, value) {
            let clue = if is_dirty { "no-undo" } else { "not-a-candidate" };
            return at(Rigour::Guesses, clue, format!("{tries}, which does not allow it."));
        }
        let contradiction = oracle::contradiction(grid, Deduction::Both);
        if grid.count(cell) == 1 {
            log.has_guessed_too_soon = true;
            let what = format!(
                "is in {cell}, which is known in the recorded grid. Record the grid as it is before the guess, and guess only in open cells."
            );
            return at(Rigour::Guesses, "recorded-late", what);
        }
        let removal = next_removal(grid, Deduction::Both);
        log.has_guessed_too_soon |= contradiction.is_some() || removal.is_some();
        if let Some(why) = contradiction {
            let what = format!("is made in a grid that is already impossible: {why}.");
            let clue =
                if grid.empty_cell().is_some() { "impossible-ignored" } else { "guess-too-soon" };
            return at(Rigour::Method, clue, what);
        } else if let Some((other, extra)) = removal {
            let (sentence, evidence) = leftover(grid, other, extra, Deduction::Both, None);
            let fault =
                at(Rigour::Method, "guess-too-soon", format!("comes too soon: {sentence}"))?;
            return Some(Fault {
                failure: fault.failure.focus([other]).evidence(evidence),
                ..fault
            });
        }
        let failure = choice(&format!("{who} is in"), grid, Some(cell))?;
        let is_own_choice = self.choose_cell.is_some_and(|choose_cell| {
            let grid = grid.to_grid();
            let is_own = holds(|| choose_cell(&grid) == Some(cell));
            monitor::leave_lab();
            is_own
        });
        let is_blamed = self.rigour == Rigour::Method && !is_own_choice;
        log.on_a_detour = true;
        is_blamed.then(|| Fault {
            failure: failure.showing("The grid", &grid.to_grid()),
            clue: Some("not-the-fewest"),
        })
    }

    fn wrong_budget(
        self,
        start: &Masks,
        gave_up: bool,
        guesses: &Guesses,
        budget: u64,
        log: &Log,
    ) -> Option<Fault> {
        let (made, counted) = (log.guesses.len(), guesses.count());
        let (clue, sentence) = if gave_up && !guesses.ran_out() {
            (
                "gives-up-unasked",
                "`search` returned Err(GaveUp), although no guess had been refused.".into(),
            )
        } else if !gave_up && guesses.ran_out() {
            (
                "refusal-ignored",
                format!(
                    "With a budget of {budget}, a guess was refused. `search` should return Err(GaveUp), but it returned Ok."
                ),
            )
        } else if gave_up && budget == BUDGET {
            let solves = |guess: &Guess| {
                oracle::closure(&guess.grid.with(guess.cell, bit(guess.value)), Deduction::Both)
                    .is_some_and(|end| end.open_cells().is_empty())
            };
            let clue = if log.guesses.iter().take(100).any(solves) { "goes-on" } else { "" };
            (
                clue,
                format!("`search` gave up after {BUDGET} guesses, on a grid that needs far fewer."),
            )
        } else if made as u64 > counted && self.rigour > Rigour::Answer {
            (
                "own-budget",
                format!(
                    "`search` made {made} guesses, but the `guesses` that it was given counted {counted}."
                ),
            )
        } else {
            return None;
        };
        Some(fault(clue, sentence, GIVEN, start))
    }

    fn wrong_answer(self, start: &Masks, answer: Option<Masks>, log: &Log) -> Option<Fault> {
        let guesses = &log.guesses;
        let is_followed = !log.has_guessed_too_soon;
        let unrecorded = |grid: &Masks| {
            let clue = if guesses.is_empty() { "guesses-unrecorded" } else { "some-unrecorded" };
            let sentence = "Deduction cannot finish this grid, but `search` went on from it without recording a guess.";
            (self.rigour > Rigour::Answer).then(|| fault(clue, sentence.into(), "The grid", grid))
        };
        if let Some(answer) = answer {
            return not_a_solution(start, &answer).or_else(|| {
                unrecorded(&tree::unrecorded(start, &answer, guesses).filter(|_| is_followed)?)
            });
        }
        let is_wrong = oracle::has_solution(start);
        if !is_wrong && self.rigour == Rigour::Answer {
            return None;
        }
        let said = if is_wrong {
            "`search` found no solution, but there is one"
        } else {
            "`search` said that there is no solution too soon"
        };
        match tree::gap(start, guesses).filter(|_| is_followed) {
            Some(Gap::Untried(grid, cell, value)) => {
                let was_followed_up =
                    |guess: &Guess| guess.grid.is_within(&grid.with(cell, bit(value)));
                let tried = |guess: &Guess| {
                    guesses
                        .iter()
                        .filter(|other| other.cell == guess.cell && other.is_in(&guess.grid))
                        .count()
                };
                let (clue, what) = if guesses.iter().any(was_followed_up) {
                    ("some-unrecorded", "was tried but never recorded")
                } else if guesses.iter().all(|guess| tried(guess) == 1) {
                    ("first-guess-only", "was never tried")
                } else if matches!(guesses.iter().filter(|guess| guess.cell == cell && guess.is_in(&grid)).collect::<Vec<_>>().last(), Some(last) if guesses.iter().any(|deeper| deeper.grid.is_within(&grid.with(cell, bit(last.value)))) && guesses.iter().any(|other| tried(other) > tried(last)))
                {
                    ("no-deep-undo", "was never tried")
                } else {
                    ("candidates-skipped", "was never tried")
                };
                Some(
                    fault(
                        clue,
                        format!("{said}: {} {what} in {cell}.", spell(value)),
                        "The grid at that guess",
                        &grid,
                    )
                    .focus(cell),
                )
            }
            Some(Gap::Solved(grid)) => Some(fault(
                "solution-dropped",
                format!("{said}, and its own work leads there."),
                "The solution",
                &grid,
            )),
            Some(Gap::NoGuess(grid)) if guesses.is_empty() && !is_wrong => {
                unrecorded(&grid).map(|fault| Fault { clue: None, ..fault })
            }
            Some(Gap::NoGuess(grid)) => Some(fault(
                "stall-called-hopeless",
                format!(
                    "{said}: it came to a grid where deduction stalls, and recorded no guess there."
                ),
                "That grid",
                &grid,
            )),
            None => is_wrong.then(|| fault("", format!("{said}."), GIVEN, start)),
        }
    }
}

fn not_a_solution(start: &Masks, answer: &Masks) -> Option<Fault> {
    let wrong =
        |clue, what: String| fault(clue, format!("`search` {what}."), "Your answer", answer);
    if answer.shape != start.shape {
        return Some(wrong(
            "",
            format!("was given a {} grid, and returned a {} grid", start.shape, answer.shape),
        ));
    }
    if answer == start
        && start.open_cells().is_empty()
        && oracle::closure(start, Deduction::Both).is_none()
    {
        return Some(wrong(
            "full-called-solved",
            "returned the grid that it was given, which has no open cell but is not a solution"
                .into(),
        ));
    }
    if let Some(cell) = answer.empty_cell().or(answer.open_cells().first().copied()) {
        let clue = match oracle::closure(answer, Deduction::Both) {
            None if oracle::closure(start, Deduction::Both).is_none() || answer != start => {
                "impossible-ignored"
            }
            _ => "unsolved-returned",
        };
        let count = answer.count(cell);
        return Some(
            wrong(
                clue,
                format!("returned a grid that is not solved: {cell} has {count} candidates"),
            )
            .focus(cell),
        );
    }
    if let Some((cell, value)) = answer.first_not_in(start) {
        return Some(
            wrong(
                "not-a-candidate",
                format!("made {cell} {}, which its grid did not allow", spell(value)),
            )
            .focus(cell),
        );
    }
    let (unit, [one, other]) = oracle::repeat(answer)?;
    Some(
        wrong(
            "impossible-ignored",
            format!("returned a grid in which {one} and {other} in {unit} are the same"),
        )
        .focus(other),
    )
}
