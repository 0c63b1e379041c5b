//! The tasks of checkpoint 9, in which the types are the student's own.
//!
//! The harness cannot name those types. So the suite gives each task a function that takes plain
//! values, makes the calls, and returns plain values. No task here has a grid for its input, so
//! each is a [`Contract`] and not a `Task`.

mod cause;
pub mod check;
mod contract;
mod display;
mod equality;
mod fillings;
mod inquiry;
mod iter;
mod messages;
mod model;
mod model_inputs;
mod models;
mod narrow;
mod one_fault;
mod order;
mod pace;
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
pub use equality::EqualityTask;
pub use inquiry::{Question, Verdict};
pub use iter::IterTask;
pub use messages::{MessagesTask, Refusal};
pub use model::{Model, ModelKind};
pub use model_inputs::solved_sudoku;
pub use models::ModelTask;
pub use narrow::{AllDifferentTask, SumTask};
pub use order::OrderTask;
pub use parse::ParseTask;
pub use problem::{ProblemTask, Propagated};
pub use rule::Rule;
pub use sets::{Set, digits, every_value, first, members, sets};
pub use solutions::{SolutionsTask, Taker};
pub use spec::Spec;
pub use stranger::Stranger;
pub use texts::Fault;
pub use values::{History, Seen, Step, ValuesTask, inserting};
