//! `handout`: the zip that students get.

mod run;
pub mod rust_version;
mod secrets;
pub mod workspace;

pub use run::{Options, run};
