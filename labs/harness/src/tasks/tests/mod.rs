//! The tasks of checkpoint 8, in which a student's tests are tried on right and faulty versions.

mod searches;
mod trial;
mod versions;

pub use trial::{test_deduce, test_is_solved, test_propagate, test_search};
