//! A run changes only what its command line names. Whatever else has changed is only mentioned.

use std::path::{self, Path};

use anyhow::{Result, bail};
use xtask::model::Course;

use super::inputs::policy_for;
use super::request::{NONE, Request};
use crate::export;
use crate::grading::{Backend, cache_key};
use crate::inputs::sheet::CsvFile;
use crate::model::{Policy, digest};
use crate::store::{Class, CourseCopy, FileCopy, Folder, Settings, Snapshot, pack_course};

/// Takes the options, and a copy of each file that is named.
pub fn take_settings(
    settings: &mut Settings,
    request: &Request,
    folder: &Folder,
    run: u32,
) -> Result<()> {
    settings.seed = request.seed.unwrap_or(settings.seed);
    if !request.checkpoints.is_empty() {
        settings.checkpoints.clone_from(&request.checkpoints);
    }
    settings.fallback = request.stated_fallback().unwrap_or(settings.fallback);
    settings.layout = request.layout.clone().or(settings.layout.take());
    settings.column = request.column.clone().or(settings.column.take());
    settings.out_of = request.out_of.or(settings.out_of);
    settings.due = request.due.clone().or(settings.due.take()).filter(|due| due != NONE);
    settings.grace_seconds = request.grace.unwrap_or(settings.grace_seconds);
    settings.no_late_policy |= request.no_late_policy;
    settings.graded_individually |= request.graded_individually;

    for (role, path) in request.files() {
        if path == Path::new(NONE) {
            settings.files.remove(&role);
        } else {
            take_file(settings.files.entry(role).or_default(), path, folder, run)?;
        }
    }
    if request.marks.iter().any(|path| path == Path::new(NONE)) {
        settings.marks.clear();
    }
    for path in request.marks.iter().filter(|path| *path != Path::new(NONE)) {
        // A file that is given again takes the place of its earlier copy.
        let real = path.canonicalize().or_else(|_| path::absolute(path))?;
        let is_same = |copy: &FileCopy| copy.path.canonicalize().is_ok_and(|known| known == real);
        let index = settings.marks.iter().position(is_same).unwrap_or_else(|| {
            settings.marks.push(FileCopy::default());
            settings.marks.len() - 1
        });
        take_file(&mut settings.marks[index], path, folder, run)?;
    }
    Ok(())
}

fn take_file(copy: &mut FileCopy, path: &Path, folder: &Folder, run: u32) -> Result<()> {
    if export::is_output(&folder.path, path) {
        bail!("{} is one of the results, and not a file to give to `class`", path.display());
    }
    copy.path = path::absolute(path)?;
    folder.update_copy(copy, &CsvFile::read(path)?, run)
}

/// On the first run and with `--regrade`, takes the course, the grader and Rust as they are now.
pub fn take_snapshot(
    class: &mut Class,
    request: &Request,
    folder: &Folder,
    course: &Course,
    backend: &dyn Backend,
) -> Result<Snapshot> {
    if let Some(snapshot) = &class.snapshot
        && !request.regrade
    {
        return Ok(snapshot.clone());
    }
    let snapshot = Snapshot {
        course: CourseCopy::store(folder, &pack_course(course)?)?,
        grader: backend.grader_version(),
        rustc: backend.rustc_version()?,
    };
    class.snapshot = Some(snapshot.clone());
    class.kept_scores.clear();
    Ok(snapshot)
}

/// One line about all that has changed since the folder took it, if anything has.
pub fn mention_unused_changes(
    settings: &Settings,
    snapshot: &Snapshot,
    policy: &Policy<'_>,
    course: &Course,
    backend: &dyn Backend,
) -> Result<Option<String>> {
    let mut changes = Vec::new();
    let files = settings.files.iter().map(|(role, copy)| (role.flag(), copy));
    for (flag, copy) in files.chain(settings.marks.iter().map(|copy| ("--marks", copy))) {
        if CsvFile::read(&copy.path)
            .is_ok_and(|file| digest([file.bytes.as_slice()]) != copy.digest)
        {
            let name = copy.path.file_name().unwrap_or_default().display();
            changes.push(format!("{name} (give it to {flag} again)"));
        }
    }
    let mut tools = Vec::new();
    if !is_same_course(policy, course, settings)? {
        tools.push("the course");
    }
    if backend.grader_version() != snapshot.grader {
        tools.push("the grader");
    }
    if backend.rustc_version()? != snapshot.rustc {
        tools.push("Rust");
    }
    if !tools.is_empty() {
        changes.push(format!("{} (give --regrade)", tools.join(" and ")));
    }
    if changes.is_empty() {
        return Ok(None);
    }
    Ok(Some(format!(
        "These have changed, and do not count until you name them: {}.",
        changes.join("; ")
    )))
}

fn is_same_course(kept: &Policy<'_>, course: &Course, settings: &Settings) -> Result<bool> {
    let Ok(now) = policy_for(course, settings) else { return Ok(false) };
    let points = |policy: &Policy<'_>| {
        Vec::from_iter(policy.manual.iter().map(|item| (item.name.clone(), item.points)))
    };
    Ok(points(&now) == points(kept) && cache_key::of_course(&now)? == cache_key::of_course(kept)?)
}
