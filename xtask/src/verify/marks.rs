//! The marks that the catalogue says a mistake must get.

use std::collections::BTreeMap;

use crate::model::CheckpointReport;

#[derive(Clone, Debug, Default)]
pub(super) struct Marks {
    /// The most that it may earn, by task, or in all for the key `checkpoint`.
    pub(super) at_most: BTreeMap<String, f64>,
    /// The least that it must earn, in the same way.
    pub(super) at_least: BTreeMap<String, f64>,
    /// The only tasks in which it may lose marks.
    pub(super) loses_only: Option<Vec<String>>,
    /// It is wrong in several functions, so its failures need not share a pattern.
    pub(super) any_pattern: bool,
}

impl Marks {
    pub(super) fn problem_with(&self, report: &CheckpointReport) -> Option<String> {
        for name in self.at_most.keys().chain(self.at_least.keys()) {
            let task = report.tasks().find(|task| task.function == name).map(|task| task.score);
            let Some(score) = task.or((name == "checkpoint").then_some(report.score)) else {
                return Some(format!(
                    "the catalogue bounds the marks of `{name}`, which is not a task"
                ));
            };
            if let Some(most) = self.at_most.get(name).filter(|&&most| score.value() > most) {
                return Some(format!("{name} earns {score}, and should earn {most} at most"));
            }
            if let Some(least) = self.at_least.get(name).filter(|&&least| score.value() < least) {
                return Some(format!("{name} earns {score}, and should earn {least} at least"));
            }
        }
        let allowed = self.loses_only.as_ref()?;
        let other = report.tasks().find(|task| {
            task.score < task.max_score && !allowed.iter().any(|name| name == task.function)
        })?;
        Some(format!("it loses marks in `{}` too", other.function))
    }
}
