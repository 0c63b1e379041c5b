//! What is found by reading everyone's work and reports: pass rates, common mistakes, similar work.
//! No adjustment changes it, so the folder stores it until someone's work or report changes.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use xtask::model::{CaseReport, Report, Status};

use super::html::Fraction;
use super::records;
use super::similar::{Comparison, SimilarPair};
use crate::grading::Reports;
use crate::model::{Grade, Graded, digest_of_value};

const FILE: &str = "analysis.json";

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Analysis {
    /// A digest of all that it was made from.
    key: String,
    /// By checkpoint and case: how many passed, out of how many were run.
    pub pass_rates: BTreeMap<String, BTreeMap<String, Fraction>>,
    /// The most common first.
    pub mistakes: Vec<CommonMistake>,
    /// The strongest first.
    pub similar: Vec<SimilarPair>,
}

/// A first failure that some students share.
#[derive(Serialize, Deserialize)]
pub(super) struct CommonMistake {
    pub checkpoint: String,
    pub description: String,
    /// What the first of them was told.
    pub example: String,
    /// The command that shows that again.
    pub command: String,
    /// The indexes of their grades.
    pub students: Vec<usize>,
}

impl Analysis {
    /// `pages_key` stands for all that the class's pages have in common.
    pub fn of(grades: &[Grade], reports: Reports<'_>, pages_key: &str) -> Result<Self> {
        let works = Vec::from_iter(grades.iter().map(|Grade { student, outcome, .. }| {
            let graded = outcome.graded().map(|graded| (&graded.cache_key, &graded.work));
            (&student.slug, &student.work_slug, &student.group, graded)
        }));
        let key = digest_of_value(&(pages_key, works));
        if let Some(stored) =
            reports.folder.load_value::<Self>(FILE).filter(|stored| stored.key == key)
        {
            return Ok(stored);
        }

        let mut analysis = Self { key, ..Self::default() };
        let mut comparison = Comparison::new(reports.policy)?;
        for (index, grade) in grades.iter().enumerate() {
            let Some(graded) = grade.outcome.graded() else { continue };
            let work = reports.graded_work(&grade.student, graded)?;
            analysis.count_cases(&work.report);
            let commands = records::reproductions(&grade.student, reports, &work.report);
            let command = commands.into_iter().next().map(|first| first.command);
            analysis.count_mistake(index, graded, &work.report, command.unwrap_or_default());
            comparison.add(index, &grade.student, &work);
        }
        analysis.mistakes.sort_by_key(|mistake| std::cmp::Reverse(mistake.students.len()));
        analysis.similar = comparison.pairs(grades, reports)?;
        reports.folder.store_value(FILE, &analysis)?;
        Ok(analysis)
    }

    fn count_cases(&mut self, report: &Report) {
        for lab in &report.checkpoints {
            let rates = self.pass_rates.entry(lab.name.clone()).or_default();
            for case in &lab.cases {
                let passed = rates.entry(case.name.clone()).or_default();
                passed.part += usize::from(case.status == Status::Passed);
                passed.whole += 1;
            }
        }
    }

    /// Cases go simplest first, so later failures mostly follow from the first.
    fn count_mistake(&mut self, index: usize, graded: &Graded, report: &Report, command: String) {
        let first = report.checkpoints.iter().find_map(|lab| Some((lab, lab.first_failure()?)));
        let Some((lab, case)) = first else { return };
        let checkpoint = lab.name.clone();
        let (description, example) = if graded.missing.contains(&checkpoint) {
            ("not handed in".to_owned(), format!("{checkpoint} was not in what you handed in."))
        } else {
            (describe(case), case.message.clone())
        };
        let is_same = |other: &&mut CommonMistake| {
            other.checkpoint == checkpoint && other.description == description
        };
        match self.mistakes.iter_mut().find(is_same) {
            Some(mistake) => mistake.students.push(index),
            None => {
                let students = vec![index];
                self.mistakes.push(CommonMistake {
                    checkpoint,
                    description,
                    example,
                    command,
                    students,
                });
            }
        }
    }
}

fn describe(case: &CaseReport) -> String {
    match (&case.pattern, case.status) {
        (Some(pattern), _) => format!("{pattern}, in {}", case.task),
        (None, Status::NotCompiled) => "does not compile".to_owned(),
        (None, Status::Todo) => format!("{} is not written", case.task),
        (None, Status::Failed) => format!("fails {}", case.name),
        (None, status) => format!("{status} in {}", case.task),
    }
}
