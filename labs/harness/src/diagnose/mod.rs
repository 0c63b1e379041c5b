//! Checks a call against its task's contract, and names the cause of a failure.
//!
//! Nothing here names a task. Each task implements [`Task`], and that is all that is known of it.

mod cause;
pub mod check;
mod conditions;
mod evidence;
mod gather;
mod memory;
mod mutants;
mod output;
mod panics;
mod run;
mod shapes;
mod task;

pub use evidence::{Evidence, SEVERAL, Trial};
pub use output::{Answer, Output, Progress};
pub use run::run;
pub use task::{BuiltOn, Clue, Condition, Mutant, Samples, Task};
