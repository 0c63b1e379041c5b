//! "Look at these": what needs the instructor, most urgent first.

use std::collections::BTreeMap;

use xtask::model::Points;

use super::conclusion::{Conclusion, ImportOutcome};
use crate::model::{Grade, ImportStatus, Outcome};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    GraderFailed,
    Held,
    Refused,
    Unusable,
    Warning,
    Missing,
    LostPoints,
}

/// One thing to do. Students who need the same thing share an item.
pub struct ActionItem<'a> {
    /// It is empty if the item is about the whole class.
    pub grades: Vec<&'a Grade>,
    pub text: String,
}

pub fn to_look_at<'a>(conclusion: &'a Conclusion<'_>) -> Vec<ActionItem<'a>> {
    let mut items = Vec::new();
    let about_class = |text: String| ActionItem { grades: Vec::new(), text };
    if let ImportOutcome::Impossible(why) = &conclusion.delivery.import {
        items.push(about_class(why.clone()));
    }
    for sheet in &conclusion.unused_sheets {
        let sheet = sheet.display();
        items.push(about_class(format!(
            "{sheet} has been filled in, but counts only once you give it to --marks."
        )));
    }
    let mut needs: BTreeMap<(Urgency, String), Vec<&Grade>> = BTreeMap::new();
    for grade in conclusion.grades.iter().filter(|grade| !grade.student.has_dropped) {
        for need in needs_of(grade) {
            needs.entry(need).or_default().push(grade);
        }
    }
    items.extend(needs.into_iter().map(|((_, text), grades)| ActionItem { grades, text }));
    items
}

fn needs_of(grade: &Grade) -> Vec<(Urgency, String)> {
    let mut needs = Vec::new();
    for hold in &grade.holds {
        needs.push((Urgency::Held, format!("Held. {hold}")));
    }
    if let ImportStatus::Refused(why) = &grade.import {
        needs.push((Urgency::Refused, format!("Not imported. {why}")));
    }
    needs.extend(grade.restore_note().map(|note| (Urgency::Warning, note)));
    needs.extend(grade.warnings.iter().map(|warning| (Urgency::Warning, warning.clone())));

    let has_grade_in_gradebook =
        grade.student.enrolment.as_ref().is_some_and(|row| !row.entry.grade.is_empty());
    let notes = grade.outcome.notes().join(" ");
    match &grade.outcome {
        Outcome::GraderError(_) => needs.push((Urgency::GraderFailed, notes)),
        _ if grade.is_overridden => {}
        Outcome::Unusable(_) => needs.push((Urgency::Unusable, notes)),
        Outcome::Missing if needs.is_empty() && !has_grade_in_gradebook => {
            needs.push((
                Urgency::Missing,
                "No submission. For a zero, give an override of 0.".into(),
            ));
        }
        Outcome::Missing => {}
        // The way in which the work was found may have cost points. Once it is imported, it is settled.
        Outcome::Graded(graded) => {
            let is_zero = graded.score == Points::default();
            let is_suspect = is_zero || (graded.is_irregular && graded.score < graded.max_score);
            let is_settled =
                matches!(grade.import, ImportStatus::UpToDate | ImportStatus::SetByHand(_));
            if is_suspect && !is_settled && !notes.is_empty() {
                needs.push((Urgency::LostPoints, notes));
            }
        }
    }
    needs
}

/// The students whose grade or comment a person has set, each with both numbers.
pub fn set_by_hand<'a>(conclusion: &'a Conclusion<'_>) -> Vec<(&'a Grade, &'a str)> {
    let with_numbers = |grade: &'a Grade| match &grade.import {
        ImportStatus::SetByHand(numbers) => Some((grade, numbers.as_str())),
        _ => None,
    };
    conclusion.grades.iter().filter_map(with_numbers).collect()
}
