//! `marks/`: a blank marks file for each section. One that has been written in is never replaced.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use xtask::system::files;

use crate::lms::sheet::{Row, Sheet, as_text};
use crate::model::{ManualItem, Student, sections};

pub const FOLDER: &str = "marks";

/// Writes them afresh, and returns a warning for each that is filled in and is not `in_use`.
pub fn write(
    out: &Path,
    students: &[Student],
    items: &[ManualItem],
    in_use: &[PathBuf],
) -> Result<Vec<String>> {
    let (folder, mut warnings) = (out.join(FOLDER), Vec::new());
    let in_use = Vec::from_iter(in_use.iter().filter_map(|path| fs::read(path).ok()));
    let mut present = Vec::from_iter(
        fs::read_dir(&folder).into_iter().flatten().flatten().map(|file| file.path()),
    );
    present.retain(|path| path.extension().is_some_and(|end| end == "csv"));
    present.sort();
    for path in present {
        if is_blank(&path) {
            fs::remove_file(&path)?;
        } else if !fs::read(&path).is_ok_and(|bytes| in_use.contains(&bytes)) {
            warnings.push(format!(
                "{} has been filled in, but counts only once you give it to --marks.",
                path.display()
            ));
        }
    }
    for (section, places) in sections(students.iter()).into_iter().filter(|_| !items.is_empty()) {
        // With this mark first, Excel shows names with accents rightly.
        let mut csv = csv::Writer::from_writer(Vec::from("\u{feff}"));
        let titles = items.iter().map(|item| item.name.as_str());
        csv.write_record(["student", "name"].into_iter().chain(titles).chain(["comment"]))?;
        for Student { key, name, .. } in places.into_iter().map(|place| &students[place]) {
            let blanks = vec![String::new(); items.len() + 1];
            csv.write_record([as_text(key), as_text(name)].into_iter().chain(blanks))?;
        }
        let path = folder.join(format!("{section}.csv"));
        if !path.exists() {
            files::write_atomically(&path, csv.into_inner()?)?;
        }
    }
    Ok(warnings)
}

fn is_blank(path: &Path) -> bool {
    let is_ours =
        |rows: &[Row]| (rows[0].cell(0) == "student" && rows[0].cell(1) == "name").then_some(());
    let is_unmarked = |row: &Row| row.cells.iter().skip(2).all(|cell| cell.trim().is_empty());
    Sheet::read(path, "", is_ours)
        .is_ok_and(|(sheet, ())| sheet.body().all(|(_, row)| is_unmarked(row)))
}
