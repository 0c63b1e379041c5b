//! One person, and the work that is theirs.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::attempt::Attempt;
use super::hold::Hold;
use super::import::GradebookEntry;
use super::time::LocalTime;

#[derive(Clone, Debug, Default)]
pub struct Student {
    /// What `grades.csv` calls them.
    pub key: String,
    /// The key as a file name that is safe, and unique even where case does not count.
    pub slug: String,
    pub name: String,
    /// What the gradebook matches on, or else their id in the download.
    pub id: Option<String>,
    /// Their other names: logins, email addresses, and the names on their files.
    pub aliases: Vec<String>,
    pub group: Option<String>,
    /// The part of the class that they are checked off with.
    pub section: Option<String>,
    pub enrolment: Option<Enrolment>,
    /// Whether they were in an earlier gradebook, and are not in this one.
    pub has_dropped: bool,
    /// What an earlier gradebook said of their work. It counts if they have dropped the course, or
    /// have moved to another team, since then.
    pub submitted_before: Option<Submitted>,
    /// Their own or their group's, oldest first.
    pub attempts: Vec<Attempt>,
    /// The slug of the first student with those attempts.
    pub work_slug: String,
    /// Where in `feedback.zip` the system looks for their feedback.
    pub feedback_path: Option<String>,
    /// Why it is not certain which work is theirs, or which student they are.
    pub holds: Vec<Hold>,
    /// What the instructor should know about how their work was matched.
    pub warnings: Vec<String>,
}

/// A student's row of the gradebook.
#[derive(Clone, Debug, Default)]
pub struct Enrolment {
    pub row: usize,
    pub entry: GradebookEntry,
    /// Why the system would drop a grade for them.
    pub refusal: Option<&'static str>,
    /// Whether the system says that nobody has ever graded their current attempt.
    pub was_never_graded: bool,
    pub submitted: Option<Submitted>,
    /// The system's name for the group that it makes of all who are in no team, if they are in it.
    pub default_group: Option<String>,
}

/// What a gradebook says of a submission.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Submitted {
    No,
    Draft,
    /// A status that we cannot read, and that may say that the work was late.
    Unread(String),
    Yes {
        /// In seconds, by the system's own due date.
        late_by: i64,
        /// The most seconds that the system may have left off `late_by`.
        cut_off: i64,
        time: Option<LocalTime>,
        /// Their due date, if the gradebook gives one for each student.
        due: Option<LocalTime>,
        has_extension: bool,
    },
}

/// What a results folder remembers of someone who has been in its gradebook.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct KnownStudent {
    pub key: String,
    pub name: String,
    pub aliases: Vec<String>,
    pub group: Option<String>,
    #[serde(default)]
    pub submitted: Option<Submitted>,
}

impl Student {
    /// Someone known only by what a file calls them.
    pub fn named(key: &str) -> Self {
        Self { key: key.to_owned(), name: key.to_owned(), ..Self::default() }
    }

    /// Someone who has left the gradebook.
    pub fn dropped(id: &str, person: KnownStudent) -> Self {
        let KnownStudent { key, name, aliases, group, submitted } = person;
        let id = Some(id.to_owned());
        Self {
            key,
            name,
            id,
            aliases,
            group,
            has_dropped: true,
            submitted_before: submitted,
            ..Self::default()
        }
    }

    pub fn person(&self) -> KnownStudent {
        let Self { key, name, aliases, group, .. } = self.clone();
        KnownStudent { key, name, aliases, group, submitted: self.submitted().cloned() }
    }

    /// Their id, if a gradebook gave it. It stays the same when the name on their files changes.
    pub fn gradebook_id(&self) -> Option<&str> {
        if self.enrolment.is_none() && !self.has_dropped {
            return None;
        }
        self.id.as_deref()
    }

    /// The name under which a results folder remembers facts about them.
    pub fn id_or_key(&self) -> &str {
        self.gradebook_id().unwrap_or(&self.key)
    }

    /// What was remembered about them, perhaps before or after a gradebook gave them their id.
    pub fn recall<'a, T>(&self, facts: &'a BTreeMap<String, T>) -> Option<&'a T> {
        let names = [Some(self.id_or_key()), Some(&self.key), self.id.as_deref()];
        names.into_iter().flatten().find_map(|name| facts.get(name))
    }

    pub fn submitted(&self) -> Option<&Submitted> {
        let in_gradebook = self.enrolment.as_ref().and_then(|row| row.submitted.as_ref());
        self.submitted_before.as_ref().or(in_gradebook)
    }

    /// Whether their system calls the work late, by its own deadline.
    pub fn is_late_in_system(&self) -> bool {
        let is_in_name = self.attempts.last().is_some_and(|last| last.label.late == Some(true));
        is_in_name || matches!(self.submitted(), Some(Submitted::Yes { late_by: 1.., .. }))
    }
}
