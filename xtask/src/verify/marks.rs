//! The marks that the catalogue says a mistake must get.

use std::collections::BTreeMap;

use crate::model::CheckpointReport;

#[derive(Clone, Debug, Default)]
pub(super) struct Marks {
    /// The most that it may earn, by task, or in all for the key `checkpoint`.
    pub(super) at_most: BTreeMap<String, f64>,
    /// The only tasks in which it may lose marks.
    pub(super) loses_only: Option<Vec<String>>,
    /// It is wrong in several functions, so its failures need not share a pattern.
    pub(super) any_pattern: bool,
}

impl Marks {
    pub(super) fn problem_with(&self, report: &CheckpointReport) -> Option<String> {
        for (name, &most) in &self.at_most {
            let task = report.tasks().find(|task| task.function == name).map(|task| task.score);
            match task.or((name == "checkpoint").then_some(report.score)) {
                None => return Some(format!("`at_most` names `{name}`, which is not a task")),
                Some(score) if score.value() > most => {
                    return Some(format!("{name} earns {score}, and should earn {most} at most"));
                }
                Some(_) => {}
            }
        }
        let allowed = self.loses_only.as_ref()?;
        let other = report.tasks().find(|task| {
            task.score < task.max_score && !allowed.iter().any(|name| name == task.function)
        })?;
        Some(format!("it loses marks in `{}` too", other.function))
    }
}
