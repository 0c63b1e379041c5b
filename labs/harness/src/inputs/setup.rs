//! Grids set up to ask one question. None of them calls lab code, so one bug cannot spoil the setup.

pub use sudoku_kit::grid;
use sudoku_kit::{Cell, Grid, Puzzle, Shape, Unit, UnitKind, Value};

use super::generator::plain_solution;
use crate::reference::Masks;
use crate::reference::masks::{bit, full, highest};
use crate::reference::rules::{Deduction, closure};

/// A 6x6 whose boxes are 3 cells high and 2 wide.
pub const TALL_SIX: Shape = Shape::new(3, 2).unwrap();
/// An 8x8 whose boxes are 2 cells high and 4 wide.
pub const EIGHT: Shape = Shape::new(2, 4).unwrap();
/// A 12x12 whose boxes are 3 cells high and 4 wide.
pub const TWELVE: Shape = Shape::new(3, 4).unwrap();
/// A 12x12 whose boxes are 2 cells high and 6 wide. No usual box has a side longer than 5.
pub const WIDE_TWELVE: Shape = Shape::new(2, 6).unwrap();
/// The smallest grid with more than 256 cells, and with values that do not fit in 16 bits.
pub const EIGHTEEN: Shape = Shape::new(3, 6).unwrap();

fn grid_where(shape: Shape, allows: &dyn Fn(Cell, Value) -> bool) -> Grid {
    let mut grid = Grid::empty(shape);
    for cell in shape.cells() {
        grid.set(cell, shape.values().filter(|&value| allows(cell, value)).collect());
    }
    grid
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
    let givens = Masks::of_puzzle(puzzle);
    let mut marks = givens.clone();
    for unit in puzzle.shape().units() {
        let taken = givens.known_in(unit);
        for cell in unit.cells().filter(|&cell| puzzle.given(cell).is_none()) {
            marks[cell] &= !taken;
        }
    }
    marks.to_grid()
}

/// The grid in which deduction stalls on `puzzle`.
///
/// # Panics
/// If deduction finds a contradiction.
pub fn stalled(puzzle: &Puzzle) -> Grid {
    closure(&Masks::of_puzzle(puzzle), Deduction::Both)
        .expect("the rules refute this puzzle")
        .to_grid()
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
    let corner = Cell::new(0, 0);
    let below = Cell::new(1, 0);
    let beside = Cell::new(0, 1);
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

/// The cell in the last row and the last column.
pub fn last_cell(shape: Shape) -> Cell {
    Cell::new(shape.size() - 1, shape.size() - 1)
}

/// A puzzle with these givens and no others.
pub fn puzzle_with(shape: Shape, givens: &[(Cell, Value)]) -> Puzzle {
    let mut puzzle = Puzzle::blank(shape);
    for &(cell, value) in givens {
        puzzle.set(cell, Some(value));
    }
    puzzle
}

/// A copy of `puzzle` in which these `cells` are blank.
pub fn without(puzzle: &Puzzle, cells: &[Cell]) -> Puzzle {
    let mut copy = puzzle.clone();
    for &cell in cells {
        copy.set(cell, None);
    }
    copy
}

/// A puzzle with every cell given, and no rule broken.
pub fn finished(shape: Shape) -> Puzzle {
    plain_solution(shape).to_puzzle()
}

/// [`finished`], with a few blanks in its last two rows. They can be filled in exactly two ways.
pub fn two_solutions(shape: Shape) -> Puzzle {
    let mut grid = plain_solution(shape);
    // The last row is the one above it, moved along by the width of a box.
    for column in (shape.box_width() - 1..shape.size()).step_by(shape.box_width()) {
        for row in shape.size() - 2..shape.size() {
            grid[Cell::new(row, column)] = full(shape);
        }
    }
    grid.to_puzzle()
}

/// [`finished`], with as many blanks as can be filled in reading order with one option each.
///
/// A 25x25 has more than 255 of them, and no search of it ever has to go back.
pub fn forced(shape: Shape) -> Puzzle {
    let solution = plain_solution(shape);
    let mut puzzle = solution.clone();
    let cells: Vec<Cell> = shape.cells().collect();
    for &cell in cells.iter().rev() {
        let blanked = puzzle.with(cell, full(shape));
        let taken = shape.units_of(cell).fold(0, |all, unit| all | blanked.known_in(unit));
        if taken | solution[cell] == full(shape) {
            puzzle = blanked;
        }
    }
    puzzle.to_puzzle()
}

/// [`forced`], with one wrong given near its end. A search finds that out only in its last moves,
/// and then has to take all of them back.
pub fn late_dead_end(shape: Shape) -> Puzzle {
    let solution = plain_solution(shape);
    let puzzle = Masks::of_puzzle(&forced(shape));
    for cell in puzzle.open_cells().into_iter().rev() {
        let taken = shape.units_of(cell).fold(0, |all, unit| all | puzzle.known_in(unit));
        if let Some(wrong) = highest(full(shape) & !taken & !solution[cell]) {
            return puzzle.with(cell, bit(wrong)).to_puzzle();
        }
    }
    panic!("no blank of this {shape} allows a wrong value")
}

/// [`finished`], but in its last `count` cells that are not 1, the value is hidden behind a 1.
pub fn with_singles(shape: Shape, count: usize) -> Grid {
    let mut grid = plain_solution(shape);
    for mask in grid.words.iter_mut().rev().filter(|mask| **mask != bit(1)).take(count) {
        *mask |= bit(1);
    }
    grid.to_grid()
}

/// [`finished`], but each cell that holds one of these `values` allows all of them. Deduction stalls
/// there, and few candidates are left, however large the grid is.
pub fn reopened(shape: Shape, values: &[Value]) -> Grid {
    let mask = values.iter().fold(0, |mask, &value| mask | bit(value));
    let mut grid = plain_solution(shape);
    for word in grid.words.iter_mut().filter(|word| **word & mask != 0) {
        *word = mask;
    }
    grid.to_grid()
}

/// A full 9x9 in which every unit holds these `values`.
pub fn every_unit_holding(values: [Value; 9]) -> Grid {
    plain_solution(Shape::NINE).renamed(&|value| values[usize::from(value) - 1]).to_grid()
}

#[test]
fn the_large_puzzles_are_what_they_claim_to_be() {
    use crate::reference::exact_cover::solutions;

    for shape in [Shape::FOUR, TALL_SIX, TWELVE, Shape::SIXTEEN, Shape::TWENTY_FIVE] {
        assert_eq!(solutions(&Masks::of_puzzle(&two_solutions(shape)), 3).len(), 2);
        assert_eq!(solutions(&Masks::of_puzzle(&forced(shape)), 2), [plain_solution(shape)]);
    }
    let blanks = Masks::of_puzzle(&forced(Shape::TWENTY_FIVE)).open_cells().len();
    assert!(blanks > 256, "{blanks}");
    assert_eq!(solutions(&Masks::of_puzzle(&late_dead_end(Shape::TWENTY_FIVE)), 1), []);
}
