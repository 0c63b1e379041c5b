//! Makes the import and the list of feedback, if the run was given an export that is new enough.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::SystemTime;

use anyhow::{Result, anyhow, bail};

use super::inputs::Inputs;
use super::request::{NONE, Request};
use crate::export::{Delivery, ImportOutcome};
use crate::model::{Grade, ImportLog, Role, digest};
use crate::roster::Lookup;
use crate::scoring::{self, Confirmed, Export, Merge, Staleness, replies};
use crate::store::{Imports, Settings};

const EVERYONE: &str = "*";

pub struct Importer<'a> {
    inputs: &'a Inputs,
    export: Option<Export>,
    /// Why the gradebook is too old to make an import from, if it is.
    staleness: Option<Staleness>,
    /// The keys of the students whom `--replace` names.
    replace: BTreeSet<String>,
}

/// The export that this run was given. A copy of the folder's own import is refused, because it
/// would look like proof of an upload.
pub fn named_export(
    request: &Request,
    settings: &Settings,
    imports: &Imports,
) -> Result<Option<Export>> {
    let Some(path) = request.gradebook.as_deref().filter(|path| *path != Path::new(NONE)) else {
        return Ok(None);
    };
    let digest = settings.files[&Role::Gradebook].digest.clone();
    let is_an_export = imports.values().any(|log| log.exports.contains(&digest));
    if !is_an_export && imports.values().any(|log| log.import == digest) {
        bail!(
            "{} is the import that this folder wrote; export the gradebook itself",
            path.display()
        );
    }
    let saved_at = path.metadata().and_then(|about| about.modified()).ok();
    Ok(Some(Export { digest, saved_at }))
}

fn students_to_replace(request: &Request, lookup: &Lookup<'_>) -> Result<BTreeSet<String>> {
    let students = lookup.students;
    let mut keys = BTreeSet::new();
    for who in &request.replace {
        if who == EVERYONE {
            keys.extend(students.iter().map(|student| student.key.clone()));
            continue;
        }
        let index =
            lookup.directory.identify(who, students).map_err(|why| anyhow!("--replace: {why}"))?;
        keys.insert(students[index].key.clone());
    }
    Ok(keys)
}

impl<'a> Importer<'a> {
    /// Refuses an export that a later one has replaced, since its list of students and its times are
    /// out of date too.
    pub fn new(
        request: &Request,
        export: Option<Export>,
        inputs: &'a Inputs,
        lookup: &Lookup<'_>,
        imports: &Imports,
    ) -> Result<Self> {
        let mut staleness = None;
        if let Some(gradebook) = &inputs.gradebook {
            staleness = match imports.get(&gradebook.assignment) {
                Some(log) => scoring::staleness(export.as_ref(), log, lookup.students),
                None if export.is_none() && !imports.is_empty() => Some(Staleness::NotGiven),
                None => None,
            };
            if staleness == Some(Staleness::Superseded) {
                bail!(
                    "that export of the gradebook is older than one that this folder has been given since, so nothing was changed. Get a new one from {} (\"{}\"), and give that to --gradebook",
                    gradebook.lms.name(),
                    gradebook.lms.export_menu_item()
                );
            }
        }
        Ok(Self { inputs, export, staleness, replace: students_to_replace(request, lookup)? })
    }

    /// Gives each grade its import status, and records the import in `imports`.
    pub fn deliver(
        &self,
        grades: &mut [Grade],
        settings: &Settings,
        imports: &mut Imports,
    ) -> Result<Delivery> {
        let Some(gradebook) = &self.inputs.gradebook else {
            let replies = replies::plan(grades, None, false);
            return Ok(Delivery { import: ImportOutcome::NoGradebook, replies });
        };
        if let Err(why) = &gradebook.out_of {
            return Ok(Delivery::without_files(ImportOutcome::Impossible(why.clone())));
        }
        let log = imports.get(&gradebook.assignment);
        let staleness = self.staleness;
        let Settings { no_late_policy, graded_individually, .. } = *settings;
        let merge = Merge {
            rules: gradebook.rules(),
            scale: self.inputs.scale,
            log,
            is_fresh: staleness.is_none(),
            replace: &self.replace,
            confirmed: Confirmed { no_late_policy, graded_individually },
        };
        let mut students = merge.apply(grades);
        if let Some(why) = staleness {
            return Ok(Delivery::without_files(ImportOutcome::NeedsExport(why, gradebook.lms)));
        }

        let replies = replies::plan(grades, Some(&mut students), gradebook.rules().takes_comments);
        let file = gradebook.to_import(grades)?;
        let mut exports = log.map(|log| log.exports.clone()).unwrap_or_default();
        exports.push(settings.files[&Role::Gradebook].digest.clone());
        let log = ImportLog {
            written_at: SystemTime::now(),
            import: digest([file.as_slice()]),
            exports,
            export_saved_at: self.export.as_ref().and_then(|export| export.saved_at),
            students,
        };
        imports.insert(gradebook.assignment.clone(), log);
        Ok(Delivery { import: ImportOutcome::Made(file), replies })
    }
}
