//! The lab's own suite, run on the solution.

extern crate solution7_proofs as lab7_proofs;

#[path = "../../../labs/7-proofs/tests/suite.rs"]
mod suite;
