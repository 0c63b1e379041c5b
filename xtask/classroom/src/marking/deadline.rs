//! How late each student was, by `--times`, by the gradebook, or by the names of their files.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, anyhow, bail};

use super::settings::{Role, Settings};
use super::table;
use crate::model::{Attempt, Directory, Lateness, Student, Submitted, Time};

const SUBMITTED: &[&str] =
    &["submitted", "submitted_at", "time", "date submitted", "submission date", "submission time"];

pub struct Deadline<'a> {
    settings: &'a Settings,
    students: &'a [Student],
    due: Option<Time>,
    /// By place in the roster: the seconds after `due`.
    times: BTreeMap<usize, i64>,
    /// Whether the system has a due date of its own, as shown by its calling someone late.
    marks_lateness: bool,
    has_lms: bool,
    /// What there is to say about the whole class.
    pub warnings: Vec<String>,
}

impl<'a> Deadline<'a> {
    pub fn new(
        settings: &'a Settings,
        times: Option<&Path>,
        students: &'a [Student],
    ) -> Result<Self> {
        let due = settings
            .due
            .as_deref()
            .map(str::parse::<Time>)
            .transpose()
            .map_err(|why| anyhow!(why))?;
        let labels =
            || students.iter().flat_map(|student| &student.attempts).map(|attempt| &attempt.label);
        let mut deadline = Self {
            settings,
            students,
            due,
            times: BTreeMap::new(),
            marks_lateness: labels().any(|label| label.late == Some(true)),
            has_lms: labels().any(|label| label.is_from_lms),
            warnings: Vec::new(),
        };
        if let Some(path) = times {
            let Some(due) = due else { bail!("--times needs --due, to tell who was late") };
            deadline.read_times(path, due)?;
        }
        Ok(deadline)
    }

    fn read_times(&mut self, path: &Path, due: Time) -> Result<()> {
        let (directory, mut strangers) = (Directory::of(self.students), Vec::new());
        for row in table::read_pairs(Some(path), table::STUDENT, SUBMITTED)? {
            let time: Time = row.second.parse().map_err(|why| row.error(why))?;
            if time.offset.is_some() && due.offset.is_none() {
                return Err(row.error(format!(
                    "`{}` has a time zone and --due has none; add yours, as in \"2026-10-05 23:59 -04:00\"",
                    row.second
                )));
            }
            if directory.find(&row.first).is_empty() {
                strangers.push(row.first);
                continue;
            }
            let place =
                directory.identify(&row.first, self.students).map_err(|why| row.error(why))?;
            // With a row for each attempt, the last counts.
            let seconds = self.times.entry(place).or_insert(i64::MIN);
            *seconds = time.after(due).max(*seconds);
        }
        if !strangers.is_empty() {
            self.warnings.push(format!(
                "--times names people who are not in the class: {}.",
                strangers.join(", ")
            ));
        }
        Ok(())
    }

    /// Whether the system knows who was late, and nothing that we were given says.
    pub fn is_blind(&self) -> bool {
        let is_unsaid = |student: &Student| {
            let label = student.attempts.last().map(|attempt| &attempt.label);
            label.is_some_and(|label| label.is_from_lms && label.late.is_none())
                && student.enrolment.as_ref().is_none_or(|row| row.submitted.is_none())
        };
        self.due.is_none() && self.students.iter().any(is_unsaid)
    }

    pub fn lateness(&self, place: usize) -> Lateness {
        let student = &self.students[place];
        let Some(Attempt { label, .. }) = student.attempts.last() else { return Lateness::OnTime };
        if let Some(seconds) = self.listed_time(place) {
            return self.by_listed_time(student, seconds, label.late);
        }
        let submitted = student.enrolment.as_ref().and_then(|row| row.submitted.as_ref());
        if let Some(submitted) = submitted.filter(|_| label.is_from_lms) {
            return self.by_gradebook(student, submitted);
        }
        match (label.late, label.time, self.due) {
            (Some(true), ..) => {
                unknown(true, "It is marked late, and no --times says by how much.")
            }
            // A system with no due date of its own marks nobody late.
            (Some(false), ..)
                if !self.marks_lateness && self.settings.files.contains_key(&Role::Times) =>
            {
                unknown(false, "--times does not say when it came.")
            }
            (Some(false), ..) => Lateness::OnTime,
            (None, Some(time), Some(due)) => self.late_by(Time::on_the_wall(time).after(due), None),
            (None, None, Some(_)) => unknown(false, "Nothing says when it came."),
            (None, _, None) if self.has_lms && !label.is_from_lms => {
                unknown(false, "It was added by hand, and nothing says when it came.")
            }
            (None, _, None) => Lateness::OnTime,
        }
    }

