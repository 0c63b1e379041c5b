//! Everything that the instructor has said about a class. A results folder remembers all of it.

use std::collections::BTreeMap;
use std::path::{self, Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::lms::{Layout, sheet};
use crate::model::{Time, time};

/// In place of a file or a time, it makes the folder forget the one that it has.
const NONE: &str = "none";
const REMEMBERED: &str = "Remembered in DIR (`none` forgets a file or a time)";

/// What one command line says.
#[derive(clap::Args, Default)]
pub struct Request {
    /// A download, a folder with a folder or zip for each student, or one late zip. It is added to
    /// the work that DIR has
    pub path: Option<PathBuf>,
    /// Drop the work that DIR has under this name, as in grades.csv
    #[arg(long, value_name = "NAME")]
    pub forget: Vec<String>,
    /// Take a download from another assignment of your system as later work on this one
    #[arg(long)]
    pub other_assignment: bool,
    /// Write no check-off sheets in this run
    #[arg(long)]
    pub no_sheets: bool,
    /// Your gradebook or grading worksheet: the list of students, and the form of the import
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

#[derive(Clone, Serialize, Deserialize)]
pub struct Settings {
    pub seed: u64,
    /// By name. It is empty only before the first run.
    pub checkpoints: Vec<String>,
    pub fallback: bool,
    pub layout: Option<String>,
    pub column: Option<String>,
    pub out_of: Option<f64>,
    pub due: Option<String>,
    pub grace_seconds: i64,
    pub files: BTreeMap<Role, Input>,
    #[serde(default)]
    pub marks: Vec<Input>,
}

/// What one of the instructor's files is for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Gradebook,
    Adjustments,
    Groups,
    Map,
    Times,
    Sections,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Input {
    pub path: PathBuf,
    /// Of what it held when it was last read.
    pub digest: String,
    /// The first run in which it held that.
    pub since: u32,
}

impl Settings {
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            checkpoints: Vec::new(),
            fallback: true,
            layout: None,
            column: None,
            out_of: None,
            due: None,
            grace_seconds: 0,
            files: BTreeMap::new(),
            marks: Vec::new(),
        }
    }

    /// Changes what `request` names, and nothing else.
    pub fn update(&mut self, request: &Request) -> Result<()> {
        self.seed = request.seed.unwrap_or(self.seed);
        if !request.checkpoints.is_empty() {
            self.checkpoints.clone_from(&request.checkpoints);
        }
        self.fallback = request.fallback || self.fallback && !request.no_fallback;
        self.layout = request.layout.clone().or(self.layout.take());
        self.column = request.column.clone().or(self.column.take());
        self.out_of = request.out_of.or(self.out_of);
        self.due = request.due.clone().or(self.due.take()).filter(|due| due != NONE);
        self.grace_seconds = request.grace.unwrap_or(self.grace_seconds);
        for (role, path) in request.files() {
            if path == Path::new(NONE) {
                self.files.remove(&role);
            } else {
                self.files.entry(role).or_default().path = path::absolute(path)?;
            }
        }
        if request.marks.iter().any(|path| path == Path::new(NONE)) {
            self.marks.clear();
        }
        for path in request.marks.iter().filter(|path| *path != Path::new(NONE)) {
            let path = path::absolute(path)?;
            if self.marks.iter().all(|input| input.path != path) {
                self.marks.push(Input { path, ..Input::default() });
            }
        }
        Ok(())
    }
}

impl Request {
    pub fn files(&self) -> impl Iterator<Item = (Role, &Path)> {
        let files = [
            (Role::Gradebook, &self.gradebook),
            (Role::Adjustments, &self.adjustments),
            (Role::Groups, &self.groups),
            (Role::Map, &self.map),
            (Role::Times, &self.times),
            (Role::Sections, &self.sections),
        ];
        files.into_iter().filter_map(|(role, path)| Some((role, path.as_deref()?)))
    }
}

/// A seed that students cannot have tried. It is short enough to type, and for any JSON reader.
pub fn new_seed() -> u64 {
    fastrand::u64(100_000_000..1_000_000_000)
}

fn parse_points(text: &str) -> Result<f64, &'static str> {
    sheet::number(text).filter(|&points| points > 0.0).ok_or("give a number such as 20")
}

fn parse_due(text: &str) -> Result<String, String> {
    if text != NONE {
        text.parse::<Time>()?;
    }
    Ok(text.to_owned())
}

fn parse_grace(text: &str) -> Result<i64, &'static str> {
    let none = [NONE, "0"].contains(&text).then_some(0);
    none.or_else(|| time::parse_duration(text)).ok_or("give a length such as 15m, 2h or 1d")
}
