//! Moodle, after its `downloader.php`, `gradingtable.php` and `feedback/offline`.

use crate::lms::sheet::{self, Row, Sheet};
use crate::lms::system::{File, GradeColumn, Ids, ImportFormat, Listing, Lms, Source};
use crate::model::names::{fold, is_number};
use crate::model::{Attempt, Enrolment, Label, Student, Submitted, Time, time};

// A worksheet is in its user's language. These are English, German, French, Spanish, Dutch,
// Italian and Portuguese.
const STATUS: &[&str] = &["Status", "Statut", "Estado", "Estatus", "Stato"];
const GROUP: &[&str] = &["Group", "Gruppe", "Groupe", "Grupo", "Groep", "Gruppo"];
const DRAFT: &[&str] =
    &["draft", "entwurf", "brouillon", "borrador", "concept", "bozza", "rascunho"];
const NO: &[&str] = &["no", "nein", "non", "nee", "nao", "false"];
const COMMENTS: &[&str] = &["Feedback comments", "Feedback als Kommentar"];
/// What stands in the column of groups for those who are in no team.
const NO_GROUP: &[&str] =
    &["Default group", "Not a member of any group", "Member of more than one group"];
const LOGINS: &[&str] = &["ID number", "Username"];

pub struct Moodle;

impl Lms for Moodle {
    fn name(&self) -> &'static str {
        "Moodle"
    }

    fn menu_item(&self) -> &'static str {
        "Download all submissions"
    }

    /// `<name>_<id>_assignsubmission_<kind>[_<file>]`. In a team assignment both are the group's,
    /// and the default group has no id.
    fn labels(&self, entry: &str, _: &Listing<'_>) -> Vec<Label> {
        let label = |(front, _): (&str, &str)| match front.rsplit_once('_') {
            Some((name, id)) if is_number(id) => Label::of(name, id),
            _ => Label { is_from_lms: true, ..Label::plain(front) },
        };
        Vec::from_iter(entry.split_once("_assignsubmission_").map(label))
    }

    fn typed_entry(&self, entry: &str) -> Option<&'static str> {
        entry.contains("_assignsubmission_onlinetext").then_some("online text")
    }

    fn has_mistakable_names(&self) -> bool {
        false
    }

    /// A download holds only the latest.
    fn is_new_attempt(&self, _: &[File], _: &File) -> bool {
        false
    }

    fn ids(&self) -> Ids {
        Ids::StudentsOrGroups
    }

    /// The id must be the second field.
    fn reply_path(&self, attempt: &Attempt) -> Option<String> {
        let (name, id) = (attempt.label.name.replace('_', " "), attempt.label.id.as_ref()?);
        Some(format!("{name}_{id}_assignsubmission_file_/feedback.html"))
    }

    fn required_titles(&self) -> &'static str {
        "`Identifier`"
    }

    /// The titles are translated, so the rows may have to tell.
    fn is_gradebook(&self, rows: &[Row]) -> bool {
        let has_participant = |row: &Row| participant(row.cell(0)).is_some();
        let is_anothers = |title| sheet::column(&rows[0], title) == Some(0);
        sheet::column(&rows[0], "Identifier").is_some()
            || rows[0].cells.iter().filter(|title| !title.trim().is_empty()).count() > 4
                && !["Student", "Username", "Last Name"].into_iter().any(is_anothers)
                && !has_participant(&rows[0])
                && rows[1..].iter().find(|row| !row.is_blank()).is_some_and(has_participant)
    }

    fn grade_columns<'a>(&self, sheet: &'a Sheet) -> Vec<GradeColumn<'a>> {
        let english = sheet.column("Grade");
        let column =
            |index| GradeColumn { index, names: Vec::new(), is_default: english.is_some() };
        match english {
            Some(index) => vec![column(index)],
            None => (2..sheet.header().cells.len()).map(column).collect(),
        }
    }

    fn student(&self, sheet: &Sheet, row: &Row, grade: usize) -> Option<Student> {
        let identifier = identifier(sheet, row)?;
        let (word, id) = participant(identifier)?;
        let status = sheet.first_column(STATUS);
        let is_english = sheet.column("Identifier").is_some();
        // Blind marking has no name, and its downloads have the identifier's word in place of one.
        let name = match is_english {
            true => sheet.first_column(&["Full name", "Name"]),
            false => (status != Some(1)).then_some(1),
        };
        let name = name.map(|column| row.cell(column));
        let is_no = |column: usize| NO.contains(&fold(row.cell(column)).as_str());
        let is_locked = match sheet.column("Grade can be changed") {
            Some(column) => is_no(column),
            // It follows the maximum, and any state of the marking workflow.
            None => !is_english && (is_no(grade + 2) || is_no(grade + 3)),
        };
        let refusal = is_locked.then_some(
            "The grade is locked or overridden in Moodle, which would skip it. Unlock it, and download the worksheet again.",
        );
        let mut aliases = sheet.cells(row, LOGINS);
        let is_address = |cell: &&str| cell.contains('@') && !cell.contains(char::is_whitespace);
        let addresses = row.cells.iter().map(|cell| cell.trim()).filter(is_address);
        aliases.extend(addresses.chain([identifier]).map(str::to_owned));
        let submitted = status.map(|status| submitted(sheet, row, row.cell(status)));
        Some(Student {
            key: format!("{}_{id}", name.unwrap_or(word)),
            name: name.unwrap_or(identifier).to_owned(),
            id: Some(id.to_owned()),
            aliases,
            group: sheet
                .cells(row, GROUP)
                .pop()
                .filter(|group| !NO_GROUP.iter().any(|text| group.starts_with(text))),
            enrolment: Some(Enrolment { refusal, submitted, ..Enrolment::default() }),
            ..Student::default()
        })
    }

    /// A worksheet is about one assignment, and its import needs titles that we may not be able to
    /// read, so every column stays.
    fn import_format(&self, sheet: &Sheet, grade: usize) -> ImportFormat {
        let comments = sheet.first_column(COMMENTS);
        let column = |(index, title): (usize, &String)| {
            let source = match index {
                _ if index == grade => Source::Grade,
                _ if Some(index) == comments => Source::Comment(comments),
                _ => Source::Copy(index),
            };
            (title.trim().to_owned(), source)
        };
        // Whatever its title is in this language, the maximum or the scale follows the grade.
        let after = sheet.column("Grade").is_none().then_some(grade + 1);
        let maximum = sheet.column("Maximum Grade").or(after).and_then(|column| {
            let rows = sheet.body().filter(|(_, row)| identifier(sheet, row).is_some());
            rows.map(|(_, row)| row.cell(column)).find(|cell| !cell.is_empty())
        });
        let is_scale =
            sheet.column("Scale").is_some() || maximum.is_some_and(|cell| cell.contains('\n'));
        ImportFormat {
            columns: sheet.header().cells.iter().enumerate().map(column).collect(),
            preamble: Vec::new(),
            quotes_every_cell: false,
            maximum: match is_scale {
                true => Err("it is graded on a scale, and Moodle would drop every number. Set its grade type to Point, and download the worksheet again".into()),
                false => Ok(maximum.map(str::to_owned)),
            },
            takes_more_than_maximum: false,
            excused: Err("A worksheet cannot excuse anyone. Exclude the grade in Moodle."),
            penalty_warning: None,
            reimport_warning: Some(
                "Grades have changed since this worksheet was first used. If you have imported it once, it is stale and Moodle will skip them: download a new one, or tick \"Allow updating records that have been modified more recently\".",
            ),
        }
    }
}

