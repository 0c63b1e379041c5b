//! `--undo`: takes back the last run that changed the class.

use anyhow::{Context, Result};

use crate::model::{Change, GradeRecord};
use crate::scoring;
use crate::store::{Folder, Imports, RunLabel, State};

/// Goes back to the class before that run, and says what that means for the gradebook.
pub fn undo(state: &mut State, folder: &Folder) -> Result<String> {
    let label = state.class.made_by.clone().context("this folder has no run to undo")?;
    state.class = label.load_class_before(folder)?;
    let RunLabel { run, date, named, .. } = label;
    let mut words = format!("This takes back run {run}, of {date}, which named {named}.");

    // A folder that has no class makes no import.
    let has_class = state.class.snapshot.is_some();
    let mut by_hand = Vec::new();
    for change in scoring::replaced_in(&state.history, run) {
        let will_be_restored = plan_restore(change, &state.grades, &mut state.imports);
        if !will_be_restored || !has_class {
            let grade = if change.old_import.is_empty() { "no grade" } else { &change.old_import };
            by_hand.push(format!("{} ({grade})", change.student));
        }
    }
    if !by_hand.is_empty() {
        words += &format!(
            " Its import replaced grades that a person had set, and no import can put them back. If you uploaded it, set these again in the gradebook: {}.",
            by_hand.join(", ")
        );
    }
    Ok(words)
}

/// Has the next import put back the grade that `change` replaced. Returns whether it can.
fn plan_restore(change: &Change, grades: &[GradeRecord], imports: &mut Imports) -> bool {
    // An import cannot clear a cell, and most cannot excuse a student.
    if change.old_import.parse::<f64>().is_err() {
        return false;
    }
    let record = grades.iter().find(|record| record.key == change.student);
    let Some(id) = record.and_then(|record| record.gradebook_id.as_ref()) else { return false };
    // If the folder has filled several columns, nothing says which of them the change was in.
    if imports.len() != 1 {
        return false;
    }
    let Some(log) = imports.values_mut().find_map(|log| log.students.get_mut(id)) else {
        return false;
    };
    log.to_restore = Some(change.old_import.clone());
    true
}
