//! The independent answer. It works on whole units at once, from a frozen copy of the grid, so it
//! has neither the labs' functions nor their order of work.

use sudoku_kit::{Cell, Contradiction, Outcome, Unit};

use crate::masks::{Masks, bit, full, lowest, members, units, values};

/// Which rules are applied.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Deduction {
    Propagation,
    HiddenSingles,
    Both,
}

/// What the rules remove from `grid` as it stands, with no removal followed up.
pub(crate) fn step(grid: &Masks, rules: Deduction) -> Masks {
    step_in(grid, &units(grid.shape), rules)
}

/// The same, in these `units` only.
pub(crate) fn step_in(grid: &Masks, units: &[Unit], rules: Deduction) -> Masks {
    let mut next = grid.clone();
    for &unit in units {
        let cells = members(unit);
        let [mut once, mut twice, mut known, mut known_twice] = [0; 4];
        for &cell in &cells {
            let mask = grid[cell];
            (twice, once) = (twice | once & mask, once | mask);
            if mask.is_power_of_two() {
                (known_twice, known) = (known_twice | known & mask, known | mask);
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
pub(crate) fn closure(grid: &Masks, rules: Deduction) -> Option<Masks> {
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

pub(crate) fn outcome(end: Option<&Masks>) -> Outcome {
    match end {
        None => Outcome::Impossible,
        Some(end) if end.words.iter().all(|mask| mask.is_power_of_two()) => Outcome::Solved,
        Some(_) => Outcome::Stalled,
    }
}

pub(crate) fn contradiction(grid: &Masks, rules: Deduction) -> Option<Contradiction> {
    if grid.words.contains(&0) {
        return grid.empty_cell().map(Contradiction::NoCandidates);
    } else if rules == Deduction::Propagation {
        return None;
    }
    units(grid.shape).into_iter().find_map(|unit| {
        let missing = unit.cells().fold(full(grid.shape), |left, cell| left & !grid[cell]);
        Some(Contradiction::NoPlace(unit, lowest(missing)?))
    })
}

/// Two cells of `unit` that are known to have the same value.
pub(crate) fn repeat_in(grid: &Masks, unit: Unit) -> Option<[Cell; 2]> {
    let mut first_seen = [None; 32];
    members(unit).into_iter().find_map(|cell| {
        let first = *first_seen[usize::from(grid.known(cell)?)].get_or_insert(cell);
        (first != cell).then_some([first, cell])
    })
}

pub(crate) fn repeat(grid: &Masks) -> Option<(Unit, [Cell; 2])> {
    units(grid.shape).into_iter().find_map(|unit| Some((unit, repeat_in(grid, unit)?)))
}

/// The open cells that tie for the fewest candidates.
pub(crate) fn narrowest(grid: &Masks) -> Vec<Cell> {
    let counts = grid.words.iter().map(|mask| mask.count_ones());
    let fewest = counts.filter(|&count| count > 1).min();
    grid.cells_where(&|cell| Some(grid.count(cell)) == fewest)
}

pub(crate) fn has_solution(grid: &Masks) -> bool {
    let Some(grid) = closure(grid, Deduction::Both) else { return false };
    let Some(&cell) = narrowest(&grid).last() else { return true };
    let low = grid[cell] & grid[cell].wrapping_neg();
    has_solution(&grid.with(cell, low)) || has_solution(&grid.with(cell, grid[cell] - low))
}

#[cfg(test)]
mod tests {
    use super::{Deduction, closure, has_solution};
    use crate::Example;
    use crate::masks::Masks;

    #[test]
    fn agrees_with_the_stored_answers() {
        for name in ["chain-9x9", "hidden-9x9", "several-25x25"] {
            let example = Example::shuffled(name, 1);
            let end = closure(&Masks::of(&example.start()), Deduction::Propagation);
            assert_eq!(end.unwrap().to_grid(), example.propagated());
        }
        let wall = Example::shuffled("wall-9x9", 1);
        let start = Masks::of(&wall.start());
        assert_eq!(closure(&start, Deduction::Both).unwrap().to_grid(), wall.deduced());
        assert!(has_solution(&start));
        assert!(!has_solution(&Masks::of(&Example::shuffled("hopeless-9x9", 1).start())));
    }
}
