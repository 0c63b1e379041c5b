//! Tables and pages, from the model alone.

mod feedback;
mod html;
pub mod jplag;
mod overview;
mod records;
mod results;
mod summary;

pub use results::Results;
pub use summary::{summary, warning};
