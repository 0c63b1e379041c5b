//! Moodle, after its `downloader.php`, `gradingtable.php` and `feedback/offline`.

use crate::inputs::sheet::{self, Row, Sheet};
use crate::lms::system::{
    CellSource, DownloadedFile, GradeColumn, Ids, ImportFormat, Listing, Lms,
};
use crate::model::names::{fold, is_number};
use crate::model::{Attempt, Enrolment, ImportRules, Label, Student, Submitted, Time, time};

// A worksheet is in its user's language. These are English, German, French, Spanish, Dutch,
// Italian and Portuguese.
const STATUS: &[&str] = &["Status", "Statut", "Estado", "Estatus", "Stato"];
const GROUP: &[&str] = &["Group", "Gruppe", "Groupe", "Grupo", "Groep", "Gruppo"];
const DRAFT: &[&str] =
    &["draft", "entwurf", "brouillon", "borrador", "concept", "bozza", "rascunho"];
/// In those languages, and in a few more.
const YES: &[&str] = &["yes", "true", "ja", "oui", "si", "sim", "bai", "tak", "kylla", "ano", "да"];
const NO: &[&str] =
    &["no", "false", "nein", "non", "nee", "nao", "ez", "nej", "nei", "nie", "ei", "ne", "нет"];
const COMMENTS: &[&str] = &["Feedback comments", "Feedback als Kommentar"];
/// Those who are in no team share one submission under this name.
const DEFAULT_GROUP: &[&str] =
    &["Default group", "Standardgruppe", "Groupe par défaut", "Grupo por defecto"];
/// What stands in the column of groups for those who cannot hand in.
const NO_GROUP: &[&str] = &["Not a member of any group", "Member of more than one group"];
const LOGINS: &[&str] = &["ID number", "Username"];

pub struct Moodle;

impl Lms for Moodle {
    fn name(&self) -> &'static str {
        "Moodle"
    }

    fn menu_item(&self) -> &'static str {
        "Download all submissions"
    }

    fn export_menu_item(&self) -> &'static str {
        "Download grading worksheet"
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
    fn is_new_attempt(&self, _: &[DownloadedFile], _: &DownloadedFile) -> bool {
        false
    }

    fn ids(&self) -> Ids {
        Ids::StudentsOrGroups
    }

    /// The id must be the second field.
    fn feedback_path(&self, attempt: &Attempt) -> Option<String> {
        let id = attempt.label.id.as_ref()?;
        let name = attempt.label.name.replace('_', " ");
        Some(format!("{name}_{id}_assignsubmission_file_/feedback.html"))
    }

    fn required_titles(&self) -> &'static str {
        "`Identifier`"
    }

    /// The titles are translated, so the rows may have to tell.
    fn is_gradebook(&self, rows: &[Row]) -> bool {
        let header = &rows[0];
        if sheet::column(header, "Identifier").is_some() {
            return true;
        }
        let has_participant = |row: &Row| participant(row.cell(0)).is_some();
        let title_count = header.cells.iter().filter(|title| !title.trim().is_empty()).count();
        let is_first_title = |title| sheet::column(header, title) == Some(0);
        let is_another_systems =
            ["Student", "Username", "Last Name"].into_iter().any(is_first_title);
        if title_count <= 4 || is_another_systems || has_participant(header) {
            return false;
        }
        rows[1..].iter().find(|row| !row.is_blank()).is_some_and(has_participant)
    }

    /// The last column of that export is the time of the download, in any language.
    fn wrong_export(&self, rows: &[Row]) -> Option<&'static str> {
        let has_title = sheet::column(&rows[0], "Last downloaded from this course").is_some();
        let ends_with_time = |row: &Row| {
            let last = row.cells.last().map_or("", |cell| cell.trim());
            last.len() == 10 && is_number(last)
        };
        let has_totals =
            rows[0].cells.iter().any(|title| title.contains(": ") && title.ends_with(')'));
        let is_another_systems =
            ["ID", "Username"].iter().any(|id| sheet::column(&rows[0], id).is_some());
        let is_translated =
            has_totals && !is_another_systems && rows.get(1).is_some_and(ends_with_time);
        (has_title || is_translated).then_some(
            "this is Moodle's Grades export, which the assignment cannot import. Open the assignment's submissions, and choose \"Download grading worksheet\"",
        )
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
        let name = if is_english {
            sheet.first_column(&["Full name", "Name"])
        } else if status == Some(1) {
            None
        } else {
            Some(1)
        };
        let name = name.map(|column| row.cell(column));
        let listed_group = sheet.cells(row, GROUP).pop();
        let is_one_of = |names: &[&str]| {
            listed_group
                .as_ref()
                .is_some_and(|group| names.iter().any(|name| group.starts_with(name)))
        };
        let mut group = None;
        let mut default_group = None;
        if is_one_of(DEFAULT_GROUP) {
            default_group = listed_group;
        } else if !is_one_of(NO_GROUP) {
            group = listed_group;
        }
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
            group,
            enrolment: Some(Enrolment {
                refusal: refusal(sheet, row, grade),
                was_never_graded: sheet.cell(row, "Last modified (grade)") == "-",
                submitted,
                default_group,
                ..Enrolment::default()
            }),
            ..Student::default()
        })
    }

    /// A worksheet is about one assignment, and its import needs titles that we may not be able to
    /// read. So every column stays, up to the date of the grade. The columns after that hold
    /// feedback, which Moodle would store again without its formatting.
    fn import_format(&self, sheet: &Sheet, grade: usize) -> ImportFormat {
        let comment_column = sheet.first_column(COMMENTS);
        let title = |index: usize| sheet.header().cell(index).to_owned();
        let mut columns = Vec::new();
        let last = date_of_grade(sheet, grade).map(|date| date.max(grade));
        for index in 0..sheet.header().cells.len() {
            let is_feedback =
                sheet.column("Identifier").is_none() && last.is_some_and(|last| index > last);
            if index == grade {
                columns.push((title(index), CellSource::Grade));
            } else if Some(index) != comment_column && !is_feedback {
                columns.push((title(index), CellSource::Label(index)));
            }
        }
        // Whatever its title is in this language, the maximum or the scale follows the grade.
        let after = sheet.column("Grade").is_none().then_some(grade + 1);
        let maximum = sheet.column("Maximum Grade").or(after).and_then(|column| {
            let rows = sheet.body().filter(|(_, row)| identifier(sheet, row).is_some());
            rows.map(|(_, row)| row.cell(column)).find(|cell| !cell.is_empty())
        });
        let is_scale =
            sheet.column("Scale").is_some() || maximum.is_some_and(|cell| cell.contains('\n'));
        ImportFormat {
            columns,
            comment_columns: Vec::from_iter(
                comment_column.map(|index| (title(index), CellSource::Comment)),
            ),
            comment_column,
            preamble: Vec::new(),
            quotes_every_cell: false,
            maximum: if is_scale {
                Err("it is graded on a scale, and Moodle would drop every number. Set its grade type to Point, and download the worksheet again".into())
            } else {
                Ok(maximum.map(str::to_owned))
            },
            rules: ImportRules {
                system: self.name(),
                decimals_shown: decimals_shown(sheet, grade, maximum.unwrap_or_default()),
                takes_comments: comment_column.is_some(),
                takes_more_than_maximum: false,
                cannot_excuse: Some(
                    "A worksheet cannot excuse anyone. Exclude the grade in Moodle.",
                ),
                // It has had one since version 5.0, and a worksheet does not show the version.
                has_late_policy: true,
                shares_group_grades: false,
            },
        }
    }
}

