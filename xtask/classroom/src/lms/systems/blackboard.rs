//! Blackboard, after its help pages.

use jiff::civil::DateTime;

use crate::inputs::sheet::{self, Row, Sheet};
use crate::lms::system::{
    CellSource, DownloadedFile, GradeColumn, Ids, ImportFormat, Listing, Lms,
};
use crate::model::names::bare_id;
use crate::model::{Attempt, Enrolment, ImportRules, Label, LocalTime, Student};

const STUDENT_COLUMNS: [&str; 4] = ["Last Name", "First Name", "Username", "Student ID"];
const POINTS: &str = "[total pts:";

pub struct Blackboard;

impl Lms for Blackboard {
    fn name(&self) -> &'static str {
        "Blackboard"
    }

    fn menu_item(&self) -> &'static str {
        "Assignment File Download"
    }

    fn export_menu_item(&self) -> &'static str {
        "Work Offline, Download"
    }

    /// `<title>_<username>_attempt_<stamp>_<file>`. Both the title and the username can hold
    /// underscores, so the receipt says where one ends, or else the other files do.
    fn labels(&self, entry: &str, download: &Listing<'_>) -> Vec<Label> {
        let Some((front, attempt, time)) = take_apart(entry) else { return Vec::new() };
        let label = |name: &str, username: &str| Label {
            key: username.to_owned(),
            order: Some(time.into()),
            time: Some(time),
            assignment: front
                .strip_suffix(username)
                .map(|title| title.trim_end_matches('_').into()),
            ..Label::of(name, username)
        };
        let receipt = (download.text)(&format!("{attempt}.txt")).unwrap_or_default();
        if let Some((name, username)) = sender_in(&receipt)
            && front.ends_with(&format!("_{username}"))
        {
            return vec![label(name, username)];
        }
        let is_title = |title: &str| {
            download
                .names
                .iter()
                .all(|other| other.starts_with(title) || take_apart(other).is_none())
        };
        let mut usernames =
            Vec::from_iter(front.rmatch_indices('_').map(|(at, _)| front.split_at(at + 1)));
        if usernames.iter().any(|(title, _)| is_title(title)) {
            usernames.retain(|(title, _)| is_title(title));
        }
        usernames.into_iter().map(|(_, username)| label("", username)).collect()
    }

    fn typed_entry(&self, entry: &str) -> Option<&'static str> {
        let (_, attempt, _) = take_apart(entry)?;
        (entry[attempt.len()..] == *".txt").then_some("only a receipt")
    }

    fn has_mistakable_names(&self) -> bool {
        false
    }

    fn is_new_attempt(&self, earlier: &[DownloadedFile], next: &DownloadedFile) -> bool {
        earlier.iter().any(|file| file.label.order != next.label.order)
    }

    fn ids(&self) -> Ids {
        Ids::StudentsOrGroups
    }

    /// It has no bulk upload of files.
    fn feedback_path(&self, _: &Attempt) -> Option<String> {
        None
    }

    fn required_titles(&self) -> &'static str {
        "`Username`"
    }

    fn is_gradebook(&self, rows: &[Row]) -> bool {
        let has = |title| sheet::column(&rows[0], title).is_some();
        has("Username")
            && (has("Last Name") || rows[0].cells.iter().any(|cell| title(cell).is_some()))
    }

    fn wrong_export(&self, _: &[Row]) -> Option<&'static str> {
        None
    }

    /// A total is out of `up to` so many points, and cannot be written.
    fn grade_columns<'a>(&self, sheet: &'a Sheet) -> Vec<GradeColumn<'a>> {
        let assignment = |index: usize| {
            let (name, points, id) = title(sheet.header().cell(index))?;
            let column = GradeColumn { index, names: vec![name, id], is_default: true };
            (!points.to_lowercase().starts_with("up to")).then_some(column)
        };
        (0..sheet.header().cells.len()).filter_map(assignment).collect()
    }

    fn student(&self, sheet: &Sheet, row: &Row, _: usize) -> Option<Student> {
        let username = Some(bare_id(sheet.cell(row, "Username"))).filter(|id| !id.is_empty())?;
        Some(Student {
            key: username.to_owned(),
            name: sheet.cells(row, &["First Name", "Last Name"]).join(" "),
            id: Some(username.to_owned()),
            aliases: sheet.cells(row, &["Student ID", "Email"]),
            section: sheet.cells(row, &["Child Course ID"]).pop(),
            enrolment: Some(Enrolment::default()),
            ..Student::default()
        })
    }

    fn import_format(&self, sheet: &Sheet, grade: usize) -> ImportFormat {
        let column = |title: &str| {
            let source = if title == "Username" { CellSource::Id } else { CellSource::Label };
            Some((title.to_owned(), source(sheet.column(title)?)))
        };
        let mut columns = Vec::from_iter(STUDENT_COLUMNS.into_iter().filter_map(column));
        let heading = sheet.header().cell(grade);
        columns.push((heading.to_owned(), CellSource::Grade));
        // An export of one column with its comments has these four after the grade.
        let shows_comments = sheet.column("Grading Notes") == Some(grade + 1);
        let exported_or = |offset: usize, text| {
            if shows_comments {
                CellSource::Unchanged(grade + offset)
            } else {
                CellSource::Fixed(text)
            }
        };
        let comment_columns = [
            ("Grading Notes", exported_or(1, "")),
            ("Notes Format", exported_or(2, "SMART_TEXT")),
            ("Feedback to Learner", CellSource::Comment),
            ("Feedback Format", exported_or(4, "SMART_TEXT")),
        ];
        let points = title(heading).map_or("", |(_, points, _)| points);
        let (maximum, shown_as) = points.split_once(' ').unwrap_or((points, "Score"));
        ImportFormat {
            columns,
            comment_columns: comment_columns.map(|(title, source)| (title.into(), source)).into(),
            comment_column: shows_comments.then_some(grade + 3),
            preamble: Vec::new(),
            quotes_every_cell: true,
            maximum: if shown_as.eq_ignore_ascii_case("Score") {
                Ok(Some(maximum.to_owned()))
            } else {
                Err(format!(
                    "it is shown as {shown_as}, so a number would not be taken for points. Set its primary display to Score, and download it again"
                ))
            },
            rules: ImportRules {
                system: self.name(),
                decimals_shown: 2,
                takes_comments: true,
                takes_more_than_maximum: true,
                cannot_excuse: Some(
                    "An upload cannot excuse anyone. Exempt the grade in Blackboard.",
                ),
                has_late_policy: false,
                shares_group_grades: false,
            },
        }
    }
}

