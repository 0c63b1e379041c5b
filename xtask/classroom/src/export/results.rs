//! The files that every run writes afresh.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, bail};
use xtask::model::{Points, Report};
use xtask::render::junit;
use xtask::system::files;

use super::feedback::Feedback;
use super::overview::Overview;
use super::replies::Replies;
use super::similar::{self, Comparison};
use super::{check_off, jplag, records};
use crate::model::{Conclusion, GradedWork, Outcome, Policy, Standing};

pub(super) const GRADES: &str = "grades.csv";
pub(super) const GRADEBOOK: &str = "gradebook-filled.csv";
pub(super) const OVERVIEW: &str = "class.html";
pub(super) const CHANGES: &str = "changes.csv";
pub(super) const REPLIES: &str = "feedback.zip";
pub(super) const SIMILAR: &str = "similar.csv";
const HISTORY: &str = "history.csv";
const OUTPUTS: [&str; 13] = [
    GRADES,
    GRADEBOOK,
    REPLIES,
    CHANGES,
    HISTORY,
    OVERVIEW,
    SIMILAR,
    check_off::SHEETS,
    check_off::KEYS,
    "feedback",
    "reports",
    "junit",
    jplag::FOLDER,
];

pub struct Results<'a> {
    pub policy: &'a Policy<'a>,
    pub folder: &'a Path,
    /// What the gradebook shows scores out of.
    pub out_of: Points,
    pub has_sheets: bool,
}

/// Refuses a file of the instructor's that a run in `folder` would replace.
pub fn check_input(folder: &Path, input: &Path) -> Result<()> {
    let (out, real) = (folder.canonicalize()?, input.canonicalize().unwrap_or_default());
    if OUTPUTS.iter().any(|output| real.starts_with(out.join(output))) {
        bail!("{} is replaced by every run; move it elsewhere", input.display());
    }
    Ok(())
}

impl Results<'_> {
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

    /// Writes them all, and returns how many pairs are alike. `work_of` reads one student's work at a
    /// time, and `import` is the filled gradebook.
    pub fn write(
        &self,
        conclusion: &Conclusion<'_>,
        work_of: impl Fn(&Standing<'_>) -> Result<Option<GradedWork>>,
        import: Option<Vec<u8>>,
    ) -> Result<usize> {
        let (mut overview, mut comparison) =
            (Overview::new(self.policy), Comparison::new(self.policy)?);
        let mut recipients: BTreeMap<&str, Vec<&Standing<'_>>> = BTreeMap::new();
        for standing in &conclusion.standings {
            let work = work_of(standing)?;
            self.write_student(standing, work.as_ref().map(|work| &work.report), &mut overview)?;
            if let Some(work) = &work {
                jplag::write_submission(self.folder, standing.student, &work.submission)?;
                comparison.add(standing, work);
            }
            if let Some(path) = &standing.student.reply_path {
                recipients.entry(path).or_default().push(standing);
            }
        }
        let mut replies = Replies::new();
        for (path, members) in
            recipients.iter().filter(|(_, members)| members.iter().all(|one| one.is_final()))
        {
            let report = work_of(members[0])?.map(|work| work.report);
            let feedback = match members[..] {
                [only] if only.is_refused => continue,
                [only] => Feedback::new(only, report.as_ref(), self.policy, self.out_of),
                _ => Feedback::shared(members, report.as_ref(), self.policy, self.out_of),
            };
            replies.add(path, &feedback)?;
        }
        jplag::write_published_code(self.folder, self.policy.course)?;
        if self.has_sheets {
            check_off::write(self.folder, self.policy, &conclusion.standings, &work_of)?;
        }
        let pairs = comparison.pairs(&work_of)?;
        let files = [
            (REPLIES, replies.finish()?),
            (GRADEBOOK, import),
            (CHANGES, Some(records::changes_to_csv(&conclusion.changes)?)),
            (HISTORY, Some(records::changes_to_csv(&conclusion.history)?)),
            (SIMILAR, Some(similar::to_csv(&pairs)?)),
            (OVERVIEW, Some(overview.render(conclusion, &pairs)?.into_bytes())),
            // Last, so that it is there only if everything else is.
            (GRADES, Some(records::to_csv(self.policy, &conclusion.standings)?)),
        ];
        for (name, bytes) in files {
            bytes
                .map_or(Ok(()), |bytes| files::write_atomically(&self.folder.join(name), bytes))?;
        }
        Ok(pairs.len())
    }

    fn write_student<'a>(
        &self,
        standing: &'a Standing<'a>,
        report: Option<&Report>,
        overview: &mut Overview<'a>,
    ) -> Result<()> {
        let write = |folder: &str, extension: &str, text: String| {
            let file = format!("{}.{extension}", standing.student.slug);
            files::write_atomically(&self.folder.join(folder).join(file), text)
        };
        let reproduce = report.map_or(Vec::new(), |report| {
            records::reproductions(standing, self.policy, self.folder, report)
        });
        write("reports", "json", records::to_json(standing, report, &reproduce)?)?;
        // The grader's own failure is not feedback.
        if !matches!(standing.outcome, Outcome::GraderError(_)) {
            write(
                "feedback",
                "html",
                Feedback::new(standing, report, self.policy, self.out_of).to_html()?,
            )?;
        }
        if let Some(report) = report {
            write("junit", "xml", junit::render(report))?;
            overview.add(standing, report, &reproduce);
        }
        Ok(())
    }
}
