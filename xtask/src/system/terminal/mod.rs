//! Colour, progress and keys, each only where there is a terminal for it.

mod keyboard;
mod screen;
mod style;

pub use keyboard::Keyboard;
pub use screen::{Busy, ask, clear_screen, confirm, draw, is_interactive, note, read_line, say};
pub use style::{Style, width};
