//! What a lab's functions are called with.

mod example;
mod generator;
mod input;
pub mod setup;
mod shrink;

pub use example::Example;
pub use generator::Generator;
pub use input::Input;
pub use shrink::Shrinker;
