//! Ungraded remarks on a lab that compiles. A tool that is missing or fails gives no remarks.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use super::grader::Grader;
use super::launch::Launch;
use super::rustc::{AS_LIBRARY, Compiled, Compiler};
use crate::model::{Checkpoint, Sources, Submission, tokens};
use crate::system::process::{End, Finished};
use crate::system::text::printable;

/// If there are more remarks of one kind than this, the rest are only counted.
const MOST_LISTED: usize = 4;

/// These warnings never explain a wrong answer.
const ALLOW_STYLE_LINTS: [&str; 5] = [
    "-Anonstandard_style",
    "-Aunused_parens",
    "-Aunused_braces",
    "-Aunused_imports",
    "-Adead_code",
];

impl Grader<'_> {
    /// Advice on a checkpoint that has just been graded, one line for each remark. It names any
    /// `dbg!` that is left, and what the compiler, clippy and rustfmt find.
    pub fn remarks(&self, checkpoint: &Checkpoint) -> Result<Vec<String>> {
        let Some(sources) = self.builds.compiled_sources(checkpoint) else {
            return Ok(Vec::new());
        };
        let compiler = Compiler { incremental: false, ..self.builds.compiler() };
        compiler.lay_out(checkpoint, sources)?;
        let mut remarks = leftover_dbgs(checkpoint, sources);
        remarks.extend(lints(compiler, checkpoint));
        if is_badly_formatted(compiler, checkpoint) {
            let lab = &checkpoint.name;
            remarks.push(format!("To give your code the usual layout, run: cargo fmt -p lab{lab}"));
        }
        Ok(remarks.iter().map(|remark| printable(remark)).collect())
    }

    /// The compiler's warnings about a checkpoint, without those that are only about its style.
    pub fn warnings(&mut self, submission: &Submission, checkpoint: &Checkpoint) -> Result<String> {
        self.builds.build_lab(submission, checkpoint)?;
        let sources = submission.sources(checkpoint).context("there are no sources")?;
        let compiler = Compiler { incremental: false, ..self.builds.compiler() };
        compiler.lay_out(checkpoint, sources)?;
        Ok(warnings_with(compiler, checkpoint, &ALLOW_STYLE_LINTS)?.unwrap_or_default())
    }

    /// A sentence about the student's own tests in a checkpoint that has just been graded, unless
    /// there are none or they all pass.
    pub fn own_tests(&self, checkpoint: &Checkpoint) -> Result<Option<String>> {
        let Some(sources) = self.builds.compiled_sources(checkpoint) else { return Ok(None) };
        if !sources.values().any(|source| has_tests(source)) {
            return Ok(None);
        }
        let compiler = self.builds.compiler();
        compiler.lay_out(checkpoint, sources)?;
        let program = format!("out/own_tests{}", env::consts::EXE_SUFFIX);
        let emit = format!("--emit=link={program}");
        let mut flags = compiler.suite_flags(&[])?;
        flags.extend(compiler.lab_flags(checkpoint.builds_on.iter()));
        flags.extend(["-Awarnings", "-Cstrip=debuginfo", &emit].map(OsString::from));
        if !compiler.try_compile(&checkpoint.lab_file(), "own_tests", &flags)?.is_success() {
            return Ok(Some("Your own tests do not compile.".into()));
        }

        let program = compiler.scratch.join(program);
        let launch = Launch {
            arguments: &["--test-threads=1"],
            ..Launch::new(&program, self.course.limits)
        };
        Ok(why_tests_failed(&launch.run(self.course)?.finished))
    }
}

fn leftover_dbgs(checkpoint: &Checkpoint, sources: &Sources) -> Vec<String> {
    let folder = checkpoint.source_folder();
    let mut remarks = Vec::new();
    for (path, source) in sources {
        for line in lines_with(source, &["dbg", "!"]) {
            remarks.push(format!("{folder}/{path}:{line}: a `dbg!` is still there"));
        }
    }
    first_few(remarks, "a search for `dbg!` finds them")
}

/// Clippy reports the compiler's warnings too, so the compiler is asked only if clippy cannot be.
fn lints(compiler: Compiler<'_>, checkpoint: &Checkpoint) -> Vec<String> {
    if let Some(clippy) = tool(compiler, "clippy-driver") {
        let mut toolchain = compiler.toolchain.clone();
        toolchain.rustc = clippy;
        let clippy = Compiler { toolchain: &toolchain, ..compiler };
        if let Some(remarks) = lints_by(clippy, checkpoint, "clippy") {
            return remarks;
        }
    }
    lints_by(compiler, checkpoint, "check").unwrap_or_default()
}

