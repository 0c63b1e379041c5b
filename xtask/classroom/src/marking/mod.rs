//! From downloads to standings: a results folder's memory, whose work it is, grading, and the
//! instructor's adjustments.

mod adjustments;
mod batch;
mod class;
mod deadline;
mod fingerprint;
pub mod grading;
mod history;
mod inputs;
mod intake;
mod ledger;
mod mapping;
mod migration;
mod overlay;
mod owners;
mod pooling;
mod roster;
mod settings;
mod state;
mod store;
mod table;
#[cfg(test)]
mod terms;

pub use batch::Compiler;
pub use class::Class;
pub use settings::{Request, new_seed};
pub use store::Store;
