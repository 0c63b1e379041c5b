//! Outcomes, lateness, marks and adjustments go in, and grades come out. So does the decision on
//! which of them to import. Nothing here reads or writes a file.

mod adjustments;
mod changes;
mod comment;
mod deadline;
pub mod feedback_plan;
mod freshness;
mod marks;
mod merge;
mod system_holds;
#[cfg(test)]
mod tests;
mod total;

pub use adjustments::MatchedAdjustments;
pub use changes::{compare, match_up, record, replaced_in, replacements};
pub use comment::comment;
pub use deadline::{Deadline, DeadlineRules};
pub use freshness::{Export, Freshness, freshness};
pub use marks::MatchedMarks;
pub use merge::Merge;
pub use system_holds::Confirmed;
pub use total::{GradeParts, Scheme, grade, hold_if_work_changed, keep_given_score};
