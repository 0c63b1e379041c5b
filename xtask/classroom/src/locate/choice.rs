//! Chooses among copies of a lab. Where no rule says which the student meant, it refuses to guess.

use anyhow::{Error, Result, anyhow, bail};
use xtask::model::{Checkpoint, Course, Modules, Outline, Sources, Submission};

use super::candidates::{Candidates, EXAMPLES};
use super::path_kind::encloses;

/// A submission, and what its grader should know about how it was found.
#[derive(Debug)]
pub struct FoundWork {
    pub submission: Submission,
    /// A sentence for each choice that was made between copies.
    pub notes: Vec<String>,
}

/// One copy of one lab.
struct LabCopy<'a> {
    /// Its top folder, or its own label if it is a loose file.
    place: &'a str,
    sources: Sources,
}

pub(super) fn choose(course: &Course, mut candidates: Candidates) -> Result<FoundWork> {
    for (archive, error) in std::mem::take(&mut candidates.refused) {
        if !is_inside_work(course, &candidates, &archive) {
            return Err(error.context(archive));
        }
    }

    let mut submission = Submission::default();
    let mut notes = Vec::new();
    for lab in &course.checkpoints {
        if let Some(sources) = choose_lab(course, &candidates, lab, &mut notes)? {
            notes.extend(notes_on_stray_copies(course, lab, &sources));
            submission = submission.with_sources(lab, sources);
        }
        if let Some(answers) = choose_answers(&candidates, lab, submission.sources(lab)) {
            submission = submission.with_answers(lab, answers);
        }
    }

    for (archive, kind) in &candidates.unopened {
        if is_inside_work(course, &candidates, archive) {
            continue;
        }
        let error = kind.cannot_open().context(archive.clone());
        if !has_work(course, &submission) {
            return Err(error);
        }
        notes.push(format!("{error:#}."));
    }
    if submission.is_empty() {
        return Err(why_no_lab(course, &candidates));
    }
    Ok(FoundWork { submission, notes })
}

/// A few of the files that may hold work, and that no lab is taken from.
pub(super) fn unread_files(course: &Course, candidates: &Candidates) -> Vec<String> {
    let mut files = Vec::from_iter(candidates.unopened.iter().map(|(archive, _)| archive.clone()));
    files.extend(candidates.misnamed.iter().cloned());
    for (file, text) in &candidates.loose {
        if file.contains("src/") || lab_defined_in(course, text).is_some() {
            continue;
        }
        let outline = Outline::of(text);
        if course.checkpoints.iter().any(|lab| tasks_defined(&outline, lab) > 0) {
            files.push(file.clone());
        }
    }
    files.truncate(EXAMPLES);
    files
}

fn has_work(course: &Course, copy: &Submission) -> bool {
    course.checkpoints.iter().any(|lab| copy.has_begun(course, lab))
}

/// An archive inside a workspace that has work in it, such as an old `submission.zip`, is not needed.
fn is_inside_work(course: &Course, candidates: &Candidates, archive: &str) -> bool {
    candidates.copies.iter().any(|(top, copy)| encloses(top, archive) && has_work(course, copy))
}

fn why_no_lab(course: &Course, candidates: &Candidates) -> Error {
    if let Some(file) = candidates.too_large.first() {
        return too_large(file);
    }
    let files = candidates.misnamed.iter().chain(&candidates.others).chain(candidates.loose.keys());
    let examples = Vec::from_iter(files.take(EXAMPLES).map(String::as_str));
    let mut problem = "it holds no lab".to_owned();
    if !examples.is_empty() {
        problem += &format!(", only files such as {}", examples.join(", "));
    }
    let wanted = course.checkpoints[0].lab_file();
    anyhow!("{problem}; a submission is a folder or a zip with files such as {wanted}")
}

fn too_large(file: &str) -> Error {
    anyhow!("{file} is larger than 1 MB; remove what the lab does not need")
}

