//! D2L Brightspace, after its help pages.

use crate::inputs::sheet::{self, Row, Sheet};
use crate::lms::system::{
    CellSource, DownloadedFile, GradeColumn, Ids, ImportFormat, Listing, Lms,
};
use crate::model::names::{bare_id, fold, is_number};
use crate::model::{Attempt, Enrolment, ImportRules, Label, LocalTime, Student, Time};

const KEYS: [&str; 2] = ["OrgDefinedId", "Username"];
const LAST_COLUMN: &str = "End-of-Line Indicator";
/// Each month in English, Dutch, German, French, Spanish, Portuguese, Italian and Swedish, without
/// accents. A spelling is listed once.
const MONTHS: [&str; 12] = [
    "january januari januar janvier enero janeiro gennaio",
    "february februari februar fevrier febrero fevereiro febbraio",
    "march maart mrt marz mars marzo marco",
    "april avril abril aprile",
    "may mei mai mayo maio maggio maj",
    "june juni juin junio junho giugno",
    "july juli juillet julio julho luglio",
    "august augustus aout agosto augusti",
    "september septembre septiembre setembro settembre",
    "october oktober octobre octubre outubro ottobre",
    "november novembre noviembre novembro",
    "december dezember decembre diciembre dezembro dicembre",
];

pub struct Brightspace;

impl Lms for Brightspace {
    fn name(&self) -> &'static str {
        "Brightspace"
    }

    fn menu_item(&self) -> &'static str {
        "Download"
    }

    fn export_menu_item(&self) -> &'static str {
        "Grades, Export"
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

    fn is_new_attempt(&self, earlier: &[DownloadedFile], next: &DownloadedFile) -> bool {
        let time_of = |file: &DownloadedFile| (file.label.time, file.label.unread_time.clone());
        earlier.iter().any(|file| time_of(file) != time_of(next))
    }

    /// The download's user id is in no export.
    fn ids(&self) -> Ids {
        Ids::Unrelated
    }

    fn feedback_path(&self, attempt: &Attempt) -> Option<String> {
        let (_, folder) = take_apart(attempt.files.last()?)?;
        Some(format!("{folder}/feedback.html"))
    }

    fn required_titles(&self) -> &'static str {
        "`OrgDefinedId` or `Username`"
    }

    fn is_gradebook(&self, rows: &[Row]) -> bool {
        let has = |title| sheet::column(&rows[0], title).is_some();
        let has_grades = rows[0].cells.iter().any(|cell| assignment(cell).is_some());
        has(KEYS[0]) || (has(KEYS[1]) && (has(LAST_COLUMN) || has_grades))
    }

    fn wrong_export(&self, rows: &[Row]) -> Option<&'static str> {
        let titles = &rows[0].cells;
        let is_not_points = |title: &String| {
            [" scheme symbol", " weighted grade"].iter().any(|kind| after(title, kind).is_some())
        };
        let has_points = titles.iter().any(|title| assignment(title).is_some());
        (!has_points && titles.iter().any(is_not_points)).then_some(
            "this Brightspace export has no points. Export the grades again, with \"Points grade\" ticked",
        )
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
        let key = |title: &str| Some((title.to_owned(), CellSource::Id(sheet.column(title)?)));
        let mut columns = Vec::from_iter(KEYS.into_iter().filter_map(key));
        let heading = sheet.header().cell(grade);
        columns.push((heading.to_owned(), CellSource::Grade));
        columns.push((LAST_COLUMN.to_owned(), CellSource::Fixed("#")));
        let details = after(heading, "maxpoints:").or(after(heading, "max points:")).map(str::trim);
        ImportFormat {
            columns,
            comment_columns: Vec::new(),
            comment_column: None,
            preamble: Vec::new(),
            quotes_every_cell: false,
            maximum: match after(heading, " points grade <") {
                Some(kind) if !kind.to_lowercase().starts_with("numeric") => {
                    Err("its grade item is not numeric. Make one that is, and export again".into())
                }
                _ => Ok(details.and_then(|rest| rest.split([' ', '>']).next()).map(str::to_owned)),
            },
            rules: ImportRules {
                system: self.name(),
                decimals_shown: 2,
                takes_comments: false,
                takes_more_than_maximum: true,
                cannot_excuse: Some(
                    "An import cannot excuse anyone. Exempt the grade in Brightspace.",
                ),
                has_late_policy: false,
                shares_group_grades: false,
            },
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
        order: time.map(i64::from),
        time,
        unread_time: time.is_none().then(|| parts[at].to_owned()),
        assignment: Some(assignment.into()),
        ..Label::of(&parts[1..at].join(" - "), id)
    };
    Some((label, parts[..=at].join(" - ")))
}

/// Reads `Sep 20, 2024 304 PM` or `30 oktober 2026 0904`. The clock may also be `3:04`, `3_04` or
/// `15 h 04`. A word that is not known makes the whole time unknown.
fn time(text: &str) -> Option<LocalTime> {
    let mut words = Vec::from_iter(text.split_whitespace().map(fold));
    words.retain(|word| !["de", "h"].contains(&word.as_str()));
    let [first, second, year, clock @ ..] = &words[..] else { return None };
    let (day, month) = match month(first) {
        Some(month) => (second, month),
        None => (first, month(second)?),
    };
    let clock = clock.concat();
    let digits = clock.trim_end_matches(['a', 'p', 'm']);
    let (hour, minute) = digits.split_at_checked(digits.len().checked_sub(2)?)?;
    let half = &clock[digits.len()..];
    format!("{year}-{month}-{day} {hour}:{minute} {half}").parse::<Time>().ok()?.local()
}

/// The number of the one month whose name is `word`, or begins with it.
fn month(word: &str) -> Option<usize> {
    let fits = |names: &str| word.len() >= 3 && names.split(' ').any(|name| name.starts_with(word));
    match Vec::from_iter((1..).zip(MONTHS).filter(|(_, names)| fits(names)))[..] {
        [(number, _)] => Some(number),
        _ => None,
    }
}

/// The title in `<title> Points Grade <Numeric MaxPoints:20 ...>`.
fn assignment(cell: &str) -> Option<&str> {
    Some(cell[..cell.to_ascii_lowercase().rfind(" points grade")?].trim())
}

fn after<'a>(text: &'a str, lower_case: &str) -> Option<&'a str> {
    Some(&text[text.to_ascii_lowercase().rfind(lower_case)? + lower_case.len()..])
}
