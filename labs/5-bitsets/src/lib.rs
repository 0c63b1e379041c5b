//! Checkpoint 5: bitsets.
//!
//! A set of at most 25 values fits in one word, with a bit for each. Keep such a word for every
//! row, column and box, and three lookups tell you all that a blank cell can hold: its *options*.
//!
//! Check your work with `cargo xtask check 5`.

#[allow(unused_imports, reason = "you will want `MAX_CELLS`")]
use sudoku_kit::board::{Board, Flags, MAX_CELLS, Moves, Order};
use sudoku_kit::{Cell, GaveUp, Puzzle, Value};

/// Given: the set that holds `value` alone.
///
/// ```
/// # use lab5_bitsets::flag;
/// assert_eq!(flag(1), 0b0001);
/// assert_eq!(flag(4), 0b1000);
/// ```
pub fn flag(value: Value) -> Flags {
    1 << (value - 1)
}

/// Writes `value` in `cell`, and adds it to the flags of the cell's row, column and box.
///
/// The caller makes sure that the cell is blank and that the value breaks no rule.
///
/// ```
/// # use lab5_bitsets::place;
/// # use sudoku_kit::{Cell, Shape, board::Board};
/// let mut board = Board::blank(Shape::FOUR);
/// place(&mut board, Cell::new(0, 0), 1);
/// place(&mut board, Cell::new(0, 3), 3);
/// assert_eq!(board.rows[0], 0b0101);
/// assert_eq!(board.columns[3], 0b0100);
/// ```
pub fn place(board: &mut Board, cell: Cell, value: Value) {
    let _ = (&board, &cell, &value); // Replace these two lines with your code.
    todo!("place")
}

/// Undoes [`place`]: blanks `cell`, and takes its value out of the flags. A blank stays as it is.
pub fn erase(board: &mut Board, cell: Cell) {
    let _ = (&board, &cell); // Replace these two lines with your code.
    todo!("erase")
}

/// The values of the board's shape that are not yet in the row, column or box of the blank `cell`.
///
/// ```
/// # use lab5_bitsets::{options, place};
/// # use sudoku_kit::{Cell, Shape, board::Board};
/// let mut board = Board::blank(Shape::FOUR);
/// place(&mut board, Cell::new(0, 0), 2);
/// assert_eq!(options(&board, Cell::new(1, 1)), 0b1101);
/// assert_eq!(options(&board, Cell::new(3, 3)), 0b1111);
/// ```
pub fn options(board: &Board, cell: Cell) -> Flags {
    let _ = (&board, &cell); // Replace these two lines with your code.
    todo!("options")
}

/// The board with every given of `puzzle` placed, or `None` if a given is repeated in a unit.
///
/// ```
/// # use lab5_bitsets::load;
/// assert_eq!(load(&"3..1 .... .... ....".parse().unwrap()).unwrap().rows[0], 0b0101);
/// assert_eq!(load(&"3..3 .... .... ....".parse().unwrap()), None);
/// ```
pub fn load(puzzle: &Puzzle) -> Option<Board> {
    let _ = &puzzle; // Replace these two lines with your code.
    todo!("load")
}

/// The blank to fill next in this `order`, or `None` if the board is full.
///
/// No options at all is the fewest that a blank can have. If several are equal, any one is fine.
pub fn next_blank(board: &Board, order: Order) -> Option<Cell> {
    let _ = (&board, &order); // Replace these two lines with your code.
    todo!("next_blank")
}

/// Fills `board` with a solution and returns `Ok(true)`. If there is none, it leaves the board as
/// it found it and returns `Ok(false)`.
///
/// It fills the blanks in this `order`, and reports every value that it places, forced or not,
/// first with [`Moves::record`]. It allocates nothing: no `Vec`, no `Box`, no `BTreeSet`.
///
/// It may skip an option, or go back early, as long as it still finds a solution whenever there
/// is one. `moves` may have counted other moves before the call, but it has refused none.
///
/// # Errors
/// [`GaveUp`] if `moves` refuses a move because the budget is spent. Some moves may then remain.
///
/// ```
/// # use lab5_bitsets::{load, search};
/// # use sudoku_kit::board::{Moves, Order};
/// let mut board = load(&"12.. .4.2 2.4. ..21".parse().unwrap()).unwrap();
/// let mut moves = Moves::with_budget(100);
/// assert_eq!(search(&mut board, Order::FewestOptions, &mut moves), Ok(true));
/// assert_eq!(moves.count(), 8);
/// ```
pub fn search(board: &mut Board, order: Order, moves: &mut Moves) -> Result<bool, GaveUp> {
    let _ = (&board, &order, &moves); // Replace these two lines with your code.
    todo!("search")
}
