//! What every lab is given: the words of Sudoku as types.
//!
//! | word | meaning |
//! |---|---|
//! | [`Value`] | a number from 1 to the grid's size |
//! | [`Cell`] | one square, such as r4c7: row 4, column 7 |
//! | [`Unit`] | a row, a column or a box; it must hold every value once |
//! | [`Shape`] | how large the grid is, and how it is cut into units |
//! | [`Puzzle`] | the values that are *given* at the start |
//! | [`Grid`] | for each cell, its *candidates*: the values that it may still hold |
//!
//! The kit solves nothing. That part is yours.

pub mod board;
mod cell;
mod draw;
pub mod generating;
mod grid;
mod guesses;
#[doc(hidden)]
pub mod message;
mod notation;
mod outcome;
#[doc(hidden)]
pub mod panics;
pub mod proofs;
mod puzzle;
mod shape;
pub mod steps;
mod symmetry;
pub mod text;
mod unit;
#[doc(hidden)]
pub mod usage;
mod value;
#[doc(hidden)]
pub mod yardstick;

pub use cell::Cell;
pub use draw::Drawing;
pub use grid::Grid;
pub use guesses::{GaveUp, Guesses};
pub use notation::grid;
pub use outcome::{Contradiction, Outcome};
pub use puzzle::Puzzle;
pub use shape::Shape;
pub use symmetry::Symmetry;
pub use unit::{Unit, UnitKind};
pub use value::{Value, symbol, value_of};

/// The seed that shuffles the puzzles of a suite when no other is chosen.
pub const DEFAULT_SEED: u64 = 1;
