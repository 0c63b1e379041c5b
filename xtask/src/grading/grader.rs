//! Builds a submission and runs its cases.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result};
use sudoku_kit::Puzzle;
use sudoku_tools::program::Recording;

use super::case::{self, CaseResult};
use super::declarations::Declarations;
use super::executable::{Suite, Visibility};
use super::library::Build;
use super::rustc::Compiler;
use super::toolchain::{Toolchain, scratch_folder};
use super::tries::{self, Job, Runner};
use super::untouched;
use crate::model::{
    Case, CaseReport, Checkpoint, CheckpointReport, Course, Limits, OUT_OF_TIME, Report, Sources,
    Status, Submission, Task,
};
use crate::system::scratch::Scratch;
use crate::system::{parallel, process};

/// A trace draws harder puzzles than a case does, and prints every step.
const TRACE_CPU_FACTOR: u32 = 8;

/// Grades submissions. It remembers what it has built, by the text that it was built from.
pub struct Grader<'a> {
    pub(super) course: &'a Course,
    toolchain: &'a Toolchain,
    scratch: Scratch,
    libraries: PathBuf,
    jobs: usize,
    incremental: bool,
    gives_more_time: bool,
    built: BTreeMap<String, Built>,
    /// By the message of the cases that they stopped.
    causes: BTreeMap<String, Cause<'a>>,
}

/// A [`Fault`] that owns its item's name.
struct Cause<'a> {
    checkpoint: &'a Checkpoint,
    item: Option<String>,
}

/// Where the cause of a failure lies. A `todo!` or a compile error may be in an earlier lab.
#[derive(Clone, Copy, Debug)]
pub struct Fault<'a> {
    /// The lab.
    pub checkpoint: &'a Checkpoint,
    /// The function, type or `Type::method`, unless it is the whole lab that does not compile.
    pub item: Option<&'a str>,
}

struct Built {
    sources: Option<Sources>,
    library: Build,
    /// What to tell the student, by the name of each function or method that the lab lacks.
    missing: BTreeMap<String, String>,
    suite: Option<SuiteBuild>,
    program: Option<Build>,
}

type SuiteBuild = Result<Suite, String>;

impl<'a> Grader<'a> {
    /// A grader that keeps up to `jobs` cores busy.
    pub fn new(course: &'a Course, toolchain: &'a Toolchain, jobs: usize) -> Result<Self> {
        let scratch = scratch_folder(course)?;
        let (libraries, built, causes) =
            (scratch.path().join("out"), BTreeMap::new(), BTreeMap::new());
        Ok(Self {
            course,
            toolchain,
            scratch,
            libraries,
            jobs,
            incremental: false,
            gives_more_time: true,
            built,
            causes,
        })
    }

    /// Makes the first build slower, and builds after small edits quicker.
    pub fn incremental(self) -> Self {
        Self { incremental: true, ..self }
    }

    /// Gives a case that runs out of time no second try.
    pub fn with_one_try(self) -> Self {
        Self { gives_more_time: false, ..self }
    }

    /// Grades `checkpoints` of `submission`. An error is the grader's failure, never the student's.
    ///
    /// An optional checkpoint that is still its starter is not built, since `verify` proves how
    /// each of its cases ends.
    pub fn grade(
        &mut self,
        submission: &Submission,
        checkpoints: &[&Checkpoint],
        seed: u64,
    ) -> Result<Report> {
        let known: Vec<Option<CheckpointReport>> =
            checkpoints.iter().map(|lab| untouched::report(self.course, submission, lab)).collect();
        let others = checkpoints.iter().zip(&known).filter(|(_, report)| report.is_none());
        let others: Vec<&Checkpoint> = others.map(|(&lab, _)| lab).collect();
        let mut ran = self.run(submission, &others, seed)?.into_iter();
        Ok(Report::new(
            seed,
            known.into_iter().filter_map(|it| it.or_else(|| ran.next())).collect(),
        ))
    }

