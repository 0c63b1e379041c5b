//! Canvas, after its `content_zipper.rb` and `gradebook_importer.rb`.

use crate::inputs::sheet::{self, Row, Sheet};
use crate::lms::system::{
    CellSource, DownloadedFile, GradeColumn, Ids, ImportFormat, Listing, Lms,
};
use crate::model::names::{self, bare_id, is_number};
use crate::model::{Attempt, Enrolment, ImportRules, Label, Student};

/// In the order that its import insists on.
const STUDENT_COLUMNS: [&str; 9] = [
    "Student",
    "LastName",
    "FirstName",
    "ID",
    "SIS User ID",
    "SIS Login ID",
    "Integration ID",
    "Root Account",
    "Section",
];
/// Its import takes a column with one of these in its title for a total, and drops it.
const RESERVED_TITLES: [&str; 8] = [
    "Final Score",
    "Final Grade",
    "Final Points",
    "Current Score",
    "Current Grade",
    "Current Points",
    "Override Score",
    "Override Grade",
];
const ARCHIVES: [&str; 3] = [".zip", ".tar.gz", ".tgz"];

pub struct Canvas;

impl Lms for Canvas {
    fn name(&self) -> &'static str {
        "Canvas"
    }

    fn menu_item(&self) -> &'static str {
        "Download Submissions"
    }

    fn export_menu_item(&self) -> &'static str {
        "Grades, Export"
    }

    /// `<name>[_LATE]_<user id>_<attachment id>_<file>`, where the name and the file can hold
    /// numbers too. A text or link entry has no attachment.
    fn labels(&self, entry: &str, _: &Listing<'_>) -> Vec<Label> {
        let parts: Vec<&str> = entry.split('_').collect();
        let label = |id: usize, order: Option<i64>| {
            let front = &parts[..id];
            let anonymous = matches!(front, ["anon"] | ["LATE", "anon"]);
            let name = Vec::from_iter(front.iter().copied().filter(|part| *part != "LATE"));
            let late = Some(name.len() < front.len());
            (anonymous || is_number(parts[id])).then(|| Label {
                order,
                late,
                ..Label::of(&name.join("_"), parts[id])
            })
        };
        if let [_, .., _, "text.html" | "link.html"] = parts[..] {
            return Vec::from_iter(label(parts.len() - 2, None));
        }
        let with_attachment = |id: usize| {
            let attachment = parts[id + 1];
            if !is_number(attachment) {
                return None;
            }
            label(id, Some(attachment.parse().ok()?))
        };
        let mut labels =
            Vec::from_iter((1..parts.len().saturating_sub(2)).filter_map(with_attachment));
        labels.sort_by_key(|label| {
            let id: i64 = label.id.as_deref().and_then(|id| id.parse().ok()).unwrap_or(0);
            // A site has more files than users, and few of its users have a one-digit id.
            let is_odd = (label.order < Some(id), id < 10);
            (label.late != Some(true), names::expects_a_number(&label.name), is_odd)
        });
        labels
    }

    fn typed_entry(&self, entry: &str) -> Option<&'static str> {
        let kinds = [("_text.html", "a text entry"), ("_link.html", "a link entry")];
        kinds.into_iter().find(|(ending, _)| entry.ends_with(ending)).map(|(_, kind)| kind)
    }

    fn has_mistakable_names(&self) -> bool {
        true
    }

    /// Names do not say which files came together. A file that is sent again gains `-1`, and a
    /// source beside an archive is a correction, or was replaced by it.
    fn is_new_attempt(&self, earlier: &[DownloadedFile], next: &DownloadedFile) -> bool {
        let is_source = |file: &DownloadedFile| file.name.ends_with(".rs");
        earlier.iter().any(|file| {
            let old = own_name(file);
            let new = own_name(next);
            let is_sent_again = old != new && original_name(&old) == original_name(&new);
            let is_correction = is_archive(&file.name) && is_source(next);
            let is_replacement = is_source(file) && is_archive(&next.name);
            is_sent_again || is_correction || is_replacement
        })
    }

    fn ids(&self) -> Ids {
        Ids::Students
    }

    /// The student gets it under the name of their own file, so that must be one we can write.
    fn feedback_path(&self, attempt: &Attempt) -> Option<String> {
        let ending = |file: &&String| is_archive(file) || file.ends_with(".rs");
        attempt.files.iter().rfind(ending).cloned()
    }

    fn required_titles(&self) -> &'static str {
        "`Student` and `ID`"
    }

    fn is_gradebook(&self, rows: &[Row]) -> bool {
        let has = |title| sheet::column(&rows[0], title).is_some();
        has("ID") && (has("Student") || has("LastName"))
    }

    fn wrong_export(&self, _: &[Row]) -> Option<&'static str> {
        None
    }

    /// An assignment is titled `Lab 1 (1234)`.
    fn grade_columns<'a>(&self, sheet: &'a Sheet) -> Vec<GradeColumn<'a>> {
        let assignment = |index: usize| {
            let (title, id) = sheet.header().cell(index).strip_suffix(')')?.rsplit_once('(')?;
            let names = vec![title.trim(), id];
            is_number(id).then_some(GradeColumn { index, names, is_default: true })
        };
        (0..sheet.header().cells.len()).filter_map(assignment).collect()
    }

    fn student(&self, sheet: &Sheet, row: &Row, grade: usize) -> Option<Student> {
        let id = Some(bare_id(sheet.cell(row, "ID"))).filter(|id| !id.is_empty())?;
        let name = sheet.cells(row, &STUDENT_COLUMNS[..3]).join(", ");
        let refusal = row.cell(grade).eq_ignore_ascii_case("N/A").then_some(
            "The gradebook has N/A, so Canvas would drop a grade. Assign the work to them, and export again.",
        );
        Some(Student {
            key: format!("{}_{id}", names::fold(&name)),
            name,
            id: Some(id.to_owned()),
            aliases: sheet.cells(row, &["SIS User ID", "SIS Login ID", "Integration ID", "Email"]),
            section: sheet.cells(row, &["Section"]).pop(),
            enrolment: Some(Enrolment { refusal, ..Enrolment::default() }),
            ..Student::default()
        })
    }

    fn import_format(&self, sheet: &Sheet, grade: usize) -> ImportFormat {
        let column = |title: &str| match sheet.column(title) {
            Some(index) if title == "ID" => Some((title.to_owned(), CellSource::Id(index))),
            Some(index) => Some((title.to_owned(), CellSource::Label(index))),
            None => (title == "Section").then(|| (title.to_owned(), CellSource::Fixed(""))),
        };
        let mut columns = Vec::from_iter(STUDENT_COLUMNS.into_iter().filter_map(column));
        let title = sheet.header().cell(grade);
        columns.push((title.to_owned(), CellSource::Grade));
        let is_points =
            |row: &Row| row.cells.iter().any(|cell| names::fold(cell) == "pointspossible");
        let mut above = sheet.body().take_while(|(_, row)| sheet.cell(row, "ID").is_empty());
        // The row's title is translated.
        let points = sheet.body().find(|(_, row)| is_points(row)).or_else(|| {
            above.find(|(_, row)| row.cell(grade).contains(|digit: char| digit.is_ascii_digit()))
        });
        ImportFormat {
            columns,
            comment_columns: Vec::new(),
            comment_column: None,
            preamble: Vec::from_iter(points.map(|(index, _)| index)),
            quotes_every_cell: false,
            maximum: match RESERVED_TITLES.iter().find(|words| title.contains(*words)) {
                Some(words) => Err(format!(
                    "Canvas drops a column whose title has `{words}` in it. Rename the assignment, and export again"
                )),
                None => Ok(points.map(|(_, row)| row.cell(grade).to_owned())),
            },
            rules: ImportRules {
                system: self.name(),
                decimals_shown: 2,
                takes_comments: false,
                takes_more_than_maximum: true,
                cannot_excuse: None,
                has_late_policy: true,
                shares_group_grades: true,
            },
        }
    }
}

fn is_archive(name: &str) -> bool {
    ARCHIVES.iter().any(|ending| name.to_lowercase().ends_with(ending))
}

/// The name that the student gave a file.
fn own_name(file: &DownloadedFile) -> String {
    let ids = file.label.id.as_ref().zip(file.label.order);
    let own =
        ids.and_then(|(id, attachment)| file.name.split_once(&format!("_{id}_{attachment}_")));
    own.map_or("", |(_, own)| own).to_lowercase()
}

/// A name without the `-1` that Canvas adds when it is sent again.
fn original_name(name: &str) -> String {
    let without_count = |(dash, _): (usize, &str)| {
        let (count, extension) = name[dash + 1..].split_once('.')?;
        is_number(count).then(|| format!("{}.{extension}", &name[..dash]))
    };
    name.rmatch_indices('-').find_map(without_count).unwrap_or_else(|| name.to_owned())
}
