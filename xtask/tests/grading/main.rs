//! The grader and the student's commands, from outside. One binary, so that it is linked once.
//!
//! Nothing here reads `labs/*/src`, so these stay green while someone works through the course.

mod bench;
#[path = "../../classroom/src/verify/catalogue.rs"]
#[allow(dead_code, reason = "only `verify` uses all of it")]
mod catalogue;
mod course_file;
mod keys;
mod layers;
mod loop_commands;
mod messages;
mod questions;
mod real_cause;
mod released;
mod runaways;
mod scores;
mod slow_code;
mod sources;
mod starters;
mod support;
mod system;
mod toolchains;
mod tracing;
mod type_tasks;
mod work_is_safe;
