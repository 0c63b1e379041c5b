//! The files that say one thing about each student: groups, sections, a mapping and times.

use anyhow::Result;

use super::sheet::{self, CsvFile, Row, Sheet};
use super::table::{self, RowSubject};
use crate::model::Time;

/// What each column may be called. The later titles are those that the systems export.
const STUDENT: &[&str] = &[
    "student",
    "member",
    "identifier",
    "canvas_user_id",
    "user_id",
    "student_id",
    "id",
    "username",
    "login",
    "login_id",
    "email",
    "email address",
    "name",
];
const GROUP: &[&str] = &["group", "group_name", "team", "team_name"];
const SUBMISSION: &[&str] =
    &["submission", "folder", "file", "repository", "github_username", "github"];
const SUBMITTED: &[&str] =
    &["submitted", "submitted_at", "time", "date submitted", "submission date", "submission time"];

/// A student, and what the row says about them.
#[derive(Clone, Debug)]
pub struct Pair<T = String> {
    pub subject: RowSubject,
    pub value: T,
}

pub fn groups(file: &CsvFile) -> Result<Vec<Pair>> {
    parse(file, GROUP)
}

pub fn sections(file: &CsvFile) -> Result<Vec<Pair>> {
    parse(file, &["section"])
}

pub fn mapping(file: &CsvFile) -> Result<Vec<Pair>> {
    parse(file, SUBMISSION)
}

pub fn times(file: &CsvFile) -> Result<Vec<Pair<Time>>> {
    let mut times = Vec::new();
    for Pair { subject, value } in parse(file, SUBMITTED)? {
        let value = value.parse().map_err(|why| subject.error(why))?;
        times.push(Pair { subject, value });
    }
    Ok(times)
}

/// Any other column is the instructor's own. A row with no value is left out.
fn parse(file: &CsvFile, titles: &[&str]) -> Result<Vec<Pair>> {
    let columns = |rows: &[Row]| {
        let find = |titles: &[&str]| titles.iter().find_map(|title| sheet::column(&rows[0], title));
        find(STUDENT).zip(find(titles))
    };
    let wanted = format!("`{}` and `{}`", STUDENT[0], titles[0]);
    let (sheet, (student_column, value_column)) = Sheet::parse(file, &wanted, columns)?;
    table::check_unique(&sheet, student_column)?;
    table::check_unique(&sheet, value_column)?;
    let mut pairs = Vec::new();
    for (_, row) in sheet.body() {
        let subject = RowSubject::of(&sheet, row, student_column)?;
        let value = row.cell(value_column).to_owned();
        if value.is_empty() {
            continue;
        }
        if subject.who.is_empty() {
            let title = sheet.header().cell(student_column);
            return Err(subject.error(format!("`{title}` is empty; fill it in")));
        }
        pairs.push(Pair { subject, value });
    }
    Ok(pairs)
}
