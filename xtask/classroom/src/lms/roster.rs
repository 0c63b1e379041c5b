//! Who is in a download, and which of its files are theirs.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Result, bail};
use unicode_normalization::UnicodeNormalization;
use xtask::course::Course;
use xtask::submission::{Found, Search};

use super::download::{Download, Entry, layout_of};
use super::systems::Layout;
use crate::model::{Label, Student, digest};

const MAX_SLUG_BYTES: usize = 100;

pub struct Roster {
    download: Download,
    entries: BTreeMap<String, Entry>,
    pub layout: Layout,
    /// In the order of their keys.
    pub students: Vec<Student>,
}

impl Roster {
    pub fn read(path: &Path, layout: Option<Layout>) -> Result<Self> {
        let (download, entries) = Download::open(path)?;
        let layout = layout.unwrap_or_else(|| layout_of(&entries));
        let mut students: BTreeMap<String, Student> = BTreeMap::new();
        let mut names_by_id: BTreeMap<String, String> = BTreeMap::new();
        for entry in &entries {
            let Some(label) = layout.parse(&entry.name).or_else(|| plain(entry)) else { continue };
            // macOS stores an accent apart from its letter, and gradebooks do not.
            let name: String = label.name.nfc().collect();
            if let Some(id) = &label.id {
                let first = names_by_id.entry(id.clone()).or_insert_with(|| name.clone());
                if *first != name {
                    bail!(
                        "`{first}` and `{name}` both have the id {id}. If they are one student, rename a file; if these names hold no ids, add --layout plain"
                    );
                }
            }
            let key = label.id.as_ref().map_or_else(|| name.clone(), |id| format!("{name}_{id}"));
            let (id, slug, files) = (label.id.clone(), String::new(), Vec::new());
            let student =
                students.entry(key.clone()).or_insert(Student { key, slug, name, id, files });
            student.files.push((label, entry.name.clone()));
        }
        if students.is_empty() {
            bail!(
                "{} holds no submissions; give a download, or a folder with a folder or zip for each student",
                path.display()
            );
        }
        let mut students: Vec<Student> = students.into_values().collect();
        let mut taken = BTreeSet::new();
        for student in &mut students {
            student.slug = slug(&student.key, &mut taken);
        }
        let entries = entries.into_iter().map(|entry| (entry.name.clone(), entry)).collect();
        Ok(Self { download, entries, layout, students })
    }

    /// The student's labs.
    pub fn find(&self, student: &Student, course: &Course) -> Result<Found> {
        let (mut search, mut notes) = (Search::new(course), Vec::new());
        for (label, entry) in &student.files {
            if let Some(newer) = student.resubmission_of(label) {
                notes.push(format!("{} was passed over for the later {}.", label.file, newer.file));
                continue;
            }
            let entry = &self.entries[entry];
            // A student may be called `target` or `1-grid`, so their folder goes by another name.
            let shown = match entry.is_folder {
                true => format!("[{}]", entry.name),
                false => entry.name.clone(),
            };
            self.download.add_to(&mut search, entry, &shown)?;
        }
        let mut found = search.finish()?;
        found.notes.extend(notes);
        Ok(found)
    }
}

/// Anything but a spreadsheet gets a row, so that a `.rar` is not silently nobody's.
fn plain(entry: &Entry) -> Option<Label> {
    let (stem, extension) = match entry.name.rsplit_once('.') {
        Some((stem, extension)) if !entry.is_folder => (stem.trim_end_matches(".tar"), extension),
        _ => (entry.name.as_str(), ""),
    };
    let label = Label { name: stem.to_owned(), ..Label::default() };
    (!extension.eq_ignore_ascii_case("csv")).then_some(label)
}

fn slug(key: &str, taken: &mut BTreeSet<String>) -> String {
    let safe = |letter: char| if letter.is_alphanumeric() || letter == '-' { letter } else { '_' };
    let mut slug: String = key.chars().map(safe).collect();
    while slug.len() > MAX_SLUG_BYTES {
        slug.pop();
    }
    let lower = slug.to_lowercase();
    let stem = lower.trim_end_matches(|last: char| last.is_ascii_digit());
    let windows_keeps_it = ["con", "prn", "aux", "nul", "com", "lpt"].contains(&stem);
    if windows_keeps_it || slug.is_empty() || !taken.insert(lower) {
        // No key gives a slug with a dot, so this one is free.
        slug = format!("_{slug}.{}", &digest([key.as_bytes()])[..12]);
    }
    slug
}
