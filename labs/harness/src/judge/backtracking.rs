//! Judges for checkpoint 4.

use std::cell::RefCell;
use std::rc::Rc;

use sudoku_kit::steps::{Observation, Rules, find_contradiction, observe, only_candidate};
use sudoku_kit::{Cell, GaveUp, Grid, Guesses, Value};

use super::candidates::{describe_leftover, leftovers, only_in};
use crate::Failure;
use crate::failure::spell;
use crate::setup::with;

type Search = fn(Grid, &mut Guesses) -> Result<Option<Grid>, GaveUp>;

/// Far more guesses than any example takes, in any order. The grader's limits lie beyond it.
const BUDGET: u64 = 500;

/// Expects `answer` to be an open cell of `grid` with the fewest candidates, if any cell is open.
pub fn choice(grid: &Grid, answer: Option<Cell>) {
    if let Some(failure) = wrong_choice("`choose_cell` chose", grid, answer) {
        failure.raise();
    }
}

fn wrong_choice(who_chose: &str, grid: &Grid, answer: Option<Cell>) -> Option<Failure> {
    let count = |cell: Cell| grid.candidates(cell).len();
    let open: Vec<Cell> = grid.shape().cells().filter(|&cell| count(cell) > 1).collect();
    let failure = |sentence: String| Failure::new(sentence).showing("The grid", grid).focus(answer);
    let Some(chosen) = answer else {
        let &cell = open.first()?;
        let all_large = grid.shape().size() > 9 && open.iter().all(|&cell| count(cell) > 9);
        let text = "every open cell here has more than 9 candidates. Does your best count begin at 9 or 10?";
        return Some(
            failure(format!("{who_chose} no cell, but {cell} is open.")).focus([cell]).pattern(
                all_large,
                "nine-values",
                text,
            ),
        );
    };
    if !grid.shape().contains(chosen) {
        return Some(failure(format!("{who_chose} {chosen}, which is outside the grid.")));
    }
    if count(chosen) < 2 {
        let text = "one candidate is the fewest of all, but a known cell leaves nothing to guess.";
        return Some(failure(format!("{who_chose} {chosen}, which is not open.")).pattern(
            count(chosen) == 1,
            "known-cell-chosen",
            text,
        ));
    }
    let &better = open.iter().find(|&&cell| count(cell) < count(chosen))?;
    let is_first = open.first() == Some(&chosen);
    let has_most = open.iter().all(|&cell| count(cell) <= count(chosen));
    let sentence = format!(
        "{who_chose} {chosen}, with {} candidates, but {better} has only {}.",
        count(chosen),
        count(better)
    );
    // Only a grid set up to tell the two apart does so. On any other, either could be chance.
    let is_telling = who_chose.contains("choose_cell") && is_first != has_most;
    Some(
        failure(sentence)
            .evidence([better])
            .pattern(
                is_telling && is_first,
                "first-open-cell",
                "that is the first open cell in reading order.",
            )
            .pattern(
                is_telling && has_most,
                "most-candidates",
                "that cell has the most candidates, not the fewest.",
            ),
    )
}

/// Expects `answer` to be `grid` with `cell` set to `value`.
pub fn assumption(grid: &Grid, cell: Cell, value: Value, answer: &Grid) {
    let expected = with(grid, cell, &[value]);
    let said = format!("`assume` was asked to make {cell} {}", spell(value));
    if answer.shape() != grid.shape() {
        Failure::new(format!(
            "{said} in a {} grid, and returned a {} grid.",
            grid.shape(),
            answer.shape()
        ))
        .raise();
    }
    if let Some(wrong) =
        grid.shape().cells().find(|&other| answer.candidates(other) != expected.candidates(other))
    {
        let (has, should) = (answer.candidates(wrong), expected.candidates(wrong));
        Failure::new(format!(
            "{said} and change nothing else, but {wrong} has {has:?} instead of {should:?}."
        ))
        .showing("Your grid", answer)
        .focus([wrong])
        .pattern(
            only_in(grid, answer) == [(cell, value)],
            "guess-removed",
            "the guessed value was removed. It is the candidate to keep.",
        )
        .raise();
    }
}

