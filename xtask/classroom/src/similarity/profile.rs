//! What is kept of a submission to compare it. All that students were given is left out.

use std::collections::BTreeSet;
use std::fs;

use anyhow::Result;
use xtask::model::{Checkpoint, Course, Report, Sources, Status, Submission};

use super::tokens::{Tokens, hash};

/// Code is compared in runs of this many tokens, which is about one line.
pub(super) const RUN: usize = 10;
/// A shorter comment is too easily written twice.
const COMMENT_WORDS: usize = 6;

/// One submission.
pub struct Profile {
    /// Works of the same team are not compared.
    pub(super) team: String,
    /// In the order of the labs being graded. There is none for a lab that was not begun.
    pub(super) labs: Vec<Option<LabProfile>>,
}

pub(super) struct LabProfile {
    /// Of the text, white space aside.
    pub(super) text: u64,
    /// Of the code, whatever its names, its comments and the order of its functions.
    pub(super) tokens: u64,
    pub(super) runs: Vec<u64>,
    pub(super) comments: BTreeSet<String>,
    /// Of which cases went wrong, if any did.
    pub(super) mistake: Option<u64>,
}

/// Makes profiles for one course.
pub struct Profiler<'a> {
    course: &'a Course,
    pub(super) labs: Vec<&'a Checkpoint>,
    given: Vec<&'a str>,
    /// For each lab: the runs of its starter, and the words that a student may have quoted.
    starters: Vec<(BTreeSet<u64>, String)>,
}

impl<'a> Profiler<'a> {
    pub fn new(course: &'a Course, labs: &[&'a Checkpoint]) -> Result<Self> {
        let tasks = course.checkpoints.iter().flat_map(|lab| &lab.tasks);
        let given: Vec<&str> = tasks.map(|task| task.name.as_str()).collect();
        let starter = |lab: &&Checkpoint| {
            let mut source = Tokens::default();
            source.add(&course.starter(lab)?, &given);
            let chapter =
                fs::read_to_string(course.root.join(format!("book/src/labs/{}.md", lab.name)));
            let hints = lab.tasks.iter().flat_map(|task| task.hints.clone());
            let texts = Vec::from_iter(source.comments.iter().cloned().chain(hints).chain(chapter));
            Ok((runs(&source).collect(), letters(&texts.concat())))
        };
        let starters = labs.iter().map(starter).collect::<Result<_>>()?;
        Ok(Self { course, labs: labs.to_vec(), given, starters })
    }

    pub fn profile(&self, team: &str, work: &Submission, report: Option<&Report>) -> Profile {
        let lab = |(index, lab): (usize, &&Checkpoint)| {
            let sources = work.sources(lab).filter(|_| work.has_begun(self.course, lab))?;
            let profile = LabProfile { mistake: mistake(lab, report), ..self.lab(index, sources) };
            Some(profile).filter(|profile| !profile.runs.is_empty())
        };
        Profile { team: team.to_owned(), labs: self.labs.iter().enumerate().map(lab).collect() }
    }

    /// The published solutions, if the course has them.
    pub fn solutions(&self) -> Option<Profile> {
        Some(self.profile("", &Submission::solutions(self.course).ok()?, None))
    }

    fn lab(&self, index: usize, sources: &Sources) -> LabProfile {
        let texts: Vec<_> = sources.values().map(|bytes| String::from_utf8_lossy(bytes)).collect();
        let mut source = Tokens::default();
        texts.iter().for_each(|text| source.add(text, &self.given));
        source.items.sort();
        let (given_runs, given_words) = &self.starters[index];
        let own_runs: BTreeSet<u64> =
            runs(&source).filter(|run| !given_runs.contains(run)).collect();
        let is_own = |comment: &String| {
            let is_telling =
                comment.split(' ').count() >= COMMENT_WORDS || comment.starts_with("lab:begin ");
            is_telling && !given_words.contains(&letters(comment))
        };
        LabProfile {
            text: hash(Vec::from_iter(texts.iter().flat_map(|text| text.split_ascii_whitespace()))),
            tokens: hash(&source.items),
            runs: own_runs.into_iter().collect(),
            comments: source.comments.into_iter().filter(is_own).collect(),
            mistake: None,
        }
    }
}

/// What stays of a sentence however it is punctuated or broken into lines.
fn letters(text: &str) -> String {
    text.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "")
}

fn runs(source: &Tokens) -> impl Iterator<Item = u64> {
    source.items.iter().flat_map(|item| item.windows(RUN).map(hash))
}

fn mistake(lab: &Checkpoint, report: Option<&Report>) -> Option<u64> {
    let cases = &report?.checkpoints.iter().find(|graded| graded.name == lab.name)?.cases;
    let went_wrong =
        |status| !matches!(status, Status::Passed | Status::Todo | Status::NotCompiled);
    let wrong = cases.iter().filter(|case| went_wrong(case.status));
    let wrong: Vec<_> = wrong.map(|case| (&case.name, &case.pattern)).collect();
    (!wrong.is_empty()).then(|| hash(wrong))
}
