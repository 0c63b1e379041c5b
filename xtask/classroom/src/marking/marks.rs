//! `--marks`: what people gave for the manual items. Changing them regrades nobody.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use xtask::model::{MANIFEST, Points};

use super::manual_items::RESERVED;
use super::owners::{GroupNames, Owner};
use super::table;
use crate::lms::sheet::{self, Row, Sheet, plain_title};
use crate::model::{Directory, ManualItem, ManualMark, Student};

/// By a student's place in the roster, and an item's name.
#[derive(Default)]
pub struct Marks(BTreeMap<(usize, String), Given>);

#[derive(Default)]
struct Given {
    /// With the file and the line that gave it.
    score: Option<(Points, String)>,
    comments: Vec<String>,
    /// From rows with no mark, such as "absent". They are shown only until there is one.
    excuses: Vec<String>,
}

impl Marks {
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
            let scores = items.iter().map(|&item| Ok((item, score(&sheet, row, item)?)));
            let scores: Vec<(&ManualItem, Option<Points>)> = scores.collect::<Result<_>>()?;
            let comment =
                sheet.cells(row, &["comment", "comments"]).join("\n").replace("\r\n", "\n");
            let has_marks = scores.iter().any(|(_, score)| score.is_some());
            if !has_marks && comment.is_empty() {
                continue;
            }
            let owner = groups.identify(sheet.cell(row, "student"), &directory, students);
            let owner = owner.map_err(|why| sheet.error(row, why))?;
            let is_meant = |&(place, student): &(usize, &Student)| {
                owner == Owner::Student(place)
                    || student.group.clone().map(Owner::Group).as_ref() == Some(&owner)
            };
            for (place, student) in students.iter().enumerate().filter(is_meant) {
                for &(item, score) in
                    scores.iter().filter(|(_, score)| score.is_some() == has_marks)
                {
                    let given = self.0.entry((place, item.name.clone())).or_default();
                    if let Some((new, (old, there))) = score.zip(given.score.as_ref())
                        && new != *old
                    {
                        let (key, item) = (&student.key, &item.name);
                        let message = format!(
                            "{key} gets {new} for {item} here, and {old} at {there}; keep one"
                        );
                        return Err(sheet.error(row, message));
                    }
                    given.score =
                        given.score.take().or(score.map(|score| (score, sheet.place(row))));
                    let texts = if has_marks { &mut given.comments } else { &mut given.excuses };
                    texts.extend(
                        (!comment.is_empty() && !texts.contains(&comment)).then(|| comment.clone()),
                    );
                }
            }
        }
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
