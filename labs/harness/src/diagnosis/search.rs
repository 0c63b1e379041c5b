//! The patterns of a faulty `search`. Each wrong run gives a clue, and several must agree.

use sudoku_kit::Shape;

use super::trial::{Pattern, SEVERAL};
use crate::contract::search::{BUDGET, Rigour, Searcher};
use crate::contract::{Function, Input, Search};
use crate::inputs::Inputs;
use crate::masks::Masks;
use crate::setup::crowded;

/// In order of precedence, since one slip can also give the clues that follow it.
const PATTERNS: &[(&str, &str)] = &[
    (
        "recorded-late",
        "the grid that is recorded already holds the guess. Call `record` first, with the grid as it is, and then `assume`.",
    ),
    (
        "no-undo",
        "the grid still holds the failed guess, and what followed from it. Make each guess in a fresh copy.",
    ),
    (
        "not-a-candidate",
        "values are tried that the cell does not allow. Loop over the cell's candidates, not over all values.",
    ),
    (
        "guess-repeated",
        "the same guess is made again on the same grid. Is the deeper search given the grid without the guess in it?",
    ),
    (
        "guess-too-soon",
        "guesses are made while checkpoint 3's rules can still change the grid. Call `deduce` at the start of every search, on the grid that you keep.",
    ),
    (
        "impossible-ignored",
        "it continues with a grid that has a contradiction. Impossible from `deduce` means Ok(None).",
    ),
    (
        "full-called-solved",
        "a grid with no open cell is returned without a look at the rules. Call `deduce` before you ask whether any cell is open.",
    ),
    (
        "goes-on",
        "it goes on guessing after it has reached a solution. Return the first one at once.",
    ),
    (
        "gives-up-unasked",
        "it gives up on its own. Only `record` says when to give up. A dead end is Ok(None), and a search needs no limit of yours.",
    ),
    (
        "own-budget",
        "deeper searches count their guesses somewhere else. Pass the same `guesses` to them.",
    ),
    ("guesses-unrecorded", "`guesses.record` is never called."),
    (
        "some-unrecorded",
        "only some guesses are recorded. Call `record` for every value that you try.",
    ),
    (
        "unsolved-returned",
        "it returns a grid that still has open cells. Return the grid that the deepest search found, after its deduction. Stalled is not solved.",
    ),
    (
        "solution-dropped",
        "its work reaches a solution, and it still answers Ok(None). When no cell is open, or a deeper search finds a grid, return that grid.",
    ),
    (
        "first-guess-only",
        "no cell ever has a second candidate tried. When a guess fails, go on to the next.",
    ),
    (
        "no-deep-undo",
        "a guess is taken back if deduction finds a contradiction at once, but not if it fails after deeper guesses. Ok(None) from a deeper search means: try the next candidate.",
    ),
    (
        "candidates-skipped",
        "it leaves a cell before all its candidates have been tried. A cell may have any number of them.",
    ),
    (
        "stall-called-hopeless",
        "it answers Ok(None) where deduction only stalls. That is where to guess, even after earlier guesses.",
    ),
    (
        "refusal-ignored",
        "an Err from `record`, or from a deeper `search`, is not returned with `?`. Giving up is not the same as no solution.",
    ),
    ("not-the-fewest", "it does not guess in the cell that `choose_cell` gives."),
];

pub(super) fn pattern(lab: &[Function], search: Search, extra: Vec<Input>) -> Option<Pattern> {
    let choose_cell =
        lab.iter().find_map(|it| if let Function::ChooseCell(f) = it { Some(*f) } else { None });
    let searcher = Searcher { search, choose_cell, rigour: Rigour::Method };
    let mut inputs = Inputs::new(Shape::FOUR, 100);
    let mut runs: Vec<(Masks, u64)> = extra.into_iter().map(|input| (input.grid, BUDGET)).collect();
    for number in 0..SEVERAL {
        let misleading = inputs.misleading();
        let crowded = Masks::of(&crowded(Shape::SIX, 3));
        let crowded = crowded.renamed(&|value| (value + number as u8) % 6 + 1);
        let grids = [
            misleading.reversed(),
            misleading,
            inputs.stalled(),
            Masks::open(Shape::FOUR),
            crowded.clone(),
        ];
        runs.extend(grids.map(|grid| (grid, BUDGET)));
        runs.extend([(crowded, 7 + number as u64 / 2), (inputs.stalled(), 0)]);
    }
    let clues: Vec<&str> =
        runs.iter().filter_map(|(grid, budget)| searcher.run(grid, *budget).err()?.clue).collect();
    let is_shared = |name: &str| clues.iter().filter(|clue| **clue == name).count() >= SEVERAL;
    PATTERNS.iter().find(|(name, _)| is_shared(name)).map(|&(name, text)| (name, text.to_owned()))
}
