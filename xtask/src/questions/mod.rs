//! Questions that are made from a student's own running program, for `quiz` and for check-off.

mod answer;
mod ask;
mod calls;
mod failure;
mod grids;
mod ideas;
mod listing;
mod question;
mod search;
mod stall;

pub use ask::{choose, from_program};
pub use failure::about_failure;
pub use ideas::{QUIZ_FILE, ideas};
pub use question::{Figure, Kind, Question};
