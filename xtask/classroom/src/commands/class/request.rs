//! What one command line says.

use std::path::{Path, PathBuf};

use crate::inputs::sheet;
use crate::lms::Layout;
use crate::model::{FileRole, Time, time};

/// In place of a file or a time, it makes the folder forget the one that it has.
pub const NONE: &str = "none";
const THIS_RUN: &str = "For this run";
const REMEMBERED: &str = "Remembered in DIR (`none` forgets a file or a time)";

#[derive(clap::Args, Clone, Default)]
pub struct Request {
    /// A download, a folder with a folder or zip for each student, or one late zip. It is added to
    /// the work that DIR has
    pub path: Option<PathBuf>,
    /// Where the results go. Give the same one again to add work or to adjust grades
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// Show what would change, and write nothing
    #[arg(long, help_heading = THIS_RUN)]
    pub dry_run: bool,
    /// Take back the last run that changed anything
    #[arg(long, help_heading = THIS_RUN)]
    pub undo: bool,
    /// Grade everyone on the course, the grader and the Rust that you have now
    #[arg(long, help_heading = THIS_RUN)]
    pub regrade: bool,
    /// Import this student's grade over the one that a person set. `*` is everyone
    #[arg(long, value_name = "STUDENT", help_heading = THIS_RUN)]
    pub replace: Vec<String>,
    /// Confirm that the last import was never uploaded, if the export does not show it
    #[arg(long, help_heading = THIS_RUN)]
    pub not_uploaded: bool,
    /// Confirm that a person has set back or cleared the grades that the export lacks
    #[arg(long, conflicts_with = "not_uploaded", help_heading = THIS_RUN)]
    pub set_back: bool,
    /// Put every student's page in feedback.zip, and not only those that have changed
    #[arg(long, help_heading = THIS_RUN)]
    pub all_feedback: bool,
    /// Drop the work that DIR has under this name, as in grades.csv
    #[arg(long, value_name = "NAME", help_heading = THIS_RUN)]
    pub forget: Vec<String>,
    /// Take a download or a gradebook that replaces most of what DIR has
    #[arg(long, help_heading = THIS_RUN)]
    pub other_assignment: bool,
    /// Write no check-off sheets
    #[arg(long, help_heading = THIS_RUN)]
    pub no_sheets: bool,
    /// A new export of your gradebook, or a grading worksheet. The import is made from it
    #[arg(long, value_name = "FILE.csv", help_heading = REMEMBERED)]
    pub gradebook: Option<PathBuf>,
    /// The gradebook's column to fill, if there could be doubt
    #[arg(long, value_name = "TITLE", help_heading = REMEMBERED)]
    pub column: Option<String>,
    /// What that column is out of, if the gradebook does not say
    #[arg(long, value_name = "POINTS", value_parser = parse_points, help_heading = REMEMBERED)]
    pub out_of: Option<f64>,
    /// Late penalties, extensions, added points and overrides
    #[arg(long, value_name = "FILE.csv", help_heading = REMEMBERED)]
    pub adjustments: Option<PathBuf>,
    /// What people gave for the course's manual items. Give it once for each file
    #[arg(long, value_name = "FILE.csv", help_heading = REMEMBERED)]
    pub marks: Vec<PathBuf>,
    /// Who is checked off together, in the columns `student` and `section`
    #[arg(long, value_name = "FILE.csv", help_heading = REMEMBERED)]
    pub sections: Option<PathBuf>,
    /// Who works with whom, in the columns `group` and `student`
    #[arg(long, value_name = "FILE.csv", help_heading = REMEMBERED)]
    pub groups: Option<PathBuf>,
    /// Whose each submission is, in the columns `submission` and `student`
    #[arg(long, value_name = "FILE.csv", help_heading = REMEMBERED)]
    pub map: Option<PathBuf>,
    /// When work came, in the columns `student` and `submitted`
    #[arg(long, value_name = "FILE.csv", help_heading = REMEMBERED)]
    pub times: Option<PathBuf>,
    /// The deadline by the system's own clock, as in "2026-10-05 23:59"
    #[arg(long, value_name = "TIME", value_parser = parse_due, help_heading = REMEMBERED)]
    pub due: Option<String>,
    /// How much lateness is forgiven, as in 15m or 2h
    #[arg(long, value_name = "LENGTH", value_parser = parse_grace, help_heading = REMEMBERED)]
    pub grace: Option<i64>,
    /// Confirm that Canvas or Moodle takes no late penalty of its own
    #[arg(long, help_heading = REMEMBERED)]
    pub no_late_policy: bool,
    /// Confirm that Canvas assigns grades to each member of a group individually
    #[arg(long, help_heading = REMEMBERED)]
    pub graded_individually: bool,
    /// Grade only these, as in 1,2 [default: those released at DIR's first run]
    #[arg(long, value_delimiter = ',', value_name = "LIST", help_heading = REMEMBERED)]
    pub checkpoints: Vec<String>,
    /// How the puzzles are shuffled [default: chosen at random]
    #[arg(long, value_name = "N", help_heading = REMEMBERED)]
    pub seed: Option<u64>,
    /// How the files are named [default: told from their names]
    #[arg(long, value_parser = Layout::names(), help_heading = REMEMBERED)]
    pub layout: Option<String>,
    /// Let a bug in one lab cost marks in the labs that build on it
    #[arg(long, help_heading = REMEMBERED)]
    pub no_fallback: bool,
    /// Undo --no-fallback
    #[arg(long, conflicts_with = "no_fallback", help_heading = REMEMBERED)]
    pub fallback: bool,
}

