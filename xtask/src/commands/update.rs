//! `cargo xtask update`: installs a newer handout, and keeps the student's code.

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};

use super::stubs;
use super::workspace::Workspace;
use crate::model::handout::{CONTENTS, Contents, EDITION, Edition, TOP_FOLDER};
use crate::model::{Course, PRISTINE, Submission};
use crate::system::terminal::say;
use crate::system::zip::{Entry, Zip};
use crate::system::{Backups, files};

const MAX_BYTES: u64 = 1 << 30;

/// The command's arguments.
#[derive(clap::Args)]
pub struct Options {
    /// The new handout, still zipped
    #[arg(value_name = "FILE.zip")]
    handout: PathBuf,
    /// Take it even if it was made before the one that you have
    #[arg(long)]
    allow_older: bool,
}

/// The files of a handout, by their path.
struct Handout {
    contents: Contents,
    files: BTreeMap<String, Vec<u8>>,
}

/// An update that is under way.
struct Update<'a> {
    workspace: &'a Workspace<'a>,
    /// What the student was handed before.
    old: Contents,
    changed_files: usize,
    /// What to tell the student about single files.
    notes: String,
}

pub(crate) fn run(workspace: &Workspace<'_>, options: &Options) -> Result<ExitCode> {
    let root = &workspace.course.root;
    let old = fs::read(root.join(CONTENTS)).with_context(|| {
        format!("{} did not come from a handout, so a handout cannot update it", root.display())
    })?;
    let old = Contents::parse(&old).with_context(|| format!("cannot use {CONTENTS}"))?;
    let new = unpack(&options.handout).with_context(|| {
        format!("cannot use {}, so nothing was changed", options.handout.display())
    })?;
    refuse_older(workspace.course, &old, &new, options)?;

    let mut update = Update { workspace, old, changed_files: 0, notes: String::new() };
    for (path, bytes) in &new.files {
        update.install(path, bytes)?;
    }
    update.remove_withdrawn(&new)?;
    // This comes last, so that running the command again finishes an update that was stopped.
    files::write_atomically(&root.join(CONTENTS), serde_json::to_vec_pretty(&new.contents)?)?;

    let summary = match update.changed_files {
        0 => "You have that handout already.".to_owned(),
        count => format!("Updated {count} files. Your own code was kept. Next: cargo xtask"),
    };
    say(&(update.notes + &summary))?;
    Ok(ExitCode::SUCCESS)
}

fn refuse_older(course: &Course, old: &Contents, new: &Handout, options: &Options) -> Result<()> {
    for lab in &course.checkpoints {
        if !new.files.contains_key(&lab.lab_file()) {
            bail!(
                "that handout has no {}, so it is older than yours; nothing was changed",
                lab.name
            );
        }
    }
    let own_edition = edition(fs::read(course.root.join(EDITION)).ok().as_ref());
    let new_edition = edition(new.files.get(EDITION));
    let is_older = new_edition.made < own_edition.made && !new.contents.is_same_course(old);
    if is_older && !options.allow_older {
        bail!(
            "that handout is older than yours, so nothing was changed. If your instructor asked you to go back to it, add --allow-older"
        );
    }
    Ok(())
}

fn edition(json: Option<&Vec<u8>>) -> Edition {
    let Some(json) = json else { return Edition::default() };
    serde_json::from_slice(json).unwrap_or_default()
}

