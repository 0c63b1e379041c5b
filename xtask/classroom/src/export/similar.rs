//! `similar.csv`, and the part of `class.html` that shows each pair side by side.

use std::collections::BTreeSet;

use anyhow::Result;
use xtask::model::{Checkpoint, Submission};

use crate::lms::sheet::as_text;
use crate::model::{GradedWork, Policy, Standing};
use crate::similarity::{self, Profile, Profiler};

pub(super) const PUBLISHED: &str = "the published solution";
/// Code is shown for the strongest pairs only, so that the page stays small.
const PAIRS_SHOWN: usize = 50;
const LINES_SHOWN: usize = 150;

/// The class's work, gathered one student at a time.
pub(super) struct Comparison<'a> {
    policy: &'a Policy<'a>,
    profiler: Profiler<'a>,
    profiles: Vec<Profile>,
    owners: Vec<&'a Standing<'a>>,
}

pub(super) struct SimilarPair<'a> {
    pub one: &'a Standing<'a>,
    /// Nobody, for the published solution.
    pub other: Option<&'a Standing<'a>>,
    pub evidence: String,
    /// The lab that shows it best, and what each wrote there.
    pub lab: String,
    pub code: Option<[String; 2]>,
}

impl<'a> Comparison<'a> {
    pub fn new(policy: &'a Policy<'a>) -> Result<Self> {
        let profiler = Profiler::new(policy.course, &policy.checkpoints)?;
        Ok(Self { policy, profiler, profiles: Vec::new(), owners: Vec::new() })
    }

    /// A group's work is added once, for its first member.
    pub fn add(&mut self, standing: &'a Standing<'a>, work: &GradedWork) {
        let student = standing.student;
        if student.slug == student.work_slug {
            let team =
                student.group.as_ref().map_or(student.slug.clone(), |group| format!("/{group}"));
            self.profiles.push(self.profiler.profile(&team, &work.submission, Some(&work.report)));
            self.owners.push(standing);
        }
    }

    /// The pairs that are worth a look, strongest first.
    pub fn pairs(
        &self,
        work_of: impl Fn(&Standing<'_>) -> Result<Option<GradedWork>>,
    ) -> Result<Vec<SimilarPair<'a>>> {
        let course = self.policy.course;
        let code_of = |owner: Option<&Standing<'_>>, lab: &Checkpoint| {
            let work = match owner.map(&work_of).transpose()?.flatten() {
                Some(work) => work.submission,
                None => Submission::solutions(course)?,
            };
            anyhow::Ok(own_lines(&work, lab, &course.starter(lab)?))
        };
        let mut pairs = Vec::new();
        for found in similarity::compare(&self.profiler, &self.profiles) {
            let (one, other) =
                (self.owners[found.one], found.other.map(|other| self.owners[other]));
            let lab = course.checkpoint(&found.lab)?;
            let code = match pairs.len() < PAIRS_SHOWN {
                true => Some([code_of(Some(one), lab)?, code_of(other, lab)?]),
                false => None,
            };
            pairs.push(SimilarPair {
                one,
                other,
                evidence: found.evidence.join("; "),
                lab: found.lab,
                code,
            });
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

pub(super) fn to_csv(pairs: &[SimilarPair<'_>]) -> Result<Vec<u8>> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    csv.write_record(["student", "other", "evidence"])?;
    for SimilarPair { one, other, evidence, .. } in pairs {
        let other = other.map_or(PUBLISHED, |other| &other.student.key);
        csv.write_record([&one.student.key, other, evidence].map(as_text))?;
    }
    Ok(csv.into_inner()?)
}
