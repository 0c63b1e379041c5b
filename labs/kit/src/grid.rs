//! A grid of candidates, and the observer that it tells of each change.

use std::cell::RefCell;
use std::collections::BTreeSet;

use crate::usage::{self, Use};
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
#[derive(Eq)]
pub struct Grid {
    shape: Shape,
    cells: Vec<BTreeSet<Value>>,
    /// How many more cells must be set before this can be a whole grid.
    unset: usize,
    last_written: Option<Cell>,
}

impl Grid {
    /// A grid in which no cell has any candidates yet.
    pub fn empty(shape: Shape) -> Self {
        let count = shape.cell_count();
        Self { shape, cells: vec![BTreeSet::new(); count], unset: count, last_written: None }
    }

    /// The grid's shape, which knows its cells, units and values.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The values that `cell` may still hold.
    #[track_caller]
    pub fn candidates(&self, cell: Cell) -> &BTreeSet<Value> {
        let index = self.shape.index_of(cell);
        self.shape.report_read();
        note_read(index);
        &self.cells[index]
    }

    /// Replaces the candidates of `cell`.
    #[track_caller]
    pub fn set(&mut self, cell: Cell, candidates: BTreeSet<Value>) {
        self.cells[self.shape.index_of(cell)] = candidates;
        self.unset = self.unset.saturating_sub(1);
        self.report_write(cell);
    }

    /// Takes `value` from the candidates of `cell`, and says whether it was there.
    #[track_caller]
    pub fn remove(&mut self, cell: Cell, value: Value) -> bool {
        let was_there = self.cells[self.shape.index_of(cell)].remove(&value);
        if was_there {
            self.report_write(cell);
        } else {
            self.shape.report_read();
        }
        was_there
    }

    pub(crate) fn is_built(&self) -> bool {
        self.unset == 0
    }

    pub(crate) fn last_written(&self) -> Option<Cell> {
        self.last_written
    }

    #[track_caller]
    fn report_write(&mut self, cell: Cell) {
        self.last_written = Some(cell);
        let size = self.shape.size();
        let index = self.shape.index_of(cell);
        usage::report(Use::Write { size, index, left: self.cells[index].len() });
        notify(Observation { grid: self, guess: None });
    }
}

impl Clone for Grid {
    #[track_caller]
    fn clone(&self) -> Self {
        self.shape.report_read();
        Self { cells: self.cells.clone(), ..*self }
    }
}

impl PartialEq for Grid {
    #[track_caller]
    fn eq(&self, other: &Self) -> bool {
        self.shape.report_read();
        self.shape == other.shape && self.cells == other.cells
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

type Callback = Box<dyn FnMut(Observation<'_>, &[u64])>;

struct Observer {
    callback: Callback,
    reads: u64,
    /// For each cell, the value that `reads` had when the cell was last read.
    read_at: Vec<u64>,
}

thread_local! {
    static OBSERVER: RefCell<Option<Observer>> = const { RefCell::new(None) };
}

/// Runs `solver`, and calls `observer` whenever it changes a grid or records a guess.
pub fn observe<T>(
    mut observer: impl FnMut(Observation<'_>) + 'static,
    solver: impl FnOnce() -> T,
) -> T {
    observe_with_reads(move |observation, _| observer(observation), solver)
}

pub(crate) fn observe_with_reads<T>(
    callback: impl FnMut(Observation<'_>, &[u64]) + 'static,
    solver: impl FnOnce() -> T,
) -> T {
    let _restore = Restore::after_setting(Box::new(callback));
    solver()
}

/// Puts the previous observer back, even if the solver panics.
struct Restore(Option<Observer>);

impl Restore {
    fn after_setting(callback: Callback) -> Self {
        let read_at = vec![0; Shape::MAX_SIZE * Shape::MAX_SIZE];
        Self(OBSERVER.replace(Some(Observer { callback, reads: 0, read_at })))
    }
}

impl Drop for Restore {
    fn drop(&mut self) {
        OBSERVER.set(self.0.take());
    }
}

fn note_read(index: usize) {
    // A grid may be read while its thread ends, after the observer has been dropped.
    let _ = OBSERVER.try_with(|slot| {
        if let Some(observer) = &mut *slot.borrow_mut() {
            observer.reads += 1;
            observer.read_at[index] = observer.reads;
        }
    });
}

/// Tells the observer, if there is one, what a solver has just done.
pub fn notify(observation: Observation<'_>) {
    // The observer is taken out during the call, so that it is not told about grids of its own.
    if let Some(mut observer) = OBSERVER.take() {
        (observer.callback)(observation, &observer.read_at);
        OBSERVER.set(Some(observer));
    }
}
