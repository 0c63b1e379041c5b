//! Takes a download into a results folder.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Result, bail};
use xtask::load::Search;
use xtask::model::Course;
use xtask::system::process;

use super::grading::is_system_error;
use super::ledger::Arrivals;
use super::state::State;
use super::store::Store;
use crate::lms::{self, Download, Gradebook, Inbox, Layout};
use crate::model::{Attempt, Content};

/// Adds the work at `path` to the ledger, and returns what there is to say about it.
pub fn add(
    path: &Path,
    course: &Course,
    gradebook: Option<&Gradebook>,
    store: &Store,
    state: &mut State,
    may_be_another_assignment: bool,
) -> Result<Vec<String>> {
    let (download, shown) = (Download::open(path, course)?, path.display());
    let known = state.ledger.lms.as_deref().and_then(lms::by_name);
    let names = Vec::from_iter(download.entries.keys().map(String::as_str));
    let Layout(lms) = match &state.settings.layout {
        Some(name) => Layout(lms::by_name(name)),
        None => Layout::detect(&names, known.or(gradebook.map(|gradebook| gradebook.lms))),
    };
    if download.is_single && lms.is_none() {
        if state.ledger.senders.is_empty() {
            bail!(
                "{shown} is one student's work, not a class's; use `grade --submission`, or give the folder around it"
            );
        }
        let stem = names[0].split(['.', ' ', '-']).next().unwrap_or_default();
        if ["submission", "labs", "src", "lib", "sudoku"].contains(&stem) {
            bail!("{shown} does not say whose it is; name it for the student's id or login");
        }
    }
    if let Some((lms, known)) = lms.zip(known).filter(|(lms, known)| lms.name() != known.name()) {
        bail!(
            "{shown} is from {} and this class is from {}; give --out another folder, or add --layout plain",
            lms.name(),
            known.name()
        );
    }

    let roster = gradebook.map_or(&[][..], |gradebook| &gradebook.students);
    let inbox = Inbox::sort(&download, lms, state.settings.layout.is_none(), roster)?;
    if inbox.senders.is_empty() {
        bail!(
            "{shown} holds no submissions; give a download, or a folder with a folder or zip for each student"
        );
    }
    let attempts = state.ledger.senders.values().flat_map(|sender| &sender.attempts);
    let ours =
        BTreeSet::from_iter(attempts.filter_map(|attempt| attempt.label.assignment.as_ref()));
    let mut theirs =
        inbox.senders.values().flatten().filter_map(|(label, _)| label.assignment.as_ref());
    if let Some((new, old)) = theirs.find(|name| !ours.contains(name)).zip(ours.first())
        && !may_be_another_assignment
    {
        bail!(
            "{shown} is from the assignment `{new}`, and this class is from `{old}`; give --out another folder, or if it is later work on the same labs add --other-assignment"
        );
    }
    let mut arrivals = Arrivals::new();
    for (key, attempts) in inbox.senders {
        process::stop_if_interrupted()?;
        for (label, files) in attempts {
            let typed: Option<Vec<&str>> =
                files.iter().map(|file| lms?.typed_entry(file)).collect();
            let content = match (read(&download, &files, course, store)?, typed) {
                (Content::Unusable(_), Some(kinds)) => Content::Unusable(format!(
                    "it is {}, with no file; hand in the zip that `cargo xtask submit` writes",
                    kinds[0]
                )),
                (content, _) => content,
            };
            let checksums = match content {
                Content::Unusable(_) => files.iter().map(|file| download.checksum(file)).collect(),
                _ => Vec::new(),
            };
            let attempt =
                Attempt { label, files, run: state.run, listed_at: None, content, checksums };
            arrivals.entry(key.clone()).or_default().push(attempt);
        }
    }

    let ledger = &mut state.ledger;
    let outdated = ledger.add(&path.canonicalize()?.to_string_lossy(), arrivals);
    let has_any = ledger.senders.values().any(|sender| sender.latest().label.is_from_lms);
    ledger.lms = lms.or(known).filter(|_| has_any).map(|lms| lms.name().to_owned());
    Ok(Vec::from_iter((!outdated.is_empty()).then(|| {
        format!("{shown} has older work from {}, which was passed over.", outdated.join(", "))
    })))
}

fn read(download: &Download, files: &[String], course: &Course, store: &Store) -> Result<Content> {
    let mut search = Search::new(course);
    let added = files.iter().try_for_each(|file| download.add_to(&mut search, file));
    let unread = search.unread_files();
    Ok(match added.and_then(|()| search.finish()) {
        Ok(found) => Content::Labs {
            digest: store.save_work(&found.submission, course)?,
            notes: found.notes,
            unread,
        },
        Err(error) if is_system_error(&error) => Content::Unreadable(format!("{error:#}")),
        Err(error) => Content::Unusable(format!("{error:#}")),
    })
}
