//! The instructor's files, which are read afresh on every run.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use xtask::system::files;

use super::settings::{Request, Role};
use super::state::State;
use super::store::Store;
use crate::lms::sheet;
use crate::model::digest;

/// Where to read each of the instructor's files. The folder keeps a copy, for when one has gone.
pub fn locate(
    state: &mut State,
    request: &Request,
    store: &Store,
    warnings: &mut Vec<String>,
) -> Result<BTreeMap<Role, PathBuf>> {
    let mut paths = BTreeMap::new();
    for (&role, input) in &mut state.settings.files {
        let given = request.files().find(|&(other, _)| other == role).map(|(_, path)| path);
        if given.is_none() && !input.path.exists() && store.copy_of(input).is_file() {
            warnings.push(format!(
                "{} has gone, so the folder's copy of it was used.",
                input.path.display()
            ));
            paths.insert(role, store.copy_of(input));
            continue;
        }
        let path = given.unwrap_or(&input.path).to_owned();
        let bytes = sheet::read_bytes(&path)?;
        let now = digest([&bytes[..]]);
        if now != input.digest {
            (input.digest, input.since) = (now, state.run);
        }
        if !store.copy_of(input).is_file() {
            files::write_atomically(&store.copy_of(input), bytes)?;
        }
        paths.insert(role, path);
    }
    Ok(paths)
}
