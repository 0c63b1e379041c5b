//! Builds a suite or a lab's program on top of compiled labs.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;

use super::library::Build;
use super::rustc::{Compiled, Compiler};
use crate::model::Checkpoint;
use crate::system::files;

/// A compiled suite.
#[derive(Clone)]
pub(super) struct Suite {
    pub(super) program: PathBuf,
    /// What stands before its cases' names, where several suites share the program.
    pub(super) prefix: String,
}

/// A compiled suite, or what to tell the student instead.
pub(super) type SuiteBuild = Result<Suite, String>;

/// Which of a checkpoint's suites is meant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Visibility {
    Public,
    Private,
}

impl Compiler<'_> {
    /// Compiles one of the course's suites against a compiled lab.
    pub(super) fn suite(
        &self,
        checkpoint: &Checkpoint,
        visibility: Visibility,
    ) -> Result<SuiteBuild> {
        let source = self.lay_out_suite(checkpoint, visibility)?;
        let built =
            self.executable(checkpoint, "suite", &source, self.suite_flags(&[checkpoint])?)?;
        Ok(built.map(|program| Suite { program, prefix: String::new() }))
    }

    /// Builds several suites as one program, which is much quicker. If this returns `None`, the
    /// suites have to be compiled one by one, which finds any lab that is at fault.
    pub(super) fn merged_suites(
        &self,
        checkpoints: &[&Checkpoint],
        visibility: Visibility,
    ) -> Result<Option<Vec<Suite>>> {
        if checkpoints.len() < 2 || self.incremental {
            return Ok(None);
        }
        let mut name = "suites".to_owned();
        let mut modules = String::new();
        for checkpoint in checkpoints {
            let file = self.lay_out_suite(checkpoint, visibility)?;
            name += &format!("_{}", checkpoint.number);
            modules += &format!("#[path = {file:?}]\nmod suite{};\n", checkpoint.number);
        }
        let source = format!("{name}.rs");
        files::write(&self.scratch.join(&source), modules)?;
        let flags =
            [self.suite_flags(checkpoints)?, self.executable_flags(&name, checkpoints)].concat();
        if !self.try_compile(&source, &name, &flags)?.is_success() {
            return Ok(None);
        }
        let suite = |checkpoint: &&Checkpoint| Suite {
            program: self.scratch.join(executable_file(&name)),
            prefix: format!("suite{}::", checkpoint.number),
        };
        Ok(Some(checkpoints.iter().map(suite).collect()))
    }

    /// Compiles the course's `main.rs` against a compiled lab.
    pub(super) fn program(&self, checkpoint: &Checkpoint) -> Result<Build> {
        let main = files::read_text(&self.course.given_folder(&checkpoint.name).join("main.rs"))?;
        let source = format!("labs/{}/main.rs", checkpoint.name);
        files::write(&self.scratch.join(&source), main)?;
        self.executable(checkpoint, "program", &source, self.prebuilt("sudoku_tools")?)
    }

    /// Compiles `main` against compiled labs. A failure must not cost any points.
    pub(super) fn program_of(&self, labs: &[&Checkpoint], main: &str) -> Result<Build> {
        files::write(&self.scratch.join("probe.rs"), main)?;
        let mut flags = self.prebuilt("sudoku_tools")?;
        flags.extend(self.executable_flags("probe", labs));
        let compiled = self.try_compile("probe.rs", "probe", &flags)?;
        Ok(self.built_file("probe", compiled))
    }

    fn executable(
        &self,
        checkpoint: &Checkpoint,
        role: &str,
        source: &str,
        mut flags: Vec<OsString>,
    ) -> Result<Build> {
        let name = format!("{role}{}", checkpoint.number);
        flags.extend(self.executable_flags(&name, &[checkpoint]));
        let compiled = self.compile(source, &name, &flags)?;
        Ok(self.built_file(&name, compiled))
    }

    fn built_file(&self, name: &str, compiled: Compiled) -> Build {
        match compiled.error() {
            None => Ok(self.scratch.join(executable_file(name))),
            Some(errors) => Err(errors),
        }
    }

    fn lay_out_suite(&self, checkpoint: &Checkpoint, visibility: Visibility) -> Result<String> {
        let (file, text) = match (visibility, &checkpoint.private_suite) {
            (Visibility::Private, Some(private)) => ("private.rs", &private.text),
            _ => ("suite.rs", &checkpoint.suite),
        };
        let source = format!("labs/{}/tests/{file}", checkpoint.name);
        files::write(&self.scratch.join(&source), text)?;
        Ok(source)
    }

    fn executable_flags(&self, name: &str, checkpoints: &[&Checkpoint]) -> Vec<OsString> {
        let labs = checkpoints.iter().flat_map(|lab| lab.builds_on.iter().chain([&lab.name]));
        let emit = format!("--emit=link={}", executable_file(name));
        let mut flags = Vec::from(["-Awarnings", "-Cstrip=debuginfo", &emit].map(OsString::from));
        // With no debug data to write, Microsoft's linker needs no server shared with other links.
        if cfg!(target_env = "msvc") {
            flags.push("-Clink-arg=/DEBUG:NONE".into());
        }
        flags.extend(self.lab_flags(labs));
        flags
    }
}

fn executable_file(name: &str) -> String {
    format!("out/{name}{}", env::consts::EXE_SUFFIX)
}
