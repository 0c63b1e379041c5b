//! How late each student was, by `--times`, by the gradebook, or by the names of their files.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, anyhow, bail};
use serde::{Deserialize, Serialize};

use super::settings::{Role, Settings};
use super::table;
use crate::model::time::DAY;
use crate::model::{Attempt, Directory, Lateness, Student, Submitted, Time};

const SUBMITTED: &[&str] =
    &["submitted", "submitted_at", "time", "date submitted", "submission date", "submission time"];

/// The time that each file gives for each student, and the first run in which it gave that one.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct ListedTimes(BTreeMap<Role, BTreeMap<String, (i64, u32)>>);

impl ListedTimes {
    /// Returns that run.
    fn note(&mut self, role: Role, student: &Student, time: i64, run: u32) -> u32 {
        let who = student.gradebook_id().unwrap_or(&student.key).to_owned();
        let listed = self.0.entry(role).or_default().entry(who).or_insert((time, run));
        if listed.0 != time {
            *listed = (time, run);
        }
        listed.1
    }
}

pub struct Deadline<'a> {
    settings: &'a Settings,
    students: &'a [Student],
    due: Option<Time>,
    /// By place in the roster: what `--times` says.
    times: BTreeMap<usize, Time>,
    /// By file and place: the first run in which their row gave the time that it gives now.
    since: BTreeMap<(Role, usize), u32>,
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
        (listed, run): (&mut ListedTimes, u32),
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
            since: BTreeMap::new(),
            marks_lateness: labels().any(|label| label.late == Some(true)),
            has_lms: labels().any(|label| label.is_from_lms),
            warnings: Vec::new(),
        };
        if let Some(path) = times {
            let Some(due) = due else { bail!("--times needs --due, to tell who was late") };
            deadline.read_times(path, due)?;
        }
        for (place, student) in students.iter().enumerate() {
            let by_times = deadline.times.get(&place).map(|time| time.wall);
            for (role, time) in
                [(Role::Times, by_times), (Role::Gradebook, time_in_gradebook(student))]
            {
                let since = time.map(|time| listed.note(role, student, time, run));
                deadline.since.extend(since.map(|since| ((role, place), since)));
            }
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
            let last = self.times.entry(place).or_insert(time);
            if time.after(due) > last.after(due) {
                *last = time;
            }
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
            label.is_some_and(|label| {
                label.is_from_lms && label.late.is_none() && label.time.is_none()
            }) && student.enrolment.as_ref().is_none_or(|row| row.submitted.is_none())
        };
        self.due.is_none() && self.students.iter().any(is_unsaid)
    }

    pub fn lateness(&self, place: usize) -> Lateness {
        let student = &self.students[place];
        let Some(Attempt { label, .. }) = student.attempts.last() else { return Lateness::OnTime };
        if let Some((seconds, row)) = self.listed_time(place) {
            let is_stale = self.is_newer_than(Role::Times, row, student);
            return self.by_listed_time(seconds, is_stale, label.late);
        }
        let submitted = student.enrolment.as_ref().and_then(|row| row.submitted.as_ref());
        if let Some(submitted) = submitted.filter(|_| label.is_from_lms) {
            return self.by_gradebook(place, submitted);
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
            (None, Some(_), None) => {
                unknown(false, "Without --due, nothing says whether it was late.")
            }
            (None, None, Some(_)) => unknown(false, "Nothing says when it came."),
            (None, _, None) if self.has_lms && !label.is_from_lms => {
                unknown(false, "It was added by hand, and nothing says when it came.")
            }
            (None, _, None) => Lateness::OnTime,
        }
    }

    /// The key of each piece of work whose time the gradebook gives, and that time.
    pub fn gradebook_times(&self) -> Vec<(&'a str, i64)> {
        let time_of = |(place, student): (usize, &'a Student)| {
            let time = time_in_gradebook(student)
                .filter(|_| !self.is_newer_than(Role::Gradebook, place, student))?;
            Some((student.attempts.last()?.label.key.as_str(), time))
        };
        self.students.iter().enumerate().filter_map(time_of).collect()
    }

    /// The seconds after `due`, and whose row says so. A group's work came when the last of its
    /// members is listed.
    fn listed_time(&self, place: usize) -> Option<(i64, usize)> {
        let (due, group) = (self.due?, &self.students[place].group);
        let is_theirs =
            |row: usize| row == place || group.is_some() && self.students[row].group == *group;
        let rows = self.times.iter().filter(|&(&row, _)| is_theirs(row));
        rows.map(|(&row, time)| (time.after(due), row)).max()
    }

    fn by_listed_time(&self, seconds: i64, is_stale: bool, is_marked: Option<bool>) -> Lateness {
        match is_marked {
            _ if is_stale => unknown(
                is_marked == Some(true),
                "It was sent again after its row of --times was last changed.",
            ),
            Some(true) if seconds < 0 => unknown(true, "It is marked late, though --times says that it was not."),
            Some(false) if self.marks_lateness => self.late_by(
                seconds,
                Some("It came after --due and is not marked late, so they may have a later deadline."),
            ),
            _ => self.late_by(seconds, None),
        }
    }

    fn by_gradebook(&self, place: usize, submitted: &Submitted) -> Lateness {
        let student = &self.students[place];
        let listed_at = student.attempts.last().and_then(|attempt| attempt.listed_at);
        match (submitted, self.due) {
            _ if self.is_newer_than(Role::Gradebook, place, student) => unknown(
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
            (&Submitted::Yes { late_by, cut_off, .. }, _) => {
                let day =
                    |seconds: i64| (seconds - self.settings.grace_seconds - 1).div_euclid(DAY);
                let doubt = "The worksheet's lateness is too rough to count the days, and --due would settle it.";
                self.late_by(late_by, (day(late_by) != day(late_by + cut_off)).then_some(doubt))
            }
        }
    }

    /// Whether a resubmission came after a `row` of one of the instructor's files, which then tells
    /// of the attempt before it. A row with no time is as old as its file.
    fn is_newer_than(&self, role: Role, row: usize, student: &Student) -> bool {
        let of_file = self.settings.files.get(&role).map_or(0, |input| input.since);
        let since = self.since.get(&(role, row)).map_or(of_file, |&since| since.min(of_file));
        matches!(&student.attempts[..], [first, .., last] if last.run > since.max(first.run))
    }

    fn late_by(&self, seconds: i64, doubt: Option<&'static str>) -> Lateness {
        match seconds {
            ..=0 => Lateness::OnTime,
            _ => Lateness::Late { seconds, grace: self.settings.grace_seconds, doubt },
        }
    }
}

fn time_in_gradebook(student: &Student) -> Option<i64> {
    if let Submitted::Yes { time, .. } = student.enrolment.as_ref()?.submitted.as_ref()? {
        *time
    } else {
        None
    }
}

fn unknown(is_late: bool, why: &str) -> Lateness {
    Lateness::Unknown { is_late, why: why.to_owned() }
}