/// Why Moodle would skip this row, or would put its grade on the wrong attempt.
fn refusal(sheet: &Sheet, row: &Row, grade: usize) -> Option<&'static str> {
    let locked = "The grade is locked or overridden in Moodle, which would skip it. Unlock it, and download the worksheet again.";
    let says = |words: &[&str], column: usize| words.contains(&fold(row.cell(column)).as_str());
    if sheet.column("Identifier").is_some() {
        if sheet.column("Grade can be changed").is_some_and(|column| says(NO, column)) {
            return Some(locked);
        }
        return sheet.cell(row, "Status").to_lowercase().starts_with("reopened").then_some(
            "Their attempt was reopened in Moodle, so a grade would go on the new attempt. Give a new download once they have handed in.",
        );
    }
    // The answer follows the maximum, and any state of the marking workflow.
    let answers = [grade + 2, grade + 3];
    if answers.iter().any(|&column| says(NO, column)) {
        return Some(locked);
    }
    let date = date_of_grade(sheet, grade);
    let has_answer = date.is_none_or(|date| date > grade + 2) && !row.cell(grade + 2).is_empty();
    if has_answer
        && !is_date(row.cell(grade + 2))
        && !answers.iter().any(|&column| says(YES, column))
    {
        return Some(
            "The worksheet's language cannot be read, so the grade may be locked. Download the worksheet in English.",
        );
    }
    date.is_some_and(|date| row.cell(date) != "-").then_some(
        "Moodle cannot read its own translated dates, so it would skip a row that has been graded before. Download the worksheet in English.",
    )
}

/// The column `Last modified (grade)`. In any language, it is the last one that holds only dates.
fn date_of_grade(sheet: &Sheet, grade: usize) -> Option<usize> {
    let rows = || sheet.body().filter(|(_, row)| identifier(sheet, row).is_some()).take(20);
    let holds_dates = |&column: &usize| rows().all(|(_, row)| is_date(row.cell(column)));
    (grade + 1..sheet.header().cells.len()).rfind(holds_dates)
}

/// A dash stands for no date.
fn is_date(cell: &str) -> bool {
    let mut numbers = cell.split(|letter: char| !letter.is_ascii_digit());
    cell == "-" || cell.contains(':') && numbers.any(|number| number.len() == 4)
}

/// A grade item may be set to show fewer than two decimals, and then the worksheet rounds.
fn decimals_shown(sheet: &Sheet, grade: usize, maximum: &str) -> usize {
    let cells = sheet.body().map(|(_, row)| row.cell(grade)).chain([maximum]);
    let decimals = cells.map(|cell| cell.split_once(['.', ',']).map_or(0, |(_, rest)| rest.len()));
    decimals.max().unwrap_or(0).min(2)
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
    let mut late_by = 0;
    let mut has_extension = false;
    for part in lower.replace(['\u{2013}', '\u{2014}'], "-").split(" - ").map(str::trim) {
        if let Some(seconds) = part.strip_suffix(" late").and_then(time::parse_duration) {
            late_by = seconds;
        } else if part.starts_with("extension granted") {
            has_extension = true;
        } else if part.contains(char::is_numeric) && !part.ends_with(" early") {
            return Submitted::Unread(status.to_owned());
        }
    }
    let time_below = |title: &str| sheet.cell(row, title).parse::<Time>().ok()?.local();
    let time = time_below("Last modified (submission)");
    // One student's override, or relative dates, add this column to every row.
    let due = time_below("Due date");
    // Moodle shows two units, and drops the rest.
    let cut_off = match late_by {
        time::DAY.. => 3599,
        3600.. => 59,
        _ => 0,
    };
    Submitted::Yes { late_by, cut_off, time, due, has_extension }
}
