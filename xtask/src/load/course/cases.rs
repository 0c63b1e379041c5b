//! Reads a checkpoint's tasks, and shares each task's points among its cases.

use anyhow::Result;
use serde::Deserialize;
use toml::Spanned;

use super::suite::ListedCase;
use super::toml_file::TomlFile;
use crate::model::{Case, Points, Task, is_item_name};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TaskTable {
    #[serde(alias = "function")]
    name: Spanned<String>,
    items: Option<Spanned<Vec<String>>>,
    points: Spanned<f64>,
    private_points: Option<Spanned<f64>>,
    hints: [String; 3],
}

/// A task that lists no `items` is the function of its own name.
pub(super) fn tasks(file: &TomlFile, tables: &[TaskTable]) -> Result<Vec<Task>> {
    let mut tasks: Vec<Task> = Vec::new();
    for table in tables {
        let name = table.name.get_ref().clone();
        let items = match &table.items {
            Some(items) => items.clone(),
            None => Spanned::new(table.name.span(), vec![name.clone()]),
        };
        let refuse = |message: String| Err(file.error(items.span(), message));
        if items.get_ref().is_empty() {
            return refuse(format!("`{name}` has no items; list one, or remove this line"));
        }
        for item in items.get_ref() {
            if !is_item_name(item) {
                return refuse(format!(
                    "write `{item}` as `function`, `Type` or `Type::method`; an `impl` is named by its methods"
                ));
            }
            if let Some(other) = tasks.iter().find(|task| task.items.contains(item)) {
                return refuse(format!("`{item}` belongs to `{}` already; remove one", other.name));
            }
        }
        tasks.push(Task { name, items: items.into_inner(), hints: table.hints.clone() });
    }
    Ok(tasks)
}

pub(super) fn share_points(
    file: &TomlFile,
    checkpoint: &Spanned<String>,
    tasks: &[TaskTable],
    public: &[ListedCase],
    private: &[ListedCase],
) -> Result<Vec<Case>> {
    let mut cases: Vec<Case> = Vec::new();
    for TaskTable { name, points, private_points, .. } in tasks {
        let task = name.get_ref();
        let refuse = |message: String| Err(file.error(name.span(), message));
        if cases.iter().any(|case| case.task == *task) {
            return refuse(format!("`{task}` is listed twice; remove one"));
        }
        if !public.iter().any(|case| case.task == *task) {
            return refuse(format!(
                "the suite has no cases in a module `task_<number>_{task}`; check the name"
            ));
        }
        cases.extend(share(file, points, task, public, false)?);
        match (private_points, private.iter().any(|case| case.task == *task)) {
            (Some(points), true) => cases.extend(share(file, points, task, private, true)?),
            (None, false) => {}
            (None, true) => {
                return refuse(format!(
                    "the private suite tests `{task}`; give this task `private_points`"
                ));
            }
            (Some(points), false) => {
                let message = format!(
                    "no `private_suite` of this checkpoint has cases in a module `task_<number>_{task}`; add some, or remove these points"
                );
                return Err(file.error(points.span(), message));
            }
        }
    }
    let refuse = |message: String| Err(file.error(checkpoint.span(), message));
    let has_no_task = |listed: &&ListedCase| cases.iter().all(|case| case.task != listed.task);
    if let Some(case) = public.iter().chain(private).find(has_no_task) {
        return refuse(format!(
            "the suite tests `{}`; add a [[checkpoint.task]] for it, with 0 points if need be",
            case.task
        ));
    }
    match private.iter().find(|case| public.iter().any(|other| other.name == case.name)) {
        Some(case) => refuse(format!("both suites have a case `{}`; rename one", case.name)),
        None => Ok(cases),
    }
}

fn share(
    file: &TomlFile,
    points: &Spanned<f64>,
    task: &str,
    listed: &[ListedCase],
    private: bool,
) -> Result<Vec<Case>> {
    let own: Vec<&ListedCase> = listed.iter().filter(|case| case.task == task).collect();
    let shares = Points::new(file.within(points, 0.0, 10_000.0)?).split(own.len());
    let case = |(case, points): (&&ListedCase, Points)| Case {
        name: case.name.clone(),
        task: task.to_owned(),
        note: case.note.clone(),
        uses_seed: case.uses_seed,
        private,
        points,
    };
    Ok(own.iter().zip(shares).map(case).collect())
}
