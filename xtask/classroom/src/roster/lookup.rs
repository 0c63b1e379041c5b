//! Finds whom a row of the instructor's files is about.

use std::collections::BTreeMap;

use anyhow::Result;

use super::groups::{self, GroupNames};
use crate::inputs::RowSubject;
use crate::model::{Directory, Student};

pub struct Lookup<'a> {
    pub students: &'a [Student],
    pub directory: Directory,
    groups: GroupNames,
    members: BTreeMap<String, Vec<usize>>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum StudentOrGroup {
    /// By their index in the roster.
    Student(usize),
    Group(String),
}

impl<'a> Lookup<'a> {
    pub fn new(students: &'a [Student]) -> Self {
        let members = groups::members(students);
        let groups = GroupNames::new(members.keys());
        Self { students, directory: Directory::of(students), groups, members }
    }

    /// The one student or group that the row names.
    pub fn subject(&self, row: &RowSubject) -> Result<StudentOrGroup> {
        self.check_quotes(row)?;
        let who = &row.who;
        match (&self.groups.find(who)[..], &self.directory.find(who)[..]) {
            (&[group], []) => Ok(StudentOrGroup::Group(group.clone())),
            (&[group], &[index])
                if self.students[index].key != *who
                    && self.students[index].group.as_ref() != Some(group) =>
            {
                let key = &self.students[index].key;
                Err(row.error(format!(
                    "`{who}` could be a group or `{key}`; write each student as grades.csv does"
                )))
            }
            _ => self.student(row).map(StudentOrGroup::Student),
        }
    }

    /// The index of the one student that the row names.
    pub fn student(&self, row: &RowSubject) -> Result<usize> {
        self.directory.identify(&row.who, self.students).map_err(|why| row.error(why))
    }

    /// The indexes of the students whom `subject` stands for.
    pub fn members(&self, subject: &StudentOrGroup) -> Vec<usize> {
        match subject {
            StudentOrGroup::Student(index) => vec![*index],
            StudentOrGroup::Group(name) => self.members.get(name).cloned().unwrap_or_default(),
        }
    }

    /// Two stray quotes make one cell of the rows between them.
    fn check_quotes(&self, row: &RowSubject) -> Result<()> {
        match row.inner_rows.iter().find(|(who, _)| !self.directory.find(who).is_empty()) {
            Some((_, line)) => {
                Err(row.error(format!("a cell has swallowed the row `{line}`; close its quote")))
            }
            None => Ok(()),
        }
    }
}
