//! Shares each task's points among its cases.

use anyhow::Result;
use serde::Deserialize;
use toml::Spanned;

use super::suite::Listed;
use super::toml_file::TomlFile;
use crate::model::{Case, Points};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TaskTable {
    pub(super) function: Spanned<String>,
    points: Spanned<f64>,
    private_points: Option<Spanned<f64>>,
    pub(super) hints: [String; 3],
}

pub(super) fn share_points(
    file: &TomlFile,
    checkpoint: &Spanned<String>,
    tasks: &[TaskTable],
    public: &[Listed],
    private: &[Listed],
) -> Result<Vec<Case>> {
    let mut cases: Vec<Case> = Vec::new();
    for TaskTable { function, points, private_points, .. } in tasks {
        let task = function.get_ref();
        let refuse = |message: String| Err(file.error(function.span(), message));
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
    let is_orphan = |listed: &&Listed| cases.iter().all(|case| case.task != listed.task);
    if let Some(orphan) = public.iter().chain(private).find(is_orphan) {
        return refuse(format!(
            "the suite tests `{}`; add a [[checkpoint.task]] for it, with 0 points if need be",
            orphan.task
        ));
    }
    match private.iter().find(|case| public.iter().any(|other| other.name == case.name)) {
        Some(twin) => refuse(format!("both suites have a case `{}`; rename one", twin.name)),
        None => Ok(cases),
    }
}

fn share(
    file: &TomlFile,
    points: &Spanned<f64>,
    task: &str,
    listed: &[Listed],
    private: bool,
) -> Result<Vec<Case>> {
    let own: Vec<&Listed> = listed.iter().filter(|case| case.task == task).collect();
    let shares = Points::new(file.within(points, 0.0, 10_000.0)?).split(own.len());
    let case = |(case, points): (&&Listed, Points)| Case {
        name: case.name.clone(),
        task: task.to_owned(),
        note: case.note.clone(),
        private,
        points,
    };
    Ok(own.iter().zip(shares).map(case).collect())
}