    fn run(
        &mut self,
        submission: &Submission,
        checkpoints: &[&Checkpoint],
        seed: u64,
    ) -> Result<Vec<CheckpointReport>> {
        for checkpoint in checkpoints {
            self.build_library(submission, checkpoint)?;
        }
        let suites = self.public_suites(checkpoints)?;
        let public = self.run_cases(submission, checkpoints, &suites, Visibility::Public, seed)?;
        let private = self.run_private_cases(submission, checkpoints, seed)?;
        let [mut public, mut private] = [public, private].map(|results| {
            let reports = results.into_iter().map(|result| self.note_fault(result));
            reports.collect::<Vec<CaseReport>>().into_iter()
        });
        let report = |checkpoint: &&Checkpoint| {
            let result = |case: &Case| if case.private { private.next() } else { public.next() };
            CheckpointReport::new(checkpoint, checkpoint.cases.iter().filter_map(result).collect())
        };
        Ok(checkpoints.iter().map(report).collect())
    }

    /// Grades one checkpoint, and builds it even if it is untouched.
    pub fn check(
        &mut self,
        submission: &Submission,
        checkpoint: &Checkpoint,
        seed: u64,
    ) -> Result<CheckpointReport> {
        self.run(submission, &[checkpoint], seed)?.pop().context("the checkpoint was not graded")
    }

