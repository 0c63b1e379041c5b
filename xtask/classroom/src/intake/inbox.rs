//! A download, sorted into senders and their attempts by the names of its files.

use std::collections::BTreeMap;

use anyhow::{Result, bail};

use super::download::{Download, is_spreadsheet};
use crate::lms::{DownloadedFile, Listing, Lms};
use crate::model::{Directory, Label, Student, names};

const WORK_ENDINGS: [&str; 4] = [".zip", ".tar", ".tar.gz", ".tgz"];

pub struct Inbox {
    /// For each sender's key, the label and the files of each attempt, oldest first.
    pub senders: BTreeMap<String, Vec<(Label, Vec<String>)>>,
}

impl Inbox {
    /// Where a name can be read in several ways, the `roster` picks one. `is_guess` says that
    /// nobody named the system.
    pub fn sort(
        download: &Download,
        lms: Option<&dyn Lms>,
        is_guess: bool,
        roster: &[Student],
    ) -> Result<Self> {
        let names = Vec::from_iter(download.entries.keys().map(String::as_str));
        let listing = Listing { names: &names, text: &|name| download.text(name) };
        let directory = Directory::of(roster);
        let is_enrolled = |label: &Label| {
            let found = label.id.as_ref().map_or(Vec::new(), |id| directory.by_id(id));
            found.iter().any(|&index| names::agree(&label.name, &roster[index].name))
        };
        let mut by_sender: BTreeMap<String, Vec<DownloadedFile>> = BTreeMap::new();
        for (name, entry) in &download.entries {
            let labels = lms.map_or(Vec::new(), |lms| lms.labels(name, &listing));
            let enrolled = Vec::from_iter(labels.iter().filter(|label| is_enrolled(label)));
            let label = match &enrolled[..] {
                [] => labels.first().cloned().or_else(|| plain(name, entry.is_folder)),
                [label] => Some((*label).clone()),
                [one, other, ..] => bail!(
                    "{name} could be from `{}` or from `{}`; name it for just the one student, as in {}.zip",
                    one.key,
                    other.key,
                    one.key
                ),
            };
            let Some(mut label) = label else { continue };
            label.key = names::composed(&label.key);
            label.name = names::composed(&label.name);
            by_sender
                .entry(label.key.clone())
                .or_default()
                .push(DownloadedFile { name: name.clone(), label });
        }

        let mut senders = BTreeMap::new();
        for (key, mut files) in by_sender {
            files.sort_by_key(|file| file.label.order);
            senders.insert(key, into_attempts(files, lms));
        }
        let inbox = Self { senders };
        if is_guess
            && let Some(lms) = lms
            && lms.has_mistakable_names()
        {
            inbox.check_guess(download, lms, is_enrolled)?;
        }
        Ok(inbox)
    }

    /// Names such as `hw_4_1001_ada.zip` fit a system's pattern, and would make a class one student.
    fn check_guess(
        &self,
        download: &Download,
        lms: &dyn Lms,
        is_enrolled: impl Fn(&Label) -> bool,
    ) -> Result<()> {
        let cure = format!(
            "If these names hold no ids, add --layout plain. If they are {}'s, add --layout {}",
            lms.name(),
            lms.name().to_lowercase()
        );
        let is_whole_work = |name: &&String| {
            download.entries[*name].is_folder
                || WORK_ENDINGS.iter().any(|end| name.to_lowercase().ends_with(end))
        };
        let mut owners = BTreeMap::new();
        // For each sender who seems to have handed in two whole works at once: the names of those.
        let mut crowded = Vec::new();
        for attempts in self.senders.values().filter(|attempts| !is_enrolled(&attempts[0].0)) {
            let label = &attempts[0].0;
            let Some(id) = &label.id else { continue };
            if let Some(other) = owners.insert(id, &label.name) {
                bail!("`{other}` and `{}` both have the id {id}. {cure}", label.name);
            }
            crowded.extend(attempts.iter().find_map(|(_, files)| {
                let mut works = files.iter().filter(is_whole_work);
                works.next().zip(works.next())
            }));
        }
        let is_common =
            2 * crowded.len() >= owners.len() && 4 * crowded.len() >= self.senders.len();
        if is_common && let Some((one, other)) = crowded.first() {
            bail!("{one} and {other} would be taken for one student's. {cure}");
        }
        Ok(())
    }
}

fn into_attempts(files: Vec<DownloadedFile>, lms: Option<&dyn Lms>) -> Vec<(Label, Vec<String>)> {
    let mut attempts: Vec<Vec<DownloadedFile>> = Vec::new();
    for file in files {
        let is_new = |earlier: &[DownloadedFile]| {
            lms.is_some_and(|lms| file.label.is_from_lms && lms.is_new_attempt(earlier, &file))
        };
        match attempts.last_mut() {
            Some(earlier) if !is_new(earlier) => earlier.push(file),
            _ => attempts.push(vec![file]),
        }
    }
    let attempt = |files: Vec<DownloadedFile>| {
        let label = files.last()?.label.clone();
        Some((label, files.into_iter().map(|file| file.name).collect()))
    };
    attempts.into_iter().filter_map(attempt).collect()
}

/// Anything but a spreadsheet gets a row in the results, so that a `.rar` is reported and not ignored.
fn plain(name: &str, is_folder: bool) -> Option<Label> {
    if is_folder {
        return Some(Label::plain(name));
    }
    if is_spreadsheet(name) {
        return None;
    }
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem.trim_end_matches(".tar"));
    Some(Label::plain(stem))
}
