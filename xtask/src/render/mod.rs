//! A report, written for a person or for another program.

pub mod classroom50;
pub mod gradescope;
mod json;
pub mod junit;
pub(crate) mod page;
pub mod text;

pub use json::render as json;
