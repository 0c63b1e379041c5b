//! Finds a grid's solutions by exact cover, so that checkpoint 6 never marks its own work.
//!
//! A full grid has *needs*: a value in each cell, and each value in each row, column and box. To
//! put one value in one cell is a *choice*, which meets four needs. A solution is a set of choices
//! that meets every need exactly once.

use sudoku_kit::{Cell, Shape, Value};

use super::masks::{Masks, bit, values};

#[derive(Clone, Copy)]
struct Choice {
    cell: Cell,
    value: Value,
    /// Each need has a number. The four kinds take a quarter of the numbers each.
    needs: [usize; 4],
}

impl Choice {
    fn new(shape: Shape, cell: Cell, value: Value) -> Self {
        let of_unit = |kind: usize, index: usize| {
            kind * shape.cell_count() + index * shape.size() + usize::from(value) - 1
        };
        let needs = [
            shape.index_of(cell),
            of_unit(1, cell.row),
            of_unit(2, cell.column),
            of_unit(3, shape.box_of(cell).index()),
        ];
        Self { cell, value, needs }
    }
}

struct Cover {
    choices: Vec<Choice>,
    is_met: Vec<bool>,
    grid: Masks,
    limit: usize,
    found: Vec<Masks>,
}

/// The solutions of `grid`, or `limit` of them if it has more.
pub fn solutions(grid: &Masks, limit: usize) -> Vec<Masks> {
    let shape = grid.shape;
    let is_met = vec![false; 4 * shape.cell_count()];
    let mut cover = Cover { choices: vec![], is_met, grid: grid.clone(), limit, found: vec![] };
    for cell in shape.cells() {
        let Some(value) = grid.known(cell) else { continue };
        let choice = Choice::new(shape, cell, value);
        if !cover.is_free(&choice) {
            return Vec::new();
        }
        cover.mark(&choice, true);
    }
    for cell in grid.open_cells() {
        for value in values(grid[cell]) {
            let choice = Choice::new(shape, cell, value);
            if cover.is_free(&choice) {
                cover.choices.push(choice);
            }
        }
    }
    cover.meet_the_rest();
    cover.found
}

impl Cover {
    fn is_free(&self, choice: &Choice) -> bool {
        let [a, b, c, d] = choice.needs;
        !(self.is_met[a] || self.is_met[b] || self.is_met[c] || self.is_met[d])
    }

    fn mark(&mut self, choice: &Choice, is_met: bool) {
        for need in choice.needs {
            self.is_met[need] = is_met;
        }
    }

    /// The free choices for the unmet need that has the fewest, or `None` if every need is met.
    fn scarcest(&self) -> Option<Vec<Choice>> {
        let mut counts = vec![0_u8; self.is_met.len()];
        for choice in &self.choices {
            if self.is_free(choice) {
                for need in choice.needs {
                    counts[need] += 1;
                }
            }
        }
        let unmet = (0..counts.len()).filter(|&need| !self.is_met[need]);
        let need = unmet.min_by_key(|&need| counts[need])?;
        let meets_it = |choice: &&Choice| choice.needs.contains(&need) && self.is_free(choice);
        Some(self.choices.iter().filter(meets_it).copied().collect())
    }

    fn meet_the_rest(&mut self) {
        let Some(choices) = self.scarcest() else {
            self.found.push(self.grid.clone());
            return;
        };
        for choice in choices {
            self.mark(&choice, true);
            self.grid[choice.cell] = bit(choice.value);
            self.meet_the_rest();
            self.mark(&choice, false);
            if self.found.len() == self.limit {
                return;
            }
        }
    }
}

#[test]
fn counts_the_288_grids_of_size_four() {
    let open = Masks::open(Shape::FOUR);
    assert_eq!(solutions(&open, 1000).len(), 288);
    assert_eq!(solutions(&open, 7).len(), 7);
    let repeat = open.with(Cell::new(0, 0), bit(1)).with(Cell::new(0, 3), bit(1));
    assert_eq!(solutions(&repeat, 2), []);
}
