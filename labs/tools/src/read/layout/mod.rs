//! The third stage: one parser for each layout, and the choice between them.

mod aligned;
mod choose;
pub mod document;
mod draft;
mod grid;
mod json;
mod json_members;
mod json_rules;
mod labels;
pub mod list;
mod sheet;
pub mod table;

pub use choose::{Context, Found};
pub use draft::{Draft, Drafts};
