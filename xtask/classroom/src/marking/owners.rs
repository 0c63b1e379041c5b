//! Whose one sender's work is. Where that is not certain, the answer says why.

use std::collections::{BTreeMap, BTreeSet};

use crate::lms::{Ids, Lms};
use crate::model::names::{self, fold};
use crate::model::{Directory, Label, Student};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    Student(usize),
    Group(String),
    /// It may be that of any of the `suspects`, so their own grades are in doubt too.
    Unknown {
        why: String,
        suspects: Vec<usize>,
    },
}

impl Owner {
    /// The places of the students whom it stands for.
    pub fn members(&self, students: &[Student]) -> Vec<usize> {
        match self {
            &Self::Student(place) => vec![place],
            Self::Group(name) => (0..students.len())
                .filter(|&place| students[place].group.as_ref() == Some(name))
                .collect(),
            Self::Unknown { .. } => Vec::new(),
        }
    }
}

/// The groups' names, by their letters alone, since file names cannot hold every character.
pub struct GroupNames(BTreeMap<String, Vec<String>>);

impl GroupNames {
    pub fn new<'a>(names: impl IntoIterator<Item = &'a String>) -> Self {
        let mut groups: BTreeMap<String, Vec<String>> = BTreeMap::new();
        for name in names {
            let alike = groups.entry(fold(name)).or_default();
            alike.extend((!alike.contains(name)).then(|| name.clone()));
        }
        groups.remove("");
        Self(groups)
    }

    pub fn among(students: &[Student]) -> Self {
        Self::new(students.iter().filter_map(|student| student.group.as_ref()))
    }

    /// The student or the group whom a row of the instructor's names, or else what to say about it.
    pub fn identify(
        &self,
        who: &str,
        directory: &Directory,
        students: &[Student],
    ) -> Result<Owner, String> {
        match (&self.find(who)[..], &directory.find(who)[..]) {
            (&[group], []) => Ok(Owner::Group(group.clone())),
            (&[group], &[place])
                if students[place].key != who && students[place].group.as_ref() != Some(group) =>
            {
                let key = &students[place].key;
                Err(format!(
                    "`{who}` could be a group or `{key}`; write each student as grades.csv does"
                ))
            }
            _ => directory.identify(who, students).map(Owner::Student),
        }
    }

    /// The groups that `name` could stand for.
    pub fn find(&self, name: &str) -> Vec<&String> {
        let alike = self.0.get(&fold(name)).into_iter().flatten();
        let exact = Vec::from_iter(
            alike.clone().filter(|group| group.replace('_', " ") == name.replace('_', " ")),
        );
        if exact.len() == 1 { exact } else { alike.collect() }
    }

    pub fn of(&self, label: &Label) -> Vec<&String> {
        Some(self.find(&label.name))
            .filter(|found| !found.is_empty())
            .unwrap_or_else(|| self.find(&label.key))
    }
}

pub struct Matcher<'a> {
    pub students: &'a [Student],
    pub directory: &'a Directory,
    pub groups: &'a GroupNames,
    pub lms: Option<&'a dyn Lms>,
}

