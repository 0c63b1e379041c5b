use std::collections::{BTreeMap, BTreeSet};

use super::names::{fold, slug};
use super::student::Student;

/// The places of each section's students, under a name that suits a file.
pub fn sections<'a>(students: impl Iterator<Item = &'a Student>) -> Vec<(String, Vec<usize>)> {
    // `Monday` and `MONDAY.` are one section, under the first spelling.
    let mut sections = BTreeMap::new();
    for (place, student) in students.enumerate() {
        let name = student.section.as_deref();
        let (_, members) = sections.entry(name.map(fold)).or_insert((name, Vec::new()));
        members.push((student.name.to_lowercase(), place));
    }
    let (rest, mut taken) = (if sections.len() == 1 { "all" } else { "others" }, BTreeSet::new());
    let section = |(name, mut members): (Option<&str>, Vec<(String, usize)>)| {
        members.sort();
        let places = members.into_iter().map(|(_, place)| place).collect();
        (slug(name.unwrap_or(rest), &mut taken), places)
    };
    sections.into_values().map(section).collect()
}
