//! The course: its checkpoints, their cases and the limits.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use sudoku_kit::steps::Rules;

use super::points::Points;
use super::task::{Task, is_item_name};
use crate::system::process::Confinement;

/// Where a course describes itself.
pub const MANIFEST: &str = "labs/course.toml";
/// Where a handout keeps untouched copies of its labs.
pub const PRISTINE: &str = ".pristine";

/// A clone or a handout.
#[derive(Clone, Debug)]
pub struct Course {
    /// The folder that holds `labs/`.
    pub root: PathBuf,
    /// What student code may use.
    pub limits: Limits,
    /// What student code may touch. With none, it may touch all that its user may.
    pub confinement: Option<Arc<dyn Confinement>>,
    /// In the order in which they are worked.
    pub checkpoints: Vec<Checkpoint>,
}

/// What student code may use.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// CPU time for a case.
    pub cpu: Duration,
    /// Time that a case may spend asleep or waiting.
    pub wall: Duration,
    /// Heap for a case.
    pub memory_bytes: u64,
    /// CPU time for one run of the compiler.
    pub build: Duration,
}

/// One lab.
#[derive(Clone, Debug)]
pub struct Checkpoint {
    /// Its folder, such as `2-propagation`.
    pub name: String,
    /// The number with which the name begins.
    pub number: u32,
    /// Its name in prose.
    pub title: String,
    /// Whether it counts toward the score.
    pub required: bool,
    /// Whether it is handed out and graded yet.
    pub released: bool,
    /// The earlier checkpoints whose crates it may use.
    pub builds_on: Vec<String>,
    /// The arguments with which its program is worth seeing, once it passes.
    pub run_with: String,
    /// It is present if the lab can be traced.
    pub trace: Option<TraceSettings>,
    /// What students write, in order.
    pub tasks: Vec<Task>,
    /// The source of its suite.
    pub suite: String,
    /// The suite that students do not get, if it has one.
    pub private_suite: Option<PrivateSuite>,
    /// The suites' cases, task by task and simplest first.
    pub cases: Vec<Case>,
}

/// How `trace` runs a lab.
#[derive(Clone, Debug)]
pub struct TraceSettings {
    /// The name of the puzzle that is used if none is given.
    pub puzzle: String,
    /// The rules by which each step is judged.
    pub rules: Rules,
}

/// A suite that stays with the instructor.
#[derive(Clone, Debug)]
pub struct PrivateSuite {
    /// Its path from the top of the course.
    pub file: String,
    /// Its source.
    pub text: String,
}

/// One test of a suite.
#[derive(Clone, Debug)]
pub struct Case {
    /// Its name as libtest knows it.
    pub name: String,
    /// The name of the task that it tests.
    pub task: String,
    /// Its doc comment, which is shown if the case is stopped before it ends.
    pub note: String,
    /// Whether its inputs may differ from seed to seed.
    pub uses_seed: bool,
    /// Whether it is from the private suite.
    pub private: bool,
    /// What passing it earns.
    pub points: Points,
}

impl Course {
    /// The checkpoint with this number or name.
    pub fn checkpoint(&self, wanted: &str) -> Result<&Checkpoint> {
        let matches = |checkpoint: &&Checkpoint| {
            checkpoint.name == wanted || checkpoint.number.to_string() == wanted
        };
        self.checkpoints.iter().find(matches).with_context(|| {
            let names: Vec<&str> =
                self.checkpoints.iter().map(|checkpoint| checkpoint.name.as_str()).collect();
            format!(
                "there is no checkpoint `{wanted}`; give the number of one of {}",
                names.join(", ")
            )
        })
    }

    /// The named checkpoints in course order, or all of them if none is named.
    pub fn select(&self, wanted: &[String]) -> Result<Vec<&Checkpoint>> {
        let mut selected = Vec::new();
        for name in wanted {
            selected.push(self.checkpoint(name)?);
        }
        if wanted.is_empty() {
            selected.extend(&self.checkpoints);
        }
        selected.sort_by_key(|checkpoint| checkpoint.number);
        selected.dedup_by_key(|checkpoint| checkpoint.number);
        Ok(selected)
    }

    /// The named checkpoints in course order, or the released ones if none is named.
    pub fn select_released(&self, wanted: &[String]) -> Result<Vec<&Checkpoint>> {
        let mut selected = self.select(wanted)?;
        if wanted.is_empty() {
            selected.retain(|checkpoint| checkpoint.released);
        }
        Ok(selected)
    }

    /// Every lab that `checkpoint` builds on, directly or through another, in course order.
    pub fn foundations(&self, checkpoint: &Checkpoint) -> Vec<&Checkpoint> {
        let mut labs = self.with_foundations(&[checkpoint]);
        labs.retain(|lab| lab.name != checkpoint.name);
        labs
    }

    /// These checkpoints and every lab that they build on, in course order.
    pub fn with_foundations(&self, checkpoints: &[&Checkpoint]) -> Vec<&Checkpoint> {
        let mut needed: Vec<&String> = Vec::new();
        for checkpoint in checkpoints {
            needed.push(&checkpoint.name);
            needed.extend(&checkpoint.builds_on);
        }
        // A lab builds only on earlier ones, so one pass from the last to the first finds them all.
        for lab in self.checkpoints.iter().rev() {
            if needed.contains(&&lab.name) {
                needed.extend(&lab.builds_on);
            }
        }
        self.checkpoints.iter().filter(|lab| needed.contains(&&lab.name)).collect()
    }

    /// The lab whose `src/` holds `file`.
    pub fn lab_of(&self, file: &str) -> Option<&Checkpoint> {
        self.checkpoints.iter().find(|lab| Path::new(file).starts_with(lab.source_folder()))
    }

    /// Where programs are built if none may be run in the system's temporary folder.
    pub fn spare_scratch_folder(&self) -> PathBuf {
        self.root.join("target").join("tmp")
    }
}

impl Checkpoint {
    /// The task with this name.
    pub fn task(&self, name: &str) -> Option<&Task> {
        self.tasks.iter().find(|task| task.name == name)
    }

    /// The task to which a function, a type or a `Type::method` belongs.
    pub fn task_of(&self, item: &str) -> Option<&Task> {
        if !is_item_name(item) {
            return None;
        }
        let listing = |item: &str| self.tasks.iter().find(|task| task.lists(item));
        if let Some(task) = listing(item) {
            return Some(task);
        }
        let (type_name, _) = item.split_once("::")?;
        listing(type_name)
    }

    /// The name by which Rust code knows the lab.
    pub fn crate_name(&self) -> String {
        format!("lab{}", self.name.replace('-', "_"))
    }

    /// The folder that the student edits.
    pub fn source_folder(&self) -> String {
        format!("labs/{}/src", self.name)
    }

    /// The file that the student edits.
    pub fn lab_file(&self) -> String {
        format!("{}/lib.rs", self.source_folder())
    }

    /// The file that holds the answer.
    pub fn solution_file(&self) -> String {
        format!("solutions/{}/src/lib.rs", self.name)
    }
}

impl Limits {
    /// These limits, with `factor` times the CPU time for a case.
    pub(crate) fn with_cpu_times(self, factor: u32) -> Self {
        Self { cpu: self.cpu * factor, ..self }
    }

    /// These limits, each divided by `factor`.
    pub fn divided_by(self, factor: u32) -> Self {
        Self {
            cpu: self.cpu / factor,
            wall: self.wall / factor,
            memory_bytes: self.memory_bytes / u64::from(factor),
            build: self.build / factor,
        }
    }
}
