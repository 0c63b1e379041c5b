//! One idea does every rule: suppose a candidate, and follow the needs that it narrows.

use sudoku_kit::proofs::{Candidate, Need, Proof};
use sudoku_kit::{Grid, Shape};

/// Last first.
pub fn ways(grid: &Grid, need: Need) -> Vec<Candidate> {
    let mut all: Vec<Candidate> = match need {
        Need::Cell(cell) => grid.shape().values().map(|value| (cell, value)).collect(),
        Need::Unit(unit, value) => unit.cells().map(|cell| (cell, value)).collect(),
    };
    all.retain(|(cell, value)| grid.candidates(*cell).contains(value));
    all.reverse();
    all
}

/// By arithmetic.
pub fn clash(shape: Shape, (a, x): Candidate, (b, y): Candidate) -> bool {
    let in_line = a.row == b.row || a.column == b.column;
    (a == b) != (x == y) && (in_line || shape.box_of(a) == shape.box_of(b))
}

/// Breadth first.
pub fn counterexample(grid: &Grid, proof: &Proof) -> Option<Vec<Candidate>> {
    let mut choices = vec![vec![proof.removes]];
    for &need in &proof.needs {
        choices = carried_on(grid.shape(), &choices, &ways(grid, need));
    }
    Some(choices.pop()?.split_off(1))
}

fn carried_on(shape: Shape, choices: &[Vec<Candidate>], ways: &[Candidate]) -> Vec<Vec<Candidate>> {
    let mut longer = Vec::new();
    for choice in choices {
        for &way in ways.iter().filter(|&&way| fits(shape, choice, way)) {
            longer.push([choice, &[way][..]].concat());
        }
    }
    longer
}

fn fits(shape: Shape, choice: &[Candidate], way: Candidate) -> bool {
    !choice.iter().any(|&placed| clash(shape, placed, way))
}

type Open = (Need, Vec<Candidate>);

fn open_needs(grid: &Grid) -> Vec<Open> {
    let mut needs: Vec<Need> = grid.shape().cells().map(Need::Cell).collect();
    for value in grid.shape().values() {
        needs.extend(grid.shape().units().map(|unit| Need::Unit(unit, value)));
    }
    let with_ways = needs.into_iter().map(|need| (need, ways(grid, need)));
    with_ways.filter(|(_, ways)| ways.len() > 1).collect()
}

/// Up to `limit` needs that end all of `choices`, where each need narrows some choice to `width`.
fn refute(
    shape: Shape,
    open: &[Open],
    choices: &[Vec<Candidate>],
    limit: usize,
    width: usize,
) -> Option<Vec<Need>> {
    let Some(first) = choices.first() else { return Some(Vec::new()) };
    let most = if limit == 1 { 0 } else { width };
    open.iter().find_map(|(need, ways)| {
        let left = ways.iter().filter(|&&way| fits(shape, first, way)).take(most + 1).count();
        if left > most || left == ways.len() {
            return None;
        }
        let next = carried_on(shape, choices, ways);
        if limit == 1 && !next.is_empty() {
            return None;
        }
        Some([refute(shape, open, &next, limit - 1, width)?, vec![*need]].concat())
    })
}

fn proofs(grid: &Grid, open: &[Open], limit: usize, width: usize) -> Vec<Proof> {
    let cells = grid.shape().cells().filter(|&cell| grid.candidates(cell).len() > 1);
    let prove = |removes| {
        Some(Proof { removes, needs: refute(grid.shape(), open, &[vec![removes]], limit, width)? })
    };
    cells.flat_map(|cell| ways(grid, Need::Cell(cell))).filter_map(prove).collect()
}

/// Everything with one need.
pub fn locked_candidates(grid: &Grid) -> Vec<Proof> {
    proofs(grid, &open_needs(grid), 1, 0)
}

/// Everything that two cells with two candidates prove.
pub fn naked_pairs(grid: &Grid) -> Vec<Proof> {
    let mut open = open_needs(grid);
    open.retain(|(need, ways)| matches!(need, Need::Cell(_)) && ways.len() == 2);
    proofs(grid, &open, 2, 1)
}

/// Plain chains first, and then chains that fork.
pub fn find_proofs(grid: &Grid, max_needs: usize) -> Vec<Proof> {
    let open = open_needs(grid);
    let tries = [(1, 0), (2, 1), (3, 1), (3, 2)].into_iter().filter(|it| it.0 <= max_needs);
    let mut found = tries.map(|(limit, width)| proofs(grid, &open, limit, width));
    found.find(|proofs| !proofs.is_empty()).unwrap_or_default()
}
