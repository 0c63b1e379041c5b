//! Reads `course.toml`, the suites, the starters and students' work into the model.

mod course;
mod signatures;
mod starters;
mod submission;

pub use course::TomlFile;
pub(crate) use signatures::{Signature, Signatures};
pub(crate) use submission::files_beside;
pub use submission::source;