    /// Where to look for the cause of `failure`, a case of `checkpoint` that this grader ran.
    pub fn fault<'b>(&'b self, checkpoint: &'b Checkpoint, failure: &'b CaseReport) -> Fault<'b> {
        if let Some(cause) = self.causes.get(&failure.message) {
            return Fault { checkpoint: cause.checkpoint, item: cause.item.as_deref() };
        }
        if failure.status == Status::NotCompiled {
            return Fault { checkpoint, item: None };
        }
        Fault { checkpoint, item: checkpoint.task(&failure.task).map(Task::main_item) }
    }

    /// Runs the lab's program on `puzzle`, and returns what it did, or why it could not be built.
    pub fn record(
        &mut self,
        submission: &Submission,
        checkpoint: &Checkpoint,
        puzzle: &Puzzle,
    ) -> Result<Result<Recording, String>> {
        let program = match self.program(submission, checkpoint)? {
            Ok(program) => program,
            Err(message) => return Ok(Err(message)),
        };
        let limits =
            Limits { cpu: self.course.limits.cpu * TRACE_CPU_FACTOR, ..self.course.limits };
        let input = format!("{}\n{puzzle}\n", puzzle.shape().size());
        let run =
            case::run_student(self.course, limits, &program, &["--record"], &input, 32 << 20)?;
        let mut recording = Recording::parse(&run.finished.output, puzzle.shape());
        if recording.verdict.is_none() && recording.stopped.is_none() {
            let is_out_of_time = matches!(run.finished.end, process::End::OutOfCpu);
            recording.stopped =
                Some(if is_out_of_time { OUT_OF_TIME.into() } else { run.runaway.1 });
        }
        Ok(Ok(recording))
    }

    /// Ungraded advice on a checkpoint that has just been graded, a remark a line.
    pub fn remarks(&self, checkpoint: &Checkpoint) -> Result<Vec<String>> {
        self.compiled_sources(checkpoint)
            .map_or(Ok(Vec::new()), |sources| self.compiler().remarks(checkpoint, sources))
    }

    /// What is wrong with the student's own tests in a checkpoint that has just been graded.
    pub fn own_tests(&self, checkpoint: &Checkpoint) -> Result<Option<String>> {
        self.compiled_sources(checkpoint)
            .map_or(Ok(None), |sources| self.compiler().own_tests(checkpoint, sources))
    }

    fn compiled_sources(&self, checkpoint: &Checkpoint) -> Option<&Sources> {
        self.built.get(&checkpoint.name).filter(|built| built.library.is_ok())?.sources.as_ref()
    }

    /// Builds the course's `main.rs` on the submission's lab.
    pub(super) fn program(&mut self, work: &Submission, checkpoint: &Checkpoint) -> Result<Build> {
        self.build_library(work, checkpoint)?;
        let built = &self.built[&checkpoint.name];
        let program = match (&built.program, &built.library) {
            (Some(program), _) => program.clone(),
            (None, Ok(_)) => {
                let program = self.compiler().program(checkpoint)?;
                program.map_err(|errors| self.why_unusable(checkpoint, "program", &errors))
            }
            (None, Err(message)) => Err(message.clone()),
        };
        self.built
            .entry(checkpoint.name.clone())
            .and_modify(|it| it.program = Some(program.clone()));
        Ok(program)
    }

    /// What the compiler says of a checkpoint when warnings are on.
    pub fn warnings(&mut self, submission: &Submission, checkpoint: &Checkpoint) -> Result<String> {
        self.build_library(submission, checkpoint)?;
        self.compiler()
            .warnings(checkpoint, submission.sources(checkpoint).context("there are no sources")?)
    }

    pub(super) fn build_library(
        &mut self,
        submission: &Submission,
        checkpoint: &Checkpoint,
    ) -> Result<()> {
        let mut broken_below = None;
        for name in &checkpoint.builds_on {
            let below = self.course.checkpoint(name)?;
            self.build_library(submission, below)?;
            broken_below = broken_below.or(self.library_error(below));
        }
        let sources = submission.sources(checkpoint);
        if self.built.get(&checkpoint.name).is_some_and(|built| built.sources.as_ref() == sources) {
            return Ok(());
        }
        self.forget(checkpoint);
        let library = match broken_below {
            Some(message) => Err(message),
            None => self.compiler().library(checkpoint, sources)?,
        };
        if let Err(message) = &library {
            let checkpoint = self.course.checkpoint(&checkpoint.name)?;
            self.causes.entry(message.clone()).or_insert(Cause { checkpoint, item: None });
        }
        let missing =
            sources.map(|sources| Declarations::new(self.course, checkpoint, sources).missing());
        let missing = missing.unwrap_or_default();
        self.built.insert(
            checkpoint.name.clone(),
            Built { sources: sources.cloned(), library, missing, suite: None, program: None },
        );
        Ok(())
    }

    /// Remembers the item that the harness blamed, and says so if that is not in the lab at all.
    fn note_fault(&mut self, result: CaseResult) -> CaseReport {
        let mut report = result.report;
        let Some((item, file)) = result.fault else { return report };
        let Some(checkpoint) = self.course.lab_of(&file) else { return report };
        if checkpoint.task_of(&item).is_none() {
            return report;
        }
        if report.status == Status::Todo
            && let Some(built) = self.built.get(&checkpoint.name)
            && let Some(why) = built.missing.get(&item)
        {
            report.message = why.clone();
        }
        self.causes.insert(report.message.clone(), Cause { checkpoint, item: Some(item) });
        report
    }

    /// Why a lab that has been built did not compile, if it did not.
    pub(super) fn library_error(&self, checkpoint: &Checkpoint) -> Option<String> {
        self.built[&checkpoint.name].library.clone().err()
    }

    /// Forgets the build of `checkpoint`, and of all that builds on it.
    fn forget(&mut self, checkpoint: &Checkpoint) {
        self.built.remove(&checkpoint.name);
        for later in self
            .course
            .checkpoints
            .iter()
            .filter(|later| later.builds_on.contains(&checkpoint.name))
        {
            self.forget(later);
        }
    }

    fn public_suites(&mut self, checkpoints: &[&Checkpoint]) -> Result<Vec<SuiteBuild>> {
        let is_new = |checkpoint: &&Checkpoint| self.built[&checkpoint.name].suite.is_none();
        let new: Vec<&Checkpoint> = checkpoints.iter().copied().filter(is_new).collect();
        let suites = self.build_suites(&self.compiler(), &new, Visibility::Public)?;
        for (checkpoint, suite) in new.iter().zip(suites) {
            self.built.entry(checkpoint.name.clone()).and_modify(|built| built.suite = Some(suite));
        }
        Ok(checkpoints.iter().filter_map(|lab| self.built[&lab.name].suite.clone()).collect())
    }

    /// Private suites are on disk only now: after the labs are compiled and the public cases have
    /// run, which are the two things whose output a student sees.
    fn run_private_cases(
        &self,
        submission: &Submission,
        checkpoints: &[&Checkpoint],
        seed: u64,
    ) -> Result<Vec<CaseResult>> {
        let has_private = |lab: &&Checkpoint| lab.cases.iter().any(|case| case.private);
        let checkpoints: Vec<&Checkpoint> =
            checkpoints.iter().copied().filter(has_private).collect();
        let folder = scratch_folder(self.course)?;
        let compiler = Compiler { scratch: folder.path(), incremental: false, ..self.compiler() };
        let suites = self.build_suites(&compiler, &checkpoints, Visibility::Private)?;
        self.run_cases(submission, &checkpoints, &suites, Visibility::Private, seed)
    }

    fn build_suites(
        &self,
        compiler: &Compiler<'_>,
        checkpoints: &[&Checkpoint],
        visibility: Visibility,
    ) -> Result<Vec<SuiteBuild>> {
        let library = |checkpoint: &Checkpoint| &self.built[&checkpoint.name].library;
        let compiled: Vec<&Checkpoint> =
            checkpoints.iter().copied().filter(|lab| library(lab).is_ok()).collect();
        let merged = compiler.merged_suites(&compiled, visibility)?;
        let merged: BTreeMap<u32, Suite> =
            compiled.iter().map(|lab| lab.number).zip(merged.unwrap_or_default()).collect();
        parallel::map(self.jobs, checkpoints, |lab| match (library(lab), merged.get(&lab.number)) {
            (Err(message), _) => Ok(Err(message.clone())),
            (Ok(_), Some(suite)) => Ok(Ok(suite.clone())),
            (Ok(_), None) => {
                let suite = compiler.suite(lab, visibility)?;
                Ok(suite.map_err(|errors| self.why_unusable(lab, "suite", &errors)))
            }
        })
    }

    fn why_unusable(&self, checkpoint: &Checkpoint, user: &str, errors: &str) -> String {
        let Some(sources) = self.compiled_sources(checkpoint) else { return errors.to_owned() };
        Declarations::new(self.course, checkpoint, sources).why_unusable(user, errors)
    }

    fn run_cases(
        &self,
        submission: &Submission,
        checkpoints: &[&Checkpoint],
        suites: &[SuiteBuild],
        visibility: Visibility,
        seed: u64,
    ) -> Result<Vec<CaseResult>> {
        let source = |file: &str| self.source(file);
        let runner = Runner { course: self.course, seed, cores: self.jobs, source: &source };
        let jobs = list_jobs(checkpoints, suites, visibility);
        let mut results = runner.first_tries(&jobs)?;

        let is_slow = |lab: &&Checkpoint| {
            let own =
                jobs.iter().zip(&results).filter(|(job, _)| job.checkpoint.number == lab.number);
            tries::needs_more_time(&Vec::from_iter(own.map(|(_, result)| result)))
        };
        let slow: Vec<&Checkpoint> = checkpoints.iter().copied().filter(is_slow).collect();
        if self.gives_more_time && !slow.is_empty() {
            let toolchain = self.toolchain.clone().optimising_labs();
            let mut optimised = Grader::new(self.course, &toolchain, self.jobs)?;
            let suites = optimised.suites_of_some(submission, checkpoints, &slow, visibility)?;
            runner.longer_tries(&list_jobs(checkpoints, &suites, visibility), &mut results)?;
        }
        runner.find_causes(&jobs, &mut results)?;
        Ok(results)
    }

    /// A suite for each of `checkpoints`, of which only the `wanted` ones are built.
    fn suites_of_some(
        &mut self,
        submission: &Submission,
        checkpoints: &[&Checkpoint],
        wanted: &[&Checkpoint],
        visibility: Visibility,
    ) -> Result<Vec<SuiteBuild>> {
        for checkpoint in wanted {
            self.build_library(submission, checkpoint)?;
        }
        let suites = self.build_suites(&self.compiler(), wanted, visibility)?;
        let mut suites: BTreeMap<u32, SuiteBuild> =
            wanted.iter().map(|lab| lab.number).zip(suites).collect();
        Ok(checkpoints
            .iter()
            .map(|lab| suites.remove(&lab.number).unwrap_or(Err(String::new())))
            .collect())
    }

    /// The text that `file`, such as `labs/1-grid/src/lib.rs`, was last built from.
    fn source(&self, file: &str) -> Option<String> {
        let (lab, path) = file.strip_prefix("labs/")?.split_once("/src/")?;
        let bytes = self.built.get(lab)?.sources.as_ref()?.get(path)?;
        Some(sudoku_tools::text::decode(bytes).into_owned())
    }

    pub(super) fn compiler(&self) -> Compiler<'_> {
        Compiler {
            course: self.course,
            toolchain: self.toolchain,
            scratch: self.scratch.path(),
            libraries: &self.libraries,
            incremental: self.incremental,
        }
    }
}

fn list_jobs<'a>(
    checkpoints: &[&'a Checkpoint],
    suites: &'a [SuiteBuild],
    visibility: Visibility,
) -> Vec<Job<'a>> {
    let mut jobs = Vec::new();
    for (&checkpoint, suite) in checkpoints.iter().zip(suites) {
        let is_due = |case: &&Case| case.private == (visibility == Visibility::Private);
        jobs.extend(checkpoint.cases.iter().filter(is_due).map(|case| Job {
            checkpoint,
            case,
            suite,
        }));
    }
    jobs
}
