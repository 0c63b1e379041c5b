//! `similar.csv`, and the part of `class.html` that shows each pair side by side.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use xtask::model::Submission;

use crate::grading::Reports;
use crate::inputs::sheet::as_text;
use crate::model::{Grade, GradedWork, Policy, Student};
use crate::similarity::{self, Line, Profile, Profiler};

pub(super) const PUBLISHED: &str = "the published solution";
/// Code is shown for the strongest pairs only, so that the page stays small.
const PAIRS_SHOWN: usize = 50;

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
    /// Each lab that the evidence is about, and what the two wrote there.
    pub labs: Vec<(String, [Vec<Line>; 2])>,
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
        let work_of = |owner: Option<usize>| {
            let graded = owner
                .and_then(|index| Some((&grades[index].student, grades[index].outcome.graded()?)));
            match graded {
                Some((student, graded)) => Ok(reports.graded_work(student, graded)?.submission),
                None => Submission::solutions(course),
            }
        };
        let mut pairs = Vec::new();
        for found in similarity::compare(&self.profiler, &self.profiles) {
            let one = self.owners[found.one];
            let other = found.other.map(|other| self.owners[other]);
            let mut labs = Vec::new();
            if pairs.len() < PAIRS_SHOWN {
                let works = [work_of(Some(one))?, work_of(other)?];
                for name in found.labs {
                    let lab = course.checkpoint(&name)?;
                    let lines =
                        similarity::side_by_side(works.each_ref(), lab, &course.starter(lab)?);
                    labs.push((name, lines));
                }
            }
            pairs.push(SimilarPair { one, other, evidence: found.evidence.join("; "), labs });
        }
        Ok(pairs)
    }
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