/// What `compiler` finds, if it runs. A student sees the same with `cargo_command`.
fn lints_by(
    compiler: Compiler<'_>,
    checkpoint: &Checkpoint,
    cargo_command: &str,
) -> Option<Vec<String>> {
    let flags = ["--error-format=short", "--cap-lints=warn"];
    let text = warnings_with(compiler, checkpoint, &flags).ok()??;
    let lines = text.lines().filter(|line| line.starts_with("labs")).map(str::to_owned).collect();
    let more = format!("cargo {cargo_command} -p lab{} shows them all", checkpoint.name);
    Some(first_few(lines, &more))
}

/// What `compiler` says of a lab that is laid out, if it compiles with these `lint_flags`.
fn warnings_with(
    compiler: Compiler<'_>,
    checkpoint: &Checkpoint,
    lint_flags: &[&str],
) -> Result<Option<String>> {
    let mut flags = compiler.lab_flags(checkpoint.builds_on.iter());
    flags.extend([AS_LIBRARY, "--emit=metadata=out/review.rmeta"].map(OsString::from));
    flags.extend(lint_flags.iter().map(OsString::from));
    match compiler.try_compile(&checkpoint.lab_file(), &checkpoint.crate_name(), &flags)? {
        Compiled::Success(text) => Ok(Some(text)),
        _ => Ok(None),
    }
}

fn is_badly_formatted(compiler: Compiler<'_>, checkpoint: &Checkpoint) -> bool {
    let Some(rustfmt) = tool(compiler, "rustfmt") else { return false };
    let mut command = Command::new(rustfmt);
    command.args(["--check", "--edition=2024", &checkpoint.lab_file()]);
    command.current_dir(compiler.scratch);
    let settings = compiler.course.root.join(".rustfmt.toml");
    if settings.is_file() {
        command.arg("--config-path").arg(settings);
    }
    let Ok(output) = command.output() else { return false };
    output.status.code() == Some(1) && !output.stdout.is_empty()
}

/// A tool that stands beside the compiler. None is run on work that must be confined.
fn tool(compiler: Compiler<'_>, name: &str) -> Option<PathBuf> {
    if compiler.course.confinement.is_some() {
        return None;
    }
    let file_name = format!("{name}{}", env::consts::EXE_SUFFIX);
    let file = compiler.toolchain.rustc.with_file_name(file_name);
    file.is_file().then_some(file)
}

fn has_tests(source: &[u8]) -> bool {
    let has_attribute = |name: &str| !lines_with(source, &["#", "[", name]).is_empty();
    has_attribute("test") || has_attribute("rstest")
}

fn why_tests_failed(finished: &Finished) -> Option<String> {
    if finished.succeeded() {
        return None;
    }
    let mut failing = Vec::new();
    for line in printable(&finished.output).lines() {
        if let Some(rest) = line.strip_prefix("test ")
            && let Some(name) = rest.strip_suffix(" ... FAILED")
        {
            failing.push(format!("`{name}`"));
        }
    }
    if !failing.is_empty() {
        let names = first_few(failing, "cargo lists them").join(", ");
        return Some(format!("Of your own tests, these fail: {names}."));
    }
    Some(match finished.end {
        End::Exited(_) => "Your own tests crash.".into(),
        _ => "Your own tests ran for too long, and were stopped.".into(),
    })
}

/// The lines of `source` on which these tokens stand in a row.
fn lines_with(source: &[u8], texts: &[&str]) -> Vec<usize> {
    let source = String::from_utf8_lossy(source);
    let code = tokens::code(&source);
    let found = code.windows(texts.len()).filter(|window| tokens::begins_with(window, texts));
    found.map(|window| window[0].line).collect()
}

fn first_few(mut remarks: Vec<String>, how_to_see_more: &str) -> Vec<String> {
    if remarks.len() > MOST_LISTED {
        let more = remarks.len() - MOST_LISTED;
        remarks.truncate(MOST_LISTED);
        remarks.push(format!("and {more} more ({how_to_see_more})"));
    }
    remarks
}
