//! Chooses among copies of a lab. Where no rule says which the student meant, it refuses to guess.

use std::collections::BTreeMap;

use anyhow::{Result, bail};

use super::archive_kind;
use xtask::model::{Checkpoint, Course, Modules, Outline, Sources, Submission};

/// A submission, and what its grader should know about how it was found.
#[derive(Debug)]
pub struct FoundWork {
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
    /// Rust files in no lab that are past the limit. They matter only in a bare `src/`.
    pub(super) too_large: Vec<String>,
    /// The inner zips that could not be used. They matter only if the work may be in them.
    pub(super) refused: Vec<(String, anyhow::Error)>,
    /// The archives of kinds that cannot be opened, with their kinds.
    pub(super) unopened: Vec<(String, &'static str)>,
    /// Rust files under another name.
    pub(super) misnamed: Vec<String>,
    /// A few of the other files, to say what came instead of labs.
    pub(super) others: Vec<String>,
}

pub(super) fn choose(course: &Course, mut search: Candidates) -> Result<FoundWork> {
    // A zip that lies inside a workspace with work in it is a by-product, such as submission.zip.
    let has_work =
        |copy: &Submission| course.checkpoints.iter().any(|lab| copy.has_begun(course, lab));
    let is_by_product =
        |zip: &str| search.copies.iter().any(|(top, copy)| encloses(top, zip) && has_work(copy));
    if let Some(index) = search.refused.iter().position(|(zip, _)| !is_by_product(zip)) {
        let (zip, error) = search.refused.swap_remove(index);
        return Err(error.context(zip));
    }

    let mut found = FoundWork { submission: Submission::default(), notes: Vec::new() };
    for checkpoint in &course.checkpoints {
        if let Some(sources) = choose_lab(course, &search, checkpoint, &mut found.notes)? {
            found.notes.extend(stray_copies(course, checkpoint, &sources));
            found.submission = found.submission.with_sources(checkpoint, sources);
        }
        // Those beside the code that was chosen, or else any.
        let is_chosen =
            |copy: &&Submission| copy.sources(checkpoint) == found.submission.sources(checkpoint);
        let mut copies = search.copies.values().filter(is_chosen).chain(search.copies.values());
        if let Some(text) = copies.find_map(|copy| copy.answers(checkpoint)) {
            found.submission = found.submission.with_answers(checkpoint, text);
        }
    }
    for (archive, kind) in search.unopened.iter().filter(|(archive, _)| !is_by_product(archive)) {
        let error = archive_kind::unreadable(kind).context(archive.clone());
        if !has_work(&found.submission) {
            return Err(error);
        }
        found.notes.push(format!("{error:#}."));
    }
    if found.submission.is_empty() {
        if let Some(large) = search.too_large.first() {
            bail!("{large} is larger than 1 MB; remove what the lab does not need");
        }
        let seen: Vec<&str> = search
            .misnamed
            .iter()
            .chain(&search.others)
            .chain(search.loose.keys())
            .take(3)
            .map(String::as_str)
            .collect();
        let seen = if seen.is_empty() {
            String::new()
        } else {
            format!(", only files such as {}", seen.join(", "))
        };
        bail!(
            "it holds no lab{seen}; a submission is a folder or a zip with files such as {}",
            course.checkpoints[0].lab_file()
        );
    }
    Ok(found)
}

pub(super) fn unread_files(course: &Course, search: &Candidates) -> Vec<String> {
    let tasks = || course.checkpoints.iter().flat_map(|lab| &lab.tasks);
    let is_part_of_a_lab = |(file, text): &(&String, &Vec<u8>)| {
        let outline = Outline::of(text);
        lab_defined_in(course, text).is_none()
            && !file.contains("src/")
            && tasks().any(|task| outline.declaration_line(task.main_item()).is_some())
    };
    let loose = search.loose.iter().filter(is_part_of_a_lab).map(|(file, _)| file);
    let archives = search.unopened.iter().map(|(archive, _)| archive);
    archives.chain(&search.misnamed).chain(loose).take(3).cloned().collect()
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
        .map(|(file, text)| Ok((file.as_str(), with_its_modules(search, checkpoint, file, text)?)));
    let loose = loose.collect::<Result<Vec<_>>>()?;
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
fn with_its_modules(
    search: &Candidates,
    lab: &Checkpoint,
    file: &str,
    text: &[u8],
) -> Result<Sources> {
    let Some(folder) = file.strip_suffix("lib.rs").filter(|folder| folder.ends_with("src/")) else {
        return Ok(Sources::from([("lib.rs".into(), text.into())]));
    };
    let mut alone = Submission::default();
    for (path, text) in &search.loose {
        path.strip_prefix(folder).map_or(Ok(()), |path| alone.add_source(lab, path, &text[..]))?;
    }
    if let Some(large) = search.too_large.iter().find(|path| path.starts_with(folder)) {
        bail!("{large} is larger than 1 MB; remove what the lab does not need");
    }
    Ok(alone.sources(lab).cloned().unwrap_or_default())
}

/// A sentence for each file such as `lib (1).rs`: it has the lab's functions, and is never compiled.
fn stray_copies(course: &Course, lab: &Checkpoint, sources: &Sources) -> Vec<String> {
    let lib = Sources::from_iter(
        sources.get_key_value("lib.rs").map(|(path, text)| (path.clone(), text.clone())),
    );
    let modules = Modules::of(sources);
    let is_stray = |(path, text): &(&String, &Vec<u8>)| {
        lib.get("lib.rs") != Some(text)
            && lab_defined_in(course, text).is_some_and(|found| found.name == lab.name)
            && !modules.includes(path)
    };
    let note = |(path, _): (&String, _)| {
        let state = match lib.is_empty() {
            true => "there is no lib.rs",
            false if course.is_starter(lab, &lib) => "lib.rs is the untouched starter",
            false => "lib.rs was graded",
        };
        format!(
            "In {}, {state}, and `{path}` was not used. If that is the work, rename it to lib.rs.",
            lab.name
        )
    };
    sources.iter().filter(is_stray).map(note).collect()
}

/// Whether `inner` is the folder `outer`, or lies in it.
pub(super) fn encloses(outer: &str, inner: &str) -> bool {
    outer.is_empty()
        || inner.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// The checkpoint of whose functions this file defines the largest share, if that is most of them.
fn lab_defined_in<'a>(course: &'a Course, text: &[u8]) -> Option<&'a Checkpoint> {
    let outline = Outline::of(text);
    let defines = |item: &str| outline.declaration_line(item).is_some();
    let percent = |lab: &Checkpoint| {
        100 * lab.tasks.iter().filter(|task| defines(task.main_item())).count()
            / lab.tasks.len().max(1)
    };
    course.checkpoints.iter().max_by_key(|lab| percent(lab)).filter(|lab| percent(lab) > 50)
}
