//! One module for each command.

pub mod class;
pub mod grade;
pub mod gradescope;
pub mod handout;
pub mod starters;
