//! What `check` and `watch` show, as paragraphs that can be cut to fit a window.

mod diagnostic;
mod fitting;
mod paragraph;
mod picture;
mod reflow;

pub(crate) use fitting::Window;
pub(crate) use paragraph::{Page, Part};
pub(crate) use picture::is_picture;
