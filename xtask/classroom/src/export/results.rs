//! The files that every run writes afresh.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, bail};
use xtask::files;
use xtask::render::junit;
use xtask::report::Report;

use super::overview::Overview;
use super::{feedback, jplag, records};
use crate::model::{Policy, Standing};

pub(super) const GRADES: &str = "grades.csv";
pub(super) const GRADEBOOK: &str = "gradebook-filled.csv";
pub(super) const OVERVIEW: &str = "class.html";
const OUTPUTS: [&str; 7] =
    [GRADES, GRADEBOOK, OVERVIEW, "feedback", "reports", "junit", jplag::FOLDER];

pub struct Results<'a> {
    policy: &'a Policy<'a>,
    folder: &'a Path,
    overview: Overview<'a>,
}

impl<'a> Results<'a> {
    pub fn new(policy: &'a Policy<'a>, folder: &'a Path) -> Self {
        Self { policy, folder, overview: Overview::new(policy) }
    }

    /// Refuses a file of the instructor's that this run would replace.
    pub fn check_input(&self, input: &Path) -> Result<()> {
        let (out, real) = (self.folder.canonicalize()?, input.canonicalize().unwrap_or_default());
        if OUTPUTS.iter().any(|output| real.starts_with(out.join(output))) {
            bail!("{} is replaced by every run; move it elsewhere", input.display());
        }
        Ok(())
    }

    /// Removes the last run's results, so that a run cut short leaves none that look current.
    pub fn clear(&self) -> Result<()> {
        for path in OUTPUTS.map(|output| self.folder.join(output)) {
            match if path.is_dir() { fs::remove_dir_all(&path) } else { fs::remove_file(&path) } {
                Err(error) if error.kind() != ErrorKind::NotFound => {
                    return Err(error).with_context(|| {
                        format!("cannot replace {}; is it open?", path.display())
                    });
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Writes one student's files.
    pub fn add(&mut self, standing: &Standing<'a>, report: Option<&Report>) -> Result<()> {
        let write = |folder: &str, extension: &str, text: String| {
            let file = format!("{}.{extension}", standing.student.slug);
            files::write_atomically(&self.folder.join(folder).join(file), text)
        };
        let reproduce = report.map_or(Vec::new(), |report| {
            records::reproductions(standing, self.policy, self.folder, report)
        });
        write("reports", "json", records::to_json(standing, report, &reproduce)?)?;
        // The grader's own failure is not feedback.
        if standing.status != "grader-error" {
            write(
                "feedback",
                "html",
                feedback::render(standing, report, self.policy.max_score())?,
            )?;
        }
        if let Some(report) = report {
            write("junit", "xml", junit::render(report))?;
            self.overview.add(standing.student, report, &reproduce);
        }
        Ok(())
    }

    /// Writes the files that are about the whole class.
    pub fn finish(
        self,
        standings: &[Standing<'_>],
        gradebook: Option<Vec<u8>>,
        warnings: &[String],
    ) -> Result<()> {
        jplag::write_base_code(self.folder, self.policy.course)?;
        if let Some(filled) = gradebook {
            files::write_atomically(&self.folder.join(GRADEBOOK), filled)?;
        }
        files::write_atomically(
            &self.folder.join(OVERVIEW),
            self.overview.render(standings, warnings)?,
        )?;
        // Last, so that it is there only if everything else is.
        let grades = records::to_csv(self.policy, standings, self.policy.max_score())?;
        files::write_atomically(&self.folder.join(GRADES), grades)
    }
}
