//! Finds work that was written in a file from which the grader does not take it.

use super::workspace::Workspace;
use crate::load::files_beside;
use crate::model::{Checkpoint, Modules, Outline, Sources, Submission};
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
    let is_unwritten = |task: &&str| match modules.function(task) {
        Some((_, function)) => !function.has_work,
        None => !modules.declares(task),
    };
    let tasks = lab.tasks.iter().map(|task| &*task.function);
    let unwritten: Vec<&str> = tasks.filter(is_unwritten).collect();
    if unwritten.is_empty() {
        return None;
    }

    let mut files = files_beside(workspace.folder, lab);
    for (path, bytes) in sources {
        files.insert(format!("{}/{path}", lab.source_folder()), bytes.clone());
    }
    for (file, bytes) in &files {
        let outline = Outline::of(sudoku_tools::text::decode(bytes).as_bytes());
        let is_written = |task: &&&str| outline.function(task).is_some_and(|it| it.has_work);
        if let Some(task) = unwritten.iter().find(is_written) {
            return Some(wrap(&explain(lab, &modules, file, task)));
        }
    }
    None
}

fn explain(lab: &Checkpoint, modules: &Modules<'_>, file: &str, task: &str) -> String {
    let lab_file = lab.lab_file();
    let within = file.strip_prefix(&format!("{}/", lab.source_folder())).unwrap_or(file);
    if modules.includes(within) {
        return format!(
            "You have written `{task}` in {file}, but the grader calls the unwritten one in {lab_file}. Delete that one, and bring yours in with `pub use`."
        );
    }
    let module = within.strip_suffix(".rs").filter(|name| {
        *name != "main" && name.chars().all(|letter| letter.is_ascii_lowercase() || letter == '_')
    });
    let other_way = match module {
        Some(module) => format!(
            " To keep it where it is, write `mod {module};` and `pub use {module}::*;` there instead of the function."
        ),
        None => String::new(),
    };
    format!(
        "You have written `{task}` in {file}, but the grader does not compile that file. Move your work into {lab_file}.{other_way}"
    )
}
