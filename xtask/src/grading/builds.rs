//! Builds a submission's labs, suites and programs, and keeps each build until its text changes.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;

use super::declarations::Declarations;
use super::executable::{SuiteBuild, Visibility};
use super::library::Build;
use super::rustc::Compiler;
use super::toolchain::{Toolchain, scratch_folder};
use crate::model::{Checkpoint, Course, Sources, Submission};
use crate::system::parallel;
use crate::system::scratch::Scratch;

/// Suites by the number of their checkpoint.
pub(super) type Suites = BTreeMap<u32, SuiteBuild>;

/// A scratch folder, and what has been built in it.
pub(super) struct Builds<'a> {
    course: &'a Course,
    toolchain: &'a Toolchain,
    scratch: Scratch,
    libraries: PathBuf,
    cores: usize,
    pub(super) incremental: bool,
    /// By the name of the checkpoint.
    labs: BTreeMap<String, LabBuild>,
}

struct LabBuild {
    /// The text from which it was built.
    sources: Option<Sources>,
    library: Build,
    /// What to tell the student, by the name of each function or method that the lab lacks.
    missing: BTreeMap<String, String>,
    public_suite: Option<SuiteBuild>,
    program: Option<Build>,
}

impl<'a> Builds<'a> {
    pub(super) fn new(course: &'a Course, toolchain: &'a Toolchain, cores: usize) -> Result<Self> {
        let scratch = scratch_folder(course)?;
        let libraries = scratch.path().join("out");
        let labs = BTreeMap::new();
        Ok(Self { course, toolchain, scratch, libraries, cores, incremental: false, labs })
    }

    /// Builds a lab and the labs below it, unless they were last built from the same text.
    pub(super) fn build_lab(&mut self, work: &Submission, checkpoint: &Checkpoint) -> Result<()> {
        let mut error_below = None;
        for name in &checkpoint.builds_on {
            let below = self.course.checkpoint(name)?;
            self.build_lab(work, below)?;
            if error_below.is_none() {
                error_below = self.library_error(below);
            }
        }
        let sources = work.sources(checkpoint);
        if self.labs.get(&checkpoint.name).is_some_and(|lab| lab.sources.as_ref() == sources) {
            return Ok(());
        }

        self.forget(checkpoint);
        let library = match error_below {
            Some(message) => Err(message),
            None => self.compiler().library(checkpoint, sources)?,
        };
        let missing = match sources {
            Some(sources) => Declarations::new(self.course, checkpoint, sources).missing(),
            None => BTreeMap::new(),
        };
        let sources = sources.cloned();
        let lab = LabBuild { sources, library, missing, public_suite: None, program: None };
        self.labs.insert(checkpoint.name.clone(), lab);
        Ok(())
    }

    /// Forgets the build of `checkpoint`, and of every lab that builds on it.
    fn forget(&mut self, checkpoint: &Checkpoint) {
        self.labs.remove(&checkpoint.name);
        for later in &self.course.checkpoints {
            if later.builds_on.contains(&checkpoint.name) {
                self.forget(later);
            }
        }
    }

    /// Why a lab that has been built did not compile, if it did not.
    pub(super) fn library_error(&self, checkpoint: &Checkpoint) -> Option<String> {
        self.labs[&checkpoint.name].library.clone().err()
    }

    /// The sources of a lab, if it has been built and it compiled.
    pub(super) fn compiled_sources(&self, checkpoint: &Checkpoint) -> Option<&Sources> {
        let lab = self.labs.get(&checkpoint.name)?;
        if lab.library.is_err() {
            return None;
        }
        lab.sources.as_ref()
    }

    /// What to tell the student, if a lab that has been built lacks this function or method.
    pub(super) fn why_missing(&self, checkpoint: &Checkpoint, function: &str) -> Option<&String> {
        self.labs.get(&checkpoint.name)?.missing.get(function)
    }

    /// Builds the course's `main.rs` on the student's lab.
    pub(super) fn program(&mut self, work: &Submission, checkpoint: &Checkpoint) -> Result<Build> {
        self.build_lab(work, checkpoint)?;
        if let Some(program) = &self.labs[&checkpoint.name].program {
            return Ok(program.clone());
        }
        if let Some(message) = self.library_error(checkpoint) {
            return Ok(Err(message));
        }
        let program = self.compiler().program(checkpoint)?;
        let program = program.map_err(|errors| self.why_unusable(checkpoint, "program", &errors));
        if let Some(lab) = self.labs.get_mut(&checkpoint.name) {
            lab.program = Some(program.clone());
        }
        Ok(program)
    }

    /// The public suites of labs that have been built.
    pub(super) fn public_suites(&mut self, checkpoints: &[&Checkpoint]) -> Result<Suites> {
        let mut unbuilt = checkpoints.to_vec();
        unbuilt.retain(|checkpoint| self.labs[&checkpoint.name].public_suite.is_none());
        let mut suites = self.build_suites(&self.compiler(), &unbuilt, Visibility::Public)?;
        for checkpoint in checkpoints {
            let Some(lab) = self.labs.get_mut(&checkpoint.name) else { continue };
            match &lab.public_suite {
                Some(earlier) => _ = suites.insert(checkpoint.number, earlier.clone()),
                None => lab.public_suite = suites.get(&checkpoint.number).cloned(),
            }
        }
        Ok(suites)
    }

    /// Builds the suites of labs that have been built, in the scratch folder of `compiler`.
    pub(super) fn build_suites(
        &self,
        compiler: &Compiler<'_>,
        checkpoints: &[&Checkpoint],
        visibility: Visibility,
    ) -> Result<Suites> {
        let mut suites = Suites::new();
        let mut compiled = Vec::new();
        for &checkpoint in checkpoints {
            match self.library_error(checkpoint) {
                Some(message) => _ = suites.insert(checkpoint.number, Err(message)),
                None => compiled.push(checkpoint),
            }
        }
        let built: Vec<SuiteBuild> = match compiler.merged_suites(&compiled, visibility)? {
            Some(merged) => merged.into_iter().map(Ok).collect(),
            None => parallel::map(self.cores, &compiled, |checkpoint| {
                let suite = compiler.suite(checkpoint, visibility)?;
                Ok(suite.map_err(|errors| self.why_unusable(checkpoint, "suite", &errors)))
            })?,
        };
        for (checkpoint, suite) in compiled.iter().zip(built) {
            suites.insert(checkpoint.number, suite);
        }
        Ok(suites)
    }

    /// Why the course's `caller`, which is "suite" or "program", does not compile against a lab.
    fn why_unusable(&self, checkpoint: &Checkpoint, caller: &str, errors: &str) -> String {
        let Some(sources) = self.compiled_sources(checkpoint) else { return errors.to_owned() };
        Declarations::new(self.course, checkpoint, sources).why_unusable(caller, errors)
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
