//! What a path inside a submission stands for.

use xtask::load::source::{is_answers, is_source};
use xtask::model::{Checkpoint, Course};

use super::archive_kind::ArchiveKind;

/// Folders that tools make, or that hold the course's code and not the student's.
const SKIPPED: [&str; 5] = ["target", "__MACOSX", "node_modules", "vendor", "xtask"];

pub(super) enum PathKind<'a> {
    /// The file `within` a lab's `src/`, in the copy of the labs whose top folder is `top`.
    Source {
        top: String,
        checkpoint: &'a Checkpoint,
        within: String,
    },
    /// The written answers to a lab.
    Answers {
        top: String,
        checkpoint: &'a Checkpoint,
    },
    /// A Rust file in no lab's folder, which may be a `lib.rs` sent by itself.
    Loose,
    Archive,
    Other,
}

/// The kind of the file whose path has these `parts`.
pub(super) fn of<'a>(course: &'a Course, parts: &[&str]) -> PathKind<'a> {
    let Some((file, folders)) = parts.split_last() else { return PathKind::Other };
    if file.starts_with('.') || is_skipped(course, folders) {
        return PathKind::Other;
    }
    if file.to_lowercase().ends_with(".zip")
        || ArchiveKind::by_name(file).is_some_and(ArchiveKind::is_tar)
    {
        return PathKind::Archive;
    }
    if is_answers(file)
        && let Some((index, checkpoint)) = lab_in(course, folders)
    {
        return PathKind::Answers { top: top_folder(&parts[..index]), checkpoint };
    }
    if !is_source(file) {
        return PathKind::Other;
    }
    let Some((index, checkpoint)) = lab_in(course, folders) else {
        let is_given =
            folders.iter().any(|folder| ["kit", "tools", "harness", "tests"].contains(folder));
        return if is_given { PathKind::Other } else { PathKind::Loose };
    };
    let within = match &parts[index + 1..] {
        [src, within @ ..] if src.eq_ignore_ascii_case("src") => within.join("/"),
        // The lab's folder was made by hand. Beside a src/ folder, this file is a stray copy.
        [lib] if lib.eq_ignore_ascii_case("lib.rs") => return PathKind::Loose,
        _ => return PathKind::Other,
    };
    PathKind::Source { top: top_folder(&parts[..index]), checkpoint, within }
}

fn top_folder(above_the_lab: &[&str]) -> String {
    match above_the_lab {
        [top @ .., labs] if labs.eq_ignore_ascii_case("labs") => top.join("/"),
        top => top.join("/"),
    }
}

/// Whether this is a Rust file under another name, such as `lib.rs.txt`.
pub(super) fn is_misnamed(course: &Course, parts: &[&str]) -> bool {
    let Some((file, folders)) = parts.split_last() else { return false };
    let name = file.to_lowercase();
    let has_odd_rust_name = name.ends_with(".rs") && !is_source(file);
    let looks_like_rust = has_odd_rust_name || name.contains(".rs.") || name == "lib.txt";
    looks_like_rust && !file.starts_with('.') && !is_skipped(course, folders)
}

/// Whether nothing in this folder is looked at. Inside a lab's `src/`, any name may be a module.
pub(super) fn is_skipped(course: &Course, folders: &[&str]) -> bool {
    let above_src = lab_in(course, folders).map_or(folders.len(), |(index, _)| index + 2);
    // A clone's answers are in solutions/, but a student may give their own top folder that name.
    let is_solutions = |pair: &[&str]| pair[0] == "solutions" && pair[1] != "labs";
    folders.iter().any(|folder| folder.starts_with('.'))
        || folders.windows(2).take(above_src).any(is_solutions)
        || folders.iter().take(above_src).any(|folder| SKIPPED.contains(folder))
}

/// Whether a link here could stand in for the student's work.
pub(super) fn could_be_work(course: &Course, parts: &[&str]) -> bool {
    let name = parts.last().copied().unwrap_or_default();
    let in_src = lab_in(course, parts)
        .is_some_and(|(index, _)| parts.get(index + 1).is_none_or(|src| *src == "src"));
    let is_code = !matches!(of(course, parts), PathKind::Other | PathKind::Answers { .. });
    !is_skipped(course, parts) && (in_src || name == "labs" || is_code)
}

/// The index of the innermost folder that is named for a checkpoint, and that checkpoint. An outer
/// folder may have such a name too, as in `1-grid/labs/1-grid`.
fn lab_in<'a>(course: &'a Course, folders: &[&str]) -> Option<(usize, &'a Checkpoint)> {
    let normalise = |name: &str| name.to_lowercase().replace(['_', ' '], "-");
    for (index, folder) in folders.iter().enumerate().rev() {
        let folder = normalise(folder);
        let name = folder.strip_prefix("lab").unwrap_or(&folder);
        if let Some(lab) = course.checkpoints.iter().find(|lab| normalise(&lab.name) == name) {
            return Some((index, lab));
        }
    }
    None
}

/// The names in a path, which may have either kind of slash.
pub(super) fn parts_of(path: &str) -> Vec<&str> {
    path.split(['/', '\\']).filter(|part| !["", "."].contains(part)).collect()
}

pub(super) fn join(folder: &str, path: &str) -> String {
    [parts_of(folder), parts_of(path)].concat().join("/")
}

/// Whether `inner` is the folder `outer`, or lies in it.
pub(super) fn encloses(outer: &str, inner: &str) -> bool {
    if outer.is_empty() {
        return true;
    }
    inner.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}
