//! One run on a results folder: download + gradebook -> roster -> outcomes -> standings.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use xtask::model::{Course, Points};

use super::adjustments::Adjustments;
use super::batch::Batch;
use super::deadline::Deadline;
use super::fingerprint::{self, Basis};
use super::history::{Grade, History, UNUSABLE, short_digest};
use super::marker::Marker;
use super::marks::ManualMarks;
use super::roster::{self, Evidence};
use super::settings::{Request, Role, Settings, new_seed};
use super::state::State;
use super::store::{Store, Stored};
use super::{grading, inputs, intake, manual_items, mark_sheets, migration};
use crate::lms::{self, Gradebook};
use crate::model::{
    Cause, Change, Conclusion, GradedWork, Lateness, ManualItem, Outcome, Policy, Standing, Student,
};

pub struct Class<'a> {
    pub policy: Policy<'a>,
    pub students: Vec<Student>,
    pub gradebook: Option<Gradebook>,
    store: &'a Store,
    marker: &'a dyn Marker,
    state: State,
    adjustments: Adjustments,
    marks: ManualMarks,
    asks_questions: bool,
    lateness: Vec<Lateness>,
    basis: Basis,
    facts: Vec<String>,
    warnings: Vec<String>,
}

impl<'a> Class<'a> {
    /// Reads everything, so that a slip in any file costs no wait. Only then is the folder changed.
    /// `check_input` may refuse the place of one of the instructor's files.
    pub fn open(
        course: &'a Course,
        store: &'a Store,
        request: &Request,
        marker: &'a dyn Marker,
        check_input: impl Fn(&Path) -> Result<()>,
    ) -> Result<Self> {
        let (mut facts, mut warnings) = (Vec::new(), Vec::new());
        let mut state = match store.state()? {
            Stored::Nothing => State::new(Settings::new(new_seed())),
            Stored::Current(state) => *state,
            Stored::Format1(stored) => {
                let migrated = migration::migrate(stored, course, store, request, marker);
                let (state, notice) = migrated.with_context(|| {
                    format!(
                        "cannot open {}, which is from an earlier version",
                        store.folder.display()
                    )
                })?;
                warnings.push(notice);
                state
            }
        };
        state.run += 1;
        state.settings.update(request)?;
        let Settings { checkpoints, fallback, seed, .. } = &state.settings;
        let mut policy = grading::policy(course, checkpoints, *fallback, *seed)?;
        let items = manual_items::read(course)?;
        let is_graded = |name: &String| policy.checkpoints.iter().any(|lab| lab.name == *name);
        let counts = |item: &&ManualItem| item.checkpoint.as_ref().is_none_or(is_graded);
        policy.manual = items.iter().filter(counts).cloned().collect();
        if policy.max_score() == Points::default() {
            bail!(
                "those checkpoints are worth no points; give their tasks some in labs/course.toml"
            );
        }
        state.settings.checkpoints =
            policy.checkpoints.iter().map(|lab| lab.name.clone()).collect();
        (state.settings.files.values().chain(&state.settings.marks))
            .try_for_each(|input| check_input(&input.path))?;
        let paths = inputs::locate(&mut state, request, store, &mut warnings)?;
        let path = |role: Role| paths.files.get(&role).map(PathBuf::as_path);

        let (column, out_of) = (state.settings.column.as_deref(), state.settings.out_of);
        let gradebook =
            path(Role::Gradebook).map(|path| Gradebook::read(path, column, out_of)).transpose()?;
        state.settings.column = gradebook.as_ref().map(|gradebook| gradebook.column.clone());
        request.forget.iter().try_for_each(|key| state.ledger.forget(key))?;
        if let Some(path) = &request.path {
            facts.extend(intake::add(
                path,
                course,
                gradebook.as_ref(),
                store,
                &mut state,
                request.other_assignment,
            )?);
        }
        let downloads = state.ledger.lms.as_deref().and_then(lms::by_name);
        let lms = gradebook.as_ref().map(|gradebook| gradebook.lms).or(downloads);
        if let Some((lms, other)) =
            lms.zip(downloads).filter(|(lms, other)| lms.name() != other.name())
        {
            bail!(
                "the gradebook is from {} and the submissions are from {}, so their ids mean different people. If the names hold no ids, add --layout plain",
                lms.name(),
                other.name()
            );
        }
        let evidence = Evidence {
            senders: &state.ledger.senders,
            lms,
            gradebook: gradebook.as_ref(),
            groups: path(Role::Groups),
            map: path(Role::Map),
            sections: path(Role::Sections),
        };
        let students = roster::build(&evidence, &mut warnings)?;

        let mut adjustments = Adjustments::default();
        if let Some(path) = path(Role::Adjustments) {
            adjustments = Adjustments::read(path, &students, policy.max_score())?;
            facts.push(format!("{} adjusted by {}", adjustments.count, path.display()));
            if !adjustments.unread.is_empty() {
                facts.push(format!(
                    "Its columns {} are your own, and change nothing.",
                    adjustments.unread.join(", ")
                ));
            }
        }
        let marks = ManualMarks::read(&paths.marks, &students, &items).map_err(|error| {
            match state.settings.marks.iter().find(|input| paths.marks.contains(&store.copy_of(input))) {
                Some(gone) => error.context(format!(
                    "{} has gone, and its copy in .graded still counts. To drop it, give --marks none, and then each file that you want",
                    gone.path.display()
                )),
                None => error,
            }
        })?;
        facts.extend(marks.facts.clone());
        let deadline = Deadline::new(
            &state.settings,
            path(Role::Times),
            &students,
            (&mut state.listed_times, state.run),
        )?;
        let lateness = (0..students.len()).map(|place| deadline.lateness(place)).collect();
        if deadline.is_blind() && adjustments.everyone.percent_per_day > Some(0.0) {
            warnings.push(
                "There is a late penalty, but no --due and no worksheet that says who was late, so only days_late does.".into(),
            );
        }
        deadline
            .gradebook_times()
            .into_iter()
            .for_each(|(key, time)| state.ledger.note_time(key, time));
        warnings.extend(deadline.warnings);
        facts.extend(state.settings.due.as_ref().map(|due| format!("Due at {due}.")));

        let mut basis = fingerprint::of_settings(&policy);
        basis.extend(marker.basis(&policy)?);
        store.save_state(&state)?;
        warnings.extend(mark_sheets::write(
            &store.folder,
            &students,
            &policy.manual,
            &paths.marks,
        )?);
        Ok(Self {
            policy,
            students,
            gradebook,
            store,
            marker,
            state,
            adjustments,
            marks,
            asks_questions: !request.no_sheets,
            lateness,
            basis,
            facts,
            warnings,
        })
    }

