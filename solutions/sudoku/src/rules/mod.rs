//! The rules that a person uses, each step with its reason. Only [`explain`] guesses.
//!
//! ```
//! use sudoku_solver::rules::{Rule, rate};
//!
//! assert_eq!(rate(&"12.. .4.2 2.4. ..21".parse().unwrap()), Some(Rule::Propagation));
//! assert_eq!(rate(&"12.. .... .... ....".parse().unwrap()), None);
//! ```

mod candidates;
mod deduce;
mod explain;
mod find;
mod rule;
mod state;

pub use candidates::Candidates;
pub(crate) use deduce::one_guess_is_enough;
pub use deduce::{deduce, rate, starting_grid};
pub use explain::explain;
pub use rule::Rule;
