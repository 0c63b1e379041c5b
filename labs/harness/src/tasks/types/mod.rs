//! The tasks of checkpoint 9, in which the types are the student's own.
//!
//! The harness cannot name those types. So the suite gives each task a function that takes plain
//! values, makes the calls, and returns plain values. No task here has a grid for its input, so
//! each is a [`Contract`] and not a `Task`.

mod cause;
pub mod check;
mod contract;
mod display;
mod fillings;
mod iter;
mod model;
mod models;
mod narrow;
mod parse;
mod problem;
mod rule;
mod sets;
mod solutions;
mod spec;
mod stranger;
mod texts;
mod values;

pub use contract::{AnyTask, Contract};
pub use display::DisplayTask;
pub use iter::IterTask;
pub use model::{Model, ModelKind};
pub use models::{ModelTask, Question, Verdict, solved_sudoku};
pub use narrow::{AllDifferentTask, SumTask};
pub use parse::{MessagesTask, ParseTask, Refusal};
pub use problem::{ProblemTask, Propagated};
pub use rule::Rule;
pub use sets::{Set, members, sets};
pub use solutions::{SolutionsTask, Taker};
pub use spec::Spec;
pub use stranger::Stranger;
pub use texts::Fault;
pub use values::{History, Seen, Step, ValuesTask};
