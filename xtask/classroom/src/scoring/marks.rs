//! What each student was given for each manual item.

use std::collections::BTreeMap;

use anyhow::Result;
use xtask::model::Points;

use crate::inputs::marks::{MarksFile, MarksRow};
use crate::model::{ManualItem, ManualMark};
use crate::roster::Lookup;

/// By a student's index in the roster and an item's name: the rows about them.
#[derive(Default)]
pub struct MatchedMarks<'a>(BTreeMap<(usize, &'a str), Vec<GivenMark<'a>>>);

struct GivenMark<'a> {
    score: Option<Points>,
    row: &'a MarksRow,
}

impl<'a> MatchedMarks<'a> {
    pub fn match_rows(files: &'a [MarksFile], lookup: &Lookup<'_>) -> Result<Self> {
        let mut marks = Self::default();
        for row in files.iter().flat_map(|file| &file.rows) {
            let members = lookup.members(&lookup.subject(&row.subject)?);
            if let [index] = members[..] {
                check_name(row, index, lookup)?;
            }
            for (item, score) in &row.scores {
                for &index in &members {
                    let given = marks.0.entry((index, item)).or_default();
                    if let Some(score) = score
                        && let Some((other, place)) = first_score(given)
                        && other != *score
                    {
                        let key = &lookup.students[index].key;
                        return Err(row.subject.error(format!(
                            "{item} for {key} is {score} here, and {other} at {place}. Correct one and give its file to --marks again, or start again with --marks none"
                        )));
                    }
                    given.push(GivenMark { score: *score, row });
                }
            }
        }
        Ok(marks)
    }

    /// One student's mark for each of `items`.
    pub fn of(&self, index: usize, items: &[ManualItem]) -> Vec<ManualMark> {
        let mark = |item: &ManualItem| {
            let given = self.0.get(&(index, item.name.as_str())).map_or(&[][..], Vec::as_slice);
            let score = first_score(given).map(|(score, _)| score);
            // A comment such as "absent", on a row with no mark, is shown only until there is one.
            let current = given.iter().filter(|given| given.score == score);
            ManualMark {
                item: item.clone(),
                score,
                comments: distinct(current.map(|given| &given.row.comment)),
                private_notes: distinct(given.iter().map(|given| &given.row.private_note)),
            }
        };
        items.iter().map(mark).collect()
    }
}

/// The score, and the place of the row that gave it.
fn first_score<'a>(given: &[GivenMark<'a>]) -> Option<(Points, &'a str)> {
    given.iter().find_map(|given| Some((given.score?, given.row.subject.place.as_str())))
}

fn distinct<'a>(texts: impl Iterator<Item = &'a String>) -> Vec<String> {
    let mut distinct = Vec::new();
    for text in texts {
        if !text.is_empty() && !distinct.contains(text) {
            distinct.push(text.clone());
        }
    }
    distinct
}

/// When someone sorts one column of a sheet, a row ends up with another student's name.
fn check_name(row: &MarksRow, index: usize, lookup: &Lookup<'_>) -> Result<()> {
    let named = lookup.directory.by_name(&row.name);
    if named.is_empty() || named.contains(&index) {
        return Ok(());
    }
    let key = &lookup.students[index].key;
    let name = &row.name;
    Err(row
        .subject
        .error(format!("the row is for {key}, but `{name}` is another student; correct one")))
}
