//! How late each student was, by `--times`, by the gradebook, or by the names of their files.

use std::collections::BTreeMap;

use anyhow::Result;

use crate::inputs::pairs::Pair;
use crate::model::{FileRole, Lateness, ListedTimes, LocalTime, Rough, Student, Submitted, Time};
use crate::roster::{Lookup, StudentOrGroup};

const ONE_ZONE: &str = "--due has a time zone, and the times of the work have none. Give --due by the system's own clock, with no zone.";
const NO_ZONE: &str = "The times of the work have a time zone, and --due has none. Add yours, as in \"2026-10-05 23:59 -04:00\".";

/// What the instructor has said about lateness.
#[derive(Clone, Copy, Default)]
pub struct DeadlineRules<'a> {
    pub due: Option<Time>,
    pub grace_seconds: i64,
    /// The rows of `--times`, if there is such a file.
    pub times: Option<&'a [Pair<Time>]>,
    /// The first run that was given today's `--times`.
    pub times_since: u32,
    /// The first run that was given today's gradebook.
    pub gradebook_since: u32,
}

pub struct Deadline<'a> {
    rules: DeadlineRules<'a>,
    lookup: &'a Lookup<'a>,
    /// By index in the roster: what `--times` says.
    times: BTreeMap<usize, Time>,
    /// By index: the first run in which their row of `--times` gave the time that it gives now.
    since: BTreeMap<usize, u32>,
    /// The due date of the assignment itself, where the gradebook gives one for each student.
    class_due: Option<LocalTime>,
    /// Whether the system has a due date of its own, as shown by its calling someone late.
    marks_lateness: bool,
    has_lms: bool,
    /// Those whom `--times` names, and who are not in the class.
    pub strangers: Vec<&'a str>,
}

impl<'a> Deadline<'a> {
    /// Records in `listed` the times that `--times` gives in this `run`.
    pub fn new(
        rules: DeadlineRules<'a>,
        lookup: &'a Lookup<'a>,
        listed: &mut ListedTimes,
        run: u32,
    ) -> Result<Self> {
        let students = lookup.students;
        let labels = || students.iter().flat_map(|one| &one.attempts).map(|attempt| &attempt.label);
        let mut deadline = Self {
            rules,
            lookup,
            times: BTreeMap::new(),
            since: BTreeMap::new(),
            class_due: class_due(students, rules.due),
            marks_lateness: labels().any(|label| label.late == Some(true)),
            has_lms: labels().any(|label| label.is_from_lms),
            strangers: Vec::new(),
        };
        for row in rules.times.unwrap_or_default() {
            deadline.add_time(row)?;
        }
        for (&index, time) in &deadline.times {
            let since =
                listed.record(FileRole::Times, students[index].id_or_key(), time.seconds(), run);
            deadline.since.insert(index, since);
        }
        Ok(deadline)
    }

    fn add_time(&mut self, row: &'a Pair<Time>) -> Result<()> {
        if self.lookup.directory.find(&row.subject.who).is_empty() {
            self.strangers.push(&row.subject.who);
            return Ok(());
        }
        // With a row for each attempt, the last counts.
        let last = self.times.entry(self.lookup.student(&row.subject)?).or_insert(row.value);
        if row.value.seconds() > last.seconds() {
            *last = row.value;
        }
        Ok(())
    }

    /// What is wrong, if `--due` cannot be compared with the times of the work.
    pub fn zone_mismatch(&self) -> Option<String> {
        let due = self.rules.due?;
        let cure = if due.local().is_some() { NO_ZONE } else { ONE_ZONE };
        let mut rows = self.rules.times.unwrap_or_default().iter();
        if let Some(row) = rows.find(|row| row.value.after(due).is_none()) {
            return Some(format!("{}: {cure}", row.subject.place));
        }
        let is_about_zones =
            |index| matches!(self.lateness(index), Lateness::Unknown { why, .. } if why == cure);
        (0..self.lookup.students.len()).any(is_about_zones).then(|| cure.to_owned())
    }

    pub fn lateness(&self, index: usize) -> Lateness {
        let student = &self.lookup.students[index];
        let Some(attempt) = student.attempts.last() else { return Lateness::OnTime };
        let label = &attempt.label;
        if let (Some(row), Some(due)) = (self.row_in_times(index), self.rules.due) {
            return self.by_times(student, row, due, label.late);
        }
        if label.is_from_lms
            && let Some(submitted) = student.submitted()
        {
            return self.by_gradebook(index, submitted);
        }
        if let Some(date) = &label.unread_time {
            return unknown(false, &format!("Its date, `{date}`, could not be read."));
        }
        match (label.late, label.time, self.rules.due) {
            (Some(true), ..) => {
                unknown(true, "It is marked late, and no --times says by how much.")
            }
            // A system with no due date of its own marks nobody late.
            (Some(false), ..) if !self.marks_lateness && self.rules.times.is_some() => {
                unknown(false, "--times does not say when it came.")
            }
            (Some(false), ..) => Lateness::OnTime,
            (None, Some(time), Some(due)) => self.measured(Time::Local(time), due),
            (None, Some(_), None) => {
                unknown(false, "Without --due, nothing says whether it was late.")
            }
            (None, None, None) if !self.has_lms => Lateness::OnTime,
            (None, None, _) if self.has_lms && !label.is_from_lms => {
                unknown(false, "It was added by hand, and nothing says when it came.")
            }
            (None, None, _) => unknown(false, "Nothing says when it came."),
        }
    }

    /// The key of each piece of work whose time the gradebook gives, and that time.
    pub fn gradebook_times(&self) -> Vec<(&'a str, LocalTime)> {
        let mut times = Vec::new();
        for student in self.lookup.students {
            if let (Some(time), Some(last)) = (time_in_gradebook(student), student.attempts.last())
                && !self.is_newer_than_worksheet(student)
            {
                times.push((last.label.key.as_str(), time));
            }
        }
        times
    }

