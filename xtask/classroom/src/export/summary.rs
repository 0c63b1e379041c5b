//! What a run says when it ends.

use std::path::Path;

use xtask::report::Points;

use super::results::{GRADEBOOK, GRADES, OVERVIEW};
use crate::model::{Adjustment, Outcome, Policy, Standing};

const WARNINGS_SHOWN: usize = 20;

/// What needs a look about one student.
pub fn warning(
    standing: &Standing<'_>,
    outcome: &Outcome,
    adjustment: Option<&Adjustment>,
) -> Option<String> {
    let (key, notes) = (&standing.student.key, standing.notes.join(" "));
    let is_irregular = matches!(outcome, Outcome::Graded { is_irregular: true, .. });
    let grade = match standing.earned {
        _ if adjustment.is_some_and(|adjustment| adjustment.fixed.is_some()) => None,
        None => Some(format!("{key} has no score. {notes}")),
        Some(earned) if is_irregular || earned == Points::default() => {
            Some(format!("{key} scored {earned}. {notes}"))
        }
        Some(_) => None,
    };
    let is_late =
        standing.student.is_late() && !adjustment.is_some_and(Adjustment::settles_lateness);
    let late = is_late.then(|| format!("{key} was late, and has no days_late in --adjustments."));
    grade.into_iter().chain(late).reduce(|grade, late| format!("{grade} {late}"))
}

/// `adjusted` is how many were, and by which file. The user calls the results folder `shown`.
pub fn summary(
    policy: &Policy<'_>,
    outcomes: &[Outcome],
    warnings: &[String],
    adjusted: Option<(usize, &Path)>,
    has_gradebook: bool,
    shown: &Path,
) -> String {
    let count = |new: bool| {
        outcomes
            .iter()
            .filter(|one| matches!(one, Outcome::Graded { is_new, .. } if *is_new == new))
            .count()
    };
    let (new, unchanged, all) = (count(true), count(false), outcomes.len());
    let mut text = format!(
        "{all} students: {new} graded now, {unchanged} unchanged, {} not graded. Out of {}, on seed {}.\n",
        all - new - unchanged,
        policy.max_score(),
        policy.seed
    );
    if let Some((count, path)) = adjusted {
        text += &format!("{count} adjusted by {}\n", path.display());
    }
    if !warnings.is_empty() {
        text += "\nLook at these:\n";
        text.extend(warnings.iter().take(WARNINGS_SHOWN).map(|warning| format!("- {warning}\n")));
    }
    if warnings.len() > WARNINGS_SHOWN {
        text +=
            &format!("- and {} more, which {OVERVIEW} lists\n", warnings.len() - WARNINGS_SHOWN);
    }
    let filled = has_gradebook.then_some(("To import", GRADEBOOK));
    let places = [("Grades", GRADES), ("Overview", OVERVIEW), ("Feedback", "feedback")];
    let line = |(what, file): (&str, &str)| {
        format!("\n{:11}{}", format!("{what}:"), shown.join(file).display())
    };
    text.extend(places.into_iter().chain(filled).map(line));
    text
}
