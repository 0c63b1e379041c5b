//! Propagation and hidden singles. This code works on whole units at once, from a frozen copy of the grid, so it
//! has neither the labs' functions nor their order of work.

use sudoku_kit::{Cell, Contradiction, Outcome, Unit, Value};

use super::masks::{Masks, bit, full, lowest, members, peers, units, values};

/// Which rules are applied.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Deduction {
    Propagation,
    HiddenSingles,
    Both,
}

/// What the rules remove from `grid` as it stands, with no removal followed up.
pub fn step(grid: &Masks, rules: Deduction) -> Masks {
    step_in(grid, &units(grid.shape), rules)
}

/// The same, in these `units` only.
pub fn step_in(grid: &Masks, units: &[Unit], rules: Deduction) -> Masks {
    let mut next = grid.clone();
    for &unit in units {
        let cells = members(unit);
        // The values that the unit allows, and that it knows, in one cell or more and in two or more.
        let [mut once, mut twice, mut known, mut known_twice] = [0; 4];
        for &cell in &cells {
            let mask = grid[cell];
            twice |= once & mask;
            once |= mask;
            if mask.is_power_of_two() {
                known_twice |= known & mask;
                known |= mask;
            }
        }
        for &cell in &cells {
            let mask = grid[cell];
            if rules != Deduction::HiddenSingles {
                next[cell] &= !if mask.is_power_of_two() { known_twice } else { known };
            }
            if rules != Deduction::Propagation {
                values(mask & !twice).for_each(|single| next[cell] &= bit(single));
            }
        }
    }
    next
}

/// Where the rules end, or `None` if they meet a contradiction.
pub fn closure(grid: &Masks, rules: Deduction) -> Option<Masks> {
    let mut grid = grid.clone();
    while contradiction(&grid, rules).is_none() {
        let next = step(&grid, rules);
        if next == grid {
            return Some(grid);
        }
        grid = next;
    }
    None
}

/// Whether propagation could take the last candidate of `cell`. False means that no order of work does.
pub fn may_be_emptied(grid: &Masks, cell: Cell) -> bool {
    if !grid.shape.contains(cell) {
        return false;
    }
    let mut left = grid.clone();
    while left[cell] != 0 {
        let before = left.clone();
        for source in before.cells_where(&|source| before.count(source) <= 1) {
            // In another order of work, an emptied cell may have kept any of its candidates.
            let may_be = if before[source] == 0 { grid[source] } else { before[source] };
            for peer in peers(grid.shape, source) {
                left[peer] &= !may_be;
            }
        }
        if left == before {
            return false;
        }
    }
    true
}

pub fn outcome(end: Option<&Masks>) -> Outcome {
    match end {
        None => Outcome::Impossible,
        Some(end) if end.is_full() => Outcome::Solved,
        Some(_) => Outcome::Stalled,
    }
}

pub fn contradiction(grid: &Masks, rules: Deduction) -> Option<Contradiction> {
    if grid.has_empty_cell() {
        return grid.empty_cell().map(Contradiction::NoCandidates);
    }
    if rules == Deduction::Propagation {
        return None;
    }
    units(grid.shape).into_iter().find_map(|unit| {
        let missing = unit.cells().fold(full(grid.shape), |left, cell| left & !grid[cell]);
        Some(Contradiction::NoPlace(unit, lowest(missing)?))
    })
}

/// Two cells of `unit` that are known to have the same value.
pub fn repeat_in(grid: &Masks, unit: Unit) -> Option<[Cell; 2]> {
    let mut first_seen = [None; 32];
    members(unit).into_iter().find_map(|cell| {
        let first = *first_seen[usize::from(grid.known(cell)?)].get_or_insert(cell);
        (first != cell).then_some([first, cell])
    })
}

pub fn repeat(grid: &Masks) -> Option<(Unit, [Cell; 2])> {
    units(grid.shape).into_iter().find_map(|unit| Some((unit, repeat_in(grid, unit)?)))
}

pub fn is_solution(grid: &Masks) -> bool {
    grid.is_full() && repeat(grid).is_none()
}

/// Whether `grid` has open cells, and neither rule can change it or refute it.
pub fn is_stalled(grid: &Masks) -> bool {
    let is_possible = contradiction(grid, Deduction::Both).is_none();
    is_possible && !grid.is_full() && step(grid, Deduction::Both) == *grid
}

/// A unit in which `cell` is the only place for `value`.
pub fn single_in(grid: &Masks, cell: Cell, value: Value) -> Option<Unit> {
    grid.shape.units_of(cell).find(|&unit| grid.places(unit, value) == [cell])
}

/// The open cells that tie for the fewest candidates.
pub fn narrowest(grid: &Masks) -> Vec<Cell> {
    let counts = grid.words.iter().map(|mask| mask.count_ones());
    let fewest = counts.filter(|&count| count > 1).min();
    grid.cells_where(&|cell| Some(grid.count(cell)) == fewest)
}

pub fn has_solution(grid: &Masks) -> bool {
    let Some(grid) = closure(grid, Deduction::Both) else { return false };
    let Some(&cell) = narrowest(&grid).last() else { return true };
    let low = grid[cell] & grid[cell].wrapping_neg();
    has_solution(&grid.with(cell, low)) || has_solution(&grid.with(cell, grid[cell] - low))
}
