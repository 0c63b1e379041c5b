//! From downloads to standings: a results folder's memory, whose work it is, grading, and the
//! instructor's marks and adjustments.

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
mod manual_items;
mod mapping;
mod mark_sheets;
mod marker;
mod marks;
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

pub use class::Class;
pub use mark_sheets::FOLDER as MARK_SHEETS;
pub use marker::CompilingMarker;
pub use settings::{Request, new_seed};
pub use store::Store;
