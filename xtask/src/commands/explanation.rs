//! What `check` and `watch` say of one checkpoint, and how it is cut to fit a screen.

use anyhow::Result;

use super::bench;
use super::workspace::Workspace;
use crate::grading::{Fault, Grader};
use crate::model::{CaseReport, Checkpoint, CheckpointReport, Status, Submission};
use crate::render::text;
use crate::system::text::wrap;

/// What a paragraph is. On a small screen, the earlier kinds are left out first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Part {
    LaterError,
    Remarks,
    Warning,
    Prints,
    Praise,
    Picture,
    Cause,
    Directions,
}

#[derive(Clone, Default)]
pub(super) struct Explanation(Vec<(Part, String)>);

impl Explanation {
    pub(super) fn add(&mut self, part: Part, text: impl Into<String>) {
        self.0.extend(Some((part, text.into())).filter(|(_, text)| !text.is_empty()));
    }

    pub(super) fn text(&self) -> String {
        self.0.iter().map(|(_, text)| text.as_str()).collect::<Vec<_>>().join("\n\n")
    }

    /// As much as fits in a window, with the cause and the directions last to go.
    pub(super) fn fitted(mut self, columns: usize, rows: usize) -> String {
        let height = |text: &str| {
            text.lines()
                .map(|line| line.chars().count().div_ceil(columns.max(1)).max(1))
                .sum::<usize>()
        };
        if height(&self.text()) <= rows {
            return self.text();
        }
        self.add(
            Part::Directions,
            "Some of this is left out to fit. For all of it: cargo xtask check",
        );
        while height(&self.text()) > rows {
            let least = (0..self.0.len()).rev().min_by_key(|&index| self.0[index].0);
            let Some(least) = least.filter(|&index| self.0[index].0 < Part::Directions) else {
                break;
            };
            match self.0[least].1.rsplit_once('\n').filter(|_| self.0[least].0 == Part::Cause) {
                Some((shorter, _)) => self.0[least].1 = shorter.to_owned(),
                None => _ = self.0.remove(least),
            }
        }
        self.text()
    }

    /// Says that `checkpoint` passes, with any advice on its code.
    pub(super) fn praise(
        &mut self,
        workspace: &Workspace<'_>,
        grader: &Grader<'_>,
        checkpoint: &Checkpoint,
    ) -> Result<()> {
        self.add(Part::Praise, workspace.congratulations(checkpoint));
        self.add(Part::Praise, bench::compared(workspace, checkpoint).unwrap_or_default());
        let remarks = grader.remarks(checkpoint)?;
        if !remarks.is_empty() {
            self.add(
                Part::Remarks,
                format!("Advice, which is not graded:\n  {}", remarks.join("\n  ")),
            );
        }
        self.own_tests(grader, checkpoint)
    }

    fn own_tests(&mut self, grader: &Grader<'_>, checkpoint: &Checkpoint) -> Result<()> {
        if let Some(news) = grader.own_tests(checkpoint)? {
            let news = wrap(&format!("{news} They are not graded."));
            self.add(
                Part::Warning,
                format!("{news}\nSee why: cargo test -p lab{} --lib", checkpoint.name),
            );
        }
        Ok(())
    }

    /// The first and simplest failure in full, and the rest as a count.
    pub(super) fn report(
        &mut self,
        workspace: &Workspace<'_>,
        grader: &mut Grader<'_>,
        sources: &Submission,
        checkpoint: &Checkpoint,
        report: &CheckpointReport,
    ) -> Result<()> {
        let name = workspace.style.strong(&format!("{}:", checkpoint.name));
        let verdict = format!("{name} {}", text::tally(&report.cases, workspace.style));
        let Some(failure) = report.first_failure() else {
            self.add(Part::Directions, verdict);
            let is_whole =
                report.cases.len() == workspace.course.checkpoint(&checkpoint.name)?.cases.len();
            return if is_whole { self.praise(workspace, grader, checkpoint) } else { Ok(()) };
        };
        let fault = grader.fault(checkpoint, failure);
        let directions = workspace.directions(sources, fault, failure);
        if failure.status == Status::Todo
            && failure.output.is_empty()
            && !is_missing(sources, fault)
        {
            self.add(Part::Directions, format!("{verdict}\n\n{directions}"));
            return self.own_tests(grader, checkpoint);
        }
        self.failure(workspace, failure);
        self.own_tests(grader, checkpoint)?;
        if has_wrong_answer(report) {
            // An ignored `Result` or an unused variable is often the very bug.
            let warnings = grader.warnings(sources, checkpoint)?;
            if let Some(first) =
                warnings.split("\n\n").next().filter(|text| text.starts_with("warning"))
            {
                self.add(
                    Part::Warning,
                    format!("The compiler has a warning, which may be a clue:\n{first}"),
                );
            }
        }
        let hint = format!("Stuck?   cargo xtask hint {}", checkpoint.number);
        self.add(Part::Directions, format!("{verdict}\n{directions}\n{hint}"));
        Ok(())
    }

    fn failure(&mut self, workspace: &Workspace<'_>, failure: &CaseReport) {
        let paragraphs = failure.message.split("\n\n");
        if failure.status == Status::NotCompiled {
            // What is wrong with its advice, and then the first error.
            for (number, paragraph) in paragraphs.enumerate() {
                self.add(if number < 2 { Part::Cause } else { Part::LaterError }, paragraph);
            }
            return;
        }
        let bare = CaseReport { message: String::new(), output: String::new(), ..failure.clone() };
        self.add(Part::Cause, text::failure(&bare, workspace.style).trim_end());
        if !failure.output.is_empty() {
            self.add(Part::Prints, format!("Your code printed:\n{}", failure.output));
        }
        paragraphs.for_each(|text| {
            self.add(if is_picture(text) { Part::Picture } else { Part::Cause }, text)
        });
    }
}

/// Whether a paragraph of a message holds a drawing of a grid.
pub(super) fn is_picture(paragraph: &str) -> bool {
    paragraph.contains("+--")
}

fn is_missing(sources: &Submission, fault: Fault<'_>) -> bool {
    let missing = sources.sources(fault.checkpoint).map(|it| fault.checkpoint.missing_tasks(it));
    fault.function.zip(missing).is_some_and(|(function, missing)| missing.contains(&function))
}

pub(super) fn has_wrong_answer(report: &CheckpointReport) -> bool {
    report
        .first_failure()
        .is_some_and(|case| !matches!(case.status, Status::Todo | Status::NotCompiled))
}

#[test]
fn a_small_screen_keeps_the_first_error_and_its_advice() {
    let mut explanation = Explanation::default();
    explanation.add(Part::Cause, "advice");
    explanation.add(Part::Cause, format!("first error{}", "\n|".repeat(50)));
    explanation.add(Part::LaterError, "second error");
    explanation.add(Part::Directions, "Next");
    let screen = explanation.clone().fitted(100, 38);
    assert!(
        screen.starts_with("advice\n\nfirst error\n|") && screen.contains("\nNext\n"),
        "{screen}"
    );
    assert_eq!((screen.lines().count(), screen.contains("second")), (38, false));
    assert_eq!(explanation.clone().fitted(100, 60), explanation.text());
}
