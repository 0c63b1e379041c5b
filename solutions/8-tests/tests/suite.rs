//! The lab's own suite, run on the solution.

extern crate solution8_tests as lab8_tests;

#[path = "../../../labs/8-tests/tests/suite.rs"]
mod suite;
