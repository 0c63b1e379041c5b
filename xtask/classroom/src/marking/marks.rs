//! `--marks`: what people gave for the manual items. Changing them regrades nobody.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use xtask::model::{MANIFEST, Points};

use super::manual_items::RESERVED;
use super::owners::GroupNames;
use super::table;
use crate::lms::sheet::{self, Row, Sheet, plain_title};
use crate::model::{Directory, ManualItem, ManualMark, Student, names};

const COMMENTS: &[&str] = &["comment", "comments"];

#[derive(Default)]
pub struct ManualMarks {
    /// By a student's place in the roster, and an item's name.
    given: BTreeMap<(usize, String), Given>,
    /// What was read, in sentences.
    pub facts: Vec<String>,
}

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
            let (score, comments) = match self.given.get(&(place, item.name.clone())) {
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
        let (items, own) = columns(&sheet, items)?;
        let own = (!own.is_empty())
            .then(|| format!(". Its columns {} are your own, and change nothing.", own.join(", ")));
        self.facts.push(format!("Marks from {}{}", path.display(), own.unwrap_or_default()));
        for (_, row) in sheet.body() {
            table::check_row(&sheet, row)?;
            table::check_quotes(&sheet, row, &directory)?;
            let comment = sheet.cells(row, COMMENTS).join("\n").replace("\r\n", "\n");
            let is_marked = |&(_, column): &(&ManualItem, usize)| !row.cell(column).is_empty();
            let has_marks = items.iter().any(is_marked);
            if !has_marks && comment.is_empty() {
                continue;
            }
            let owner = groups.identify(sheet.cell(row, "student"), &directory, students);
            let places = owner.map_err(|why| sheet.error(row, why))?.members(students);
            check_neighbours(&sheet, row, &places, &directory, students)?;
            for &(item, column) in items.iter().filter(|item| is_marked(item) == has_marks) {
                let score = score(&sheet, row, item, row.cell(column))?;
                for &place in &places {
                    let given = self.given.entry((place, item.name.clone())).or_default();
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

/// A name that is another student's follows a sort of one column, and a comment that is only a
/// number follows a mark such as `7,5`.
fn check_neighbours(
    sheet: &Sheet,
    row: &Row,
    places: &[usize],
    directory: &Directory,
    students: &[Student],
) -> Result<()> {
    let (name, comment) = (sheet.cell(row, "name"), sheet.cells(row, COMMENTS).concat());
    let named = directory.by_name(name);
    if let &[place] = places
        && !named.is_empty()
        && !named.contains(&place)
    {
        let message = format!(
            "the row is for {}, but `{name}` is another student; correct one",
            students[place].key
        );
        return Err(sheet.error(row, message));
    }
    if sheet.separator == b',' && names::is_number(&comment) {
        let message = format!(
            "the comment is `{comment}`; if that is the end of a mark, write it as in 7.{comment}"
        );
        return Err(sheet.error(row, message));
    }
    Ok(())
}

type Columns<'a> = Vec<(&'a ManualItem, usize)>;

/// The column of each item that the file has, and the titles that we do not read. One that looks
/// like a slip for an item's is refused.
fn columns<'a>(sheet: &Sheet, items: &'a [ManualItem]) -> Result<(Columns<'a>, Vec<String>)> {
    let column = |item: &'a ManualItem| {
        let ManualItem { name, points, .. } = item;
        let titles = [name, &format!("{name} ({points})"), &format!("{name} out of {points}")];
        Some((item, sheet.first_column(&titles.map(String::as_str))?))
    };
    let (present, mut own) = (Vec::from_iter(items.iter().filter_map(column)), Vec::new());
    let known = Vec::from_iter(items.iter().map(|item| item.name.as_str()).chain(RESERVED));
    for (index, title) in sheet.header().cells.iter().enumerate() {
        let plain = plain_title(title);
        let is_near = |known: &&&str| {
            let is_absent = sheet.column(known).is_none() && known.len() > 4;
            is_absent && strsim::damerau_levenshtein(&plain_title(known), &plain) == 1
        };
        if present.iter().any(|&(_, column)| column == index)
            || known.iter().any(|known| plain_title(known) == plain)
        {
            table::check_unique(sheet, index)?;
        } else if let Some(meant) = known.iter().find(is_near) {
            let message = format!(
                "unknown column `{title}`; write `{meant}`, or if it is your own give it a less similar title"
            );
            return Err(sheet.error(sheet.header(), message));
        } else if !plain.is_empty() {
            own.push(title.trim().to_owned());
        }
    }
    if present.is_empty() {
        let message = format!("no column has the title of a manual item; use {}", titles(items));
        return Err(sheet.error(sheet.header(), message));
    }
    Ok((present, own))
}

/// A number, or one such as `8/10` where 10 is the item's maximum.
fn score(sheet: &Sheet, row: &Row, item: &ManualItem, cell: &str) -> Result<Option<Points>> {
    let ManualItem { name, points, .. } = item;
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
