//! Reads `course.toml`, the suites, the starters and students' work into the model.

mod course;
mod missing_items;
mod public_items;
mod starters;
mod submission;

pub use course::TomlFile;
pub(crate) use missing_items::MissingItems;
pub(crate) use public_items::PublicItems;
pub(crate) use submission::files_beside;
pub use submission::source;
