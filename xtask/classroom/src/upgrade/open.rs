use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use xtask::model::Course;

use super::old_reports::OldReports;
use super::{format_1, format_2};
use crate::grading::Backend;
use crate::store::{FORMAT, Folder, Settings, State};

/// What a folder is opened with.
#[derive(Clone, Copy)]
pub struct OpenContext<'a> {
    pub folder: &'a Folder,
    /// The course as it is now.
    pub course: &'a Course,
    pub backend: &'a dyn Backend,
    /// What the command line says about the fallback. Format 1 did not record it.
    pub fallback: Option<bool>,
}

pub struct Opened {
    pub state: State,
    /// The reports that an older format stored under other names.
    pub old_reports: Option<OldReports>,
}

#[derive(Deserialize)]
struct Versioned {
    format: u32,
}

pub fn open(context: OpenContext<'_>) -> Result<Opened> {
    let file = context.folder.state_file();
    read(context).with_context(|| format!("cannot use {}", file.display()))
}

fn read(context: OpenContext<'_>) -> Result<Opened> {
    let OpenContext { folder, course, backend, fallback } = context;
    let Some(bytes) = folder.read_state()? else {
        let state = State::new(Settings::new(folder.first_seed()?), &backend.grader_version());
        return Ok(Opened { state, old_reports: None });
    };
    let damaged = "it is damaged; give --out a new folder";
    let current = serde_json::from_slice::<State>(&bytes);
    let format = match &current {
        Ok(state) => state.format,
        Err(_) => serde_json::from_slice::<Versioned>(&bytes).context(damaged)?.format,
    };
    let (state, old_reports) = match format {
        1 => {
            let old = serde_json::from_slice(&bytes).context(damaged)?;
            let (state, reports) = format_1::migrate(old, folder, course, backend, fallback)?;
            (state, Some(reports))
        }
        2 => {
            let old = serde_json::from_slice(&bytes).context(damaged)?;
            let (state, reports) = format_2::migrate(old, folder, course, backend)?;
            (state, Some(reports))
        }
        FORMAT => (current.context(damaged)?, None),
        _ => bail!(
            "it is format {format}, and this tool reads formats 1 to {FORMAT}; use a newer version"
        ),
    };
    ensure!(state.class.ledger.senders.values().all(|sender| !sender.attempts.is_empty()), damaged);
    Ok(Opened { state, old_reports })
}
