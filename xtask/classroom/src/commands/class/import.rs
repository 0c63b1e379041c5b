//! Makes the import and the list of feedback, if the run was given an export that is new enough.

use std::collections::BTreeSet;
use std::time::SystemTime;

use anyhow::{Result, anyhow, bail};

use super::inputs::Inputs;
use super::request::Request;
use crate::export::{Delivery, ImportOutcome, MissingExport};
use crate::lms::Gradebook;
use crate::model::{FileRole, Grade, ImportLog, digest};
use crate::roster::Lookup;
use crate::scoring::{self, Confirmed, Export, Freshness, Merge, feedback_plan};
use crate::store::{FileCopy, Imports, Settings};

const EVERYONE: &str = "*";

pub struct Importer<'a> {
    request: &'a Request,
    inputs: &'a Inputs,
    /// It is `None` if the run was given no export.
    freshness: Option<Freshness>,
    /// The keys of the students whom `--replace` names.
    replace: BTreeSet<String>,
}

impl<'a> Importer<'a> {
    pub fn new(
        request: &'a Request,
        inputs: &'a Inputs,
        lookup: &Lookup<'_>,
        settings: &Settings,
        imports: &Imports,
    ) -> Result<Self> {
        let mut freshness = None;
        if let Some(gradebook) = &inputs.gradebook
            && (request.gradebook.is_some() || imports.is_empty())
        {
            let copy = &settings.files[&FileRole::Gradebook];
            freshness = Some(check_export(request, gradebook, copy, lookup, imports)?);
        }
        Ok(Self { request, inputs, freshness, replace: students_to_replace(request, lookup)? })
    }

    /// Gives each grade its import status, and records the import in `imports`.
    pub fn deliver(
        &self,
        grades: &mut [Grade],
        settings: &Settings,
        imports: &mut Imports,
    ) -> Result<Delivery> {
        let request = self.request;
        let Some(gradebook) = &self.inputs.gradebook else {
            let feedback_plan = feedback_plan::plan(grades, None, false);
            return Ok(Delivery { import: ImportOutcome::NoGradebook, feedback_plan });
        };
        if let Err(why) = &gradebook.out_of {
            return Ok(Delivery::without_files(ImportOutcome::Impossible(why.clone())));
        }
        let missing = match self.freshness {
            None => Some(MissingExport::NotGiven),
            Some(Freshness::Fresh | Freshness::LacksGrades) => None,
            Some(Freshness::NoTrace) if request.not_uploaded || request.set_back => None,
            Some(Freshness::NoTrace) => Some(MissingExport::NoTrace),
            Some(Freshness::OlderThanImport | Freshness::Superseded) => Some(MissingExport::TooOld),
        };
        let log = imports.get(&gradebook.assignment);
        let Settings { no_late_policy, graded_individually, .. } = *settings;
        let merge = Merge {
            rules: gradebook.rules(),
            scale: self.inputs.scale,
            log,
            is_fresh: missing.is_none(),
            was_not_uploaded: request.not_uploaded && self.freshness != Some(Freshness::Fresh),
            replace: &self.replace,
            confirmed: Confirmed { no_late_policy, graded_individually },
        };
        let mut students = merge.apply(grades);
        if let Some(why) = missing {
            let import = ImportOutcome::NeedsExport {
                why,
                lms: gradebook.lms,
                flags: request.import_flags(),
            };
            return Ok(Delivery::without_files(import));
        }

        if request.all_feedback {
            for student in students.values_mut() {
                student.feedback.clear();
            }
        }
        let feedback_plan =
            feedback_plan::plan(grades, Some(&mut students), gradebook.rules().takes_comments);
        let file = gradebook.to_import(grades)?;
        let export = &settings.files[&FileRole::Gradebook];
        let mut exports = log.map(|log| log.exports.clone()).unwrap_or_default();
        exports.push(export.digest.clone());
        let log = ImportLog {
            written_at: SystemTime::now(),
            import: digest([file.as_slice()]),
            exports,
            export_saved_at: export.saved_at,
            students,
        };
        imports.insert(gradebook.assignment.clone(), log);
        Ok(Delivery { import: ImportOutcome::Made(file), feedback_plan })
    }
}

/// Refuses the folder's own import, which would look like proof of an upload. Also refuses an export
/// that a later one has replaced, since its students and its times are out of date too.
fn check_export(
    request: &Request,
    gradebook: &Gradebook,
    copy: &FileCopy,
    lookup: &Lookup<'_>,
    imports: &Imports,
) -> Result<Freshness> {
    let Some(log) = imports.get(&gradebook.assignment) else { return Ok(Freshness::Fresh) };
    let FileCopy { path, digest, saved_at, .. } = copy;
    let name = path.file_name().unwrap_or_default().display();
    let cure = format!(
        "Nothing was changed. Get a new export from {} (\"{}\"), and give that to --gradebook",
        gradebook.lms.name(),
        gradebook.lms.export_menu_item()
    );
    if *digest == log.import && !log.exports.contains(digest) {
        bail!("{name} is the import that this folder wrote. {cure}");
    }
    let export =
        Export { digest, saved_at: *saved_at, students: lookup.students, rules: gradebook.rules() };
    let freshness = scoring::freshness(&export, log);
    if freshness == Freshness::Superseded {
        bail!("{name} is older than an export that this folder has been given since. {cure}");
    }
    if freshness == Freshness::LacksGrades && !request.set_back && !request.not_uploaded {
        bail!(
            "{name} lacks grades that an earlier export had, so it may be an old one. {cure}. If it is new, and a person has cleared those grades, add --set-back"
        );
    }
    Ok(freshness)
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
