//! Mistakes that cost a whole lab or more. The commands that show only a score point these out.

use super::misplaced;
use super::workspace::Workspace;
use crate::grading::Place;
use crate::model::{CheckpointReport, Points, Report, Status, Submission};
use crate::system::text::wrap;

/// A paragraph for each lab whose work is in the wrong file.
pub(super) fn misplaced_work(workspace: &Workspace<'_>, work: &Submission) -> String {
    let labs = workspace.course.checkpoints.iter();
    labs.filter_map(|lab| misplaced::note(workspace, work, lab)).map(|note| note + "\n\n").collect()
}

/// The first error that keeps a lab from being built, with its advice.
pub(super) fn first_error(report: &Report) -> Option<String> {
    let message = report.checkpoints.iter().find_map(why_not_built)?;
    Some(message.split("\n\n").take(2).collect::<Vec<_>>().join("\n\n"))
}

/// A paragraph that says where that error is, and what it costs.
pub(super) fn cost_of_first_error(report: &Report) -> Option<String> {
    let message = report.checkpoints.iter().find_map(why_not_built)?;
    let mut stopped: Vec<&CheckpointReport> = report.checkpoints.iter().collect();
    stopped.retain(|lab| why_not_built(lab) == Some(message));
    let mut counted = stopped.clone();
    counted.retain(|lab| lab.required);
    let place = Place::to_fix_in(message).map_or(String::new(), |place| format!(" at {place}"));
    let name = &stopped[0].name;
    let cost: Points = counted.iter().map(|lab| lab.max_score).sum();
    Some(wrap(&match counted.len() {
        0 => {
            format!("The error{place} keeps {name} from being built. That lab is not in the total.")
        }
        1 => format!(
            "The error{place} keeps {name} from being built. That one error costs all its {cost} points."
        ),
        _ => format!(
            "The error{place} keeps {name} from being built, and so every lab that builds on it too. That one error costs all their {cost} points."
        ),
    }))
}

fn why_not_built(lab: &CheckpointReport) -> Option<&str> {
    let case = lab.cases.iter().find(|case| case.status == Status::NotCompiled)?;
    Some(&case.message)
}
