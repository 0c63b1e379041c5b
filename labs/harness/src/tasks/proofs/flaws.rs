//! Checks the proofs that a function has returned.

use sudoku_kit::proofs::{Need, Proof};

use super::counterexample::overlooked;
use crate::diagnose::Clue;
use crate::reference::Masks;
use crate::reference::masks::members;
use crate::runtime::Failure;

/// The first of `proofs` that is wrong in `grid`, with what is wrong with it.
pub fn first_flaw<'a>(
    proofs: &'a [Proof],
    grid: &Masks,
    max_needs: usize,
) -> Option<(&'a Proof, Failure)> {
    let (proof, clue) =
        proofs.iter().find_map(|proof| Some((proof, clue(proof, grid, max_needs)?)))?;
    let grid = grid.to_grid();
    let flaw = proof.flaw(&grid, max_needs)?;
    let mut failure = Failure::new(&flaw.sentence).focus([proof.removes.0]).suggesting(clue);
    if !flaw.choice.is_empty() {
        failure = failure.showing(
            "The given grid, with the choice that your proof overlooks",
            &proof.picture(&grid, &flaw),
        );
    }
    Some((proof, failure.evidence(flaw.choice.iter().map(|&(cell, _)| cell))))
}

fn clue(proof: &Proof, grid: &Masks, max_needs: usize) -> Option<&'static str> {
    let shape = grid.shape;
    let (cell, value) = proof.removes;
    let exists = |need: &Need| match *need {
        Need::Cell(cell) => shape.contains(cell),
        Need::Unit(unit, value) => {
            shape.values().contains(&value)
                && shape.units_of(members(unit)[0]).any(|own| own == unit)
        }
    };
    if proof.needs.len() > max_needs {
        Some("too-many-needs")
    } else if !shape.contains(cell) || !grid.allows(cell, value) {
        Some("not-a-candidate")
    } else if proof.needs.is_empty() || !proof.needs.iter().all(exists) {
        Some("wrong-needs")
    } else {
        overlooked(grid, proof).map(|_| "overlooked-way")
    }
}

/// The clues that any function that returns proofs may give.
pub const CLUES: &[Clue] = &[
    (
        "too-many-needs",
        "$f returns proofs with more needs than it is allowed. Compare the length of each proof with the limit, which may be as low as 1.",
    ),
    (
        "not-a-candidate",
        "$f removes values that are not candidates any more. Test that the cell still allows the value.",
    ),
    (
        "wrong-needs",
        "$f removes the right candidates, but its proofs do not give the needs that force the removals.",
    ),
    (
        "overlooked-way",
        "$f returns proofs whose needs can all be met with the candidate in place. A proof is right only if every choice of ways has a clash. Your `counterexample` can test it.",
    ),
];
