//! Finds work that was written in a file from which the grader does not take it.

use super::workspace::Workspace;
use crate::load::files_beside;
use crate::model::{Checkpoint, Function, Modules, Outline, Sources, Submission};
use crate::system::text::wrap;

/// Names a file that holds a task which is still unwritten where the grader looks for it.
pub(super) fn note(
    workspace: &Workspace<'_>,
    work: &Submission,
    lab: &Checkpoint,
) -> Option<String> {
    let no_sources = Sources::new();
    let sources = work.sources(lab).unwrap_or(&no_sources);
    let modules = Modules::of(sources);
    let starter = Outline::of(workspace.course.starter(lab).ok()?.as_bytes());
    let is_still_to_write = |given: &&Function| match modules.counterpart(given) {
        Some((_, own)) => given.is_unwritten && own.is_unwritten,
        None => given.is_unwritten && !modules.declares(&given.name),
    };
    let unwritten: Vec<&Function> =
        starter.reachable_functions().filter(is_still_to_write).collect();
    if unwritten.is_empty() {
        return None;
    }

    let mut files = files_beside(workspace.folder, lab);
    for (path, bytes) in sources {
        files.insert(format!("{}/{path}", lab.source_folder()), bytes.clone());
    }
    for (file, bytes) in &files {
        let outline = Outline::of(sudoku_tools::text::decode(bytes).as_bytes());
        for function in &unwritten {
            if outline.counterpart(function).is_some_and(|found| !found.is_unwritten) {
                return Some(wrap(&explain(lab, &modules, file, &function.name)));
            }
        }
    }
    None
}

fn explain(lab: &Checkpoint, modules: &Modules<'_>, file: &str, function: &str) -> String {
    let lab_file = lab.lab_file();
    let within = file.strip_prefix(&format!("{}/", lab.source_folder())).unwrap_or(file);
    if modules.includes(within) {
        return format!(
            "You have written `{function}` in {file}, but the grader calls the unwritten one in {lab_file}. Delete that one, and bring yours in with `pub use`."
        );
    }
    let mut text = format!(
        "You have written `{function}` in {file}, but the grader does not compile that file. Move your work into {lab_file}."
    );
    if let Some(module) = module_name(within) {
        text += &format!(
            " To keep it where it is, write `mod {module};` and `pub use {module}::*;` there instead of the function."
        );
    }
    text
}

/// The name by which lib.rs could make `file` a module, if there is one.
fn module_name(file: &str) -> Option<&str> {
    let name = file.strip_suffix(".rs")?;
    let is_plain = name.chars().all(|letter| letter.is_ascii_lowercase() || letter == '_');
    (is_plain && name != "main").then_some(name)
}
