//! The grader and the student's commands, from outside. One binary, so that it is linked once.
//!
//! Nothing here reads `labs/*/src`, so these stay green while someone works through the course.

mod bench;
mod course_file;
mod keys;
mod layers;
mod limits;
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
mod verifying;
mod work_is_safe;
