//! D2L Brightspace, after its help pages.

use crate::lms::sheet::{self, Row, Sheet};
use crate::lms::system::{File, GradeColumn, Ids, ImportFormat, Listing, Lms, Source};
use crate::model::names::{bare_id, is_number};
use crate::model::{Attempt, Enrolment, Label, Student, Time};

const KEYS: [&str; 2] = ["OrgDefinedId", "Username"];
const LAST_COLUMN: &str = "End-of-Line Indicator";

pub struct Brightspace;

impl Lms for Brightspace {
    fn name(&self) -> &'static str {
        "Brightspace"
    }

    fn menu_item(&self) -> &'static str {
        "Download"
    }

    fn labels(&self, entry: &str, _: &Listing<'_>) -> Vec<Label> {
        Vec::from_iter(take_apart(entry).map(|(label, _)| label))
    }

    fn typed_entry(&self, _: &str) -> Option<&'static str> {
        None
    }

    fn has_mistakable_names(&self) -> bool {
        false
    }

    fn is_new_attempt(&self, earlier: &[File], next: &File) -> bool {
        earlier.iter().any(|file| file.label.order != next.label.order)
    }

    /// The download's user id is in no export.
    fn ids(&self) -> Ids {
        Ids::Unrelated
    }

    fn reply_path(&self, attempt: &Attempt) -> Option<String> {
        let (_, folder) = take_apart(attempt.files.last()?)?;
        Some(format!("{folder}/feedback.html"))
    }

    fn required_titles(&self) -> &'static str {
        "`OrgDefinedId` or `Username`"
    }

    fn is_gradebook(&self, rows: &[Row]) -> bool {
        let has = |title| sheet::column(&rows[0], title).is_some();
        let has_grades = rows[0].cells.iter().any(|cell| assignment(cell).is_some());
        has(KEYS[0]) || has(KEYS[1]) && (has(LAST_COLUMN) || has_grades)
    }

    fn grade_columns<'a>(&self, sheet: &'a Sheet) -> Vec<GradeColumn<'a>> {
        let column = |index: usize| {
            let names = vec![assignment(sheet.header().cell(index))?];
            Some(GradeColumn { index, names, is_default: true })
        };
        (0..sheet.header().cells.len()).filter_map(column).collect()
    }

    fn student(&self, sheet: &Sheet, row: &Row, _: usize) -> Option<Student> {
        let aliases = sheet.cells(row, &[KEYS[0], KEYS[1], "Email"]);
        let id = KEYS.iter().map(|key| bare_id(sheet.cell(row, key))).find(|id| !id.is_empty())?;
        let name = sheet.cells(row, &["First Name", "Last Name"]).join(" ");
        // A total or a remark, below the students.
        if name.is_empty()
            && sheet.column(LAST_COLUMN).is_some()
            && !row.cells.iter().any(|cell| cell.contains('#'))
        {
            return None;
        }
        Some(Student {
            key: if name.is_empty() { id.to_owned() } else { format!("{name}_{id}") },
            name,
            id: Some(id.to_owned()),
            aliases,
            section: sheet.cells(row, &["Sections"]).pop(),
            enrolment: Some(Enrolment::default()),
            ..Student::default()
        })
    }

    fn import_format(&self, sheet: &Sheet, grade: usize) -> ImportFormat {
        let key = |title: &str| Some((title.to_owned(), Source::Id(sheet.column(title)?)));
        let mut columns = Vec::from_iter(KEYS.into_iter().filter_map(key));
        let heading = sheet.header().cell(grade);
        columns.push((heading.to_owned(), Source::Grade));
        columns.push((LAST_COLUMN.to_owned(), Source::Fixed("#")));
        let details = after(heading, "maxpoints:").or(after(heading, "max points:")).map(str::trim);
        ImportFormat {
            columns,
            preamble: Vec::new(),
            quotes_every_cell: false,
            maximum: match after(heading, " points grade <") {
                Some(kind) if !kind.to_lowercase().starts_with("numeric") => {
                    Err("its grade item is not numeric. Make one that is, and export again".into())
                }
                _ => Ok(details.and_then(|rest| rest.split([' ', '>']).next()).map(str::to_owned)),
            },
            takes_more_than_maximum: true,
            excused: Err("An import cannot excuse anyone. Exempt the grade in Brightspace."),
            penalty_warning: None,
            reimport_warning: None,
        }
    }
}

/// The label and the folder of `<user id>-<assignment id> - <name> - <time>[ - <file>]`.
fn take_apart(entry: &str) -> Option<(Label, String)> {
    let parts: Vec<&str> = entry.split(" - ").collect();
    let (id, assignment) =
        parts[0].split_once('-').filter(|(id, of)| is_number(id) && is_number(of))?;
    // A name can hold ` - ` too, and the time is in the site's language, but it has a year.
    let has_year =
        |part: &&str| part.split([' ', ',']).any(|word| word.len() == 4 && is_number(word));
    let at = 2 + parts.get(2..)?.iter().position(has_year)?;
    let time = time(parts[at]);
    let label = Label {
        order: time,
        time,
        assignment: Some(assignment.into()),
        ..Label::of(&parts[1..at].join(" - "), id)
    };
    Some((label, parts[..=at].join(" - ")))
}

/// Reads `Sep 20, 2024 304 PM`, whose clock may also be `3:04` or `3_04`.
fn time(text: &str) -> Option<i64> {
    let mut words: Vec<String> = text.split_whitespace().map(str::to_owned).collect();
    let clock = words.get_mut(3)?;
    clock.retain(|digit| digit.is_ascii_digit());
    clock.insert(clock.len().checked_sub(2)?, ':');
    words.join(" ").parse::<Time>().ok().map(|time| time.wall)
}

/// The title in `<title> Points Grade <Numeric MaxPoints:20 ...>`.
fn assignment(cell: &str) -> Option<&str> {
    Some(cell[..cell.to_ascii_lowercase().rfind(" points grade")?].trim())
}

fn after<'a>(text: &'a str, lower_case: &str) -> Option<&'a str> {
    Some(&text[text.to_ascii_lowercase().rfind(lower_case)? + lower_case.len()..])
}
