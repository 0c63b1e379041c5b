//! The versions on which checkpoint 8 tries a student's tests: some right, and some with one bug.
//!
//! If you are doing that checkpoint, stop here. These files name the bugs that you are to find.

mod bugs;
mod trial;
mod version;

pub use trial::{IsSolved, Search, Solver, deduce, is_solved, propagate, search};
