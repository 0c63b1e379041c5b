//! Makes boards and reads them back, for checkpoints 5 and 6.
//!
//! Inside the harness, a board is the `Masks` of its values and a list of flags. That list has a
//! word for each unit in the order of `Shape::units`, and then one for all the words that are left.

use sudoku_kit::board::{Board, Flags};
use sudoku_kit::{Cell, Shape, Unit, UnitKind, Value};

use crate::diagnose::{Answer, Output};
use crate::reference::masks::{full, members, show, units};
use crate::reference::{Masks, rules};
use crate::runtime::{Failure, monitor, panics, spell};

pub const BOARD_AFTERWARDS: &str = "The board that your function left";

/// How the boxes of a board are numbered.
#[derive(Clone, Copy)]
pub enum Boards {
    /// By `Board::box_index`.
    NumberedByTheKit,
    /// As these two functions number them, if they agree and give each box a word of its own.
    /// Another numbering does no harm, so it costs only the cases that are about it.
    NumberedAsIn {
        /// The student's `place`.
        place: fn(&mut Board, Cell, Value),
        /// The student's `options`.
        options: fn(&Board, Cell) -> Flags,
    },
}

/// For each box, its position in `Board::boxes`.
#[derive(Clone)]
pub struct Numbering(Vec<usize>);

impl Boards {
    pub(crate) fn numbering(self, shape: Shape) -> Numbering {
        let own = panics::catch(|| self.own_numbering(shape));
        monitor::leave_lab();
        Numbering(own.ok().flatten().unwrap_or_else(|| (0..shape.size()).collect()))
    }

    fn own_numbering(self, shape: Shape) -> Option<Vec<usize>> {
        let Self::NumberedAsIn { place, options } = self else { return None };
        let _muted = monitor::mute();
        let mut positions = Vec::new();
        for unit in shape.units().filter(|unit| unit.kind() == UnitKind::Box) {
            // A box's first and last cell share no row and no column.
            let cells = members(unit);
            let mut board = Board::blank(shape);
            place(&mut board, cells[0], 1);
            let position = board.boxes.iter().position(|&word| word != 0)?;
            if positions.contains(&position) || options(&board, cells[cells.len() - 1]) & 1 != 0 {
                return None;
            }
            positions.push(position);
        }
        Some(positions)
    }
}

impl Numbering {
    pub fn board(&self, values: &Masks) -> Board {
        let shape = values.shape;
        let mut board = Board::blank(shape);
        for cell in shape.cells() {
            let Some(value) = values.known(cell) else { continue };
            board.set_value(cell, Some(value));
            board.rows[cell.row] |= flag(value);
            board.columns[cell.column] |= flag(value);
            board.boxes[self.0[shape.box_of(cell).index()]] |= flag(value);
        }
        board
    }

    pub fn flags(&self, board: &Board) -> Vec<Flags> {
        let size = board.shape().size();
        let mut flags = [&board.rows[..size], &board.columns[..size]].concat();
        let mut boxes = board.boxes;
        flags.extend(self.0.iter().map(|&position| std::mem::take(&mut boxes[position])));
        let left = board.rows[size..].iter().chain(&board.columns[size..]).chain(&boxes);
        flags.push(left.fold(0, |all, word| all | word));
        flags
    }

    /// The output of a call that gives this `answer` and leaves `board`.
    pub fn output(&self, answer: impl Into<Answer>, board: &Board) -> Output {
        Output { flags: self.flags(board), ..Output::new(answer, values_of(board)) }
    }
}

pub fn values_of(board: &Board) -> Masks {
    Masks::of_puzzle(&board.to_puzzle())
}

/// Whether a board can hold these `values`. Its flags cannot count to two.
pub fn is_a_board(values: &Masks) -> bool {
    rules::repeat(values).is_none()
}

pub fn flag(value: Value) -> Flags {
    1 << (value - 1)
}

pub fn every_flag(shape: Shape) -> Flags {
    full(shape) >> 1
}

/// Where the word of `unit` is in a list of flags.
pub fn position(unit: Unit, shape: Shape) -> usize {
    unit.kind() as usize * shape.size() + unit.index()
}

/// The flags that belong to `values`.
pub fn flags_of(values: &Masks) -> Vec<Flags> {
    let size = values.shape.size();
    let mut flags = vec![0; 3 * size + 1];
    for cell in values.shape.cells() {
        let word = values.known(cell).map_or(0, flag);
        flags[cell.row] |= word;
        flags[size + cell.column] |= word;
        flags[2 * size + values.shape.box_of(cell).index()] |= word;
    }
    flags
}

/// The words of the row, the column and the box of `cell`.
pub fn words_of(flags: &[Flags], shape: Shape, cell: Cell) -> [Flags; 3] {
    let size = shape.size();
    [flags[cell.row], flags[size + cell.column], flags[2 * size + shape.box_of(cell).index()]]
}

/// The options of the blank `cell`.
pub fn free(flags: &[Flags], shape: Shape, cell: Cell) -> Flags {
    let [row, column, own_box] = words_of(flags, shape, cell);
    every_flag(shape) & !(row | column | own_box)
}

/// Another cell that holds `value` in a unit of `cell`, with that unit.
pub fn holder(values: &Masks, cell: Cell, value: Value) -> Option<(Cell, Unit)> {
    values.shape.units_of(cell).find_map(|unit| {
        let other =
            unit.cells().find(|&other| other != cell && values.known(other) == Some(value))?;
        Some((other, unit))
    })
}

/// The output of a right function that gives this `answer` and leaves these `values`.
pub fn leaving(answer: impl Into<Answer>, values: Masks) -> Output {
    Output { flags: flags_of(&values), ..Output::new(answer, values) }
}

/// The first way in which the board of `output` is not the board of `expected`.
pub fn difference(output: &Output, expected: &Masks) -> Option<Failure> {
    let values = &output.grid;
    let failure = |sentence: String| {
        Failure::new(sentence).showing_values(BOARD_AFTERWARDS, &values.to_grid())
    };
    if let Some(&cell) = values.cells_where(&|cell| values[cell] != expected[cell]).first() {
        let [is, should] =
            [values, expected].map(|board| board.known(cell).map_or("blank".into(), spell));
        return Some(
            failure(format!("Now {cell} should be {should}, but it is {is}.")).focus([cell]),
        );
    }
    let right = flags_of(expected);
    let wrong = (0..right.len()).find(|&position| output.flags[position] != right[position])?;
    let shape = expected.shape;
    let Some(&unit) = units(shape).get(wrong) else {
        return Some(failure(format!(
            "A flag is set in a word that belongs to no unit of this {shape} board."
        )));
    };
    let [is, should] = [output.flags[wrong], right[wrong]].map(|word| in_binary(word, shape));
    let sentence = format!("Now the flags of {unit} should be {should}, but they are {is}.");
    Some(failure(sentence).focus(members(unit)).suggesting("flags-out-of-step"))
}

/// Such as `0b0101 {1, 3}`.
pub fn in_binary(flags: Flags, shape: Shape) -> String {
    let size = shape.size();
    let beyond = if flags >> size == 0 { "" } else { " and more" };
    format!("0b{flags:0size$b} {}{beyond}", show((flags & every_flag(shape)) << 1))
}
