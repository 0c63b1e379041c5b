//! Finds students by whatever a file calls them.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::names::{self, in_any_order, normal_id, without_zeros};
use super::student::Student;

/// A word that is in more names than this says nothing about whose a file is.
const MOST_NAMES_WITH_A_TELLING_WORD: usize = 20;

/// Every answer is a list of indexes into the roster. More than one means that there is doubt.
#[derive(Default)]
pub struct Directory {
    keys: Index,
    ids: Index,
    aliases: Index,
    names: Index,
    words: Index,
}

#[derive(Default)]
struct Index(HashMap<String, BTreeSet<usize>>);

impl Directory {
    pub fn of(students: &[Student]) -> Self {
        let mut directory = Self::default();
        for (index, student) in students.iter().enumerate() {
            directory.add(index, student);
        }
        directory
    }

    pub fn add(&mut self, index: usize, student: &Student) {
        self.keys.add(names::composed(&student.key), index);
        self.names.add(in_any_order(&student.name), index);
        for word in telling_words(&student.name) {
            self.words.add(word, index);
        }
        if let Some(id) = &student.id {
            self.ids.add_id(id, index);
        }
        for alias in student.aliases.iter().chain([&student.key]) {
            self.aliases.add_id(alias, index);
            if let Some((user, _)) = alias.split_once('@') {
                self.aliases.add_id(user, index);
            }
        }
    }

    /// By key, or else by id, login, email address or whole name.
    pub fn find(&self, who: &str) -> Vec<usize> {
        let mut found = self.keys.get(&names::composed(who));
        if found.is_empty() {
            let by_name = self.by_name(who);
            let find =
                |id: &str| [self.ids.get(id), self.aliases.get(id), by_name.clone()].concat();
            found = with_or_without_zeros(who, find);
        } else {
            // A folder may be named with what is another student's id.
            found.extend(self.ids.get(&normal_id(who)));
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    pub fn by_id(&self, id: &str) -> Vec<usize> {
        with_or_without_zeros(id, |id| self.ids.get(id))
    }

    pub fn by_name(&self, name: &str) -> Vec<usize> {
        self.names.get(&in_any_order(name))
    }

    /// The students who have the most words of `text` in their name, id or login.
    pub fn resembling(&self, text: &str) -> Vec<usize> {
        let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
        for word in telling_words(text) {
            let mut found = BTreeSet::from_iter(self.find(&word));
            if let Some(named) = self.words.0.get(&word)
                && named.len() <= MOST_NAMES_WITH_A_TELLING_WORD
            {
                found.extend(named);
            }
            for index in found {
                *counts.entry(index).or_default() += 1;
            }
        }
        let most = counts.values().max().copied();
        counts.retain(|_, count| Some(*count) == most);
        counts.into_keys().collect()
    }

    /// The one student whom `who` names, or else what to say about it.
    pub fn identify(&self, who: &str, students: &[Student]) -> Result<usize, String> {
        match self.find(who)[..] {
            [index] => Ok(index),
            [] => {
                let example = students.first().map(|first| format!(", such as `{}`", first.key));
                Err(format!(
                    "no student is called `{who}`; write an id, a login, an email address or a name as in the gradebook or grades.csv{}",
                    example.unwrap_or_default()
                ))
            }
            [one, other, ..] => Err(format!(
                "`{who}` could be `{}` or `{}`; write one of those",
                students[one].key, students[other].key
            )),
        }
    }
}

fn telling_words(text: &str) -> Vec<String> {
    let text = names::composed(text);
    let words = text.split(|letter: char| !letter.is_alphanumeric()).map(names::fold);
    words.filter(|word| word.len() > 2).collect()
}

/// Either file may have been through a spreadsheet, which drops leading zeros.
fn with_or_without_zeros(id: &str, find: impl Fn(&str) -> Vec<usize>) -> Vec<usize> {
    let id = normal_id(id);
    let found = find(&id);
    if found.is_empty() { find(without_zeros(&id)) } else { found }
}

impl Index {
    fn add(&mut self, text: String, index: usize) {
        if !text.is_empty() {
            self.0.entry(text).or_default().insert(index);
        }
    }

    fn add_id(&mut self, id: &str, index: usize) {
        let id = normal_id(id);
        self.add(without_zeros(&id).to_owned(), index);
        self.add(id, index);
    }

    fn get(&self, text: &str) -> Vec<usize> {
        self.0.get(text).into_iter().flatten().copied().collect()
    }
}
