//! The course: `labs/course.toml`, and the suites that it describes.

mod cases;
mod manifest;
mod suite;
mod toml_file;

pub use toml_file::TomlFile;
