//! The lab's own suite, run on the solution.

extern crate solution9_types as lab9_types;

#[path = "../../../labs/9-types/tests/suite.rs"]
mod suite;