fn identifier<'a>(sheet: &Sheet, row: &'a Row) -> Option<&'a str> {
    Some(row.cell(sheet.column("Identifier").unwrap_or(0)))
        .filter(|cell| participant(cell).is_some())
}

/// The word and the number in `Participant 31`, in any language.
fn participant(identifier: &str) -> Option<(&str, &str)> {
    let word = identifier.trim_end_matches(|last: char| last.is_ascii_digit());
    (word.contains(char::is_alphabetic) && word != identifier)
        .then(|| (word.trim(), &identifier[word.len()..]))
}

/// Reads such as `Submitted for grading - 3 days 2 hours late - Graded`.
fn submitted(sheet: &Sheet, row: &Row, status: &str) -> Submitted {
    let lower = status.to_lowercase();
    if DRAFT.iter().any(|word| lower.starts_with(word)) {
        return Submitted::Draft;
    }
    if lower.starts_with("no submission") || lower.starts_with("reopened") {
        return Submitted::No;
    }
    let (mut late_by, mut has_own_deadline) = (0, sheet.column("Due date").is_some());
    for part in lower.replace(['\u{2013}', '\u{2014}'], "-").split(" - ").map(str::trim) {
        if let Some(seconds) = part.strip_suffix(" late").and_then(time::parse_duration) {
            late_by = seconds;
        } else if part.starts_with("extension granted") {
            has_own_deadline = true;
        } else if part.contains(char::is_numeric) && !part.ends_with(" early") {
            return Submitted::Unread(status.to_owned());
        }
    }
    let time = sheet.cell(row, "Last modified (submission)").parse::<Time>().ok();
    // Moodle shows two units, and drops the rest.
    let cut_off = match late_by {
        time::DAY.. => 3599,
        3600.. => 59,
        _ => 0,
    };
    Submitted::Yes { late_by, cut_off, time: time.map(|time| time.wall), has_own_deadline }
}
