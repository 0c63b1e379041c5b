//! Two settings of a system change an imported grade, and no file shows either. Until the
//! instructor has confirmed them, the grades that depend on them are held.

use std::collections::{BTreeMap, BTreeSet};

use xtask::model::Points;

use crate::model::{Grade, GradebookEntry, Hold, ImportRules, ImportStatus, Score};

#[derive(Clone, Copy, Default)]
pub struct Confirmed {
    pub no_late_policy: bool,
    pub graded_individually: bool,
}

/// `cells` has what the gradebook holds for each of `grades`, or `None` if it has no row for them.
pub fn apply(
    grades: &mut [Grade],
    cells: &[Option<&GradebookEntry>],
    rules: &ImportRules,
    confirmed: Confirmed,
) {
    if rules.has_late_policy && !confirmed.no_late_policy {
        hold_late_work(grades, cells, rules.system);
    }
    if rules.shares_group_grades && !confirmed.graded_individually {
        hold_uneven_groups(grades, cells, rules.system);
    }
}

fn hold_late_work(grades: &mut [Grade], cells: &[Option<&GradebookEntry>], system: &str) {
    let hold = Hold::new(
        format!("Lateness is counted here, and {system} may take a late penalty of its own too."),
        "If it takes none, add --no-late-policy. If it does, remove percent_per_day.",
    );
    for (grade, cell) in grades.iter_mut().zip(cells) {
        let can_lose_points = grade.score.and_then(Score::in_gradebook) > Some(Points::default());
        let is_changing = matches!((&grade.import, cell), (ImportStatus::Row(new), Some(old)) if new.grade != old.grade);
        if grade.has_late_penalty && can_lose_points && is_changing {
            hold_back(grade, &hold);
        }
    }
}

/// One member's row could become the grade of them all, so all must end up with the same one.
fn hold_uneven_groups(grades: &mut [Grade], cells: &[Option<&GradebookEntry>], system: &str) {
    let mut grades_after_import: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for (grade, cell) in grades.iter().zip(cells) {
        let Some(group) = &grade.student.group else { continue };
        let Some(cell) = *cell else { continue };
        let entry = grade.import.row().unwrap_or(cell);
        grades_after_import.entry(group.clone()).or_default().insert(entry.grade.clone());
    }
    let hold = Hold::new(
        format!(
            "Their group's grades differ, and {system} may give one member's grade to them all."
        ),
        "Tick \"Assign grades to each student individually\" in the assignment, and add --graded-individually.",
    );
    for grade in grades {
        let after = grade.student.group.as_ref().and_then(|group| grades_after_import.get(group));
        if after.is_some_and(|after| after.len() > 1) && grade.import.row().is_some() {
            hold_back(grade, &hold);
        }
    }
}

fn hold_back(grade: &mut Grade, hold: &Hold) {
    grade.import = ImportStatus::NoGrade;
    grade.holds.push(hold.clone());
}