/// `<title>_<username>`, everything up to the end of the stamp, and the time. The word before the
/// stamp may be translated.
fn take_apart(entry: &str) -> Option<(&str, &str, LocalTime)> {
    entry.match_indices('_').find_map(|(at, _)| {
        let end = at + "_2026-01-05-10-00-00".len();
        let time = DateTime::strptime("%Y-%m-%d-%H-%M-%S", entry.get(at + 1..end)?).ok()?;
        let (front, word) = entry[..at].rsplit_once('_')?;
        let is_named =
            word.chars().all(char::is_alphabetic) && entry[end..].starts_with(['_', '.']);
        is_named.then(|| (front, &entry[..end], LocalTime(time)))
    })
}

/// Reads `Name: <full name> (<username>)`, in any language.
fn sender_in(receipt: &str) -> Option<(&str, &str)> {
    let (_, sender) = receipt.lines().next()?.split_once(':')?;
    let (name, username) = sender.trim().strip_suffix(')')?.rsplit_once('(')?;
    Some((name.trim(), username))
}

/// The parts of `<title> [Total Pts: <points>] |<column id>`.
fn title(cell: &str) -> Option<(&str, &str, &str)> {
    let at = cell.to_ascii_lowercase().rfind(POINTS)?;
    let (points, id) = cell[at + POINTS.len()..].split_once(']')?;
    Some((cell[..at].trim(), points.trim(), id.trim().strip_prefix('|')?))
}
