//! One module for each subcommand, with its arguments.

mod animate;
mod answer;
pub mod bench;
pub mod convert;
pub mod count;
pub mod enter;
pub mod explain;
pub mod generate;
pub mod rate;
pub mod solve;
