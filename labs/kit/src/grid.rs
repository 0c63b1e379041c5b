//! A grid of candidates, and the observer that it tells of each change.

use std::cell::RefCell;
use std::collections::BTreeSet;

use crate::{Cell, Shape, Value};

/// For each cell, the set of values that it may still hold: its *candidates*.
///
/// A grid changes only through [`set`](Self::set) and [`remove`](Self::remove). That is how
/// `cargo xtask trace` can follow a solver that knows nothing about being followed.
///
/// ```
/// use std::collections::BTreeSet;
/// use sudoku_kit::{Cell, Grid, Shape};
///
/// let mut grid = Grid::empty(Shape::FOUR);
/// let corner = Cell::new(0, 0);
/// grid.set(corner, BTreeSet::from([2, 3]));
/// assert!(grid.remove(corner, 2));
/// assert_eq!(grid.candidates(corner), &BTreeSet::from([3]));
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Grid {
    shape: Shape,
    cells: Vec<BTreeSet<Value>>,
}

impl Grid {
    /// A grid in which no cell has any candidates yet.
    pub fn empty(shape: Shape) -> Self {
        Self { shape, cells: vec![BTreeSet::new(); shape.cell_count()] }
    }

    /// The grid's shape, which knows its cells, units and values.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The values that `cell` may still hold.
    #[track_caller]
    pub fn candidates(&self, cell: Cell) -> &BTreeSet<Value> {
        &self.cells[self.shape.index_of(cell)]
    }

    /// Replaces the candidates of `cell`.
    #[track_caller]
    pub fn set(&mut self, cell: Cell, candidates: BTreeSet<Value>) {
        self.cells[self.shape.index_of(cell)] = candidates;
        grid_changed(self);
    }

    /// Takes `value` from the candidates of `cell`, and says whether it was there.
    #[track_caller]
    pub fn remove(&mut self, cell: Cell, value: Value) -> bool {
        let was_there = self.cells[self.shape.index_of(cell)].remove(&value);
        if was_there {
            grid_changed(self);
        }
        was_there
    }
}

/// Something that a solver has just done.
#[derive(Clone, Copy, Debug)]
pub struct Observation<'a> {
    /// The grid that it changed, or in which it is about to guess.
    pub grid: &'a Grid,
    /// The guess, if that is what it did.
    pub guess: Option<(Cell, Value)>,
}

type Observer = Box<dyn FnMut(Observation<'_>)>;

thread_local! {
    static OBSERVER: RefCell<Option<Observer>> = const { RefCell::new(None) };
}

/// Runs `solver`, and calls `observer` whenever it changes a grid or records a guess.
pub fn observe<T>(
    observer: impl FnMut(Observation<'_>) + 'static,
    solver: impl FnOnce() -> T,
) -> T {
    /// Puts the previous observer back, even if the solver panics.
    struct Restore(Option<Observer>);
    impl Drop for Restore {
        fn drop(&mut self) {
            OBSERVER.set(self.0.take());
        }
    }

    let _restore = Restore(OBSERVER.replace(Some(Box::new(observer))));
    solver()
}

fn grid_changed(grid: &Grid) {
    notify(Observation { grid, guess: None });
}

pub(crate) fn guessed(grid: &Grid, cell: Cell, value: Value) {
    notify(Observation { grid, guess: Some((cell, value)) });
}

fn notify(observation: Observation<'_>) {
    // Taken out for the call, so that the observer is not told about grids of its own.
    if let Some(mut observer) = OBSERVER.take() {
        observer(observation);
        OBSERVER.set(Some(observer));
    }
}
