//! All that differs from one system to the next.

use super::sheet::{Row, Sheet};
use crate::model::{Attempt, Label, Student};

/// No method has a default, so the compiler asks a new system for each of them.
pub trait Lms: Sync {
    fn name(&self) -> &'static str;
    /// What its menu calls the download.
    fn menu_item(&self) -> &'static str;

    /// Each way to read the name `entry`, likeliest first. There is none if it is not this system's.
    fn labels(&self, entry: &str, download: &Listing<'_>) -> Vec<Label>;
    /// Whether a person could well name files as it does.
    fn has_mistakable_names(&self) -> bool;
    /// Whether `next` was handed in after the `earlier` files of one sender, and not with them.
    fn is_new_attempt(&self, earlier: &[File], next: &File) -> bool;
    /// What the student typed in place of a file, if that is what `entry` holds.
    fn typed_entry(&self, entry: &str) -> Option<&'static str>;
    fn ids(&self) -> Ids;
    /// Where its bulk upload looks for the feedback on `attempt`, if it can take any.
    fn reply_path(&self, attempt: &Attempt) -> Option<String>;

    /// The titles by which its gradebook is known, for a message.
    fn required_titles(&self) -> &'static str;
    /// Whether `rows` begin with its gradebook's header.
    fn is_gradebook(&self, rows: &[Row]) -> bool;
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
pub struct File {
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
    pub columns: Vec<(String, Source)>,
    /// The rows of the gradebook that go between the header and the students.
    pub preamble: Vec<usize>,
    pub quotes_every_cell: bool,
    /// What the assignment is out of, as it is written, or why no number can be imported.
    pub maximum: Result<Option<String>, String>,
    pub takes_more_than_maximum: bool,
    /// The cell that excuses a student, or else what to do.
    pub excused: Result<&'static str, &'static str>,
    /// Said when a late penalty was taken.
    pub penalty_warning: Option<&'static str>,
    /// Said when grades have changed, and the gradebook has not been exported again.
    pub reimport_warning: Option<&'static str>,
}

/// Where a cell of the import comes from.
#[derive(Clone, Copy)]
pub enum Source {
    Copy(usize),
    /// This column, with what a spreadsheet did to it undone.
    Id(usize),
    Grade,
    /// A line about the grade, unless the instructor wrote their own in this column.
    Comment(Option<usize>),
    Fixed(&'static str),
}
