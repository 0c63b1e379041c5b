//! What each function of checkpoints 1 to 4 must do, for any input.
//!
//! A [`Function`] turns an [`Input`] into an [`Output`], and [`fault`] says what is wrong with it.

mod changes;
mod function;
mod judging;
mod queries;
pub(crate) mod search;
mod tree;

pub use function::Function;
pub use function::Progress;
pub(crate) use function::{Answer, Input, Output, Search, Task};
pub(crate) use judging::{expect, expect_end, expect_output, explain, fault, take_failed_input};
