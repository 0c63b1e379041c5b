//! Backtracking search, which goes on after one solution to look for a second.

use crate::grid::Grid;

/// How many solutions a puzzle has.
#[derive(Debug, PartialEq, Eq)]
pub enum Solutions {
    /// It has no solution.
    Zero,
    /// It has this solution, and no other.
    One(Grid),
    /// It has two or more.
    Many,
}

/// Finds out whether `puzzle` has exactly one solution.
pub fn solve(puzzle: &Grid) -> Solutions {
    // The search checks only the values that it writes, so it would miss a repeat in the givens.
    if puzzle.has_repeat() {
        return Solutions::Zero;
    }
    let mut found = Vec::new();
    find_two(&mut puzzle.clone(), &mut found);
    match found.as_slice() {
        [] => Solutions::Zero,
        [only] => Solutions::One(only.clone()),
        _ => Solutions::Many,
    }
}

/// Adds the solutions of `grid` to `found`, until that has two. It leaves `grid` as it was.
fn find_two(grid: &mut Grid, found: &mut Vec<Grid>) {
    let Some(blank) = grid.blanks().min_by_key(|&blank| grid.options(blank).len()) else {
        found.push(grid.clone());
        return;
    };
    for value in grid.options(blank) {
        grid.set(blank, Some(value));
        find_two(grid, found);
        grid.set(blank, None);
        if found.len() == 2 {
            return;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grid(line: &str) -> Grid {
        line.parse().unwrap()
    }

    #[test]
    fn any_one_blank_is_filled_in_again() {
        let full = grid("1234 3412 2143 4321");
        for cell in 0..16 {
            let mut puzzle = full.clone();
            puzzle.set(cell, None);
            assert_eq!(solve(&puzzle), Solutions::One(full.clone()), "cell {cell}");
        }
    }

    #[test]
    fn a_full_grid_with_repeats_only_in_its_boxes_has_no_solution() {
        assert_eq!(solve(&grid("1234 2341 3412 4123")), Solutions::Zero);
    }

    #[test]
    fn the_search_stops_at_the_second_solution() {
        assert_eq!(solve(&Grid::blank(81).unwrap()), Solutions::Many);
    }
}
