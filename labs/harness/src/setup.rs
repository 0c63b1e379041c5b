//! Grids set up to ask one question. None of them calls lab code, so one bug cannot spoil the setup.

use std::collections::BTreeSet;

use sudoku_kit::{Cell, Grid, Puzzle, Shape, Unit, UnitKind, Value, symbol};

fn grid_where(shape: Shape, allows: &dyn Fn(Cell, Value) -> bool) -> Grid {
    let mut grid = Grid::empty(shape);
    for cell in shape.cells() {
        grid.set(cell, shape.values().filter(|&value| allows(cell, value)).collect());
    }
    grid
}

/// The grid that `text` spells out, cell by cell: its candidates, `.` for every value, or `!` for
/// none. A `/` may stand between rows.
///
/// ```
/// let grid = sudoku_harness::setup::grid("1 23 . ! / . . . . / . . . . / . . . .");
/// let top_row: Vec<usize> = grid.shape().cells().take(4).map(|cell| grid.candidates(cell).len()).collect();
/// assert_eq!(top_row, [1, 2, 4, 0]);
/// ```
///
/// # Panics
/// If no grid has that many cells.
pub fn grid(text: &str) -> Grid {
    let words: Vec<&str> = text.split_whitespace().filter(|&word| word != "/").collect();
    let shape = Shape::for_size(words.len().isqrt()).filter(|it| it.cell_count() == words.len());
    let shape = shape.unwrap_or_else(|| panic!("no grid has {} cells", words.len()));
    grid_where(shape, &|cell, value| {
        let word = words[shape.index_of(cell)];
        word == "." || word.contains(symbol(value))
    })
}

/// `grid` turned half way round, so that reading order runs backward.
pub fn upside_down(grid: &Grid) -> Grid {
    let last = grid.shape().size() - 1;
    let twin = |cell: Cell| grid.candidates(Cell::new(last - cell.row, last - cell.column));
    grid_where(grid.shape(), &|cell, value| twin(cell).contains(&value))
}

/// An open grid with no solution: its first `count + 1` cells share just `count` values. Only a
/// search that tries every one of them can find that out.
pub fn crowded(shape: Shape, count: usize) -> Grid {
    grid_where(shape, &|cell, value| shape.index_of(cell) > count || usize::from(value) <= count)
}

/// The corners of a grid, and a cell near its middle.
pub fn landmarks(shape: Shape) -> [Cell; 5] {
    let last = shape.size() - 1;
    [(0, 0), (0, last), (last / 2, last / 2 + 1), (last, 0), (last, last)]
        .map(|(row, column)| Cell::new(row, column))
}

/// A grid in which every cell allows every value.
pub fn open(shape: Shape) -> Grid {
    grid_where(shape, &|_, _| true)
}

/// The grid of `puzzle` before any work.
pub fn unworked(puzzle: &Puzzle) -> Grid {
    grid_where(puzzle.shape(), &|cell, value| puzzle.given(cell).is_none_or(|given| given == value))
}

/// The grid in which each blank of `puzzle` allows what no given beside it holds.
pub fn pencil_marks(puzzle: &Puzzle) -> Grid {
    let shape = puzzle.shape();
    let taken: BTreeSet<(Unit, Value)> = puzzle
        .givens()
        .flat_map(|(cell, value)| shape.units_of(cell).map(move |unit| (unit, value)))
        .collect();
    grid_where(shape, &|cell, value| match puzzle.given(cell) {
        Some(given) => given == value,
        None => shape.units_of(cell).all(|unit| !taken.contains(&(unit, value))),
    })
}

/// A copy of `grid` in which `cell` has these candidates.
pub fn with(grid: &Grid, cell: Cell, candidates: &[Value]) -> Grid {
    let mut copy = grid.clone();
    copy.set(cell, candidates.iter().copied().collect());
    copy
}

/// An open grid, but for two cells that are both known to be `value`.
pub fn twice(shape: Shape, [one, other]: [Cell; 2], value: Value) -> Grid {
    grid_where(shape, &|cell, candidate| candidate == value || (cell != one && cell != other))
}

/// An open grid, except that in `unit` only the cells of `places` allow `value`.
pub fn confined(shape: Shape, unit: Unit, value: Value, places: &[Cell]) -> Grid {
    grid_where(shape, &|cell, candidate| {
        candidate != value || !unit.contains(cell) || places.contains(&cell)
    })
}

/// The value after `value`, going round to 1.
pub fn next(shape: Shape, value: Value) -> Value {
    value % shape.values().end() + 1
}

/// Every unit of one kind.
pub fn units(shape: Shape, kind: UnitKind) -> Vec<Unit> {
    shape.units().filter(|unit| unit.kind() == kind).collect()
}

/// Every pair of cells that lie together in `unit` and in no other.
pub fn pairs_only_in(shape: Shape, unit: Unit) -> Vec<[Cell; 2]> {
    let pairs = unit.cells().flat_map(|one| unit.cells().map(move |other| [one, other]));
    pairs.filter(|&[one, other]| one < other && shared_units(shape, one, other) == [unit]).collect()
}

/// The units in which two cells lie together.
pub fn shared_units(shape: Shape, one: Cell, other: Cell) -> Vec<Unit> {
    shape.units_of(one).filter(|unit| unit.contains(other)).collect()
}

/// A full grid made from `solution` that has repeats in units of `kind`, and in no others.
pub fn broken_only_in(solution: &Puzzle, kind: UnitKind) -> Grid {
    let shape = solution.shape();
    let (corner, below, beside) = (Cell::new(0, 0), Cell::new(1, 0), Cell::new(0, 1));
    let swapped = |cell: Cell, other: Cell| {
        [(corner, other), (other, corner)]
            .into_iter()
            .find(|swap| swap.0 == cell)
            .map_or(cell, |swap| swap.1)
    };
    grid_where(shape, &|cell, value| {
        let source = match kind {
            UnitKind::Row => swapped(cell, below),
            UnitKind::Column => swapped(cell, beside),
            // Each row is the first, shifted one further along.
            _ => Cell::new(0, (cell.row + cell.column) % shape.size()),
        };
        solution.given(source) == Some(value)
    })
}
