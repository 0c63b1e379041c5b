//! The grader, and the commands that are built on it.
//!
//! Grading is one straight path. A [`model::Course`] and a [`model::Submission`] go into a
//! [`grading::Grader`], which builds them and runs each case. Out comes a [`model::Report`],
//! which [`render`] turns into text, JSON or JUnit.
//!
//! Each module imports only those before it: [`system`], [`model`], [`load`], [`grading`],
//! [`render`], [`questions`], [`commands`], [`cli`].
#![deny(clippy::print_stdout, clippy::print_stderr, reason = "`say` and `note` clean the text")]

pub mod cli;
pub mod commands;
pub mod grading;
pub mod load;
pub mod model;
pub mod questions;
pub mod render;
pub mod system;
