//! The independent answers. They share no code and no order of work with the labs.

pub mod exact_cover;
pub mod masks;
pub mod rules;
pub mod scope;

pub use masks::{Mask, Masks};
