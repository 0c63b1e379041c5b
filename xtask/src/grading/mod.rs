//! Turns a submission into a report.
//!
//! `grader` has the stages. It asks `builds` for labs and suites, which `library` and `executable`
//! compile through `rustc`. Then `tries` runs each `case`, and reads the harness's `record`.

mod advice;
mod builds;
mod case;
mod declarations;
mod diagnostics;
mod executable;
mod grader;
mod launch;
mod library;
mod program;
mod record;
mod review;
mod runaway;
mod rustc;
mod samples;
mod timing;
mod toolchain;
mod tries;
pub(crate) mod untouched;

pub(crate) use diagnostics::{Place, line_of_mistake};
pub use grader::{Fault, Grader};
pub use library::Build;
pub use sudoku_kit::DEFAULT_SEED;
pub use toolchain::Toolchain;
pub use tries::LAST_TRY;
