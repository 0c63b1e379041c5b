//! What `check` and `watch` say of one checkpoint.

use anyhow::Result;

use super::checker::Checked;
use super::workspace::Workspace;
use super::{bench, misplaced};
use crate::grading::{Fault, Grader, Place};
use crate::model::{CaseReport, Checkpoint, Modules, Status, Submission};
use crate::render::page::{Page, Part};
use crate::render::text;
use crate::system::text::wrap;

/// Writes one page about `work`.
pub(super) struct Explanation<'e> {
    workspace: &'e Workspace<'e>,
    work: &'e Submission,
    pub(super) page: Page,
}

impl<'e> Explanation<'e> {
    pub(super) fn new(workspace: &'e Workspace<'e>, work: &'e Submission) -> Self {
        Self { workspace, work, page: Page::default() }
    }

    /// Says that `checkpoint` passes, with any advice on its code.
    pub(super) fn praise(&mut self, grader: &Grader<'_>, checkpoint: &Checkpoint) -> Result<()> {
        self.page.add(Part::Passed, self.workspace.congratulations(checkpoint));
        if let Some(comparison) = bench::compared(self.workspace, checkpoint) {
            self.page.add(Part::Remarks, comparison);
        }
        let remarks = grader.remarks(checkpoint)?;
        if !remarks.is_empty() {
            let remarks = remarks.join("\n  ");
            self.page.add(Part::Remarks, format!("This advice is not graded:\n  {remarks}"));
        }
        self.own_tests(grader, checkpoint)
    }

    /// The first and simplest failure in full, and the rest as a count.
    pub(super) fn report(&mut self, grader: &mut Grader<'_>, checked: &Checked<'_>) -> Result<()> {
        let Checked { checkpoint, report, .. } = checked;
        let style = self.workspace.style;
        let name = style.strong(&format!("{}:", checkpoint.name));
        let tally = format!("{name} {}", text::tally(&report.cases, style));
        let Some(failure) = checked.failure() else {
            self.page.add(Part::Next, tally);
            let all_cases = &self.workspace.course.checkpoint(&checkpoint.name)?.cases;
            if report.cases.len() == all_cases.len() {
                self.praise(grader, checkpoint)?;
            }
            return Ok(());
        };

        self.page.add(Part::Cause, checked.why_shown().unwrap_or_default());
        let fault = grader.fault(checkpoint, failure);
        let next_step = self.workspace.next_step(self.work, fault, failure);
        let lab_at_fault = self.workspace.course.checkpoint(&fault.checkpoint.name)?;
        let item_at_fault = fault.item.map(str::to_owned);
        match failure.status {
            Status::Todo => self.unwritten(fault, failure),
            Status::NotCompiled => self.not_compiled(fault, failure),
            _ => {
                self.wrong_answer(failure);
                self.warning(grader, lab_at_fault, &item_at_fault.unwrap_or_default())?;
            }
        }
        self.own_tests(grader, checkpoint)?;

        self.page.add(Part::Tally, tally);
        self.page.add(Part::Next, next_step);
        self.page.add(Part::Help, self.workspace.chapter(lab_at_fault));
        if failure.status != Status::NotCompiled {
            self.page.add(Part::Help, format!("Stuck?   cargo xtask hint {}", checkpoint.number));
        }
        Ok(())
    }

    /// Explains a `todo!`. If the function is still the starter's, the next step says enough.
    fn unwritten(&mut self, fault: Fault<'_>, failure: &CaseReport) {
        if let Some(note) = misplaced::note(self.workspace, self.work, fault.checkpoint) {
            return self.page.add(Part::Cause, note);
        }
        self.prints(failure);
        let modules = self.work.sources(fault.checkpoint).map(Modules::of);
        let found = modules.as_ref().zip(fault.item).and_then(|(all, name)| all.function(name));
        let Some((path, function)) = found else { return self.page.add_message(&failure.message) };
        match function.todo_line {
            _ if function.is_unwritten => {}
            Some(line) => {
                let name = &function.name;
                let folder = fault.checkpoint.source_folder();
                let words = format!(
                    "Your `{name}` stops at the `todo!` that is still at {folder}/{path}:{line}. If your code is finished, delete that `todo!`."
                );
                self.page.add(Part::Cause, wrap(&words));
            }
            None => self.page.add_message(&failure.message),
        }
    }

    fn not_compiled(&mut self, fault: Fault<'_>, failure: &CaseReport) {
        let sources = self.work.sources(fault.checkpoint);
        if !sources.is_some_and(|sources| sources.contains_key("lib.rs"))
            && let Some(note) = misplaced::note(self.workspace, self.work, fault.checkpoint)
        {
            return self.page.add(Part::Cause, note);
        }
        let mut paragraphs = failure.message.split("\n\n");
        self.page.add(Part::Cause, paragraphs.next().unwrap_or_default());
        self.page.add(Part::Error, paragraphs.next().unwrap_or_default());
        let is_a_summary = |text: &&str| {
            ["error: aborting", "Some errors have", "For more information"]
                .iter()
                .any(|start| text.starts_with(start))
        };
        for paragraph in paragraphs.filter(|text| !is_a_summary(text)) {
            self.page.add(Part::LaterError, paragraph);
        }
    }

    fn wrong_answer(&mut self, failure: &CaseReport) {
        self.page.add(Part::Heading, text::heading(failure, self.workspace.style));
        self.prints(failure);
        self.page.add_message(&failure.message);
    }

    fn prints(&mut self, failure: &CaseReport) {
        if !failure.output.is_empty() {
            self.page.add(Part::Prints, format!("Your code printed:\n{}", failure.output));
        }
    }

    /// An ignored `Result` or an unused variable in the function at fault is often the bug itself.
    fn warning(&mut self, grader: &mut Grader<'_>, lab: &Checkpoint, name: &str) -> Result<()> {
        let Some(modules) = self.work.sources(lab).map(Modules::of) else { return Ok(()) };
        let functions = modules.functions_of(name);
        if functions.is_empty() {
            return Ok(());
        }
        let is_inside = |place: Place<'_>| {
            functions.iter().any(|(path, function)| {
                let file = format!("{}/{path}", lab.source_folder());
                place.is_in(&file) && function.lines.contains(&place.line)
            })
        };
        let warnings = grader.warnings(self.work, lab)?;
        let mut warnings = warnings.split("\n\n").filter(|text| text.starts_with("warning"));
        if let Some(warning) = warnings.find(|text| Place::first_in(text).is_some_and(is_inside)) {
            let words = format!("The compiler warns about `{name}`, which may be a clue:");
            self.page.add(Part::Warning, format!("{words}\n{warning}"));
        }
        Ok(())
    }

    fn own_tests(&mut self, grader: &Grader<'_>, checkpoint: &Checkpoint) -> Result<()> {
        if let Some(problem) = grader.own_tests(checkpoint)? {
            let problem = wrap(&format!("{problem} They are not graded."));
            let command = format!("To see why, run: cargo test -p lab{} --lib", checkpoint.name);
            self.page.add(Part::Remarks, format!("{problem}\n{command}"));
        }
        Ok(())
    }
}
