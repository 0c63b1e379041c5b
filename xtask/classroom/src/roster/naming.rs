//! What each student is called in the results: their key, their name and their slug.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::owners::Owner;
use super::pooling::OwnedWork;
use crate::model::{Student, names};

/// `grades.csv` calls a student by the name on their first files. Their other names become aliases.
pub fn take_from_files(students: &mut [Student], works: &[OwnedWork<'_>], has_gradebook: bool) {
    let mut works = Vec::from_iter(works);
    // The last in this order gives the key: the earliest of the files that a system named.
    works.sort_by_key(|work| {
        (work.sender.latest().label.is_from_lms, Reverse(work.sender.attempts[0].run))
    });
    for OwnedWork { key, sender, owner } in works {
        let Owner::Student(index) = *owner else { continue };
        let student = &mut students[index];
        let label = &sender.latest().label;
        student.aliases.extend([student.key.clone(), (*key).to_owned(), label.name.clone()]);
        // The gradebook may have lost the id's leading zeros, which the import needs.
        if let (Some(own), Some(id)) = (&mut student.id, &label.id)
            && own == names::without_zeros(id)
        {
            own.clone_from(id);
        }
        if student.name.is_empty() {
            student.name.clone_from(&label.name);
        }
        let is_default_group = label.is_from_lms && label.id.is_none();
        if has_gradebook && !is_default_group {
            (*key).clone_into(&mut student.key);
        }
    }
}

/// Sorts the students, and gives each a key and a slug of their own.
pub fn sort_and_make_unique(students: &mut [Student]) {
    students.sort_by(|one, other| one.key.cmp(&other.key));
    let mut key_counts: BTreeMap<String, usize> = BTreeMap::new();
    let mut slugs = BTreeSet::new();
    let mut work_slugs = BTreeMap::new();
    for student in students {
        let count = key_counts.entry(student.key.clone()).or_default();
        *count += 1;
        if *count > 1 {
            student.key = format!("{} ({count})", student.key);
        }
        if student.name.is_empty() {
            student.name.clone_from(&student.key);
        }
        student.slug = names::slug(&student.key, &mut slugs);
        let sender = student.attempts.last().map_or(&student.key, |last| &last.label.key);
        let work_slug = work_slugs.entry(sender.clone()).or_insert_with(|| student.slug.clone());
        student.work_slug = work_slug.clone();
    }
}
