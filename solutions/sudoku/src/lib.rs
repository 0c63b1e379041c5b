//! The finished solver of the Sudoku Labs course: 4x4 to 25x25, with rectangular boxes and
//! diagonal (X) Sudoku.
//!
//! ```
//! use sudoku_solver::{Difficulty, Puzzle, count, is_solved, rate, solve};
//!
//! let puzzle: Puzzle = "12.. .4.2 2.4. ..21".parse()?;
//! assert_eq!(count(&puzzle, 2), 1);
//! assert_eq!(rate(&puzzle, None)?.difficulty, Difficulty::Easy);
//!
//! let solution = solve(&puzzle).ok_or("no solution")?;
//! assert!(is_solved(&solution));
//! assert_eq!(solution.to_string(), "1234341221434321");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | to | use |
//! |---|---|
//! | parse a puzzle, or read a file of them | [`str::parse`], [`read::Reader`], [`read::read_all`] |
//! | display one | [`ToString`], [`write::Format`] |
//! | check it | [`conflicts`], [`is_solved`] |
//! | solve it, or count its solutions | [`solve`], [`count`], and [`search`] with a deadline |
//! | assign, eliminate and propagate by hand | [`Candidates`] |
//! | follow the reasoning | [`rules::explain`], [`rules::deduce`] |
//! | watch and compare slower searches | [`strategy`] |
//! | rate or make puzzles | [`rate`], [`Generator`] |
//!
//! The default feature, `cli`, builds the `sudoku` command. Turn it off to use the library alone.

mod conflict;
mod engine;
mod generate;
mod random;
mod rating;
pub mod rules;
mod search;
pub mod strategy;
mod value_set;

pub use conflict::{Conflict, conflicts, is_solved};
pub use generate::{Generator, NotGenerated, Symmetry};
pub use rating::{Difficulty, Rating, Unrated, rate};
pub use rules::{Candidates, Rule};
pub use search::{Solutions, TimedOut, count, search, solve};
pub use sudoku_kit::{Cell, Outcome, Puzzle, Shape, Unit, UnitKind, Value, steps};
pub use sudoku_tools::{Alphabet, read, write};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