    /// The key of each piece of work whose time the gradebook gives, and that time.
    pub fn gradebook_times(&self) -> Vec<(&'a str, i64)> {
        let time_of = |student: &'a Student| {
            let Submitted::Yes { time, .. } = student.enrolment.as_ref()?.submitted.as_ref()?
            else {
                return None;
            };
            Some((student.attempts.last()?.label.key.as_str(), (*time)?))
        };
        let is_current = |student: &&Student| !self.is_newer_than(Role::Gradebook, student);
        self.students.iter().filter(is_current).filter_map(time_of).collect()
    }

    /// A group's work came when the last of its members is listed.
    fn listed_time(&self, place: usize) -> Option<i64> {
        let Some(group) = &self.students[place].group else {
            return self.times.get(&place).copied();
        };
        let members = self
            .times
            .iter()
            .filter(|(other, _)| self.students[**other].group.as_ref() == Some(group));
        members.map(|(_, &seconds)| seconds).max()
    }

    fn by_listed_time(&self, student: &Student, seconds: i64, is_marked: Option<bool>) -> Lateness {
        match is_marked {
            _ if self.is_newer_than(Role::Times, student) => unknown(
                is_marked == Some(true),
                "It was sent again after --times was last changed.",
            ),
            Some(true) if seconds < 0 => unknown(true, "It is marked late, though --times says that it was not."),
            Some(false) if self.marks_lateness => self.late_by(
                seconds,
                Some("It came after --due and is not marked late, so they may have a later deadline."),
            ),
            _ => self.late_by(seconds, None),
        }
    }

    fn by_gradebook(&self, student: &Student, submitted: &Submitted) -> Lateness {
        let listed_at = student.attempts.last().and_then(|attempt| attempt.listed_at);
        match (submitted, self.due) {
            _ if self.is_newer_than(Role::Gradebook, student) => unknown(
                false,
                "It was sent again after the worksheet was downloaded; download a new one.",
            ),
            (Submitted::Draft, _) => Lateness::Draft,
            (Submitted::No, _) => unknown(
                false,
                "The worksheet shows no submission, so it may be stale; download a new one.",
            ),
            (Submitted::Unread(status), _) => unknown(
                true,
                &format!(
                    "Its status, `{status}`, may say that it was late. Only an English worksheet's can be read."
                ),
            ),
            (&Submitted::Yes { time, .. }, _)
                if listed_at.is_some_and(|then| time > Some(then)) =>
            {
                unknown(
                    true,
                    "The worksheet shows a later submission than the one here; download the submissions again.",
                )
            }
            (&Submitted::Yes { time: Some(time), has_own_deadline: false, .. }, Some(due)) => {
                self.late_by(Time::on_the_wall(time).after(due), None)
            }
            (&Submitted::Yes { late_by, .. }, _) => self.late_by(late_by, None),
        }
    }

    /// Whether a resubmission came after one of the instructor's files, which then tells of the
    /// attempt before it.
    fn is_newer_than(&self, role: Role, student: &Student) -> bool {
        let since = self.settings.files.get(&role).map_or(0, |input| input.since);
        matches!(&student.attempts[..], [first, .., last] if last.run > since.max(first.run))
    }

    fn late_by(&self, seconds: i64, doubt: Option<&'static str>) -> Lateness {
        match seconds {
            ..=0 => Lateness::OnTime,
            _ => Lateness::Late { seconds, grace: self.settings.grace_seconds, doubt },
        }
    }
}

fn unknown(is_late: bool, why: &str) -> Lateness {
    Lateness::Unknown { is_late, why: why.to_owned() }
}
