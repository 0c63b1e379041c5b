//! `marks/`: a blank marks file for each section. One that has been written in is never replaced.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::inputs::marks::{COMMENT, PRIVATE_NOTE};
use crate::inputs::sheet::{CsvFile, Row, Sheet, as_text};
use crate::model::{Grade, ManualItem, digest, sections};
use crate::store::{FileCopy, Folder, Outputs};

pub(super) const FOLDER: &str = "marks";

pub(super) fn write(
    outputs: &mut Outputs<'_>,
    grades: &[Grade],
    items: &[ManualItem],
) -> Result<()> {
    if items.is_empty() {
        return Ok(());
    }
    for (section, members) in sections(grades.iter().map(|grade| &grade.student)) {
        let path = format!("{FOLDER}/{section}.csv");
        let file = outputs.path(&path);
        if file.exists() && !outputs.is_unchanged(&path) && !is_blank(&file) {
            continue;
        }
        // Excel needs a byte order mark to show names with accents correctly.
        let mut csv = csv::Writer::from_writer(Vec::from("\u{feff}"));
        let titles = items.iter().map(|item| item.name.as_str());
        csv.write_record(
            ["student", "name"].into_iter().chain(titles).chain([COMMENT, PRIVATE_NOTE]),
        )?;
        for student in members.into_iter().map(|index| &grades[index].student) {
            let blanks = vec![String::new(); items.len() + 2];
            csv.write_record(
                [as_text(&student.key), as_text(&student.name)].into_iter().chain(blanks),
            )?;
        }
        outputs.write_file(&path, &csv.into_inner()?)?;
    }
    Ok(())
}

/// The sheets that have been filled in where they lie, and that are not among the files `in_use`.
pub fn unused_mark_sheets(folder: &Folder, in_use: &[FileCopy]) -> Vec<PathBuf> {
    let is_in_use = |path: &PathBuf| {
        let contents = fs::read(path).map(|bytes| digest([bytes.as_slice()])).unwrap_or_default();
        in_use.iter().any(|copy| copy.path == *path || copy.digest == contents)
    };
    let files = fs::read_dir(folder.path.join(FOLDER)).into_iter().flatten().flatten();
    let mut sheets = Vec::from_iter(files.map(|file| file.path()));
    sheets.retain(|path| {
        path.extension().is_some_and(|end| end == "csv") && !is_blank(path) && !is_in_use(path)
    });
    sheets.sort();
    sheets
}

fn is_blank(path: &Path) -> bool {
    let is_ours =
        |rows: &[Row]| (rows[0].cell(0) == "student" && rows[0].cell(1) == "name").then_some(());
    let is_unmarked = |row: &Row| row.cells.iter().skip(2).all(|cell| cell.trim().is_empty());
    let sheet = CsvFile::read(path).and_then(|file| Sheet::parse(&file, "", is_ours));
    sheet.is_ok_and(|(sheet, ())| sheet.body().all(|(_, row)| is_unmarked(row)))
}
