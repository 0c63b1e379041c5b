//! Finds the labs in whatever a student sent: any folders, loose files, and archives in archives.

mod archive_kind;
mod candidates;
mod choice;
mod finder;
#[cfg(test)]
mod limit_tests;
mod limits;
mod path_kind;
#[cfg(test)]
mod tests;

pub use archive_kind::open_zip;
pub use choice::FoundWork;
pub use finder::{Finder, find_work};
