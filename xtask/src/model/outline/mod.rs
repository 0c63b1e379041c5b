//! What one source file declares. It is read from tokens, so the file need not compile.

mod headers;
mod items;
mod reader;
#[cfg(test)]
mod tests;

pub use items::Outline;
pub(crate) use items::{Definition, Function};
