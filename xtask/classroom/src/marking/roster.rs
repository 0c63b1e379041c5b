//! Who is in the class, and which work is theirs. It is decided here and nowhere else.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::Result;
use unicode_normalization::UnicodeNormalization;

use super::mapping::{self, NOBODY};
use super::owners::{self, GroupNames, Matcher, Owner};
use super::pooling::{self, OwnedWork};
use super::table::{self, Pair};
use crate::lms::{Gradebook, Ids, Lms};
use crate::model::{Directory, Sender, Student, names};

const GROUP: &[&str] = &["group", "group_name", "team", "team_name"];
/// What people write for a student who works alone, by its letters. `-` and `?` have none.
const NO_GROUP: &[&str] = &[
    "",
    "no",
    "na",
    "none",
    "null",
    "nogroup",
    "noteam",
    "ungrouped",
    "unassigned",
    "solo",
    "alone",
    "individual",
    "tbd",
];

/// What the roster is made from.
pub struct Evidence<'a> {
    pub senders: &'a BTreeMap<String, Sender>,
    pub lms: Option<&'a dyn Lms>,
    pub gradebook: Option<&'a Gradebook>,
    pub groups: Option<&'a Path>,
    pub map: Option<&'a Path>,
    pub sections: Option<&'a Path>,
}

struct Roster {
    students: Vec<Student>,
    directory: Directory,
    /// Without a gradebook, anyone whom a file names is a student.
    is_open: bool,
}

/// Everyone, in the order of their keys. Work that is nobody's gets a student of its own.
pub fn build(evidence: &Evidence<'_>, warnings: &mut Vec<String>) -> Result<Vec<Student>> {
    let students = evidence.gradebook.map_or(Vec::new(), |gradebook| gradebook.students.clone());
    let (directory, is_open) = (Directory::of(&students), evidence.gradebook.is_none());
    let mut roster = Roster { students, directory, is_open };
    let memberships = read_groups(evidence.groups)?;
    let listed = roster.students.iter().filter_map(|student| student.group.as_ref());
    let groups = GroupNames::new(listed.chain(memberships.iter().map(|row| &row.second)));
    let rows = mapping::read(evidence.map)?;
    let mapped = mapping::apply(&rows, evidence.senders, warnings)?;

    let mut owners: BTreeMap<&str, Owner> = BTreeMap::new();
    let unmapped = || evidence.senders.iter().filter(|(key, _)| !mapped.contains_key(key.as_str()));
    if is_open {
        let is_a_person =
            |(_, sender): &(&String, &Sender)| groups.of(&sender.latest().label).is_empty();
        owners = roster.enrol(unmapped().filter(is_a_person));
    }
    roster.form_groups(&memberships)?;
    for (&key, row) in mapped.iter().filter(|(_, row)| row.first != NOBODY) {
        let owner = match groups.find(&row.first)[..] {
            [group] if roster.directory.find(&row.first).is_empty() => Owner::Group(group.clone()),
            _ => Owner::Student(roster.identify(row)?),
        };
        owners.insert(key, owner);
    }
    let (students, directory) = (&roster.students[..], &roster.directory);
    let matcher = Matcher { students, directory, groups: &groups, lms: evidence.lms };
    let mut matched: BTreeMap<&str, Owner> = BTreeMap::new();
    for (key, sender) in unmapped().filter(|(key, _)| !owners.contains_key(key.as_str())) {
        matched.insert(key, matcher.owner(&sender.latest().label));
    }
    doubt_namesakes(&mut matched, evidence);
    owners.extend(matched);

    let mut students = roster.students;
    let mut works = Vec::new();
    for (key, mut owner) in owners {
        let sender = &evidence.senders[key];
        if let Owner::Unknown { why, suspects } = owner {
            suspects.iter().for_each(|&place| students[place].doubts.push(why.clone()));
            students.push(Student { doubts: vec![why], ..student_from_files(sender) });
            owner = Owner::Student(students.len() - 1);
        }
        works.push(OwnedWork { key, sender, owner });
    }
    take_names(&works, &mut students, is_open);
    pooling::share_out(&works, &mut students, evidence.lms);
    let mut students = in_order(students);
    add_sections(evidence.sections, &mut students)?;
    Ok(students)
}

/// The file overrules the gradebook.
fn add_sections(path: Option<&Path>, students: &mut [Student]) -> Result<()> {
    let directory = Directory::of(students);
    for row in table::read_pairs(path, table::STUDENT, &["section"])? {
        let place = directory.identify(&row.first, students).map_err(|why| row.error(why))?;
        students[place].section = Some(row.second);
    }
    Ok(())
}

