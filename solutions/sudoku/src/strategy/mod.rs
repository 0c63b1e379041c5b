//! Slow ways to solve that can be watched move by move, and compared.
//!
//! ```
//! use std::ops::ControlFlow;
//! use sudoku_solver::strategy::Strategy;
//!
//! let puzzle = "1... ..2. .3.. ...4".parse().unwrap();
//! let moves = |strategy: Strategy| strategy.run(&puzzle, 1, |_| ControlFlow::Continue(())).moves;
//! assert_eq!(moves(Strategy::CourseRules).guesses, 0);
//! assert!(moves(Strategy::PlainOrder).guesses >= 12);
//! ```

mod moves;
mod sheet;
mod walk;

pub use moves::{Action, Frame, Moves, Run, Strategy};
pub(crate) use sheet::Sheet;
pub(crate) use walk::Walk;
