//! Tables and pages, from the model alone.

mod feedback;
mod html;
pub mod jplag;
mod message;
mod overview;
mod records;
mod replies;
mod results;
mod summary;

pub use feedback::comment;
pub use results::{Results, check_input};
pub use summary::Summary;
