//! Checks the answer of a search, and uses its guesses to say where it went wrong.
//!
//! A search may use any sound rule. So no answer is refused because the course's two rules could
//! not have reached it.

use super::guesses::Guess;
use crate::reference::masks::{bit, values};
use crate::reference::rules::{self, Deduction};
use crate::reference::{Masks, exact_cover};
use crate::runtime::{Failure, spell};

/// Why `answer` is not a solution of `start`.
pub fn not_a_solution(start: &Masks, answer: &Masks, guesses: &[Guess]) -> Option<Failure> {
    let failure = |sentence: String| {
        Failure::new(sentence).showing("The grid that your `search` returned", &answer.to_grid())
    };
    if let Some(cell) = answer.empty_cell().or(answer.open_cells().first().copied()) {
        let was_refuted = rules::closure(answer, Deduction::Both).is_none()
            && (answer != start || rules::closure(start, Deduction::Both).is_none());
        let clue = match was_refuted {
            true if answer == start && answer.open_cells().is_empty() => "full-called-solved",
            true => "impossible-ignored",
            false => "unsolved-returned",
        };
        let sentence =
            format!("But that grid is not solved: {cell} has {} candidates.", answer.count(cell));
        return Some(failure(sentence).focus([cell]).suggesting(clue));
    }
    if let Some((cell, value)) = answer.first_not_in(start) {
        let sentence = format!(
            "It made {cell} {}, but the grid that it was given does not allow that.",
            spell(value)
        );
        let guessed_only_candidates = guesses.iter().all(|it| it.grid.allows(it.cell, it.value));
        let clue = if guessed_only_candidates { "candidates-restored" } else { "not-a-candidate" };
        return Some(failure(sentence).focus([cell]).suggesting(clue));
    }
    let (unit, [one, other]) = rules::repeat(answer)?;
    let clue = if answer == start { "full-called-solved" } else { "impossible-ignored" };
    let sentence = format!("But in that grid, {one} and {other} in {unit} are the same.");
    Some(failure(sentence).focus([one, other]).suggesting(clue))
}

/// A guess on the way to `solution` that was not recorded.
///
/// A sound rule never loses a solution, and neither does a guess that fails. So the recorded
/// guesses that agree with `solution` must leave no other.
pub fn unrecorded(start: &Masks, solution: &Masks, guesses: &[Guess]) -> Option<Failure> {
    let mut grid = start.clone();
    for guess in guesses.iter().filter(|guess| solution.allows(guess.cell, guess.value)) {
        grid[guess.cell] = bit(guess.value);
    }
    let grid = rules::closure(&grid, Deduction::Both)?;
    let other = exact_cover::solutions(&grid, 2).into_iter().find(|other| other != solution)?;
    let (cell, value) = solution.first_not_in(&other)?;
    let sentence = format!(
        "It made {cell} {}, but there is also a solution in which {cell} is {}. So no rule could \
         decide that, and no recorded guess does.",
        spell(value),
        spell(other.known(cell)?)
    );
    let clue = if guesses.is_empty() { "guesses-unrecorded" } else { "some-unrecorded" };
    let caption = "The grid that your recorded guesses lead to";
    Some(Failure::new(sentence).showing(caption, &grid.to_grid()).focus([cell]).suggesting(clue))
}

/// A clue to why a search used up its guesses: it deduced too little, or it left a guess that leads
/// to a solution.
pub fn why_so_many(guesses: &[Guess]) -> Option<&'static str> {
    if guesses
        .iter()
        .take(100)
        .any(|guess| guess.grid.count(guess.cell) > 1 && !rules::is_stalled(&guess.grid))
    {
        return Some("guess-too-soon");
    }
    for guess in guesses.iter().take(100) {
        let assumed = guess.assumed();
        if guesses.iter().any(|deeper| deeper.grid.is_within(&assumed)) {
            continue;
        }
        match rules::closure(&assumed, Deduction::Both) {
            Some(end) if end.is_full() => return Some("goes-on"),
            Some(end) if rules::has_solution(&end) => return Some("stall-called-hopeless"),
            _ => {}
        }
    }
    None
}

/// Why "no solution" is wrong, if it is.
pub fn missed_solution(start: &Masks, guesses: &[Guess]) -> Option<Failure> {
    if !rules::has_solution(start) {
        return None;
    }
    // Follows the recorded guesses for as long as they lead toward a solution.
    let mut grid = rules::closure(start, Deduction::Both)?;
    loop {
        if grid.is_full() {
            let failure = Failure::new("But there is a solution, and its own work leads there.");
            return Some(
                failure.showing("That solution", &grid.to_grid()).suggesting("solution-dropped"),
            );
        }
        let here: Vec<&Guess> = guesses
            .iter()
            .filter(|guess| grid.count(guess.cell) > 1 && guess.is_in(&grid))
            .collect();
        let Some(right) = here.iter().find(|guess| rules::has_solution(&guess.assumed())) else {
            return Some(left_too_soon(&grid, &here, guesses));
        };
        grid = rules::closure(&right.assumed(), Deduction::Both)?;
    }
}

/// `grid` has a solution, but none of the guesses that were made `here` leads to it.
fn left_too_soon(grid: &Masks, here: &[&Guess], all: &[Guess]) -> Failure {
    let Some(last) = here.last() else {
        let failure = Failure::new("But there is a solution.");
        // If it guessed in a grid that lies on the way, it has used other rules than the course's.
        if all.iter().any(|guess| grid.is_within(&guess.grid) && !rules::is_stalled(&guess.grid)) {
            return failure;
        }
        let failure = Failure::new(
            "But there is a solution. Deduction stalls on the way to it, and no guess was recorded there.",
        );
        return failure
            .showing("The grid where deduction stalls", &grid.to_grid())
            .suggesting("stall-called-hopeless");
    };
    let cell = last.cell;
    let works = |&value: &_| rules::has_solution(&grid.with(cell, bit(value)));
    let value = values(grid[cell]).find(works).map(spell).unwrap_or_default();
    let tries = |guess: &Guess| {
        all.iter().filter(|other| other.cell == guess.cell && other.is_in(&guess.grid)).count()
    };
    let went_deeper = all.iter().any(|guess| guess.grid.is_within(&last.assumed()));
    let clue = if all.iter().all(|guess| tries(guess) == 1) {
        "first-guess-only"
    } else if went_deeper && all.iter().any(|guess| tries(guess) > here.len()) {
        "no-deep-undo"
    } else {
        "candidates-skipped"
    };
    let sentence = format!(
        "But there is a solution with {value} in {cell}, and that guess was never recorded."
    );
    let failure = Failure::new(sentence).focus([cell]).suggesting(clue);
    failure.showing("The grid in which your `search` guessed in that cell", &grid.to_grid())
}
