//! The course, a student's work and its results, as plain values. Nothing here reads or writes a file.

mod course;
mod findings;
mod handed_in_proofs;
pub mod handout;
mod modules;
mod outline;
mod points;
mod report;
mod search_flaws;
pub mod starter;
mod submission;
mod task;
pub(crate) mod tokens;

pub use course::{
    Case, Checkpoint, Course, Limits, MANIFEST, PRISTINE, PrivateSuite, TraceSettings,
};
pub use findings::{Judgement, OUT_OF_TIME, TraceFindings};
pub use modules::Modules;
pub(crate) use outline::Function;
pub use outline::Outline;
pub use points::Points;
pub use report::{
    CaseReport, CheckpointReport, Fallback, REPORT_FORMAT, Report, Status, TaskReport,
};
pub use submission::{ANSWERS, Sources, Submission};
pub use task::Task;
pub(crate) use task::is_item_name;
