//! Whose one sender's work is. Where that is not certain, the answer says why.

use std::collections::BTreeMap;

use super::groups::GroupNames;
use crate::lms::{Ids, Lms};
use crate::model::names::{self, fold};
use crate::model::{Directory, Label, Student};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    /// By their index in the roster.
    Student(usize),
    Group(String),
    /// The work may be that of any of the `suspects`, so their own grades are held too.
    Unknown {
        why: String,
        suspects: Vec<usize>,
    },
}

pub struct Matcher<'a> {
    pub students: &'a [Student],
    pub directory: &'a Directory,
    pub groups: &'a GroupNames,
    /// The indexes of each group's members.
    pub members: &'a BTreeMap<String, Vec<usize>>,
    pub lms: Option<&'a dyn Lms>,
}

impl Matcher<'_> {
    pub fn owner(&self, label: &Label) -> Owner {
        match self.groups.of(label)[..] {
            [] if !label.is_from_lms => self.by_any_name(label),
            [] if self.lms.is_some_and(|lms| lms.ids() == Ids::Unrelated) => self.by_name(label),
            [] => match &label.id {
                Some(id) => self.by_id(label, id),
                None => self.of_default_group(label),
            },
            [group] => self.check_group(label, group),
            ref groups => {
                let why = format!("could be from the group `{}` or `{}`", groups[0], groups[1]);
                unknown(label, &why, groups.iter().flat_map(|group| self.members(group)).collect())
            }
        }
    }

    /// A group may be called `7`, or `Ada`, and the list of its members may be out of date.
    fn check_group(&self, label: &Label, group: &str) -> Owner {
        let members = self.members(group);
        let namesakes = match &label.id {
            Some(id) if self.has_a_members_id(label) => self.directory.by_id(id),
            _ if label.is_from_lms => self.directory.by_name(&label.name),
            _ => self.directory.find(&label.key),
        };
        match namesakes.iter().find(|index| !members.contains(index)) {
            Some(&outsider) => {
                let outsider = &self.students[outsider].key;
                let why = format!("could be from the group `{group}` or from {outsider}");
                unknown(label, &why, [members, namesakes].concat())
            }
            None => Owner::Group(group.to_owned()),
        }
    }

    fn has_a_members_id(&self, label: &Label) -> bool {
        label.is_from_lms && self.lms.is_some_and(|lms| lms.ids() == Ids::Students)
    }

    fn by_id(&self, label: &Label, id: &str) -> Owner {
        let found = self.directory.by_id(id);
        let [index] = found[..] else { return self.one_of(label, found) };
        let name = &self.students[index].name;
        let is_a_members = self.has_a_members_id(label) && names::looks_like_a_group(&label.name);
        if is_a_members || names::agree(&label.name, name) {
            return Owner::Student(index);
        }
        let why =
            format!("has the id of {name}, under another name. If it is a group's, give --groups");
        unknown(label, &why, vec![index])
    }

    /// All who are in no team share one submission, and nothing says which of them sent it.
    fn of_default_group(&self, label: &Label) -> Owner {
        let is_in_it = |student: &Student| {
            let group = student.enrolment.as_ref().and_then(|row| row.default_group.as_ref());
            group.is_some_and(|group| fold(group) == fold(&label.name))
        };
        let mut suspects = Vec::from_iter(0..self.students.len());
        suspects.retain(|&index| is_in_it(&self.students[index]));
        if suspects.len() < 2 {
            return self.one_of(label, suspects);
        }
        let keys = Vec::from_iter(suspects.iter().map(|&index| self.students[index].key.as_str()));
        let why = format!("could be from anyone who is in no team: {}", keys.join("; "));
        unknown(label, &why, suspects)
    }

    /// The name must be the whole of one student's. Some sites put the username before it.
    fn by_name(&self, label: &Label) -> Owner {
        let mut found = self.directory.by_name(&label.name);
        if found.is_empty()
            && let Some((username, name)) = label.name.split_once(' ')
        {
            found = self.directory.find(username);
            found.retain(|&index| names::agree(name, &self.students[index].name));
        }
        self.one_of(label, found)
    }

    fn by_any_name(&self, label: &Label) -> Owner {
        let found = self.directory.find(&label.key);
        if !found.is_empty() {
            return self.one_of(label, found);
        }
        let suspects = copied_from(&label.key, self.directory);
        if !suspects.is_empty() {
            return unknown(label, "looks like a second copy of someone's work", suspects);
        }
        unknown(label, "is not in the gradebook", self.directory.resembling(&label.key))
    }

    fn one_of(&self, label: &Label, found: Vec<usize>) -> Owner {
        match found[..] {
            [index] => Owner::Student(index),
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

    fn members(&self, group: &str) -> Vec<usize> {
        self.members.get(group).cloned().unwrap_or_default()
    }
}

/// Those whose work `key` may be a copy of. A browser saves a second `ada.zip` as `ada (1).zip`.
pub fn copied_from(key: &str, directory: &Directory) -> Vec<usize> {
    let Some((first, number)) = key.strip_suffix(')').and_then(|key| key.rsplit_once('(')) else {
        return Vec::new();
    };
    let is_numbered = number.len() <= 2 && number.parse::<u8>().is_ok();
    if is_numbered { directory.find(first) } else { Vec::new() }
}

pub fn unknown(label: &Label, why: &str, suspects: Vec<usize>) -> Owner {
    Owner::Unknown { why: format!("The submission {} {why}.", label.key), suspects }
}