    /// The index of the student whose row of `--times` counts. A group's work came when the last of
    /// its members is listed.
    fn row_in_times(&self, index: usize) -> Option<usize> {
        let group = self.lookup.students[index].group.clone();
        let members = self
            .lookup
            .members(&group.map_or(StudentOrGroup::Student(index), StudentOrGroup::Group));
        let listed = members.into_iter().filter(|member| self.times.contains_key(member));
        listed.max_by_key(|member| self.times[member].seconds())
    }

    fn by_times(
        &self,
        student: &Student,
        row: usize,
        due: Time,
        is_marked: Option<bool>,
    ) -> Lateness {
        if has_come_after(student, self.since[&row].min(self.rules.times_since)) {
            let why = "It was sent again after its row of --times was last changed.";
            return unknown(is_marked == Some(true), why);
        }
        let time = self.times[&row];
        match (is_marked, time.after(due)) {
            (Some(true), Some(..0)) => {
                unknown(true, "It is marked late, though --times says that it was not.")
            }
            (Some(false), Some(seconds)) if self.marks_lateness => {
                let doubt = "It came after --due and is not marked late, so they may have a later deadline.";
                self.late_by(seconds, Some(doubt), None)
            }
            _ => self.measured(time, due),
        }
    }

    fn by_gradebook(&self, index: usize, submitted: &Submitted) -> Lateness {
        let student = &self.lookup.students[index];
        if self.is_newer_than_worksheet(student) {
            let why = "It was sent again after the worksheet was downloaded. Give a new one to --gradebook.";
            return unknown(false, why);
        }
        let &Submitted::Yes { late_by, cut_off, time, due: own_due, has_extension } = submitted
        else {
            return lateness_without_a_time(submitted);
        };
        let listed_at = student.attempts.last().and_then(|attempt| attempt.listed_at);
        if listed_at.is_some_and(|then| time > Some(then)) {
            let why = "The worksheet shows a later submission than the one here. Download the submissions again.";
            return unknown(true, why);
        }
        if !has_extension
            && let Some(time) = time
            && let Some(due) = self.rules.due
        {
            return match own_due {
                Some(_) if self.class_due.is_none() => unknown(
                    late_by > 0,
                    "Most students have a due date of their own, so --due cannot replace it. To use theirs, give --due none.",
                ),
                Some(own) if Some(own) != self.class_due => {
                    self.measured(Time::Local(time), Time::Local(own))
                }
                _ => self.measured(Time::Local(time), due),
            };
        }
        let why = if has_extension {
            "The worksheet's lateness is too rough to count the days."
        } else {
            "The worksheet's lateness is too rough to count the days, and --due would settle it."
        };
        self.late_by(late_by, None, Some(Rough { more_seconds: cut_off, why }))
    }

    /// Whether the worksheet tells of the attempt before a student's last. It does if it was given
    /// before that attempt came, or if it still has the time of the earlier one.
    fn is_newer_than_worksheet(&self, student: &Student) -> bool {
        let [.., earlier, last] = &student.attempts[..] else { return false };
        let is_unlisted = last.listed_at.is_none();
        let has_earlier_time =
            earlier.listed_at.is_some() && time_in_gradebook(student) <= earlier.listed_at;
        let came_after_worksheet =
            is_unlisted && has_come_after(student, self.rules.gradebook_since);
        came_after_worksheet || has_earlier_time
    }

    fn measured(&self, time: Time, due: Time) -> Lateness {
        match time.after(due) {
            Some(seconds) => self.late_by(seconds, None, None),
            None => unknown(false, if due.local().is_some() { NO_ZONE } else { ONE_ZONE }),
        }
    }

    fn late_by(&self, seconds: i64, doubt: Option<&'static str>, rough: Option<Rough>) -> Lateness {
        match seconds {
            ..=0 => Lateness::OnTime,
            _ => Lateness::Late { seconds, grace: self.rules.grace_seconds, doubt, rough },
        }
    }
}

/// Whether a student's last attempt is a resubmission that the folder got after this run.
fn has_come_after(student: &Student, run: u32) -> bool {
    matches!(&student.attempts[..], [first, .., last] if last.run > run.max(first.run))
}

fn lateness_without_a_time(submitted: &Submitted) -> Lateness {
    match submitted {
        Submitted::Draft => Lateness::Draft,
        Submitted::Unread(status) => unknown(
            true,
            &format!(
                "Its status, `{status}`, may say that it was late. Only an English worksheet's can be read."
            ),
        ),
        _ => unknown(
            false,
            "The worksheet shows no submission, so it may be old. Give a new one to --gradebook.",
        ),
    }
}

/// It is the due date that most students have, or else the one that `--due` gives too.
fn class_due(students: &[Student], due: Option<Time>) -> Option<LocalTime> {
    let mut counts: BTreeMap<LocalTime, usize> = BTreeMap::new();
    for student in students {
        if let Some(&Submitted::Yes { due: Some(own), .. }) = student.submitted() {
            *counts.entry(own).or_default() += 1;
        }
    }
    let all: usize = counts.values().sum();
    let usual = counts.iter().find(|&(_, count)| 2 * count > all).map(|(&date, _)| date);
    usual.or(due.and_then(Time::local).filter(|due| counts.contains_key(due)))
}

fn time_in_gradebook(student: &Student) -> Option<LocalTime> {
    if let Submitted::Yes { time, .. } = student.submitted()? { *time } else { None }
}

fn unknown(is_late: bool, why: &str) -> Lateness {
    Lateness::Unknown { is_late, why: why.to_owned() }
}
