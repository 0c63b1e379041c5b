//! Nine numbers worked on at once: a *lane* for each box of a 9x9 grid.
//!
//! The deductions are written once, against [`Lanes`], and compiled for each [`Path`].

mod path;
mod portable;
mod traits;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use path::Path;
pub use traits::{Job, Lanes, Square};
