//! Ungraded remarks on a lab that compiles. A tool that is missing or fails just has none.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use super::case::run_student;
use super::rustc::{AS_LIBRARY, Compiled, Compiler};
use crate::model::{Checkpoint, Sources, tokens};
use crate::system::process::End;
use crate::system::text::printable;

/// More remarks of one kind than this are only counted.
const LISTED: usize = 4;

impl Compiler<'_> {
    /// Leftover `dbg!`s, and what the compiler, clippy and rustfmt find. A remark a line.
    pub(super) fn remarks(
        &self,
        checkpoint: &Checkpoint,
        sources: &Sources,
    ) -> Result<Vec<String>> {
        self.lay_out(checkpoint, sources)?;
        let folder = checkpoint.source_folder();
        let mut leftovers = Vec::new();
        for (path, bytes) in sources.iter() {
            for line in lines_with(bytes, &["dbg", "!"]) {
                leftovers.push(format!("{folder}/{path}:{line}: a `dbg!` is still there"));
            }
        }
        let mut remarks = first_few(leftovers, "a search for `dbg!` finds them");
        remarks.extend(self.lints(checkpoint));
        if self.is_badly_formatted(checkpoint) {
            remarks.push(format!(
                "To give your code the usual layout, run: cargo fmt -p lab{}",
                checkpoint.name
            ));
        }
        Ok(remarks.iter().map(|remark| printable(remark)).collect())
    }

    /// Clippy reports the compiler's warnings too, so the compiler is asked only without it.
    fn lints(&self, checkpoint: &Checkpoint) -> Vec<String> {
        let run = |compiler: Compiler<'_>| {
            let flags = [
                AS_LIBRARY,
                "--emit=metadata=out/review.rmeta",
                "--error-format=short",
                "--cap-lints=warn",
            ];
            let flags =
                [flags.map(OsString::from).into(), self.lab_flags(checkpoint.builds_on.iter())]
                    .concat();
            match compiler.rustc_unchecked(&checkpoint.lab_file(), &checkpoint.crate_name(), &flags)
            {
                Ok(Compiled::Success(text)) => Some(text),
                _ => None,
            }
        };
        let by_clippy = self.tool("clippy-driver").and_then(|clippy| {
            let mut toolchain = self.toolchain.clone();
            toolchain.rustc = clippy;
            Some((run(Compiler { toolchain: &toolchain, incremental: false, ..*self })?, "clippy"))
        });
        let found =
            by_clippy.or_else(|| Some((run(Compiler { incremental: false, ..*self })?, "check")));
        let Some((text, command)) = found else { return Vec::new() };
        let lines = text.lines().filter(|line| line.starts_with("labs")).map(str::to_owned);
        first_few(
            lines.collect(),
            &format!("cargo {command} -p lab{} shows them all", checkpoint.name),
        )
    }

    fn is_badly_formatted(&self, checkpoint: &Checkpoint) -> bool {
        let Some(rustfmt) = self.tool("rustfmt") else { return false };
        let mut command = Command::new(rustfmt);
        command
            .args(["--check", "--edition=2024", &checkpoint.lab_file()])
            .current_dir(self.scratch);
        let settings = self.course.root.join(".rustfmt.toml");
        if settings.is_file() {
            command.arg("--config-path").arg(settings);
        }
        command
            .output()
            .is_ok_and(|output| output.status.code() == Some(1) && !output.stdout.is_empty())
    }

    fn tool(&self, name: &str) -> Option<PathBuf> {
        let file =
            self.toolchain.rustc.with_file_name(format!("{name}{}", env::consts::EXE_SUFFIX));
        Some(file).filter(|file| file.is_file() && self.course.confinement.is_none())
    }

    /// A sentence about the tests in the lab's own sources, unless it has none or they all pass.
    pub(super) fn own_tests(
        &self,
        checkpoint: &Checkpoint,
        sources: &Sources,
    ) -> Result<Option<String>> {
        let has_tests = |bytes: &[u8]| {
            ["test", "rstest"].iter().any(|name| !lines_with(bytes, &["#", "[", name]).is_empty())
        };
        if !sources.iter().any(|(_, bytes)| has_tests(bytes)) {
            return Ok(None);
        }
        self.lay_out(checkpoint, sources)?;
        let program = format!("out/own_tests{}", env::consts::EXE_SUFFIX);
        let own = [
            "-Awarnings".into(),
            "-Cstrip=debuginfo".into(),
            format!("--emit=link={program}").into(),
        ];
        let flags =
            [self.suite_flags()?, self.lab_flags(checkpoint.builds_on.iter()), own.into()].concat();
        if self.rustc_unchecked(&checkpoint.lab_file(), "own_tests", &flags)?.error().is_some() {
            return Ok(Some("Your own tests do not compile.".into()));
        }
        let (program, limits) = (self.scratch.join(program), self.course.limits);
        let run = run_student(self.course, limits, &program, &["--test-threads=1"], "", 64 << 10)?;
        let output = printable(&run.finished.output);
        let failing: Vec<String> = (output.lines())
            .filter_map(|line| {
                Some(format!("`{}`", line.strip_prefix("test ")?.strip_suffix(" ... FAILED")?))
            })
            .collect();
        Ok(match run.finished.end {
            _ if run.finished.succeeded() => None,
            _ if !failing.is_empty() => Some(format!(
                "Of your own tests, these fail: {}.",
                first_few(failing, "cargo lists them").join(", ")
            )),
            End::Exited(_) => Some("Your own tests crash.".into()),
            _ => Some("Your own tests ran for too long, and were stopped.".into()),
        })
    }
}

/// The lines of `source` on which these tokens stand in a row.
fn lines_with(source: &[u8], texts: &[&str]) -> Vec<usize> {
    let source = String::from_utf8_lossy(source);
    let code = tokens::code(&source);
    let found = code.windows(texts.len()).filter(|window| tokens::begins_with(window, texts));
    found.map(|window| window[0].line).collect()
}

fn first_few(mut remarks: Vec<String>, how_to_see_more: &str) -> Vec<String> {
    if remarks.len() > LISTED {
        let more = remarks.len() - LISTED;
        remarks.truncate(LISTED);
        remarks.push(format!("and {more} more ({how_to_see_more})"));
    }
    remarks
}
