//! Writes the files of a results folder that are for people.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xtask::render::junit;

use super::analysis::Analysis;
use super::conclusion::{Conclusion, ImportOutcome};
use super::feedback::Feedback;
use super::{check_off, feedback_zip, jplag, mark_sheets, overview, records, similar};
use crate::grading::Reports;
use crate::model::{Change, Grade, Outcome, digest_of_value};
use crate::store::{Folder, OutputFile, Outputs};

pub(super) const GRADES: &str = "grades.csv";
pub(super) const IMPORT: &str = "gradebook-filled.csv";
pub(super) const FEEDBACK_ZIP: &str = "feedback.zip";
pub(super) const EARLIER_FEEDBACK_ZIP: &str = "feedback-earlier.zip";
pub(super) const OVERVIEW: &str = "class.html";
pub(super) const CHANGES: &str = "changes.csv";
pub(super) const SIMILAR: &str = "similar.csv";
pub(super) const FEEDBACK: &str = "feedback";
const HISTORY: &str = "history.csv";

pub struct Results<'a> {
    conclusion: &'a Conclusion<'a>,
    reports: Reports<'a>,
    outputs: Outputs<'a>,
    /// A digest of all that the class's pages have in common.
    pages_key: String,
    written: Written,
}

/// What the summary needs to know about the files.
#[derive(Default)]
pub struct Written {
    pub similar_pairs: usize,
    pub has_sheets: bool,
    pub moved_aside: Vec<PathBuf>,
}

/// Whether `path` is one of the tables that runs write in `folder`.
pub fn is_output(folder: &Path, path: &Path) -> bool {
    let (Ok(folder), Ok(path)) = (folder.canonicalize(), path.canonicalize()) else { return false };
    [GRADES, IMPORT, CHANGES, HISTORY, SIMILAR].iter().any(|table| path == folder.join(table))
}

/// Removes every file that the last run wrote.
pub fn remove_results(folder: &Folder) -> Result<()> {
    let mut outputs = Outputs::new(folder);
    outputs.remove(IMPORT)?;
    outputs.finish().map(drop)
}

impl<'a> Results<'a> {
    /// Removes the files that could be taken for this run's, in case it is stopped.
    pub fn begin(
        conclusion: &'a Conclusion<'a>,
        reports: Reports<'a>,
        grader: &str,
    ) -> Result<Self> {
        let mut outputs = Outputs::new(reports.folder);
        for file in [GRADES, IMPORT, FEEDBACK_ZIP, EARLIER_FEEDBACK_ZIP] {
            outputs.remove(file)?;
        }
        outputs.start_writing()?;
        let policy = conclusion.policy;
        let folder = reports.folder.path.display().to_string();
        let is_confined = policy.course.confinement.is_some();
        let pages_key =
            digest_of_value(&(reports.class_key, &policy.manual, grader, folder, is_confined));
        Ok(Self { conclusion, reports, outputs, pages_key, written: Written::default() })
    }

    pub fn write_pages(&mut self, history: &[Change], has_sheets: bool) -> Result<()> {
        let Conclusion { policy, grades, changes, .. } = self.conclusion;
        for grade in grades {
            self.write_student(grade)?;
        }
        self.outputs.write_group("published code", &self.pages_key, || {
            jplag::published_code(policy.course)
        })?;
        if has_sheets {
            check_off::write(&mut self.outputs, grades, self.reports, &self.pages_key)?;
        }
        mark_sheets::write(&mut self.outputs, grades, &policy.manual)?;

        let analysis = Analysis::of(grades, self.reports, &self.pages_key)?;
        self.outputs.write_file(SIMILAR, &similar::to_csv(&analysis.similar, grades)?)?;
        self.outputs
            .write_file(OVERVIEW, overview::render(self.conclusion, &analysis)?.as_bytes())?;
        self.outputs.write_file(CHANGES, &records::changes_to_csv(changes)?)?;
        self.outputs.write_file(HISTORY, &records::changes_to_csv(history)?)?;
        self.written.has_sheets = has_sheets;
        self.written.similar_pairs = analysis.similar.len();
        Ok(())
    }

    /// Writes what goes back to the system, and then `grades.csv`.
    pub fn finish(mut self) -> Result<Written> {
        let conclusion = self.conclusion;
        let plan = &conclusion.delivery.feedback_plan;
        let pages = self.outputs.path(FEEDBACK);
        for (name, recipients) in
            [(FEEDBACK_ZIP, &plan.files), (EARLIER_FEEDBACK_ZIP, &plan.earlier_files)]
        {
            if !recipients.is_empty() {
                let zip = feedback_zip::to_zip(recipients, conclusion, self.reports, &pages)?;
                self.outputs.write_file(name, &zip)?;
            }
        }
        if let ImportOutcome::Made(import) = &conclusion.delivery.import {
            self.outputs.write_file(IMPORT, import)?;
        }
        self.outputs.write_file(GRADES, &records::to_csv(conclusion)?)?;
        self.written.moved_aside = self.outputs.finish()?;
        Ok(self.written)
    }

    fn write_student(&mut self, grade: &Grade) -> Result<()> {
        let conclusion = self.conclusion;
        let reports = self.reports;
        let student = &grade.student;
        let names = [&student.key, &student.name, &student.work_slug];
        let work = grade.outcome.graded().map(|graded| (&graded.cache_key, &graded.work));
        let scores = (grade.score, conclusion.scale, &grade.manual);
        let key = digest_of_value(&(&self.pages_key, names, work, scores, grade.notes()));
        let group = format!("student {}", student.slug);
        self.outputs.write_group(&group, &key, || student_files(grade, conclusion, reports))
    }
}

fn student_files(
    grade: &Grade,
    conclusion: &Conclusion<'_>,
    reports: Reports<'_>,
) -> Result<Vec<OutputFile>> {
    let student = &grade.student;
    let slug = &student.slug;
    let work =
        grade.outcome.graded().map(|graded| reports.graded_work(student, graded)).transpose()?;
    let report = work.as_ref().map(|work| &work.report);
    let record = records::to_json(grade, conclusion.scale, report, reports)?;
    let mut files = vec![(format!("reports/{slug}.json"), record.into_bytes())];
    // The grader's own failure is not feedback.
    if !matches!(grade.outcome, Outcome::GraderError(_)) {
        let page = Feedback::new(grade, report, conclusion.policy, conclusion.scale).to_html()?;
        files.push((format!("{FEEDBACK}/{slug}.html"), page.into_bytes()));
    }
    if let Some(work) = &work {
        files.push((format!("junit/{slug}.xml"), junit::render(&work.report).into_bytes()));
        if *slug == student.work_slug {
            files.extend(jplag::files(&jplag::folder_of(student), &work.submission));
        }
    }
    Ok(files)
}
