//! The tasks of checkpoint 6. Solutions are counted by exact cover, never by the lab's own counter.

mod counting;
mod fill;
mod rate;
mod seeds;
mod thinning;

pub use counting::{CountSolutions, IsUnique};
pub use fill::Fill;
pub use rate::Rate;
pub use thinning::{Generate, Made, RemoveClues};
