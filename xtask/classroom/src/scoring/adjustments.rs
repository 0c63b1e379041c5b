//! Which rows of the adjustments apply to each student.

use std::collections::BTreeMap;

use anyhow::Result;

use crate::inputs::adjustments::AdjustmentsFile;
use crate::model::{Adjustment, Student};
use crate::roster::{Lookup, StudentOrGroup};

pub struct MatchedAdjustments<'a> {
    everyone: &'a Adjustment,
    rows: BTreeMap<StudentOrGroup, &'a Adjustment>,
}

impl<'a> MatchedAdjustments<'a> {
    pub fn match_rows(file: &'a AdjustmentsFile, lookup: &Lookup<'_>) -> Result<Self> {
        let mut rows = BTreeMap::new();
        for (row, adjustment) in &file.rows {
            let subject = lookup.subject(row)?;
            let name = match &subject {
                StudentOrGroup::Student(index) => lookup.students[*index].key.clone(),
                StudentOrGroup::Group(name) => name.clone(),
            };
            if rows.insert(subject, adjustment).is_some() {
                return Err(row.error(format!("{name} has a row already; keep one")));
            }
        }
        Ok(Self { everyone: &file.everyone, rows })
    }

    /// A student's own row, then their group's, then everyone's. Points from each are added up.
    pub fn of(&self, index: usize, student: &Student) -> Adjustment {
        self.own(index, student).or(self.everyone)
    }

    /// The same, without the row for everyone.
    pub fn own(&self, index: usize, student: &Student) -> Adjustment {
        let subjects = [
            Some(StudentOrGroup::Student(index)),
            student.group.clone().map(StudentOrGroup::Group),
        ];
        let rows = subjects.iter().flatten().filter_map(|subject| self.rows.get(subject).copied());
        rows.fold(Adjustment::default(), Adjustment::or)
    }
}
