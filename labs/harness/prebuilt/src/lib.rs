//! This crate is empty. The grader asks cargo for it in order to get its dependencies.
//!
//! Cargo puts a package that is asked for by name at one fixed path, whatever its features. Each
//! build of a dependency gets a path of its own, so two commands never replace each other's harness.
