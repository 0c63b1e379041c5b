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
use crate::model::{PRISTINE, Submission};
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

pub(crate) fn run(workspace: &Workspace<'_>, options: &Options) -> Result<ExitCode> {
    let root = &workspace.course.root;
    let old = fs::read(root.join(CONTENTS)).with_context(|| {
        format!("{} did not come from a handout, so a handout cannot update it", root.display())
    })?;
    let old = Contents::parse(&old).with_context(|| format!("cannot use {CONTENTS}"))?;
    let (new, new_files) = unpack(&options.handout).with_context(|| {
        format!("cannot use {}, so nothing was changed", options.handout.display())
    })?;
    let is_withdrawn = |lab_file: &String| !new.files.contains_key(lab_file);
    if let Some(lab) = workspace.course.checkpoints.iter().find(|lab| is_withdrawn(&lab.lab_file()))
    {
        bail!("that handout has no {}, so it is older than yours; nothing was changed", lab.name);
    }
    let made = |json: Option<&Vec<u8>>| -> Edition {
        json.and_then(|json| serde_json::from_slice(json).ok()).unwrap_or_default()
    };
    let is_older =
        made(new_files.get(EDITION)).made < made(fs::read(root.join(EDITION)).ok().as_ref()).made;
    if is_older && !new.is_same_course(&old) && !options.allow_older {
        bail!(
            "that handout is older than yours, so nothing was changed. If your instructor asked you to go back to it, add --allow-older"
        );
    }

    let (mut changed, mut notes) = (0, String::new());
    for (path, bytes) in &new_files {
        let target = root.join(path);
        let present = fs::read(&target).ok();
        if present.as_ref() == Some(bytes) {
            continue;
        }
        let is_edited = target.exists() && !present.is_some_and(|now| old.matches(path, &now));
        if is_edited && is_students_code(path) {
            if !old.matches(path, bytes) {
                notes += &format!(
                    "{path} is yours, and was kept. Its starter has changed: see {PRISTINE}/{path}\n"
                );
            }
            notes += &add_stubs(workspace, path, bytes)?;
            continue;
        }
        if is_edited {
            if old.matches(path, bytes) {
                continue;
            }
            let kept = Backups::of(root, "update").take(&target)?;
            notes +=
                &format!("You had changed {path}. Your copy is now {}\n", workspace.show(&kept));
        }
        files::write_atomically(&target, bytes)?;
        changed += usize::from(path != EDITION);
    }
    for path in old.files.keys().filter(|path| is_withdrawn(path) && !is_students_code(path)) {
        if fs::read(root.join(path)).is_ok_and(|now| old.matches(path, &now)) {
            fs::remove_file(root.join(path)).with_context(|| format!("cannot remove {path}"))?;
            // cargo takes an empty folder in vendor/ for a broken crate.
            let target = root.join(path);
            let _ = target.ancestors().skip(1).try_for_each(fs::remove_dir);
            changed += 1;
        }
    }
    // Last, so that running this again finishes an update that was cut short.
    files::write_atomically(&root.join(CONTENTS), serde_json::to_vec_pretty(&new)?)?;
    say(&match changed {
        0 => format!("{notes}You have that handout already."),
        _ => format!("{notes}Updated {changed} files. Your own code was kept. Next: cargo xtask"),
    })?;
    Ok(ExitCode::SUCCESS)
}

/// Gives the student's file at `path` any item that only its `starter` has, and says so.
fn add_stubs(workspace: &Workspace<'_>, path: &str, starter: &[u8]) -> Result<String> {
    let course = workspace.course;
    let Some(lab) = course.checkpoints.iter().find(|lab| lab.lab_file() == path) else {
        return Ok(String::new());
    };
    // Work that cannot be read is no reason to leave an update half done.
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
fn unpack(path: &Path) -> Result<(Contents, BTreeMap<String, Vec<u8>>)> {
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
    let files = contents.files.keys().map(|path| Ok((path.clone(), read(path)?)));
    let files = files.collect::<Result<_>>()?;
    Ok((contents, files))
}

fn is_students_code(path: &str) -> bool {
    let parts: Vec<&str> = path.split('/').collect();
    matches!(parts[..], ["labs", lab, "src", ..] if lab.starts_with(|first: char| first.is_ascii_digit()))
}
