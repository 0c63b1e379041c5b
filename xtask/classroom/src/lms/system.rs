//! All that differs from one system to the next.

use crate::inputs::sheet::{Row, Sheet};
use crate::model::{Attempt, ImportRules, Label, Student};

/// No method has a default, so the compiler asks a new system for each of them.
pub trait Lms: Sync {
    fn name(&self) -> &'static str;
    /// What its menu calls the download.
    fn menu_item(&self) -> &'static str;
    /// What its menus call the export of the gradebook.
    fn export_menu_item(&self) -> &'static str;

    /// Each way to read the name `entry`, likeliest first. There is none if it is not this system's.
    fn labels(&self, entry: &str, download: &Listing<'_>) -> Vec<Label>;
    /// Whether a person could well name files as it does.
    fn has_mistakable_names(&self) -> bool;
    /// Whether `next` was handed in after the `earlier` files of one sender, and not with them.
    fn is_new_attempt(&self, earlier: &[DownloadedFile], next: &DownloadedFile) -> bool;
    /// What the student typed in place of a file, if that is what `entry` holds.
    fn typed_entry(&self, entry: &str) -> Option<&'static str>;
    fn ids(&self) -> Ids;
    /// Where its bulk upload looks for the feedback on `attempt`, if it can take any.
    fn feedback_path(&self, attempt: &Attempt) -> Option<String>;

    /// The titles by which its gradebook is known, for a message.
    fn required_titles(&self) -> &'static str;
    /// Whether `rows` begin with its gradebook's header.
    fn is_gradebook(&self, rows: &[Row]) -> bool;
    /// What to export instead, if `rows` begin with another of its exports that cannot be used.
    fn wrong_export(&self, rows: &[Row]) -> Option<&'static str>;
    /// The columns that could take the grades.
    fn grade_columns<'a>(&self, sheet: &'a Sheet) -> Vec<GradeColumn<'a>>;
    /// The student in a row, if it is a student's.
    fn student(&self, sheet: &Sheet, row: &Row, grade: usize) -> Option<Student>;
    fn import_format(&self, sheet: &Sheet, grade: usize) -> ImportFormat;
}

/// What the ids in a system's download are.
#[derive(PartialEq)]
pub enum Ids {
    /// The gradebook's. A group's work has one member's.
    Students,
    /// The gradebook's, but a group's work has the group's, which may equal a student's.
    StudentsOrGroups,
    /// They are in no gradebook.
    Unrelated,
}

/// The top of a download.
pub struct Listing<'a> {
    pub names: &'a [&'a str],
    /// The start of a file there.
    pub text: &'a dyn Fn(&str) -> Option<String>,
}

impl Listing<'_> {
    pub const EMPTY: Self = Listing { names: &[], text: &|_| None };
}

/// A file or folder at the top of a download.
pub struct DownloadedFile {
    pub name: String,
    pub label: Label,
}

pub struct GradeColumn<'a> {
    pub index: usize,
    /// What `--column` may call it, beside its whole title. The last outlives a change of title.
    pub names: Vec<&'a str>,
    /// Whether it may be taken with no `--column`.
    pub is_default: bool,
}

/// The file that the system imports, and what it does with it.
pub struct ImportFormat {
    /// Each one's title, and what goes below it.
    pub columns: Vec<(String, CellSource)>,
    /// These follow `columns` when the rows have comments.
    pub comment_columns: Vec<(String, CellSource)>,
    /// The export's column that shows each student's comment, if it has one.
    pub comment_column: Option<usize>,
    /// The rows of the gradebook that go between the header and the students.
    pub preamble: Vec<usize>,
    pub quotes_every_cell: bool,
    /// What the assignment is out of, as it is written, or why no number can be imported.
    pub maximum: Result<Option<String>, String>,
    pub rules: ImportRules,
}

/// Where a cell of the import comes from.
#[derive(Clone, Copy)]
pub enum CellSource {
    /// This column, as text that no spreadsheet runs. The system stores nothing from it.
    Label(usize),
    /// This column exactly, because the system stores it again.
    Unchanged(usize),
    /// This column, with what a spreadsheet did to it undone.
    Id(usize),
    Grade,
    Comment,
    Fixed(&'static str),
}
