//! One module for each command.

pub mod class;
pub mod gradescope;
pub mod handout;
