//! The older formats kept no copy of the course. Their copy is today's course, with the points that
//! their reports show.

use anyhow::{Context, Result};
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, value};
use xtask::model::{CheckpointReport, Course, MANIFEST, Points, Report};
use xtask::system::files;

use crate::inputs::manual_items;
use crate::store::{CourseCopy, Folder, pack_course};

/// What the folder was graded out of.
pub struct OldPoints<'a> {
    /// The names of the graded checkpoints.
    pub checkpoints: &'a [String],
    /// The first report that has a checkpoint gives its points.
    pub reports: &'a [&'a Report],
    /// The name and the points of each manual item that counted.
    pub manual: &'a [(String, Points)],
}

/// Stores the copy, and returns its digest.
pub fn store_course(folder: &Folder, course: &Course, old: &OldPoints<'_>) -> Result<String> {
    let mut manifest: DocumentMut = files::read_text(&course.root.join(MANIFEST))?.parse()?;
    let tables = manifest["checkpoint"].as_array_of_tables_mut();
    let tables = tables
        .with_context(|| format!("{MANIFEST}: write each checkpoint as a [[checkpoint]] table"))?;
    for (table, lab) in tables.iter_mut().zip(&course.checkpoints) {
        let mut graded = old.reports.iter().flat_map(|report| &report.checkpoints);
        if let Some(report) = graded.find(|report| report.name == lab.name) {
            set_points(table, report);
        }
    }

    let mut manual = ArrayOfTables::new();
    for (name, points) in old.manual {
        manual.push(manual_table(name, *points));
    }
    // A marks file may have a column for an item of another week.
    for item in manual_items::read(course)? {
        if let Some(checkpoint) = &item.checkpoint
            && !old.checkpoints.contains(checkpoint)
            && old.manual.iter().all(|(name, _)| *name != item.name)
        {
            let mut table = manual_table(&item.name, item.points);
            table["checkpoint"] = value(checkpoint);
            manual.push(table);
        }
    }
    manifest["manual"] = Item::ArrayOfTables(manual);

    let mut copy = pack_course(course)?;
    copy.add(MANIFEST, manifest.to_string());
    CourseCopy::store(folder, &copy)
}

fn set_points(checkpoint: &mut Table, report: &CheckpointReport) {
    checkpoint["required"] = value(report.required);
    let tasks = checkpoint.get_mut("task").and_then(Item::as_array_of_tables_mut);
    for task in tasks.into_iter().flat_map(|tasks| tasks.iter_mut()) {
        let function = task["function"].as_str().unwrap_or_default().to_owned();
        let has_private_cases = task.contains_key("private_points");
        let points = |private: bool| {
            let cases = report.cases.iter().filter(|case| case.task == function);
            let cases = cases.filter(|case| !has_private_cases || case.private == private);
            value(cases.map(|case| case.max_score).sum::<Points>().value())
        };
        task["points"] = points(false);
        if has_private_cases {
            task["private_points"] = points(true);
        }
    }
}

fn manual_table(name: &str, points: Points) -> Table {
    Table::from_iter([("name", value(name)), ("points", value(points.value()))])
}
