//! One run on a results folder. The book's page "The results folder" gives the five rules it keeps.
//!
//! Stages 1 to 6 work out the next state in memory. Those that take `class` as `&mut` record in it
//! what they took each file to mean. They also store copies and reports in `.graded/`, which count
//! for nothing until stage 7 saves a state that names them.

use anyhow::{Result, bail};
use jiff::Timestamp;
use xtask::model::Course;

use super::import::Importer;
use super::inputs::{Inputs, policy_for};
use super::request::Request;
use super::scores::{Causes, MatchedRows};
use super::undo::undo;
use super::{named, opening};
use crate::export::{self, Conclusion, Results, Written};
use crate::grading::{Backend, Batch, Reports, cache_key};
use crate::intake::{self, Intake};
use crate::model::{Change, Grade, Outcome};
use crate::roster::Lookup;
use crate::scoring;
use crate::store::{Class, CourseCopy, Folder, RunLabel, State};
use crate::upgrade::OpenContext;

/// What a run is carried out with.
pub struct Runner<'a> {
    pub folder: &'a Folder,
    /// The course as it is now. The folder's own copy decides the grades.
    pub course: &'a Course,
    pub backend: &'a dyn Backend,
    pub jobs: usize,
}

/// How a run ended.
pub struct Ending {
    pub summary: String,
    /// The number of students on whose work the grader itself failed.
    pub failures: usize,
}

