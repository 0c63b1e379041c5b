//! Files, processes, threads and the terminal. Nothing here knows of the course.

mod backups;
pub mod cargo;
pub mod files;
pub mod parallel;
pub mod process;
pub mod scratch;
pub mod terminal;
pub mod text;
pub mod zip;

pub use backups::Backups;
