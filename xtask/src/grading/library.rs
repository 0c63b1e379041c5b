//! Compiles one lab.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use super::advice::advice_for;
use super::declarations::Declarations;
use super::rustc::{AS_LIBRARY, Compiled, Compiler, extern_flag};
use crate::load::{MissingItems, PublicItems};
use crate::model::{Checkpoint, Modules, Sources};
use crate::system::files;
use crate::system::text::printable;

/// This goes at the end of lib.rs, so that no line number changes. See the `sudoku-quiet` crate.
const QUIET_PRINTS: &[u8] =
    b"\n#[allow(unused_imports)]\n#[macro_use]\nextern crate sudoku_quiet;\n";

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
            match self.compile(&lab_file, &checkpoint.crate_name(), &flags)? {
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

    /// Compiles the lab with quiet prints, and with the starter's items in place of those that it
    /// lacks. The items are left out if they clash with the student's code.
    fn compiles_with_additions(&self, checkpoint: &Checkpoint, sources: &Sources) -> Result<bool> {
        let lab_file = checkpoint.lab_file();
        let flags = [self.library_flags(checkpoint), self.prebuilt("sudoku_quiet")?].concat();
        let compiles_with = |stubs: &str| -> Result<bool> {
            let text = [&sources["lib.rs"], QUIET_PRINTS, stubs.as_bytes()].concat();
            files::write(&self.scratch.join(&lab_file), text)?;
            let compiled = self.try_compile(&lab_file, &checkpoint.crate_name(), &flags)?;
            Ok(compiled.is_success())
        };
        if let Some(stubs) = self.stubs(checkpoint, sources)
            && compiles_with(&stubs)?
        {
            return Ok(true);
        }
        compiles_with("")
    }

    /// A module with the starter's version of each item that `sources` lack, so that the item costs
    /// only its own cases. It is imported with `*`, so the student's own items come first.
    fn stubs(&self, checkpoint: &Checkpoint, sources: &Sources) -> Option<String> {
        let starter = PublicItems::parse(&self.course.starter(checkpoint).ok()?).ok()?;
        let MissingItems { mut code, .. } = MissingItems::find(&starter, &Modules::of(sources));
        code += &Declarations::new(self.course, checkpoint, sources).stand_ins_for_derives();
        if code.is_empty() {
            return None;
        }
        let imports: String =
            starter.imports_for(&code).iter().map(|import| import.code()).collect();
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

    /// Writes the lab's sources into the scratch folder, in place of any earlier ones.
    pub(super) fn lay_out(&self, checkpoint: &Checkpoint, sources: &Sources) -> Result<()> {
        let folder = self.scratch.join(checkpoint.source_folder());
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        for (path, bytes) in as_laid_out(sources) {
            files::write(&folder.join(path), bytes)?;
        }
        Ok(())
    }

    fn library_flags(&self, checkpoint: &Checkpoint) -> Vec<OsString> {
        let emit =
            format!("--emit=link=out/lib{0}.rlib,dep-info=out/{0}.d", checkpoint.crate_name());
        // Without `unsafe`, a lab can neither run before its case begins nor read the case's token.
        let flags = [AS_LIBRARY, &emit, "-Funsafe_code", "-Awarnings"].map(OsString::from);
        let mut flags = Vec::from(flags);
        if self.toolchain.optimises_with_checks {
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
        let mut own_files = Vec::new();
        for path in as_laid_out(sources).keys() {
            own_files.push(folder.join(path).canonicalize()?);
        }
        // In this file, rustc gives each file that it read a line of its own that ends with a colon.
        let dep_info = self.libraries.join(format!("{}.d", checkpoint.crate_name()));
        for line in files::read_text(&dep_info)?.lines() {
            if line.starts_with("# env-dep:") {
                continue;
            }
            let Some(file) = line.strip_suffix(':') else { continue };
            let path = self.scratch.join(file.replace("\\ ", " ")).canonicalize();
            if !path.is_ok_and(|path| own_files.contains(&path)) {
                return Ok(Some(printable(file)));
            }
        }
        Ok(None)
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