impl Roster {
    /// Makes a student of each sender. A file that was named by hand may be for one of the others.
    fn enrol<'a>(
        &mut self,
        senders: impl Iterator<Item = (&'a String, &'a Sender)>,
    ) -> BTreeMap<&'a str, Owner> {
        let (from_lms, by_hand): (Vec<_>, Vec<_>) =
            senders.partition(|(_, sender)| sender.latest().label.is_from_lms);
        let mut owners = BTreeMap::new();
        for (key, sender) in from_lms {
            owners.insert(key.as_str(), Owner::Student(self.add(student_from_files(sender))));
        }
        let known = Directory::of(&self.students);
        for (key, sender) in by_hand {
            let place = match known.find(key)[..] {
                [place] => place,
                _ => self.add(student_from_files(sender)),
            };
            owners.insert(key, Owner::Student(place));
        }
        owners
    }

    fn form_groups(&mut self, memberships: &[Pair]) -> Result<()> {
        let mut joined = BTreeMap::new();
        for row in memberships {
            let (place, group) = (self.identify(row)?, &row.second);
            if let Some(other) = joined.insert(place, group).filter(|other| *other != group) {
                return Err(
                    row.error(format!("`{}` is in `{other}` already; keep one row", row.first))
                );
            }
            self.students[place].group = Some(group.clone());
        }
        Ok(())
    }

    fn identify(&mut self, row: &Pair) -> Result<usize> {
        if self.is_open && self.directory.find(&row.first).is_empty() {
            return Ok(self.add(Student::named(names::bare_id(&row.first))));
        }
        self.directory.identify(&row.first, &self.students).map_err(|why| row.error(why))
    }

    fn add(&mut self, student: Student) -> usize {
        self.directory.add(self.students.len(), &student);
        self.students.push(student);
        self.students.len() - 1
    }
}

/// Each member and their group, whose name is spelt as it first was.
fn read_groups(path: Option<&Path>) -> Result<Vec<Pair>> {
    let (mut rows, mut spellings) =
        (table::read_pairs(path, table::STUDENT, GROUP)?, BTreeMap::new());
    rows.retain(|row| !NO_GROUP.contains(&names::fold(&row.second).as_str()));
    for Pair { second: group, .. } in &mut rows {
        let spelling = String::from_iter(group.trim_end_matches('.').nfkc())
            .to_lowercase()
            .replace(|letter: char| letter.is_whitespace() || letter.is_control(), "");
        *group = spellings.entry(spelling).or_insert_with(|| group.clone()).clone();
    }
    Ok(rows)
}

/// A student of whom only their files tell.
fn student_from_files(sender: &Sender) -> Student {
    let label = &sender.latest().label;
    Student { name: label.name.clone(), id: label.id.clone(), ..Student::named(&label.key) }
}

/// Where only names can be matched, two people in the download may fit one row of the gradebook.
fn doubt_namesakes(matched: &mut BTreeMap<&str, Owner>, evidence: &Evidence<'_>) {
    if evidence.lms.is_none_or(|lms| lms.ids() != Ids::Unrelated) {
        return;
    }
    let label = |key: &str| &evidence.senders[key].latest().label;
    let mut keys: BTreeMap<usize, Vec<&str>> = BTreeMap::new();
    for (&key, owner) in matched.iter().filter(|(key, _)| label(key).is_from_lms) {
        if let Owner::Student(place) = owner {
            keys.entry(*place).or_default().push(key);
        }
    }
    for (place, keys) in keys.into_iter().filter(|(_, keys)| keys.len() > 1) {
        let why = "has the same name as another, and the gradebook has one such student";
        matched.extend(
            keys.into_iter().map(|key| (key, owners::unknown(label(key), why, vec![place]))),
        );
    }
}

/// `grades.csv` calls a student what their first files do. They still answer to the other names.
fn take_names(works: &[OwnedWork<'_>], students: &mut [Student], is_open: bool) {
    let mut works = Vec::from_iter(works);
    works.sort_by_key(|work| {
        (work.sender.latest().label.is_from_lms, Reverse(work.sender.attempts[0].run))
    });
    for OwnedWork { key, sender, owner } in works {
        let Owner::Student(place) = *owner else { continue };
        let (student, label) = (&mut students[place], &sender.latest().label);
        student.aliases.extend([student.key.clone(), (*key).to_owned(), label.name.clone()]);
        // The gradebook may have lost the id's leading zeros, which the import needs.
        if let Some((own, id)) = student.id.as_mut().zip(label.id.as_ref())
            && own == names::without_zeros(id)
        {
            own.clone_from(id);
        }
        if student.name.is_empty() {
            student.name.clone_from(&label.name);
        }
        if !is_open {
            (*key).clone_into(&mut student.key);
        }
    }
}

/// Sorts them, and gives each a key and a slug of their own.
fn in_order(mut students: Vec<Student>) -> Vec<Student> {
    students.sort_by(|one, other| one.key.cmp(&other.key));
    let (mut keys, mut slugs, mut works) = (BTreeMap::new(), BTreeSet::new(), BTreeMap::new());
    for student in &mut students {
        let count = *keys.entry(student.key.clone()).and_modify(|count| *count += 1).or_insert(1);
        if count > 1 {
            student.key = format!("{} ({count})", student.key);
        }
        if student.name.is_empty() {
            student.name.clone_from(&student.key);
        }
        student.slug = names::slug(&student.key, &mut slugs);
        let sender = student.attempts.last().map_or(&student.key, |attempt| &attempt.label.key);
        student.work_slug =
            works.entry(sender.clone()).or_insert_with(|| student.slug.clone()).clone();
    }
    students
}

#[test]
fn a_group_is_one_group_however_its_name_is_typed() {
    let file = tempfile::NamedTempFile::with_suffix(".csv").unwrap();
    let rows = "a,Équipe 1.1\nb,E\u{301}quipe 1.1\nc,équipe1.1.\nd,Équipe １.１\ne,Équipe 11\n";
    std::fs::write(&file, format!("student,group\n{rows}")).unwrap();
    let groups = read_groups(Some(file.path())).unwrap().into_iter().map(|row| row.second);
    let one = "Équipe 1.1";
    assert_eq!(Vec::from_iter(groups), [one, one, one, one, "Équipe 11"]);
}
