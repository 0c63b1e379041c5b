//! All that differs from one system to the next.

use super::sheet::{Row, Sheet};
use crate::model::Label;

/// No method has a default, so the compiler asks a new system for each of them.
pub trait Lms: Sync {
    fn name(&self) -> &'static str;
    /// What its menu calls the download.
    fn menu_item(&self) -> &'static str;
    /// What `entry` says, if it is named as this system names things.
    fn label(&self, entry: &str) -> Option<Label>;

    /// The titles by which its gradebook is known, for a message.
    fn required_titles(&self) -> &'static str;
    /// Whether `rows` begin with its gradebook's header.
    fn is_gradebook(&self, rows: &[Row]) -> bool;
    /// The columns of the ids and of the names.
    fn student_columns(&self, sheet: &Sheet) -> (usize, usize);
    /// The id in a cell of the first of those, or nothing.
    fn id_in<'a>(&self, cell: &'a str) -> &'a str;
    /// The columns that could take the grades.
    fn grade_columns<'a>(&self, sheet: &'a Sheet) -> Vec<GradeColumn<'a>>;
    /// What the assignment is out of, as it is written.
    fn maximum<'a>(&self, sheet: &'a Sheet, grade: usize) -> Option<&'a str>;
    /// How its gradebook excuses a student, or else what to do.
    fn excused(&self) -> Result<&'static str, &'static str>;
}

pub struct GradeColumn<'a> {
    pub index: usize,
    /// What `--column` may call it, beside its whole title.
    pub names: Vec<&'a str>,
    /// Whether it may be taken with no `--column`.
    pub is_default: bool,
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
