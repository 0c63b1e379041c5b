//! The second stage: says what each line is, as far as the line alone can tell.

pub mod cells;
mod kind;
pub mod record;
mod source;

pub use cells::Token;
pub use kind::LineKind;
pub use source::{Line, Lookahead, Source};
