//! The instructor's files, which are read afresh on every run.

use std::collections::BTreeMap;
use std::path::{self, Path, PathBuf};

use anyhow::Result;
use xtask::system::files;

use super::settings::{Input, Request, Role};
use super::state::State;
use super::store::Store;
use crate::lms::sheet;
use crate::model::digest;

/// Where to read each of the instructor's files.
pub struct Paths {
    pub files: BTreeMap<Role, PathBuf>,
    pub marks: Vec<PathBuf>,
}

/// Finds them all. The folder keeps a copy of each, for when it has gone.
pub fn locate(
    state: &mut State,
    request: &Request,
    store: &Store,
    warnings: &mut Vec<String>,
) -> Result<Paths> {
    let run = state.run;
    let mut locate = |input: &mut Input, given: Option<&Path>| -> Result<PathBuf> {
        if given.is_none() && !input.path.exists() && store.copy_of(input).is_file() {
            warnings.push(format!(
                "{} has gone, so the folder's copy of it was used.",
                input.path.display()
            ));
            return Ok(store.copy_of(input));
        }
        let path = given.unwrap_or(&input.path).to_owned();
        let bytes = sheet::read_bytes(&path)?;
        let now = digest([&bytes[..]]);
        if now != input.digest {
            (input.digest, input.since) = (now, run);
        }
        if !store.copy_of(input).is_file() {
            files::write_atomically(&store.copy_of(input), bytes)?;
        }
        Ok(path)
    };
    let mut paths = Paths { files: BTreeMap::new(), marks: Vec::new() };
    for (&role, input) in &mut state.settings.files {
        let given = request.files().find(|&(other, _)| other == role).map(|(_, path)| path);
        paths.files.insert(role, locate(input, given)?);
    }
    for input in &mut state.settings.marks {
        let is_this = |given: &&Path| path::absolute(given).is_ok_and(|given| given == input.path);
        let given = request.marks.iter().map(PathBuf::as_path).find(is_this);
        paths.marks.push(locate(input, given)?);
    }
    Ok(paths)
}
