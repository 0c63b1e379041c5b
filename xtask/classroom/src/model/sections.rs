use std::collections::{BTreeMap, BTreeSet};

use super::names::{normalise, slug};
use super::student::Student;

/// The indexes of each section's students, under a name that suits a file. Students who have
/// dropped the course are in no section.
pub fn sections<'a>(students: impl Iterator<Item = &'a Student>) -> Vec<(String, Vec<usize>)> {
    // `Monday` and `MONDAY.` are one section, under the first spelling.
    let mut sections = BTreeMap::new();
    for (index, student) in students.enumerate().filter(|(_, student)| !student.has_dropped) {
        let name = student.section.as_deref();
        let (_, members) = sections.entry(name.map(normalise)).or_insert((name, Vec::new()));
        members.push((student.name.to_lowercase(), index));
    }
    let unnamed = if sections.len() == 1 { "all" } else { "others" };
    let mut taken = BTreeSet::new();
    let mut named = Vec::new();
    for (name, mut members) in sections.into_values() {
        members.sort();
        let indexes = members.into_iter().map(|(_, index)| index).collect();
        named.push((slug(name.unwrap_or(unnamed), &mut taken), indexes));
    }
    named
}
