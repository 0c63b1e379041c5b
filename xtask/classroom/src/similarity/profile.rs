//! What is kept of a submission to compare it. All that students were given is left out.

use std::collections::BTreeSet;
use std::fs;

use anyhow::Result;
use xtask::model::{Checkpoint, Course, Report, Status, Submission};

use super::tokens::{Tokens, hash};

/// Code is compared in shingles: hashes of this many tokens in a row, which is about one line.
pub(super) const SHINGLE_TOKENS: usize = 10;
/// A comment with fewer words could be written twice by chance.
const COMMENT_WORDS: usize = 6;
/// The team of the published solutions. No student's team has this name.
const SOLUTION_TEAM: &str = "";

/// One submission.
pub struct Profile {
    /// Works of the same team are not compared.
    pub(super) team: String,
    /// In the order of the labs being graded. It is `None` for a lab that was not begun.
    pub(super) labs: Vec<Option<LabProfile>>,
}

pub(super) struct LabProfile {
    /// A hash of the text without its white space.
    pub(super) text_hash: u64,
    /// A hash of the code that ignores names, comments and the order of the functions.
    pub(super) tokens_hash: u64,
    /// Sorted, and without the starter's.
    pub(super) shingles: Vec<u64>,
    pub(super) comments: BTreeSet<String>,
    /// A hash of the cases that went wrong, if any did.
    pub(super) mistake_hash: Option<u64>,
}

/// Makes profiles for one course.
pub struct Profiler<'a> {
    course: &'a Course,
    pub(super) labs: Vec<&'a Checkpoint>,
    task_names: Vec<&'a str>,
    /// In the order of `labs`.
    given: Vec<Given>,
}

/// What every student was given for one lab.
struct Given {
    shingles: BTreeSet<u64>,
    /// The letters of the starter's comments, the hints and the chapter, which anyone may quote.
    prose: String,
}

impl Profile {
    pub(super) fn is_solution(&self) -> bool {
        self.team == SOLUTION_TEAM
    }

    pub(super) fn text_hashes(&self) -> Vec<u64> {
        self.labs.iter().flatten().map(|lab| lab.text_hash).collect()
    }

    pub(super) fn tokens_hashes(&self) -> Vec<u64> {
        self.labs.iter().flatten().map(|lab| lab.tokens_hash).collect()
    }
}

impl<'a> Profiler<'a> {
    pub fn new(course: &'a Course, labs: &[&'a Checkpoint]) -> Result<Self> {
        let tasks = course.checkpoints.iter().flat_map(|lab| &lab.tasks);
        let task_names: Vec<&str> = tasks.map(|task| task.name.as_str()).collect();
        let mut given = Vec::new();
        for lab in labs {
            given.push(Given::read(course, lab, &task_names)?);
        }
        Ok(Self { course, labs: labs.to_vec(), task_names, given })
    }

    pub fn profile(&self, team: &str, work: &Submission, report: Option<&Report>) -> Profile {
        let labs = (0..self.labs.len()).map(|index| self.lab_profile(index, work, report));
        Profile { team: team.to_owned(), labs: labs.collect() }
    }

    /// The published solutions, if the course has them.
    pub fn solutions(&self) -> Option<Profile> {
        let solutions = Submission::solutions(self.course).ok()?;
        Some(self.profile(SOLUTION_TEAM, &solutions, None))
    }

    fn lab_profile(
        &self,
        index: usize,
        work: &Submission,
        report: Option<&Report>,
    ) -> Option<LabProfile> {
        let lab = self.labs[index];
        if !work.has_begun(self.course, lab) {
            return None;
        }
        let files = work.sources(lab)?.values();
        let texts = Vec::from_iter(files.map(|bytes| String::from_utf8_lossy(bytes)));
        let mut tokens = Tokens::default();
        for text in &texts {
            tokens.add(text, &self.task_names);
        }
        tokens.items.sort();

        let given = &self.given[index];
        let shingles = Vec::from_iter(shingles(&tokens).difference(&given.shingles).copied());
        if shingles.is_empty() {
            return None;
        }
        let words = Vec::from_iter(texts.iter().flat_map(|text| text.split_ascii_whitespace()));
        let comments = tokens.comments.into_iter().filter(|comment| given.is_distinctive(comment));
        Some(LabProfile {
            text_hash: hash(words),
            tokens_hash: hash(&tokens.items),
            shingles,
            comments: comments.collect(),
            mistake_hash: mistake_hash(lab, report),
        })
    }
}

impl Given {
    fn read(course: &Course, lab: &Checkpoint, task_names: &[&str]) -> Result<Self> {
        let mut starter = Tokens::default();
        starter.add(&course.starter(lab)?, task_names);
        let mut prose = starter.comments.concat();
        for task in &lab.tasks {
            prose += &task.hints.concat();
        }
        let chapter = course.root.join(format!("book/src/labs/{}.md", lab.name));
        prose += &fs::read_to_string(chapter).unwrap_or_default();
        Ok(Self { shingles: shingles(&starter), prose: letters(&prose) })
    }

    /// Whether two students who both have this comment are unlikely to have it by chance.
    fn is_distinctive(&self, comment: &str) -> bool {
        let is_long = comment.split(' ').count() >= COMMENT_WORDS;
        let is_solutions_marker = comment.starts_with("lab:begin ");
        (is_long || is_solutions_marker) && !self.prose.contains(&letters(comment))
    }
}

/// The letters and digits of `text` in lower case, so that punctuation and line breaks do not count.
fn letters(text: &str) -> String {
    text.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "")
}

fn shingles(tokens: &Tokens) -> BTreeSet<u64> {
    tokens.items.iter().flat_map(|item| item.windows(SHINGLE_TOKENS).map(hash)).collect()
}

fn mistake_hash(lab: &Checkpoint, report: Option<&Report>) -> Option<u64> {
    let graded = report?.checkpoints.iter().find(|graded| graded.name == lab.name)?;
    let mut wrong_cases = Vec::new();
    for case in &graded.cases {
        if !matches!(case.status, Status::Passed | Status::Todo | Status::NotCompiled) {
            wrong_cases.push((&case.name, &case.pattern));
        }
    }
    if wrong_cases.is_empty() { None } else { Some(hash(wrong_cases)) }
}