impl Update<'_> {
    /// Brings one file up to date, unless it holds the student's code.
    fn install(&mut self, path: &str, bytes: &[u8]) -> Result<()> {
        let root = &self.workspace.course.root;
        let target = root.join(path);
        let present = fs::read(&target).ok();
        if present.as_deref() == Some(bytes) {
            return Ok(());
        }
        let is_as_handed_out = present.is_some_and(|present| self.old.matches(path, &present));
        let is_edited = target.exists() && !is_as_handed_out;
        let has_new_version = !self.old.matches(path, bytes);

        if is_edited && is_students_code(path) {
            if has_new_version {
                self.notes += &format!(
                    "{path} is yours, and was kept. Its starter has changed: see {PRISTINE}/{path}\n"
                );
            }
            self.notes += &add_stubs(self.workspace, path, bytes)?;
            return Ok(());
        }
        if is_edited {
            if !has_new_version {
                return Ok(());
            }
            let backup = self.workspace.show(&Backups::of(root, "update").take(&target)?);
            self.notes += &format!("You had changed {path}. Your copy is now {backup}\n");
        }
        files::write_atomically(&target, bytes)?;
        if path != EDITION {
            self.changed_files += 1;
        }
        Ok(())
    }

    /// Removes each of the course's files that `new` lacks, unless the student has edited it.
    fn remove_withdrawn(&mut self, new: &Handout) -> Result<()> {
        for path in self.old.files.keys() {
            if new.files.contains_key(path) || is_students_code(path) {
                continue;
            }
            let target = self.workspace.course.root.join(path);
            if !fs::read(&target).is_ok_and(|present| self.old.matches(path, &present)) {
                continue;
            }
            fs::remove_file(&target).with_context(|| format!("cannot remove {path}"))?;
            self.changed_files += 1;
            // Empty folders go too, because cargo reads one in vendor/ as a broken crate.
            for folder in target.ancestors().skip(1) {
                if fs::remove_dir(folder).is_err() {
                    break;
                }
            }
        }
        Ok(())
    }
}

/// Gives the student's file at `path` any item that only its `starter` has, and says so.
fn add_stubs(workspace: &Workspace<'_>, path: &str, starter: &[u8]) -> Result<String> {
    let course = workspace.course;
    let Some(lab) = course.checkpoints.iter().find(|lab| lab.lab_file() == path) else {
        return Ok(String::new());
    };
    // The update goes on even if the work cannot be read, so that it is not left half done.
    let work = Submission::read(&course.root, course).unwrap_or_default();
    let starter = String::from_utf8_lossy(starter);
    let Some(stubs) = work.sources(lab).and_then(|own| stubs::missing_from(own, &starter)) else {
        return Ok(String::new());
    };
    let names = format!("`{}`", stubs.names.join("`, `"));
    let file = course.root.join(path);
    let Some(code) = stubs.code else {
        return Ok(format!(
            "{path} lacks {names}. Fix its syntax error, and run this command again to add what is missing.\n"
        ));
    };
    let verb = if stubs.names.len() == 1 { "was" } else { "were" };
    let kept = Backups::of(&course.root, "update").copy(&file)?;
    files::write_atomically(&file, [fs::read(&file)?, code.into()].concat())?;
    Ok(format!(
        "{names} {verb} added at the end of {path}, for you to write.\nThe file as it was is in {}\n",
        workspace.show(&kept)
    ))
}

/// Reads all of a handout, so that a broken one is refused before anything is written.
fn unpack(path: &Path) -> Result<Handout> {
    if path.is_dir() {
        bail!("it is a folder; give the zip that it came from");
    }
    let zip = Zip::open(path)?;
    let entries: BTreeMap<&str, &Entry> =
        zip.entries().iter().map(|entry| (entry.name.as_str(), entry)).collect();
    let mut room = MAX_BYTES;
    let mut read = |path: &str| -> Result<Vec<u8>> {
        let Some(entry) = entries.get(format!("{TOP_FOLDER}/{path}").as_str()) else {
            bail!("it has no {path}, so it is not a whole handout");
        };
        let mut bytes = Vec::new();
        let mut contents = zip.contents(entry)?.take(room + 1);
        contents.read_to_end(&mut bytes).with_context(|| format!("{path} is damaged"))?;
        room = room.checked_sub(bytes.len() as u64).context("it unpacks to more than 1 GB")?;
        Ok(bytes)
    };
    let contents = Contents::parse(&read(CONTENTS)?)?;
    let mut files = BTreeMap::new();
    for path in contents.files.keys() {
        files.insert(path.clone(), read(path)?);
    }
    Ok(Handout { contents, files })
}

fn is_students_code(path: &str) -> bool {
    let parts: Vec<&str> = path.split('/').collect();
    let ["labs", lab, "src", ..] = parts[..] else { return false };
    lab.starts_with(|first: char| first.is_ascii_digit())
}
