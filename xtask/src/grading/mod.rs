//! Sources in, report out.

mod advice;
mod case;
mod declarations;
mod diagnostics;
mod executable;
mod fallback;
mod grader;
mod interface;
mod library;
mod prebuild;
mod program;
mod record;
mod review;
mod runaway;
mod rustc;
mod samples;
mod timing;
mod toolchain;
mod tries;
mod untouched;

pub(crate) use diagnostics::{Place, line_of_slip};
#[doc(hidden)]
pub use grader::Grader as Workshop;
pub use grader::{Fault, Grader};
pub use library::Build;
pub use sudoku_kit::DEFAULT_SEED;
pub use toolchain::Toolchain;
#[cfg(feature = "instructor")]
pub(crate) use tries::LAST_TRY;
