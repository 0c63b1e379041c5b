//! Shows a [`Trace`](sudoku_kit::steps::Trace) in a browser, one step at a time.
//!
//! [`page`] makes a whole page. The book puts a [`Picture`] or a [`player`] in pages of its own,
//! beside [`STYLE`] and [`SCRIPT`]. The script knows no rule of Sudoku: it replays what it is given.

mod frames;
mod highlights;
mod lane;
mod legend;
mod parts;
mod picture;
mod player;
mod tree;

pub use highlights::Highlights;
pub use lane::{FaultyGuess, Lane};
pub use legend::legend;
pub use picture::Picture;
pub use player::{SCRIPT, STYLE, escape, page, page_at, player};
