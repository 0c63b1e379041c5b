//! Grades go in, and tables and pages come out. Pages are askama templates, which escape all text.

mod analysis;
mod attention;
mod chapter_questions;
mod check_off;
mod conclusion;
mod feedback;
mod feedback_zip;
mod html;
mod jplag;
mod mark_sheets;
mod message;
mod overview;
mod records;
mod results;
mod similar;
mod summary;

pub use conclusion::{Conclusion, Delivery, ImportOutcome, MissingExport};
pub use mark_sheets::unused_mark_sheets;
pub use results::{Results, Written, is_output, remove_results};
pub use summary::summary;