impl Runner<'_> {
    pub fn run(&self, request: &Request) -> Result<Ending> {
        let &Self { folder, course, backend, jobs } = self;
        let mut remarks = Vec::new();

        // 1. Read the folder.
        let fallback = request.stated_fallback();
        let mut state = opening::open(OpenContext { folder, course, backend, fallback })?;
        state.run += 1;
        if request.undo {
            remarks.push(undo(&mut state, folder)?);
        }
        if state.class.snapshot.is_none() && request.path.is_none() {
            return self.leave_empty(state, request, remarks);
        }
        if request.dry_run && request.seed.is_none() && state.class.snapshot.is_none() {
            remarks
                .push("The real run will choose another seed, unless you give it --seed.".into());
        }
        let class_before = state.class.to_bytes()?;
        let class = &mut state.class;

        // 2. Take what the command line names.
        named::take_settings(&mut class.settings, request, folder, state.run)?;
        let snapshot = named::take_snapshot(class, request, folder, course, backend)?;
        let copy = CourseCopy::open(folder, &snapshot.course, course)?;
        let policy = policy_for(&copy.course, &class.settings)?;
        let inputs = Inputs::parse(class, &policy, folder)?;
        remarks.extend(self.take_work(class, request, &copy.course, &inputs, state.run)?);

        // 3. Decide whose each piece of work is, and whom each row is about.
        let roster = inputs.roster(class)?;
        let lookup = Lookup::new(&roster.students);
        let rows = MatchedRows::new(class, &inputs, &lookup, state.run)?;
        let importer = Importer::new(request, &inputs, &lookup, &class.settings, &state.imports)?;
        if let Some(why) = &rows.zone_mismatch
            && (request.due.is_some() || request.times.is_some())
        {
            bail!("{why}");
        }

        // 4. Grade the work that has no report yet.
        let class_key = cache_key::of_class(&policy, &snapshot)?;
        let reports = Reports { policy: &policy, folder, class_key: &class_key };
        let asks_questions = !request.no_sheets && !request.dry_run;
        let outcomes = Batch { reports, backend, asks_questions, jobs }.grade(&roster.students)?;

        // 5. Score it, and decide what goes in the import.
        let (mut grades, causes) = rows.score(class, outcomes, &policy, &snapshot)?;
        let settings = &class.settings;
        let delivery = importer.deliver(&mut grades, settings, &mut state.imports)?;
        remarks.extend(inputs.remarks(settings));
        remarks.extend(roster.remarks.iter().chain(&rows.remarks).cloned());
        remarks
            .extend(named::mention_unused_changes(settings, &snapshot, &policy, course, backend)?);

        // 6. Compare the grades with the last run's.
        let changes = record_grades(&mut state, &grades, causes, &inputs);
        let conclusion = Conclusion {
            policy: &policy,
            scale: inputs.scale,
            unused_sheets: export::unused_mark_sheets(folder, &state.class.settings.marks),
            grades,
            changes,
            delivery,
            remarks,
        };

        // 7. Write it all.
        let mut written = None;
        if !request.dry_run {
            self.remember_for_undo(&mut state, &class_before, request)?;
            written = Some(self.write(&state, &conclusion, reports, request)?);
        }
        let is_failure = |grade: &&Grade| matches!(grade.outcome, Outcome::GraderError(_));
        Ok(Ending {
            summary: export::summary(&conclusion, written.as_ref(), &request.out),
            failures: conclusion.grades.iter().filter(is_failure).count(),
        })
    }

    /// Drops the work that `--forget` names, and adds the download.
    fn take_work(
        &self,
        class: &mut Class,
        request: &Request,
        course: &Course,
        inputs: &Inputs,
        run: u32,
    ) -> Result<Vec<String>> {
        let gradebook = inputs.gradebook.as_ref();
        if let Some(gradebook) = gradebook
            && let Some(path) = &request.gradebook
            && !request.other_assignment
        {
            intake::check_gradebook(
                &path.display().to_string(),
                &class.people,
                &gradebook.students,
            )?;
        }
        for key in &request.forget {
            class.ledger.forget(key)?;
        }
        let Some(path) = &request.path else { return Ok(Vec::new()) };
        let intake = Intake {
            course,
            folder: self.folder,
            gradebook,
            layout: class.settings.layout.as_deref(),
            may_replace_most_work: request.other_assignment,
            just_forgotten: &request.forget,
            run,
        };
        intake.add(path, &mut class.ledger)
    }

    /// A run that changed nothing is not one that `--undo` would take back.
    fn remember_for_undo(
        &self,
        state: &mut State,
        class_before: &[u8],
        request: &Request,
    ) -> Result<()> {
        if state.class.to_bytes()? != class_before {
            let class_before = Class::store_for_undo(self.folder, class_before)?;
            let named = request.in_words();
            state.class.made_by =
                Some(RunLabel { run: state.run, date: today(), named, class_before });
        }
        Ok(())
    }

    /// The state is saved before the import is written, so no import exists that the folder does not
    /// know of. `grades.csv` comes last, so one that is there is whole and current.
    fn write(
        &self,
        state: &State,
        conclusion: &Conclusion<'_>,
        reports: Reports<'_>,
        request: &Request,
    ) -> Result<Written> {
        let mut results = Results::begin(conclusion, reports, &self.backend.grader_version())?;
        results.write_pages(&state.history, !request.no_sheets)?;
        self.folder.write_state(state)?;
        results.finish()
    }

    /// The folder has no class, or `--undo` has taken back its first run.
    fn leave_empty(
        &self,
        mut state: State,
        request: &Request,
        remarks: Vec<String>,
    ) -> Result<Ending> {
        if !request.undo {
            bail!("{} has no class yet; give the download too", request.out.display());
        }
        let mut changes = scoring::compare(&std::mem::take(&mut state.grades), &[], &[]);
        stamp(&mut changes, state.run);
        state.history.extend(changes);
        let ending = if request.dry_run {
            "The folder would have no class. This was a dry run, and nothing was written."
        } else {
            export::remove_results(self.folder)?;
            self.folder.write_state(&state)?;
            "The folder has no class now."
        };
        Ok(Ending { summary: format!("{} {ending}", remarks.join(" ")), failures: 0 })
    }
}

/// Makes `grades` the folder's grades, and returns how they differ from the last ones.
fn record_grades(
    state: &mut State,
    grades: &[Grade],
    causes: Vec<Causes>,
    inputs: &Inputs,
) -> Vec<Change> {
    let has_gradebook = inputs.gradebook.is_some();
    let record = |(grade, causes)| scoring::record(grade, inputs.scale, causes, has_gradebook);
    let records = Vec::from_iter(grades.iter().zip(causes).map(record));
    let mut changes = scoring::compare(&state.grades, &records, grades);
    changes.extend(scoring::replacements(&records, grades));
    stamp(&mut changes, state.run);
    state.grades = records;
    state.history.extend(changes.clone());
    changes
}

fn stamp(changes: &mut [Change], run: u32) {
    let date = today();
    for change in changes {
        change.run = run;
        change.date.clone_from(&date);
    }
}

fn today() -> String {
    Timestamp::now().strftime("%Y-%m-%d %H:%M UTC").to_string()
}
