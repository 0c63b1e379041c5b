use std::collections::{BTreeMap, BTreeSet};

use super::names::slug;
use super::student::Student;

/// The places of each section's students, under a name that suits a file.
pub fn sections<'a>(students: impl Iterator<Item = &'a Student>) -> Vec<(String, Vec<usize>)> {
    let mut sections: BTreeMap<Option<&str>, Vec<(&str, usize)>> = BTreeMap::new();
    for (place, student) in students.enumerate() {
        sections.entry(student.section.as_deref()).or_default().push((&student.name, place));
    }
    let (rest, mut taken) = (if sections.len() == 1 { "all" } else { "others" }, BTreeSet::new());
    let section = |(name, mut members): (Option<&str>, Vec<(&str, usize)>)| {
        members.sort_by_key(|(name, _)| name.to_lowercase());
        let places = members.into_iter().map(|(_, place)| place).collect();
        (slug(name.unwrap_or(rest), &mut taken), places)
    };
    sections.into_iter().map(section).collect()
}
