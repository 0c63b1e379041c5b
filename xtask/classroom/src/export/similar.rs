//! `similar.csv`, and the part of `class.html` that shows each pair side by side.

use std::collections::BTreeSet;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use xtask::model::{Checkpoint, Submission};

use crate::grading::Reports;
use crate::inputs::sheet::as_text;
use crate::model::{Grade, GradedWork, Policy, Student};
use crate::similarity::{self, Profile, Profiler};

pub(super) const PUBLISHED: &str = "the published solution";
/// Code is shown for the strongest pairs only, so that the page stays small.
const PAIRS_SHOWN: usize = 50;
const LINES_SHOWN: usize = 150;

/// The class's work, gathered one student at a time.
pub(super) struct Comparison<'a> {
    profiler: Profiler<'a>,
    profiles: Vec<Profile>,
    /// For each profile, the index of its owner's grade.
    owners: Vec<usize>,
}

/// Students are given by the indexes of their grades.
#[derive(Serialize, Deserialize)]
pub(super) struct SimilarPair {
    pub one: usize,
    /// It is `None` for the published solution.
    pub other: Option<usize>,
    pub evidence: String,
    /// The lab that shows it best, and what each wrote there.
    pub lab: String,
    pub code: Option<[String; 2]>,
}

impl<'a> Comparison<'a> {
    pub fn new(policy: &'a Policy<'a>) -> Result<Self> {
        let profiler = Profiler::new(policy.course, &policy.checkpoints)?;
        Ok(Self { profiler, profiles: Vec::new(), owners: Vec::new() })
    }

    /// A group's work is added once, for its first member.
    pub fn add(&mut self, index: usize, student: &Student, work: &GradedWork) {
        if student.slug != student.work_slug {
            return;
        }
        let team = student.group.as_ref().map_or(student.slug.clone(), |group| format!("/{group}"));
        self.profiles.push(self.profiler.profile(&team, &work.submission, Some(&work.report)));
        self.owners.push(index);
    }

    /// The pairs that are worth a look, strongest first.
    pub fn pairs(&self, grades: &[Grade], reports: Reports<'_>) -> Result<Vec<SimilarPair>> {
        let course = reports.policy.course;
        let code_of = |owner: Option<usize>, lab: &Checkpoint| {
            let graded = owner
                .and_then(|index| Some((&grades[index].student, grades[index].outcome.graded()?)));
            let work = match graded {
                Some((student, graded)) => reports.graded_work(student, graded)?.submission,
                None => Submission::solutions(course)?,
            };
            anyhow::Ok(own_lines(&work, lab, &course.starter(lab)?))
        };
        let mut pairs = Vec::new();
        for found in similarity::compare(&self.profiler, &self.profiles) {
            let one = self.owners[found.one];
            let other = found.other.map(|other| self.owners[other]);
            let lab = course.checkpoint(&found.lab)?;
            let mut code = None;
            if pairs.len() < PAIRS_SHOWN {
                code = Some([code_of(Some(one), lab)?, code_of(other, lab)?]);
            }
            let evidence = found.evidence.join("; ");
            pairs.push(SimilarPair { one, other, evidence, lab: found.lab, code });
        }
        Ok(pairs)
    }
}

/// A lab without the comments that came with its starter.
fn own_lines(work: &Submission, lab: &Checkpoint, starter: &str) -> String {
    let given =
        BTreeSet::from_iter(starter.lines().map(str::trim).filter(|line| line.starts_with("//")));
    let files = work.sources(lab).into_iter().flat_map(|sources| sources.values());
    let text = Vec::from_iter(files.map(|bytes| sudoku_kit::text::decode(bytes))).join("\n");
    let lines = text.lines().filter(|line| !given.contains(line.trim()));
    let lines = lines.take(LINES_SHOWN).map(|line| String::from_iter(line.chars().take(200)));
    Vec::from_iter(lines).join("\n").trim().to_owned()
}

pub(super) fn to_csv(pairs: &[SimilarPair], grades: &[Grade]) -> Result<Vec<u8>> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    csv.write_record(["student", "other", "evidence"])?;
    for SimilarPair { one, other, evidence, .. } in pairs {
        let other = other.map_or(PUBLISHED, |other| &grades[other].student.key);
        csv.write_record([&grades[*one].student.key, other, evidence].map(as_text))?;
    }
    Ok(csv.into_inner()?)
}