impl Request {
    /// Each file that it names, apart from the marks. The path may be `none`.
    pub fn files(&self) -> impl Iterator<Item = (FileRole, &Path)> {
        let files = [
            (FileRole::Gradebook, &self.gradebook),
            (FileRole::Adjustments, &self.adjustments),
            (FileRole::Groups, &self.groups),
            (FileRole::Map, &self.map),
            (FileRole::Times, &self.times),
            (FileRole::Sections, &self.sections),
        ];
        files.into_iter().filter_map(|(role, path)| Some((role, path.as_deref()?)))
    }

    pub fn stated_fallback(&self) -> Option<bool> {
        (self.fallback || self.no_fallback).then_some(self.fallback)
    }

    /// Those of its arguments that count only in a run that makes an import.
    pub fn import_flags(&self) -> Vec<String> {
        let mut flags = Vec::new();
        for who in &self.replace {
            flags.extend(["--replace".to_owned(), who.clone()]);
        }
        if self.all_feedback {
            flags.push("--all-feedback".to_owned());
        }
        flags
    }

    /// A few words by which the instructor will know this run again.
    pub fn in_words(&self) -> String {
        let mut words = Vec::from_iter(self.path.iter().map(|path| path.display().to_string()));
        let marks = self.marks.iter().map(|path| ("--marks", path.as_path()));
        for (flag, path) in self.files().map(|(role, path)| (role.flag(), path)).chain(marks) {
            words.push(format!("{flag} {}", path.display()));
        }
        let flags = [
            ("--regrade", self.regrade),
            ("--replace", !self.replace.is_empty()),
            ("--forget", !self.forget.is_empty()),
            ("--checkpoints", !self.checkpoints.is_empty()),
            ("--seed", self.seed.is_some()),
            ("--due", self.due.is_some()),
            ("--grace", self.grace.is_some()),
        ];
        for (flag, is_given) in flags {
            if is_given {
                words.push(flag.to_owned());
            }
        }
        if words.is_empty() { "a setting".to_owned() } else { words.join(", ") }
    }
}

fn parse_points(text: &str) -> Result<f64, &'static str> {
    sheet::number(text).filter(|&points| points >= 0.01).ok_or("give a number such as 20")
}

fn parse_due(text: &str) -> Result<String, String> {
    if text != NONE {
        text.parse::<Time>()?;
    }
    Ok(text.to_owned())
}

fn parse_grace(text: &str) -> Result<i64, &'static str> {
    if [NONE, "0"].contains(&text) {
        return Ok(0);
    }
    time::parse_duration(text).ok_or("give a length such as 15m, 2h or 1d")
}