/// Expects a solution of `start`, reached by proper guesses. Returns how many there were.
pub fn solves(search: Search, start: &Grid) -> usize {
    let (answer, guesses) = run(search, start);
    let Some(solution) = answer else {
        let never_retries =
            !guesses.is_empty() && (0..guesses.len()).all(|index| !is_retry(&guesses, index));
        Failure::new("`search` found no solution, but this grid has one.")
            .after(
                guesses
                    .iter()
                    .rev()
                    .take(3)
                    .rev()
                    .map(|guess| format!("Guess that {} is {}.", guess.cell, spell(guess.value))),
            )
            .showing("The grid that it was given", start)
            .pattern(
                never_retries,
                "first-guess-only",
                "no cell ever had a second candidate tried. When a guess fails, go on to the next.",
            )
            .raise()
    };
    if let Some(failure) = not_a_solution(start, &solution) {
        failure.showing("Your answer", &solution).raise();
    }
    guesses.len()
}

/// Expects "no solution", reached by proper guesses. Returns how many there were.
pub fn refutes(search: Search, start: &Grid) -> usize {
    let (answer, guesses) = run(search, start);
    if let Some(solution) = answer {
        let failure =
            not_a_solution(start, &solution).unwrap_or(Failure::new("This grid has no solution."));
        failure.showing("The grid has no solution, yet `search` returned this", &solution).raise();
    }
    guesses.len()
}

/// Why a search of `start` that reported no guess should have.
pub fn unreported_guesses(start: &Grid) -> Failure {
    Failure::new(
        "Deduction cannot settle this grid, yet `search` answered without recording a guess.",
    )
    .showing("The grid that it was given", start)
    .pattern(true, "guesses-unrecorded", "`guesses.record` was never called.")
}

/// Expects `Err(GaveUp)` if, and only if, the search runs through its `budget`.
pub fn keeps_budget(search: Search, start: &Grid, budget: u64) {
    let mut guesses = Guesses::with_budget(budget);
    let answer = search(start.clone(), &mut guesses);
    if answer.is_ok() && guesses.count() == 0 && !guesses.ran_out() {
        unreported_guesses(start).raise();
    }
    if answer.is_err() != guesses.ran_out() {
        let said = match answer {
            Ok(Some(_)) => "a grid",
            Ok(None) => "Ok(None), which claims that there is no solution",
            Err(GaveUp) => {
                Failure::new("`search` gave up, although no guess had been refused.").raise()
            }
        };
        Failure::new(format!("With a budget of {budget}, a guess was refused. `search` should return Err(GaveUp), but it returned {said}."))
            .pattern(true, "refusal-ignored", "an `Err` from `record`, or from a deeper `search`, is not handed on with `?`.")
            .raise();
    }
}

struct Guess {
    grid: Grid,
    cell: Cell,
    value: Value,
}

/// Runs the search, and judges each guess as it is made.
fn run(search: Search, start: &Grid) -> (Option<Grid>, Vec<Guess>) {
    let made = Rc::new(RefCell::new(Vec::new()));
    let log = Rc::clone(&made);
    let judge = move |observation: Observation<'_>| {
        if let Some((cell, value)) = observation.guess {
            let mut guesses = log.borrow_mut();
            guesses.push(Guess { grid: observation.grid.clone(), cell, value });
            if let Some(failure) = improper(&guesses) {
                failure.raise();
            }
        }
    };
    match observe(judge, || search(start.clone(), &mut Guesses::with_budget(BUDGET))) {
        Ok(answer) => (answer, made.take()),
        Err(GaveUp) => Failure::new(format!(
            "`search` gave up after {} guesses, on a grid that needs far fewer than {BUDGET}.",
            made.borrow().len()
        ))
        .showing("The grid that it was given", start)
        .raise(),
    }
}

/// Whether guess number `index` goes back to a cell that was guessed before.
fn is_retry(guesses: &[Guess], index: usize) -> bool {
    guesses[..index].iter().any(|earlier| earlier.cell == guesses[index].cell)
}

