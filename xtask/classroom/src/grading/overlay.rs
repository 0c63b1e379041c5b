//! A student's attempts as one submission. What the latest leaves out comes from those before it.

use std::collections::BTreeMap;

use xtask::model::{Checkpoint, Course, Sources, Submission};

use crate::locate::FoundWork;
use crate::model::{Attempt, Content, Outcome};

/// The work to grade, or else the outcome of having none. `works` has each attempt's sources, by
/// their digest.
pub fn assemble(
    attempts: &[Attempt],
    works: &BTreeMap<&str, Submission>,
    course: &Course,
) -> Result<FoundWork, Outcome> {
    let (latest, earlier) = attempts.split_last().ok_or(Outcome::Missing)?;
    let (mut work, mut notes) = match &latest.content {
        Content::Labs { digest, notes, .. } => (works[digest.as_str()].clone(), notes.clone()),
        Content::Unusable(why) => {
            let mut why = why.clone();
            if earlier.iter().any(|attempt| matches!(attempt.content, Content::Labs { .. })) {
                why += ". An earlier submission was not used in its place";
            }
            return Err(Outcome::Unusable(why));
        }
        Content::Unreadable(why) => return Err(Outcome::GraderError(why.clone())),
    };
    let mut completed = Vec::new();
    let mut emptied = Vec::new();
    for (age, attempt) in earlier.iter().rev().enumerate() {
        let Content::Labs { digest, .. } = &attempt.content else { continue };
        let older = &works[digest.as_str()];
        for lab in &course.checkpoints {
            if work.answers(lab).is_none()
                && let Some(text) = older.answers(lab)
            {
                work = work.with_answers(lab, text);
            }
            let Some(old) = older.sources(lab) else { continue };
            let new = work.sources(lab);
            let sources = complete(new.cloned().unwrap_or_default(), old);
            if new != Some(&sources) {
                if older.has_begun(course, lab) {
                    completed.push(lab);
                }
                work = work.with_sources(lab, sources);
            } else if age == 0 && new != Some(old) && is_lost(course, lab, older, &work) {
                emptied.push(lab);
            }
        }
    }
    if !completed.is_empty() {
        notes.push(format!(
            "The latest submission has only part of the work, so it was laid over the earlier one, which gave {}.",
            list(completed)
        ));
    }
    if !emptied.is_empty() {
        notes.push(format!(
            "The latest submission counts, and has the starter for {}, where the one before had work.",
            list(emptied)
        ));
    }
    Ok(FoundWork { submission: work, notes })
}

/// Why `work` may not be all that was handed in for `lab`.
pub fn doubt(
    attempts: &[Attempt],
    work: &Submission,
    course: &Course,
    lab: &Checkpoint,
) -> Option<String> {
    if work.has_begun(course, lab) {
        return None;
    }
    // A starter that came later is what the student meant to hand in.
    let places =
        if work.sources(lab).is_none() { attempts } else { &attempts[attempts.len() - 1..] };
    let unread = |attempt: &Attempt| match &attempt.content {
        Content::Labs { unread, .. } if unread.is_empty() => None,
        Content::Labs { unread, .. } => Some(unread.join(" or ")),
        Content::Unusable(why) => Some(format!("an earlier submission ({why})")),
        Content::Unreadable(_) => None,
    };
    let place = places.iter().rev().find_map(unread)?;
    Some(format!("Their work on {} may be in {place}, which could not be used.", lab.name))
}

/// One corrected file keeps the rest of its lab: the old `lib.rs`, or the modules that it names.
fn complete(mut new: Sources, old: &Sources) -> Sources {
    let lib = new.get("lib.rs").map(|lib| sudoku_tools::text::decode(lib).into_owned());
    for (path, bytes) in old {
        let module = path.split(['/', '.']).next().unwrap_or_default();
        if lib.as_ref().is_none_or(|lib| lib.contains(&format!("mod {module};"))) {
            new.entry(path.clone()).or_insert_with(|| bytes.clone());
        }
    }
    new
}

fn is_lost(course: &Course, lab: &Checkpoint, older: &Submission, newer: &Submission) -> bool {
    !newer.has_begun(course, lab) && older.has_begun(course, lab)
}

fn list(mut labs: Vec<&Checkpoint>) -> String {
    labs.sort_by_key(|lab| lab.number);
    labs.dedup_by_key(|lab| lab.number);
    Vec::from_iter(labs.iter().map(|lab| lab.name.as_str())).join(", ")
}

#[test]
fn a_corrected_file_keeps_the_rest_of_its_lab() {
    let files = |files: &[(&str, &str)]| {
        Sources::from_iter(files.iter().map(|&(path, text)| (path.into(), text.into())))
    };
    let old = files(&[("lib.rs", "old"), ("used.rs", "old"), ("dropped.rs", "old")]);
    let lib = ("lib.rs", "mod used;");
    let module = ("used.rs", "new");
    assert_eq!(complete(files(&[lib]), &old), files(&[lib, ("used.rs", "old")]));
    assert_eq!(
        complete(files(&[module]), &old),
        files(&[module, ("lib.rs", "old"), ("dropped.rs", "old")])
    );
}
