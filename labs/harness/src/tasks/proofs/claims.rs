//! Generated proofs, right and wrong, for `counterexample` to check.

use sudoku_kit::proofs::{Candidate, Need};
use sudoku_kit::{Cell, Value};

use super::ways::ways;
use crate::inputs::{Generator, Input};
use crate::reference::masks::{bit, members};

/// A proof has no more choices than this, so that trying them all is quick.
const MOST_CHOICES: usize = 600;

/// Whether the contract covers the proof of `input`, and its choices are few enough.
pub fn is_fair(input: &Input) -> bool {
    let needs = &input.needs;
    let has_a_repeat = (0..needs.len()).any(|index| needs[..index].contains(&needs[index]));
    let counts = needs.iter().map(|&need| ways(&input.grid, need).len().max(1));
    let choices = counts.fold(1, usize::saturating_mul);
    !has_a_repeat && input.grid.allows(input.cell, input.value) && choices <= MOST_CHOICES
}

pub fn generate(source: &mut Generator) -> Input {
    let mut input = source.begin();
    match source.kind(5) {
        2 => {
            hide_a_solution(source, &mut input);
            let count = 4 + source.below(6);
            add_needs(source, &mut input, count);
        }
        4 => {
            thin_out(source, &mut input);
            set_a_trap(source, &mut input);
        }
        _ => {
            thin_out(source, &mut input);
            let count = [2, 3, 1, 4, 2, 5, 3, 1, 6, 2, 4, 3, 0, 8][source.kind(14)];
            add_needs(source, &mut input, count);
        }
    }
    input
}

/// Leaves few candidates, and on a large grid few values, so that ways often clash.
fn thin_out(source: &mut Generator, input: &mut Input) {
    let size = source.shape.size();
    let palette = [input.value, source.value(), 1, 2];
    for mask in &mut input.grid.words {
        *mask = 0;
        for _ in 0..source.pick(&[1, 2, 2, 2, 3]) {
            let is_from_palette = source.below(size) < 4;
            let value = if is_from_palette {
                source.pick(&palette)
            } else {
                source.below(size) as Value + 1
            };
            *mask |= bit(value);
        }
    }
    input.grid[input.cell] |= bit(input.value);
}

/// Makes the removed candidate part of a solution, so that any needs have a choice to be found.
fn hide_a_solution(source: &mut Generator, input: &mut Input) {
    thin_out(source, input);
    let solution = source.solution();
    input.value = solution.known(input.cell).expect("a solution has no blank");
    for (mask, solved) in input.grid.words.iter_mut().zip(solution.words) {
        *mask |= solved;
    }
}

/// Adds needs until there are `count`, each near the one before. A few may not fit.
fn add_needs(source: &mut Generator, input: &mut Input, count: usize) {
    let mut last = (input.cell, input.value);
    for _ in 0..3 * count {
        if input.needs.len() >= count {
            return;
        }
        let need = need_near(source, last);
        let position = source.below(input.needs.len() + 1);
        input.needs.insert(position, need);
        if !is_fair(input) {
            input.needs.remove(position);
            continue;
        }
        let ways = ways(&input.grid, need);
        if !ways.is_empty() {
            last = source.pick(&ways);
        }
    }
}

/// A need with a way that is likely to clash with `candidate`, or to be it. Otherwise nearly every
/// proof would be wrong.
fn need_near(source: &mut Generator, (cell, value): Candidate) -> Need {
    let unit_of = |source: &mut Generator, cell: Cell| {
        source.pick(&Vec::from_iter(source.shape.units_of(cell)))
    };
    let unit = unit_of(source, cell);
    let peer = source.member(unit);
    match source.below(5) {
        0 | 1 => Need::Cell(peer),
        2 | 3 => Need::Unit(unit_of(source, peer), value),
        _ => Need::Unit(unit, source.value()),
    }
}

/// Gives the proof three or four needs in one unit that share just as many ways, and one more
/// need. One of that need's two ways leaves the others too few, but no two of them show that.
fn set_a_trap(source: &mut Generator, input: &mut Input) {
    let shape = source.shape;
    let unit = input.unit;
    let count = source.pick(&[4, 4, 5]).min(shape.size());
    let cells = some_of(source, members(unit), count);
    let values = some_of(source, shape.values().collect(), count);
    let is_about_cells = source.chance(50);
    for (index, (&cell, &value)) in cells.iter().zip(&values).enumerate() {
        let need = if is_about_cells { Need::Cell(cell) } else { Need::Unit(unit, value) };
        for (cell, value) in ways(&input.grid, need) {
            input.grid[cell] &= !bit(value);
        }
        let others = if index + 1 == count { vec![0, index] } else { (0..count - 1).collect() };
        for other in others {
            if is_about_cells {
                input.grid[cell] |= bit(values[other]);
            } else {
                input.grid[cells[other]] |= bit(value);
            }
        }
        let position = source.position(index + 1);
        input.needs.insert(position, need);
    }
    // No cell may be empty, and the removed candidate must not add a way.
    let outside = input.grid.cells_where(&|cell| !unit.contains(cell));
    input.cell = source.pick(&outside);
    input.grid[input.cell] |= bit(input.value);
    if let Some(spare) = shape.values().find(|value| !values.contains(value)) {
        for mask in input.grid.words.iter_mut().filter(|mask| **mask == 0) {
            *mask = bit(spare);
        }
    }
}

/// `count` different ones of `items`, in any order.
fn some_of<T>(source: &mut Generator, mut items: Vec<T>, count: usize) -> Vec<T> {
    (0..count).map(|_| items.swap_remove(source.below(items.len()))).collect()
}
