//! `class`: the download goes in, and the gradebook comes out. `stages.rs` is the place to begin.

mod import;
mod inputs;
mod named;
mod opening;
mod request;
mod run;
mod scores;
mod stages;
#[cfg(test)]
mod terms;
mod undo;

pub use run::{Options, run};
