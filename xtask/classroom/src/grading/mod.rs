//! Work goes in, and reports come out. A report is made once, and then stored.

mod backend;
mod batch;
pub mod cache_key;
mod fallback;
mod overlay;
mod reports;
pub mod submission;

#[cfg(test)]
pub use backend::Findings;
pub use backend::{Backend, CompilingBackend, Job};
pub use batch::Batch;
pub use fallback::grade_with_fallback;
pub use reports::Reports;
