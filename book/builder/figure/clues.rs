//! A dot for each proper 9x9 of the course, by its number of givens and the rule that it needs.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use lab1_grid::new_grid;
use sudoku_kit::{Puzzle, Shape};
use sudoku_solver::rules::rate;

use crate::Sources;
use crate::sets::RULES;
use crate::solver::count_solutions;

/// The numbers of givens that the chart has room for.
const GIVENS: RangeInclusive<usize> = 17..=45;

pub(super) fn html(sources: &Sources) -> String {
    let mut svg = axes();
    let mut dots_by_spot = BTreeMap::<(usize, usize), usize>::new();
    for puzzle in sources.puzzles() {
        let givens = puzzle.givens().count();
        if puzzle.shape() != Shape::NINE || !GIVENS.contains(&givens) {
            continue;
        }
        let Some(row) = row_of(puzzle) else { continue };
        let dots_below = dots_by_spot.entry((givens, row)).or_default();
        let x = x_of(givens);
        let y = y_of(row) - *dots_below * 11;
        svg += &format!(r#"<circle cx="{x}" cy="{y}" r="5"></circle>"#);
        *dots_below += 1;
    }
    svg += r#"<text x="190" y="278">givens</text>"#;
    let label = "Puzzles by their givens and the rule that they need";
    format!(
        r#"<svg class="dots" viewBox="0 0 380 284" role="img" aria-label="{label}">{svg}</svg>"#
    )
}

/// There is a row for each rule, and then one for puzzles that no rule finishes. A puzzle that does
/// not have exactly one solution has no row.
fn row_of(puzzle: &Puzzle) -> Option<usize> {
    match rate(puzzle) {
        Some(needed) => RULES.iter().position(|&rule| rule == needed),
        None if count_solutions(new_grid(puzzle), 2) == 1 => Some(RULES.len()),
        None => None,
    }
}

fn axes() -> String {
    let mut svg = String::new();
    let labels = RULES.iter().map(ToString::to_string).chain(["more than these".into()]);
    for (row, label) in labels.enumerate() {
        let y = y_of(row);
        svg += &format!(r#"<path d="M0 {y}H380"></path>"#);
        svg += &format!(r#"<text x="380" y="{}" class="row">{label}</text>"#, y - 12);
    }
    for givens in GIVENS.step_by(4) {
        svg += &format!(r#"<text x="{}" y="258">{givens}</text>"#, x_of(givens));
    }
    svg
}

fn x_of(givens: usize) -> usize {
    20 + (givens - GIVENS.start()) * 12
}

fn y_of(row: usize) -> usize {
    234 - row * 50
}
