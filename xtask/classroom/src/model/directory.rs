//! Finds students by whatever a file calls them.

use std::collections::{BTreeSet, HashMap};

use unicode_normalization::UnicodeNormalization;

use super::names::{bare_id, in_any_order, without_zeros};
use super::student::Student;

/// Every answer is a list of places in the roster. More than one means that it is in doubt.
#[derive(Default)]
pub struct Directory {
    keys: Index,
    ids: Index,
    aliases: Index,
    names: Index,
}

#[derive(Default)]
struct Index(HashMap<String, BTreeSet<usize>>);

impl Directory {
    pub fn of(students: &[Student]) -> Self {
        let mut directory = Self::default();
        students.iter().enumerate().for_each(|(place, student)| directory.add(place, student));
        directory
    }

    pub fn add(&mut self, place: usize, student: &Student) {
        self.keys.add(student.key.clone(), place);
        self.names.add(in_any_order(&student.name), place);
        student.id.iter().for_each(|id| self.ids.add_id(id, place));
        for alias in student.aliases.iter().chain([&student.key]) {
            self.aliases.add_id(alias, place);
            if let Some((user, _)) = alias.split_once('@') {
                self.aliases.add_id(user, place);
            }
        }
    }

    /// By key, or else by id, login, email address or whole name.
    pub fn find(&self, who: &str) -> Vec<usize> {
        let exact = self.keys.get(&who.nfc().collect::<String>());
        if !exact.is_empty() {
            // A folder may be named with what is another student's id.
            return Vec::from_iter(BTreeSet::from_iter(
                [exact, self.ids.get(&normal(who))].concat(),
            ));
        }
        let find = |id: &str| [self.ids.get(id), self.aliases.get(id), self.by_name(who)].concat();
        Vec::from_iter(BTreeSet::from_iter(with_or_without_zeros(who, find)))
    }

    pub fn by_id(&self, id: &str) -> Vec<usize> {
        with_or_without_zeros(id, |id| self.ids.get(id))
    }

    pub fn by_name(&self, name: &str) -> Vec<usize> {
        self.names.get(&in_any_order(name))
    }

    /// The one student whom `who` names, or else what to say about it.
    pub fn identify(&self, who: &str, students: &[Student]) -> Result<usize, String> {
        match self.find(who)[..] {
            [place] => Ok(place),
            [] => Err(format!(
                "no student is called `{who}`; write an id, a login, an email address or a name as in the gradebook or grades.csv{}",
                students.first().map_or(String::new(), |one| format!(", such as `{}`", one.key))
            )),
            [one, other, ..] => Err(format!(
                "`{who}` could be `{}` or `{}`; write one of those",
                students[one].key, students[other].key
            )),
        }
    }
}

/// Either file may have been through a spreadsheet, which drops leading zeros.
fn with_or_without_zeros(id: &str, find: impl Fn(&str) -> Vec<usize>) -> Vec<usize> {
    let id = normal(id);
    let found = find(&id);
    if found.is_empty() { find(without_zeros(&id)) } else { found }
}

fn normal(id: &str) -> String {
    bare_id(id).nfc().flat_map(char::to_lowercase).collect()
}

impl Index {
    fn add(&mut self, text: String, place: usize) {
        if !text.is_empty() {
            self.0.entry(text).or_default().insert(place);
        }
    }

    fn add_id(&mut self, id: &str, place: usize) {
        let id = normal(id);
        self.add(without_zeros(&id).to_owned(), place);
        self.add(id, place);
    }

    fn get(&self, text: &str) -> Vec<usize> {
        self.0.get(text).into_iter().flatten().copied().collect()
    }
}
