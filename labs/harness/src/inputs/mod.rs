//! What a lab's functions are called with.

mod example;
mod generator;
mod input;
mod neighbours;
pub mod setup;
mod shrink;

pub use example::Example;
pub use generator::{Generator, plain_solution};
pub use input::{Input, LISTED};
pub use neighbours::Neighbour;
pub use shrink::Shrinker;
