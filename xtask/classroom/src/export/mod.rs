//! Tables and pages, from the model alone.

mod chapter_questions;
mod check_off;
mod feedback;
mod html;
mod jplag;
mod message;
mod overview;
mod records;
mod replies;
mod results;
mod similar;
mod summary;

pub use feedback::comment;
pub use results::{Results, check_input};
pub use summary::Summary;
