//! Finds a student's work: the `.rs` files under each `labs/<checkpoint>/src/`, and nothing else.
//!
//! Manifests, suites and build scripts are never read, so editing them cannot change a grade.

mod archive;
mod archive_kind;
mod beside;
mod choice;
mod folder;
mod path_kind;
mod search;
mod source;

pub use archive::open as open_archive;
pub(crate) use beside::files_beside;
pub use choice::SearchResult;
pub use search::Search;
