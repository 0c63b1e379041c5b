//! `--marks`: what people gave for the manual items. Changing them regrades nobody.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use xtask::model::{MANIFEST, Points};

use super::manual_items::RESERVED;
use super::owners::GroupNames;
use super::table;
use crate::lms::sheet::{self, Row, Sheet, plain_title};
use crate::model::{Directory, ManualItem, ManualMark, Student};

/// By a student's place in the roster, and an item's name.
#[derive(Default)]
pub struct ManualMarks(BTreeMap<(usize, String), Given>);

#[derive(Default)]
struct Given {
    /// With the file and the line that gave it.
    score: Option<(Points, String)>,
    comments: Vec<String>,
    /// From rows with no mark, such as "absent". They are shown only until there is one.
    excuses: Vec<String>,
}

impl ManualMarks {
    /// `items` are all the course's, so one file can serve the whole term.
    pub fn read(paths: &[PathBuf], students: &[Student], items: &[ManualItem]) -> Result<Self> {
        let mut marks = Self::default();
        paths.iter().try_for_each(|path| marks.add_file(path, students, items))?;
        Ok(marks)
    }

    /// One student's mark for each of `items`.
    pub fn of(&self, place: usize, items: &[ManualItem]) -> Vec<ManualMark> {
        let mark = |item: &ManualItem| {
            let (score, comments) = match self.0.get(&(place, item.name.clone())) {
                Some(Given { score: Some((score, _)), comments, .. }) => {
                    (Some(*score), &comments[..])
                }
                given => (None, given.map_or(&[][..], |given| &given.excuses)),
            };
            ManualMark { item: item.clone(), score, comments: comments.to_vec() }
        };
        items.iter().map(mark).collect()
    }

    fn add_file(&mut self, path: &Path, students: &[Student], items: &[ManualItem]) -> Result<()> {
        if items.is_empty() {
            bail!(
                "{} gives marks, but {MANIFEST} has no [[manual]] item; add one, or give --marks none",
                path.display()
            );
        }
        let has_student = |rows: &[Row]| sheet::column(&rows[0], "student");
        let (sheet, _) =
            Sheet::read(path, &format!("`student` and {}", titles(items)), has_student)?;
        let (directory, groups) = (Directory::of(students), GroupNames::among(students));
        let items = columns(&sheet, items)?;
        for (_, row) in sheet.body() {
            table::check_row(&sheet, row)?;
            table::check_quotes(&sheet, row, &directory)?;
            let comment =
                sheet.cells(row, &["comment", "comments"]).join("\n").replace("\r\n", "\n");
            let is_marked = |item: &&ManualItem| !sheet.cell(row, &item.name).is_empty();
            let has_marks = items.iter().any(is_marked);
            if !has_marks && comment.is_empty() {
                continue;
            }
            let owner = groups.identify(sheet.cell(row, "student"), &directory, students);
            let places = owner.map_err(|why| sheet.error(row, why))?.members(students);
            for item in items.iter().filter(|item| is_marked(item) == has_marks) {
                let score = score(&sheet, row, item)?;
                for &place in &places {
                    let given = self.0.entry((place, item.name.clone())).or_default();
                    given.add(score.map(|score| (score, sheet.place(row))), &comment).map_err(
                        |why| {
                            sheet.error(
                                row,
                                format!("{} for {} {why}", item.name, students[place].key),
                            )
                        },
                    )?;
                }
            }
        }
        Ok(())
    }
}

impl Given {
    fn add(&mut self, score: Option<(Points, String)>, comment: &str) -> Result<(), String> {
        if let (Some((new, _)), Some((old, there))) = (&score, &self.score)
            && new != old
        {
            return Err(format!("is {new} here, and {old} at {there}; keep one"));
        }
        let texts = if score.is_some() { &mut self.comments } else { &mut self.excuses };
        if !comment.is_empty() && texts.iter().all(|text| text != comment) {
            texts.push(comment.to_owned());
        }
        self.score = self.score.take().or(score);
        Ok(())
    }
}

fn titles(items: &[ManualItem]) -> String {
    Vec::from_iter(items.iter().map(|item| format!("`{}`", item.name))).join(", ")
}

/// The items that the file has a column for. A title that looks like a slip for one is refused.
fn columns<'a>(sheet: &Sheet, items: &'a [ManualItem]) -> Result<Vec<&'a ManualItem>> {
    let known = Vec::from_iter(items.iter().map(|item| item.name.as_str()).chain(RESERVED));
    for (index, title) in sheet.header().cells.iter().enumerate() {
        let plain = plain_title(title);
        let is_near = |known: &&&str| {
            let is_absent = sheet.column(known).is_none() && known.len() > 4;
            is_absent && strsim::damerau_levenshtein(&plain_title(known), &plain) == 1
        };
        if known.iter().any(|known| plain_title(known) == plain) {
            table::check_unique(sheet, index)?;
        } else if let Some(meant) = known.iter().find(is_near) {
            let message = format!(
                "unknown column `{title}`; write `{meant}`, or if it is your own give it a less similar title"
            );
            return Err(sheet.error(sheet.header(), message));
        }
    }
    let present = Vec::from_iter(items.iter().filter(|item| sheet.column(&item.name).is_some()));
    if present.is_empty() {
        let message = format!("no column has the title of a manual item; use {}", titles(items));
        return Err(sheet.error(sheet.header(), message));
    }
    Ok(present)
}

/// A number, or one such as `8/10` where 10 is the item's maximum.
fn score(sheet: &Sheet, row: &Row, item: &ManualItem) -> Result<Option<Points>> {
    let (ManualItem { name, points, .. }, cell) = (item, sheet.cell(row, &item.name));
    let number = match cell.split_once('/') {
        Some((number, out_of)) if sheet::number(out_of) == Some(points.value()) => number,
        _ => cell,
    };
    match sheet::number(number).map(Points::new) {
        Some(score) if score > *points => {
            Err(sheet
                .error(row, format!("{name} is {score}, but it is out of {points}; correct it")))
        }
        None if !cell.is_empty() => Err(sheet.error(
            row,
            format!(
                "{name} is `{cell}`; write a number from 0 to {points}, or leave it empty for now"
            ),
        )),
        score => Ok(score),
    }
}
