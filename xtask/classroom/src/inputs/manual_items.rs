//! The `[[manual]]` tables of `course.toml`.

use anyhow::Result;
use serde::Deserialize;
use toml::Spanned;
use xtask::load::TomlFile;
use xtask::model::{Course, MANIFEST, Points};

use super::marks::OTHER_COLUMNS;
use super::sheet::plain_title;
use crate::model::ManualItem;

#[derive(Deserialize)]
struct CourseTable {
    #[serde(default)]
    manual: Vec<ManualTable>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ManualTable {
    name: Spanned<String>,
    points: Spanned<f64>,
    checkpoint: Option<Spanned<CheckpointName>>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a checkpoint's name or number")]
enum CheckpointName {
    Name(String),
    Number(u32),
}

/// Every item, whether or not its checkpoint is being graded.
pub fn read(course: &Course) -> Result<Vec<ManualItem>> {
    let file = TomlFile::read(&course.root, MANIFEST)?;
    let mut items: Vec<ManualItem> = Vec::new();
    for ManualTable { name, points, checkpoint } in file.parse::<CourseTable>(1)?.manual {
        let span = name.span();
        let name = name.into_inner();
        // It goes in column titles, and in comments that a system may show as HTML.
        let is_plain = |letter: char| letter.is_alphanumeric() || " -_".contains(letter);
        if !name.starts_with(char::is_alphanumeric) || !name.chars().all(is_plain) {
            return Err(file.error(span, "use only letters, digits, spaces and dashes in a name"));
        }
        let taken = || OTHER_COLUMNS.into_iter().chain(items.iter().map(|item| item.name.as_str()));
        if let Some(other) = taken().find(|other| plain_title(other) == plain_title(&name)) {
            let message = format!("a marks file has a column `{other}` already; use another name");
            return Err(file.error(span, message));
        }
        let lab = |wanted: Spanned<CheckpointName>| {
            let lab = course.checkpoint(&match wanted.get_ref() {
                CheckpointName::Name(name) => name.clone(),
                CheckpointName::Number(number) => number.to_string(),
            });
            lab.map(|lab| lab.name.clone()).map_err(|error| file.error(wanted.span(), error))
        };
        let points = Points::new(file.within(&points, 0.01, 10_000.0)?);
        items.push(ManualItem { name, points, checkpoint: checkpoint.map(lab).transpose()? });
    }
    Ok(items)
}