impl Matcher<'_> {
    pub fn owner(&self, label: &Label) -> Owner {
        match self.groups.of(label)[..] {
            [] if !label.is_from_lms => self.by_any_name(label),
            [] if self.lms.is_some_and(|lms| lms.ids() == Ids::Unrelated) => self.by_name(label),
            [] => self.by_id(label),
            [group] => self.check_group(label, group),
            ref groups => {
                let why = format!("could be from the group `{}` or `{}`", groups[0], groups[1]);
                unknown(label, &why, self.members(groups))
            }
        }
    }

    /// A group may be called `7`, or `Ada`, and the list of its members may be out of date.
    fn check_group(&self, label: &Label, group: &String) -> Owner {
        let members = self.members(&[group]);
        let namesakes = match &label.id {
            Some(id) if self.has_a_members_id(label) => self.directory.by_id(id),
            _ if label.is_from_lms => self.directory.by_name(&label.name),
            _ => self.directory.find(&label.key),
        };
        match namesakes.iter().find(|place| !members.contains(place)) {
            Some(&outsider) => {
                let why = format!(
                    "could be from the group `{group}` or from {}",
                    self.students[outsider].key
                );
                unknown(label, &why, [members, namesakes].concat())
            }
            None => Owner::Group(group.clone()),
        }
    }

    fn has_a_members_id(&self, label: &Label) -> bool {
        label.is_from_lms && self.lms.is_some_and(|lms| lms.ids() == Ids::Students)
    }

    fn by_id(&self, label: &Label) -> Owner {
        let found = label.id.as_ref().map_or(Vec::new(), |id| self.directory.by_id(id));
        let [place] = found[..] else { return self.one_of(label, found) };
        let student = &self.students[place];
        let is_members = self.has_a_members_id(label) && names::is_a_groups(&label.name);
        if is_members || names::agree(&label.name, &student.name) {
            return Owner::Student(place);
        }
        let why = format!(
            "has the id of {}, under another name. If it is a group's, give --groups",
            student.name
        );
        unknown(label, &why, vec![place])
    }

    /// The name must be the whole of one student's. Some sites put the username before it.
    fn by_name(&self, label: &Label) -> Owner {
        let with_username = label.name.split_once(' ').map_or(Vec::new(), |(username, name)| {
            let mut found = self.directory.find(username);
            found.retain(|&place| names::agree(name, &self.students[place].name));
            found
        });
        let found = Some(self.directory.by_name(&label.name)).filter(|found| !found.is_empty());
        self.one_of(label, found.unwrap_or(with_username))
    }

    fn by_any_name(&self, label: &Label) -> Owner {
        let found = self.directory.find(&label.key);
        // A browser saves a second `ada.zip` as `ada (1).zip`.
        let first = label.key.strip_suffix(')').and_then(|key| key.rsplit_once('('));
        match first.map(|(first, _)| self.directory.find(first)) {
            Some(suspects) if found.is_empty() && !suspects.is_empty() => {
                unknown(label, "looks like a second copy of someone's work", suspects)
            }
            _ if found.is_empty() => {
                unknown(label, "is not in the gradebook", self.resembling(&label.key))
            }
            _ => self.one_of(label, found),
        }
    }

    /// Those who have the most words of `key` in their name, id or login.
    fn resembling(&self, key: &str) -> Vec<usize> {
        let words = |text: &str| {
            Vec::from_iter(text.split(|letter: char| !letter.is_alphanumeric()).map(fold))
        };
        let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
        for word in words(key).into_iter().filter(|word| word.len() > 2) {
            let by_name = (0..self.students.len())
                .filter(|&place| words(&self.students[place].name).contains(&word));
            for place in BTreeSet::from_iter(by_name.chain(self.directory.find(&word))) {
                *counts.entry(place).or_default() += 1;
            }
        }
        let most = counts.values().max().copied();
        counts
            .into_iter()
            .filter(|&(_, count)| Some(count) == most)
            .map(|(place, _)| place)
            .collect()
    }

    fn one_of(&self, label: &Label, found: Vec<usize>) -> Owner {
        match found[..] {
            [place] => Owner::Student(place),
            [] => unknown(label, "is not in the gradebook", found),
            [one, other, ..] => {
                let why = format!(
                    "could be from {} or from {}",
                    self.students[one].key, self.students[other].key
                );
                unknown(label, &why, found)
            }
        }
    }

    fn members(&self, groups: &[&String]) -> Vec<usize> {
        let is_member = |place: &usize| {
            self.students[*place].group.as_ref().is_some_and(|own| groups.contains(&own))
        };
        (0..self.students.len()).filter(is_member).collect()
    }
}

pub fn unknown(label: &Label, why: &str, suspects: Vec<usize>) -> Owner {
    Owner::Unknown {
        why: format!("The submission {} {why}. Say whose it is in --map.", label.key),
        suspects,
    }
}