/// Work counts before an untouched starter, and an outer copy before one inside it.
fn choose_lab(
    course: &Course,
    candidates: &Candidates,
    lab: &Checkpoint,
    notes: &mut Vec<String>,
) -> Result<Option<Sources>> {
    let name = &lab.name;
    let copies = copies_of(course, candidates, lab)?;
    let (starters, works): (Vec<_>, Vec<_>) =
        copies.into_iter().partition(|copy| course.is_starter(lab, &copy.sources));

    // `cargo xtask` grades the outermost copy, so that is the one that the student has been testing.
    let is_inner = |copy: &LabCopy<'_>| {
        works.iter().any(|other| other.place != copy.place && encloses(other.place, copy.place))
    };
    let mut outermost = works.iter().filter(|copy| !is_inner(copy));
    let Some(chosen) = outermost.next() else {
        return Ok(starters.first().map(|starter| starter.sources.clone()));
    };
    if let Some(rival) = outermost.find(|other| other.sources != chosen.sources) {
        bail!(
            "it holds two copies of labs/ that differ in {name}, in {:?} and {:?}; keep one",
            chosen.place,
            rival.place
        );
    }

    let place = if chosen.place.is_empty() { "the top folder" } else { chosen.place };
    let is_loose = candidates.loose.contains_key(chosen.place);
    let is_inside_a_starter = starters.iter().any(|starter| encloses(starter.place, chosen.place));
    if let Some(inner) = works.iter().find(|other| other.sources != chosen.sources) {
        notes.push(format!(
            "{name} was taken from {place}, and not from the different copy in {}.",
            inner.place
        ));
    } else if is_loose || is_inside_a_starter {
        notes.push(format!("{name} was taken from {place}."));
    }
    Ok(Some(chosen.sources.clone()))
}

fn copies_of<'a>(
    course: &Course,
    candidates: &'a Candidates,
    lab: &Checkpoint,
) -> Result<Vec<LabCopy<'a>>> {
    let mut copies = Vec::new();
    for (top, copy) in &candidates.copies {
        if let Some(sources) = copy.sources(lab) {
            copies.push(LabCopy { place: top, sources: sources.clone() });
        }
    }
    for (file, text) in &candidates.loose {
        if is_copy_of(course, lab, text) {
            let sources = loose_sources(candidates, lab, file, text)?;
            copies.push(LabCopy { place: file, sources });
        }
    }
    Ok(copies)
}

/// The written answers that lie beside the `chosen` code, or else any.
fn choose_answers<'a>(
    candidates: &'a Candidates,
    lab: &Checkpoint,
    chosen: Option<&Sources>,
) -> Option<&'a [u8]> {
    let beside_chosen = candidates.copies.values().filter(|copy| copy.sources(lab) == chosen);
    beside_chosen.chain(candidates.copies.values()).find_map(|copy| copy.answers(lab))
}

/// A loose file as a lab. If it is a `src/lib.rs`, the rest of that folder comes with it.
fn loose_sources(
    candidates: &Candidates,
    lab: &Checkpoint,
    file: &str,
    text: &[u8],
) -> Result<Sources> {
    if !file.ends_with("src/lib.rs") {
        return Ok(only_lib(text));
    }
    let folder = file.trim_end_matches("lib.rs");
    let mut submission = Submission::default();
    for (path, text) in &candidates.loose {
        if let Some(path) = path.strip_prefix(folder) {
            submission.add_source(lab, path, text.as_slice())?;
        }
    }
    if let Some(file) = candidates.too_large.iter().find(|path| path.starts_with(folder)) {
        return Err(too_large(file));
    }
    Ok(submission.sources(lab).cloned().unwrap_or_default())
}

fn only_lib(text: &[u8]) -> Sources {
    Sources::from([("lib.rs".into(), text.into())])
}

/// A sentence for each file such as `lib (1).rs`, which has the lab's functions and is not compiled.
fn notes_on_stray_copies(course: &Course, lab: &Checkpoint, sources: &Sources) -> Vec<String> {
    let lib = sources.get("lib.rs");
    let mut notes = Vec::new();
    for (path, text) in sources {
        if lib == Some(text)
            || !is_copy_of(course, lab, text)
            || Modules::of(sources).includes(path)
        {
            continue;
        }
        let about_lib = match lib {
            None => "there is no lib.rs",
            Some(lib) if course.is_starter(lab, &only_lib(lib)) => {
                "lib.rs is the untouched starter"
            }
            Some(_) => "lib.rs was graded",
        };
        notes.push(format!(
            "In {}, {about_lib}, and `{path}` was not used. If that is the work, rename it to lib.rs.",
            lab.name
        ));
    }
    notes
}

fn is_copy_of(course: &Course, lab: &Checkpoint, text: &[u8]) -> bool {
    lab_defined_in(course, text).is_some_and(|found| found.name == lab.name)
}

/// The checkpoint that this file covers best, if it defines more than half of that one's tasks.
fn lab_defined_in<'a>(course: &'a Course, text: &[u8]) -> Option<&'a Checkpoint> {
    let outline = Outline::of(text);
    let percent_defined =
        |lab: &Checkpoint| 100 * tasks_defined(&outline, lab) / lab.tasks.len().max(1);
    let best = course.checkpoints.iter().max_by_key(|lab| percent_defined(lab))?;
    (percent_defined(best) > 50).then_some(best)
}

fn tasks_defined(outline: &Outline, lab: &Checkpoint) -> usize {
    lab.tasks.iter().filter(|task| outline.declaration_line(task.main_item()).is_some()).count()
}
