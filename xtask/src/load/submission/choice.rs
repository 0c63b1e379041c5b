//! Chooses among copies of a lab. Where no rule says which the student meant, it refuses to guess.

use std::collections::BTreeMap;

use anyhow::{Result, bail};

use super::source::{MAX_FILES, is_storable};
use crate::model::{Checkpoint, Course, Sources, Submission, declaration_line};

/// A submission, and what its grader should know about how it was found.
#[derive(Debug)]
pub struct SearchResult {
    /// The labs.
    pub submission: Submission,
    /// Each choice that was made between copies, as a sentence.
    pub notes: Vec<String>,
}

/// What a search has seen.
#[derive(Default)]
pub(super) struct Candidates {
    /// The copies of the labs, by their top folder.
    pub(super) copies: BTreeMap<String, Submission>,
    pub(super) loose: BTreeMap<String, Vec<u8>>,
    /// The inner zips that could not be used. They matter only if the work may be in them.
    pub(super) refused: Vec<(String, anyhow::Error)>,
    /// A few of the other files, to say what came instead of labs.
    pub(super) others: Vec<String>,
}

pub(super) fn choose(course: &Course, mut search: Candidates) -> Result<SearchResult> {
    // A zip that lies inside a workspace with work in it is a by-product, such as submission.zip.
    let has_work =
        |copy: &Submission| course.checkpoints.iter().any(|lab| copy.has_begun(course, lab));
    let is_by_product =
        |zip: &str| search.copies.iter().any(|(top, copy)| encloses(top, zip) && has_work(copy));
    if let Some(index) = search.refused.iter().position(|(zip, _)| !is_by_product(zip)) {
        let (zip, error) = search.refused.swap_remove(index);
        return Err(error.context(zip));
    }

    let mut found = SearchResult { submission: Submission::default(), notes: Vec::new() };
    for checkpoint in &course.checkpoints {
        if let Some(sources) = choose_lab(course, &search, checkpoint, &mut found.notes)? {
            found.submission.labs.insert(checkpoint.name.clone(), sources);
        }
    }
    if found.submission.labs.is_empty() {
        let seen: Vec<&str> =
            search.others.iter().chain(search.loose.keys()).take(3).map(String::as_str).collect();
        let seen = if seen.is_empty() {
            String::new()
        } else {
            format!(", only such as {}", seen.join(", "))
        };
        bail!(
            "it holds no lab{seen}; a submission is a folder or a zip with files such as {}",
            course.checkpoints[0].lab_file()
        );
    }
    Ok(found)
}

fn choose_lab(
    course: &Course,
    search: &Candidates,
    checkpoint: &Checkpoint,
    notes: &mut Vec<String>,
) -> Result<Option<Sources>> {
    let name = &checkpoint.name;
    let in_folders = search
        .copies
        .iter()
        .filter_map(|(top, copy)| Some((top.as_str(), copy.sources(checkpoint)?.clone())));
    let loose = search
        .loose
        .iter()
        .filter(|(_, text)| lab_defined_in(course, text).is_some_and(|lab| lab.name == *name))
        .map(|(file, text)| (file.as_str(), with_its_modules(search, file, text)));
    let (starters, work): (Vec<_>, Vec<_>) =
        in_folders.chain(loose).partition(|(_, sources)| course.is_starter(checkpoint, sources));

    // `cargo xtask` grades the outermost copy, so that is the one that the student has been testing.
    let is_inner = |top: &str| work.iter().any(|(other, _)| *other != top && encloses(other, top));
    let mut outermost = work.iter().filter(|(top, _)| !is_inner(top));
    let Some((top, sources)) = outermost.next() else {
        return Ok(starters.into_iter().next().map(|(_, sources)| sources));
    };
    if let Some((rival, _)) = outermost.find(|(_, other)| other != sources) {
        bail!(
            "it holds two copies of labs/ that differ in {name}, in {top:?} and {rival:?}; keep one"
        );
    }
    let place = if top.is_empty() { "the top folder" } else { top };
    if let Some((inner, _)) = work.iter().find(|(_, other)| other != sources) {
        notes.push(format!(
            "{name} was taken from {place}, and not from the different copy in {inner}."
        ));
    } else if search.loose.contains_key(*top)
        || starters.iter().any(|(outer, _)| encloses(outer, top))
    {
        notes.push(format!("{name} was taken from {place}."));
    }
    Ok(Some(sources.clone()))
}

/// A loose file as a lab. If it is a `src/lib.rs`, the rest of that folder comes with it.
fn with_its_modules(search: &Candidates, file: &str, text: &[u8]) -> Sources {
    let Some(folder) = file.strip_suffix("lib.rs").filter(|folder| folder.ends_with("src/")) else {
        return Sources::from([("lib.rs".into(), text.into())]);
    };
    let within = |(path, text): (&String, &Vec<u8>)| {
        let path = path.strip_prefix(folder).filter(|path| is_storable(path))?;
        Some((path.to_owned(), text.clone()))
    };
    search.loose.iter().filter_map(within).take(MAX_FILES).collect()
}

/// Whether `inner` is the folder `outer`, or lies in it.
pub(super) fn encloses(outer: &str, inner: &str) -> bool {
    outer.is_empty()
        || inner.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// The checkpoint of whose functions this file defines the largest share, if that is most of them.
fn lab_defined_in<'a>(course: &'a Course, text: &[u8]) -> Option<&'a Checkpoint> {
    let defines = |function: &str| declaration_line(text, function).is_some();
    let percent = |lab: &Checkpoint| {
        100 * lab.tasks.iter().filter(|task| defines(&task.function)).count()
            / lab.tasks.len().max(1)
    };
    course.checkpoints.iter().max_by_key(|lab| percent(lab)).filter(|lab| percent(lab) > 50)
}
