//! A shape's units and peers as lists of cell numbers, worked out once.

use std::sync::OnceLock;

use sudoku_kit::{Puzzle, Shape, Value};

use crate::value_set::ValueSet;

/// Each cell's candidates before any deduction.
pub fn candidates(puzzle: &Puzzle) -> Vec<ValueSet> {
    let blank = Layout::of(puzzle.shape()).every_value;
    let set = |&given: &Value| if given == 0 { blank } else { ValueSet::single(given) };
    puzzle.as_cells().iter().map(set).collect()
}

pub struct Layout {
    pub every_value: ValueSet,
    /// The cells of each unit.
    pub units: Vec<Vec<usize>>,
    /// For each cell, the others that share a unit with it.
    pub peers: Vec<Vec<usize>>,
}

impl Layout {
    pub fn of(shape: Shape) -> &'static Self {
        const SIDES: usize = Shape::MAX_SIZE / 2 + 1;
        static KNOWN: [[[OnceLock<Layout>; 2]; SIDES]; SIDES] =
            [const { [const { [const { OnceLock::new() }; 2] }; SIDES] }; SIDES];
        KNOWN[shape.box_height()][shape.box_width()][usize::from(shape.has_diagonals())]
            .get_or_init(|| Self::new(shape))
    }

    fn new(shape: Shape) -> Self {
        let units: Vec<Vec<usize>> = shape
            .units()
            .map(|unit| unit.cells().map(|cell| shape.index_of(cell)).collect())
            .collect();
        let mut peers = vec![Vec::new(); shape.cell_count()];
        for unit in &units {
            for &cell in unit {
                peers[cell].extend(unit.iter().filter(|&&other| other != cell));
            }
        }
        for list in &mut peers {
            list.sort_unstable();
            list.dedup();
        }
        Self { every_value: ValueSet::full(shape), units, peers }
    }
}
