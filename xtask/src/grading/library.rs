//! Compiles one lab.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use super::advice::advice_for;
use super::declarations::Declarations;
use super::rustc::{AS_LIBRARY, Compiled, Compiler, extern_flag};
use crate::load::{MissingItems, Signatures};
use crate::model::{Checkpoint, Modules, Sources};
use crate::system::files;
use crate::system::text::printable;

/// Appended, so that line numbers stay. See the `sudoku-quiet` crate.
const QUIET_PRINTS: &[u8] =
    b"\n#[allow(unused_imports)]\n#[macro_use]\nextern crate sudoku_quiet;\n";

/// These warnings never explain a wrong answer.
const STYLE_IS_ALLOWED: [&str; 5] = [
    "-Anonstandard_style",
    "-Aunused_parens",
    "-Aunused_braces",
    "-Aunused_imports",
    "-Adead_code",
];

/// The file that was built, or what to tell the student instead.
pub type Build = Result<PathBuf, String>;

impl Compiler<'_> {
    /// Compiles a lab, once those that it builds on are compiled.
    pub(super) fn library(
        &self,
        checkpoint: &Checkpoint,
        sources: Option<&Sources>,
    ) -> Result<Build> {
        let lab_file = checkpoint.lab_file();
        let Some(sources) = sources.filter(|sources| sources.contains_key("lib.rs")) else {
            return Ok(Err(format!(
                "{lab_file} is missing. `cargo xtask reset {}` brings back the starter.",
                checkpoint.number
            )));
        };
        self.lay_out(checkpoint, sources)?;
        let lib = &sources["lib.rs"];
        if !self.compiles_with_additions(checkpoint, sources)? {
            // The message must be about the student's text alone, and so must the verdict.
            files::write(&self.scratch.join(&lab_file), lib)?;
            let flags = self.library_flags(checkpoint);
            match self.rustc(&lab_file, &checkpoint.crate_name(), &flags)? {
                Compiled::Success(_) => {}
                Compiled::Crash(why) | Compiled::Timeout(why) => {
                    return Ok(Err(format!("{lab_file} {why}")));
                }
                Compiled::Failure(message) => {
                    let advice = self.advice(checkpoint, sources, &message);
                    return Ok(Err(format!("{lab_file} does not compile.{advice}\n\n{message}")));
                }
            }
        }
        Ok(match self.file_read_from_outside(checkpoint, sources)? {
            Some(file) => Err(format!(
                "{lab_file} includes {file}. Only .rs files inside {} are graded.",
                checkpoint.source_folder()
            )),
            None => Ok(self.library_file(checkpoint)),
        })
    }

    /// The compiler's warnings about a lab, without those that are only about its style.
    pub(super) fn warnings(&self, checkpoint: &Checkpoint, sources: &Sources) -> Result<String> {
        self.lay_out(checkpoint, sources)?;
        let own = [AS_LIBRARY, "--emit=metadata=out/warnings.rmeta"];
        let mut flags = self.lab_flags(checkpoint.builds_on.iter());
        flags.extend(own.iter().chain(&STYLE_IS_ALLOWED).map(OsString::from));
        let compiler = Compiler { incremental: false, ..*self };
        let (source, name) = (checkpoint.lab_file(), checkpoint.crate_name());
        Ok(match compiler.rustc_unchecked(&source, &name, &flags)? {
            Compiled::Success(text) => text,
            _ => String::new(),
        })
    }

    /// Compiles the lab with quiet prints, and with the starter's items in place of those that it
    /// lacks. The items are left out if they clash with the student's code.
    fn compiles_with_additions(&self, checkpoint: &Checkpoint, sources: &Sources) -> Result<bool> {
        let lab_file = checkpoint.lab_file();
        let flags = [self.library_flags(checkpoint), self.prebuilt("sudoku_quiet")?].concat();
        let compiles_with = |stubs: &str| -> Result<bool> {
            let text = [&sources["lib.rs"], QUIET_PRINTS, stubs.as_bytes()].concat();
            files::write(&self.scratch.join(&lab_file), text)?;
            let compiled = self.rustc_unchecked(&lab_file, &checkpoint.crate_name(), &flags)?;
            Ok(compiled.error().is_none())
        };
        if let Some(stubs) = self.stubs(checkpoint, sources)
            && compiles_with(&stubs)?
        {
            return Ok(true);
        }
        compiles_with("")
    }

    /// A module with the starter's version of each item that `sources` lack, so that the item costs
    /// only its own cases. Anything that the student declares hides what a glob brings in.
    fn stubs(&self, checkpoint: &Checkpoint, sources: &Sources) -> Option<String> {
        let starter = Signatures::parse(&self.course.starter(checkpoint).ok()?).ok()?;
        let MissingItems { code, .. } = MissingItems::find(&starter, &Modules::of(sources));
        if code.is_empty() {
            return None;
        }
        let imports: String = starter.imports_for(&code).iter().map(|it| it.line()).collect();
        Some(format!(
            "pub use self::missing_items::*;\nmod missing_items {{\nuse super::*;\n{imports}{code}}}\n"
        ))
    }

    /// A paragraph about the first error in `message`, after a line break, or nothing.
    fn advice(&self, checkpoint: &Checkpoint, sources: &Sources, message: &str) -> String {
        let first_error = message.split("\n\n").next().unwrap_or_default();
        let declarations = Declarations::new(self.course, checkpoint, sources);
        match declarations.changed_reference(first_error).or_else(|| advice_for(message)) {
            Some(advice) => format!("\n{advice}"),
            None => String::new(),
        }
    }

    pub(super) fn lay_out(&self, checkpoint: &Checkpoint, sources: &Sources) -> Result<()> {
        let folder = self.scratch.join(checkpoint.source_folder());
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        as_laid_out(sources)
            .iter()
            .try_for_each(|(path, bytes)| files::write(&folder.join(path), bytes))
    }

    fn library_flags(&self, checkpoint: &Checkpoint) -> Vec<OsString> {
        let emit =
            format!("--emit=link=out/lib{0}.rlib,dep-info=out/{0}.d", checkpoint.crate_name());
        // Without `unsafe`, a lab can neither run before its case begins nor read the case's token.
        let flags = [AS_LIBRARY, &emit, "-Funsafe_code", "-Awarnings"].map(OsString::from);
        let mut flags = Vec::from(flags);
        if self.toolchain.optimises_labs {
            flags.extend(
                ["-Copt-level=2", "-Cdebug-assertions", "-Coverflow-checks"].map(OsString::from),
            );
        }
        flags.extend(self.lab_flags(checkpoint.builds_on.iter()));
        flags
    }

    /// The flags that offer these compiled labs.
    pub(super) fn lab_flags<'n>(&self, names: impl Iterator<Item = &'n String>) -> Vec<OsString> {
        let names: BTreeSet<&String> = names.collect();
        let labs = self.course.checkpoints.iter().filter(|lab| names.contains(&lab.name));
        labs.map(|lab| extern_flag(&lab.crate_name(), &self.library_file(lab))).collect()
    }

    /// A file that the compiler read, by `include!` or `#[path]`, and that is not one of `sources`.
    fn file_read_from_outside(
        &self,
        checkpoint: &Checkpoint,
        sources: &Sources,
    ) -> Result<Option<String>> {
        let folder = self.scratch.join(checkpoint.source_folder());
        let own = as_laid_out(sources)
            .keys()
            .map(|path| folder.join(path).canonicalize())
            .collect::<Result<Vec<_>, _>>()?;
        let listing =
            files::read_text(&self.libraries.join(format!("{}.d", checkpoint.crate_name())))?;
        let mut read = listing
            .lines()
            .filter(|line| !line.starts_with("# env-dep:"))
            .filter_map(|line| line.strip_suffix(':'));
        let is_own = |file: &str| {
            self.scratch
                .join(file.replace("\\ ", " "))
                .canonicalize()
                .is_ok_and(|file| own.contains(&file))
        };
        Ok(read.find(|file| !is_own(file)).map(printable))
    }

    fn library_file(&self, checkpoint: &Checkpoint) -> PathBuf {
        self.libraries.join(format!("lib{}.rlib", checkpoint.crate_name()))
    }
}

/// Each file under the name that the code asks for, so that it is found on every system.
fn as_laid_out(sources: &Sources) -> BTreeMap<String, &[u8]> {
    let modules = Modules::of(sources);
    let mut files = BTreeMap::new();
    for (path, bytes) in sources {
        let spelling = modules.spelling(path);
        let is_taken = sources.contains_key(&spelling) || files.contains_key(&spelling);
        files.insert(if is_taken { path.clone() } else { spelling }, &bytes[..]);
    }
    files
}
