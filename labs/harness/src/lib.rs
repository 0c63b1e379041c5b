//! What the suites check a lab with. Labs cannot see this crate. Only their suites can.
//!
//! Each folder imports only the folders above it:
//!
//! | folder | job |
//! |---|---|
//! | `runtime` | the fixture, the record, panics, the allocator, stopping loops |
//! | `reference` | the independent answers |
//! | `inputs` | examples, generators and the shrinker |
//! | `diagnose` | checks a call, and finds the cause of a failure; it names no task |
//! | `tasks` | for each lab: contracts, inputs and mutants |
#![cfg_attr(
    not(feature = "extensions"),
    allow(dead_code, unused_imports, reason = "only the optional checkpoints use some of this")
)]

mod diagnose;
mod inputs;
mod reference;
mod runtime;
pub mod tasks;

pub use diagnose::check;
pub use inputs::{Example, setup};
pub use runtime::{Exam, Failure};
