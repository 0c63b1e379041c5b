//! The names of the groups, and who is in each.

use std::collections::{BTreeMap, BTreeSet};

use crate::inputs::pairs::Pair;
use crate::model::names::{fold, normalise};
use crate::model::{Label, Student};

/// What people write for a student who is in no group, by its letters.
const NO_GROUP: [&str; 7] = ["no", "na", "none", "nogroup", "noteam", "ungrouped", "unassigned"];
/// These could say the same, or could be a group's real name.
const MAYBE_NO_GROUP: [&str; 5] = ["null", "solo", "alone", "individual", "tbd"];

/// The groups' names, by their letters alone, since a file name cannot hold every character.
pub struct GroupNames(BTreeMap<String, BTreeSet<String>>);

impl GroupNames {
    pub fn new<'a>(names: impl IntoIterator<Item = &'a String>) -> Self {
        let mut groups: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
        for name in names {
            groups.entry(search_key(name)).or_default().insert(name.clone());
        }
        Self(groups)
    }

    /// The groups that `name` could stand for.
    pub fn find(&self, name: &str) -> Vec<&String> {
        let alike = Vec::from_iter(self.0.get(&search_key(name)).into_iter().flatten());
        let spelling = |name: &str| normalise(&name.replace('_', " "));
        let mut exact = alike.clone();
        exact.retain(|group| spelling(group) == spelling(name));
        if exact.len() == 1 { exact } else { alike }
    }

    /// The groups that a submission's name could stand for.
    pub fn of(&self, label: &Label) -> Vec<&String> {
        let found = self.find(&label.name);
        if found.is_empty() { self.find(&label.key) } else { found }
    }
}

/// A name that has no letters, such as an emoji, is kept whole.
fn search_key(name: &str) -> String {
    let letters = fold(name);
    if letters.is_empty() { normalise(name) } else { letters }
}

/// The rows of `--groups` that name a group. Each name is spelt as it first was.
pub fn memberships(rows: &[Pair]) -> Vec<Pair> {
    let mut spellings = BTreeMap::new();
    let mut memberships = Vec::new();
    for row in rows.iter().filter(|row| !says_no_group(&row.value)) {
        let spelling = spellings.entry(normalise(&row.value)).or_insert(&row.value);
        memberships.push(Pair { subject: row.subject.clone(), value: (*spelling).clone() });
    }
    memberships
}

fn says_no_group(name: &str) -> bool {
    let is_dash_or_mark = |letter: char| "-?./\u{2013}\u{2014}\u{2212}".contains(letter);
    normalise(name).chars().all(is_dash_or_mark) || NO_GROUP.contains(&fold(name).as_str())
}

pub fn may_say_no_group(name: &str) -> bool {
    MAYBE_NO_GROUP.contains(&fold(name).as_str())
}

/// The indexes of each group's members.
pub fn members(students: &[Student]) -> BTreeMap<String, Vec<usize>> {
    let mut members: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (index, student) in students.iter().enumerate() {
        if let Some(group) = &student.group {
            members.entry(group.clone()).or_default().push(index);
        }
    }
    members
}