/// What is wrong with the latest of `guesses`.
fn improper(guesses: &[Guess]) -> Option<Failure> {
    let (Guess { grid, cell, value }, earlier) = guesses.split_last()?;
    let (cell, value) = (*cell, *value);
    let who = format!("Guess {}", guesses.len());
    let failure = |sentence: String| {
        Failure::new(sentence).showing("The grid that was recorded with it", grid).focus([cell])
    };
    if !grid.shape().contains(cell) {
        return Some(failure(format!("{who} is in {cell}, which is outside the grid.")));
    }
    let mut same_cell = earlier.iter().filter(|guess| guess.cell == cell);
    if same_cell.clone().any(|guess| guess.value == value && guess.grid == *grid) {
        return Some(failure(format!(
            "{who} tries {} in {cell} again, on the very same grid.",
            spell(value)
        )));
    }
    // The next candidate of a cell needs no fresh choice, and may find the failed ones crossed out.
    let is_next_candidate = |guess: &Guess| {
        guess.grid.candidates(cell).contains(&value)
            && with(&guess.grid, cell, &[]) == with(grid, cell, &[])
    };
    if same_cell.clone().any(is_next_candidate) {
        return None;
    }
    if !grid.candidates(cell).contains(&value) {
        let not_undone = same_cell.next_back().is_some_and(|guess| {
            guess.grid.candidates(cell).contains(&value)
                && only_in(grid, &guess.grid).is_empty()
                && grid.candidates(cell).iter().all(|&left| left == guess.value)
        });
        let text =
            "the grid still holds the failed guess and what followed from it. Guess in a copy.";
        return Some(
            failure(format!("{who} tries {} in {cell}, which does not allow it.", spell(value)))
                .pattern(not_undone, "no-undo", text),
        );
    }
    if let Some(contradiction) = find_contradiction(grid, Rules::HiddenSingles) {
        return Some(failure(format!(
            "{who} is made in a grid that is already impossible: {contradiction}."
        )));
    }
    if only_candidate(grid, cell).is_some() {
        return Some(failure(format!(
            "{who} is in {cell}, which is known in the recorded grid. Record the grid as it is before the guess, and guess only in open cells."
        )));
    }
    if let Some(leftover) =
        leftovers(grid, Rules::Propagation).chain(leftovers(grid, Rules::HiddenSingles)).next()
    {
        let (sentence, evidence) = describe_leftover(grid, leftover);
        let text = "a guess was recorded on a grid that checkpoint 3's rules can still change.";
        return Some(
            failure(format!("{who} comes too soon: {sentence}"))
                .focus([leftover.0])
                .evidence(evidence)
                .pattern(true, "guess-too-soon", text),
        );
    }
    wrong_choice(&format!("{who} is in"), grid, Some(cell))
}

fn not_a_solution(start: &Grid, answer: &Grid) -> Option<Failure> {
    if answer.shape() != start.shape() {
        return Some(Failure::new(format!(
            "`search` was given a {} grid, and returned a {} grid.",
            start.shape(),
            answer.shape()
        )));
    }
    if let Some(cell) = answer.shape().cells().find(|&cell| only_candidate(answer, cell).is_none())
    {
        let count = answer.candidates(cell).len();
        return Some(
            Failure::new(format!(
                "`search` returned a grid that is not solved: {cell} has {count} candidates."
            ))
            .focus([cell]),
        );
    }
    if let Some(&(cell, value)) = only_in(answer, start).first() {
        return Some(
            Failure::new(format!(
                "`search` made {cell} {}, which its grid did not allow.",
                spell(value)
            ))
            .focus([cell]),
        );
    }
    let clash = leftovers(answer, Rules::Propagation).next()?;
    let (sentence, evidence) = describe_leftover(answer, clash);
    Some(
        Failure::new(format!("`search` returned a grid that breaks the rules: {sentence}"))
            .focus([clash.0])
            .evidence(evidence),
    )
}