    /// Grades whatever has no stored report.
    pub fn mark(&self, jobs: usize) -> Result<Vec<Outcome>> {
        self.batch().mark(&self.students, jobs)
    }

    /// What is kept of a student's work, if it was graded.
    pub fn graded_work(&self, standing: &Standing<'_>) -> Result<Option<GradedWork>> {
        let graded = standing.outcome.graded();
        graded.map(|graded| self.batch().graded_work(standing.student, graded)).transpose()
    }

    fn batch(&self) -> Batch<'_> {
        let &Self { ref policy, store, ref basis, marker, asks_questions, .. } = self;
        Batch { policy, store, basis, marker, asks_questions }
    }

    /// Where everyone stands, and what the next run is to be compared with.
    pub fn conclude<'c>(&'c self, outcomes: &'c [Outcome]) -> (Conclusion<'c>, History) {
        let (history, max_score) = (&self.state.history, self.policy.max_score());
        let places = history.match_up(&self.students);
        let (mut standings, mut grades) = (Vec::new(), Vec::new());
        for (place, old) in places.iter().enumerate() {
            let (standing, grade) =
                self.standing(place, &outcomes[place], old.map(|old| &history.grades[old]));
            standings.push(standing);
            grades.push(grade);
        }
        let changes = history.compare(self.state.run, &grades, &places, &standings);
        let history = [history.changes.clone(), changes.clone()].concat();

        let mut warnings = self.warnings.clone();
        if let Some(gradebook) = &self.gradebook {
            let since = self.state.settings.files[&Role::Gradebook].since;
            let is_since = |change: &Change| {
                change.run > since
                    && !change.old_import.is_empty()
                    && change.old_import != change.new_import
            };
            let has_penalty =
                standings.iter().any(|one| one.penalty.is_some() && one.import.is_some());
            warnings.extend(gradebook.warning(max_score));
            warnings.extend(
                gradebook.format.penalty_warning.filter(|_| has_penalty).map(str::to_owned),
            );
            let is_stale = history.iter().any(is_since);
            warnings
                .extend(gradebook.format.reimport_warning.filter(|_| is_stale).map(str::to_owned));
        }
        let next = History { grades, changes: history.clone() };
        (Conclusion { standings, changes, history, facts: self.facts.clone(), warnings }, next)
    }

    fn standing<'c>(
        &'c self,
        place: usize,
        outcome: &'c Outcome,
        old: Option<&Grade>,
    ) -> (Standing<'c>, Grade) {
        let (student, max_score) = (&self.students[place], self.policy.max_score());
        let adjustment = self.adjustments.of(place, student);
        let manual = self.marks.of(place, &self.policy.manual);
        let scores = Vec::from_iter(
            manual.iter().filter_map(|mark| Some((mark.item.name.clone(), mark.score?))),
        );
        let mut standing =
            Standing::new(student, outcome, &adjustment, &self.lateness[place], manual);
        let overridden =
            standing.score().filter(|score| adjustment.fixed.is_some() && score.value() > 0.0);
        let overridden = overridden.map(|score| {
            let row = format!("{score} {:?}", adjustment.note);
            let maximum = Grade::maximum_for(old, &row, max_score);
            standing.doubts.extend((maximum != max_score).then(|| format!(
                "Their override of {score} was written when the total was out of {maximum}, and it is now out of {max_score}. Correct it, or change its note to keep it."
            )));
            (row, maximum)
        });
        let mut imported = old.map_or(Vec::new(), |old| old.imported.clone());
        let mut basis = self.basis.clone();
        if let Some(gradebook) = &self.gradebook {
            gradebook.fill(&mut standing, max_score, &imported);
            imported.extend(standing.import.clone().filter(|cell| !imported.contains(cell)));
            basis.insert(Cause::Gradebook, gradebook.out_of(max_score).to_string());
        }
        let work = match outcome {
            Outcome::Graded(graded) => &graded.work,
            Outcome::Missing => "",
            Outcome::Unusable(_) | Outcome::GraderError(_) => UNUSABLE,
        };
        basis.extend([
            (Cause::Work, short_digest(work)),
            (Cause::Adjustment, short_digest(&format!("{adjustment:?}"))),
            (Cause::Marks, short_digest(&format!("{scores:?}"))),
            (Cause::Lateness, short_digest(&format!("{:?}", self.lateness[place]))),
        ]);
        let mut grade = Grade {
            key: student.key.clone(),
            gradebook_id: student.gradebook_id().map(str::to_owned),
            mark: standing.mark.map(|mark| mark.to_string()).unwrap_or_default(),
            max_score,
            import: self.gradebook.as_ref().map(|_| standing.import.clone().unwrap_or_default()),
            imported,
            basis,
            adjusted: None,
            overridden,
        };
        let about = self.adjustments.about_the_work(place, student);
        let with_note = about.as_ref().map(|about| format!("{about} {:?}", adjustment.note));
        if grade.note_adjustment(with_note, old) {
            let earns = standing
                .earned()
                .map_or(String::new(), |earned| format!(", and now earns {earned}"));
            standing.warnings.push(format!(
                "Their {} still applies, though their work has changed since it was written{earns}. Remove it, or change its note to keep it.",
                about.unwrap_or_default()
            ));
        }
        (standing, grade)
    }

    pub fn remember(&self, history: History) -> Result<()> {
        self.store.save_state(&State { history, ..self.state.clone() })
    }
}
