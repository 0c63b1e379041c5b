//! What was handed in, before anyone has decided whose it is.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::time::LocalTime;

/// What the name of a file or folder at the top of a download says.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Label {
    /// What `grades.csv` calls whoever sent it.
    pub key: String,
    pub name: String,
    /// Their id in the system that made the download.
    pub id: Option<String>,
    /// Whether a system named it, and not a person.
    pub is_from_lms: bool,
    /// A number that is greater for a later attempt.
    pub order: Option<i64>,
    /// When it was sent, by the system's clock.
    pub time: Option<LocalTime>,
    /// The date in its name, if that could not be read.
    #[serde(default)]
    pub unread_time: Option<String>,
    /// Whether the system calls it late, if it says.
    pub late: Option<bool>,
    /// Two of the submissions inside it, if it could be a folder of students.
    #[serde(default)]
    pub inner_submissions: Option<[String; 2]>,
    /// What the system calls the assignment, if its names say.
    pub assignment: Option<String>,
}

/// The files that were handed in together.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Attempt {
    pub label: Label,
    /// Their names at the top of the download.
    pub files: Vec<String>,
    /// The run that first saw it.
    pub run: u32,
    /// When the gradebook said that it was sent. A later time there means that there is later work.
    pub listed_at: Option<LocalTime>,
    pub content: Content,
    /// One for each of its files if it is unusable, since two uploads may fail for the same reason.
    #[serde(default)]
    pub checksums: Vec<u64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Content {
    /// The sources are stored under `digest`. The notes say how they were found.
    Labs {
        digest: String,
        notes: Vec<String>,
        /// Files that came with them, may hold work, and could not be used.
        #[serde(default)]
        unread: Vec<String>,
    },
    Unusable(String),
    /// The machine failed to read it, which says nothing of the work.
    Unreadable(String),
}

/// A name in the downloads: a student's, a group's, or nobody's.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Sender {
    /// Oldest first. There is at least one.
    pub attempts: Vec<Attempt>,
    /// For each download's path, a digest of what it last held under this name.
    pub seen: BTreeMap<String, String>,
}

impl Label {
    /// The label of a file that a system named for `name` and `id`.
    pub fn of(name: &str, id: &str) -> Self {
        Self {
            key: format!("{name}_{id}"),
            name: name.to_owned(),
            id: Some(id.to_owned()),
            is_from_lms: true,
            ..Self::default()
        }
    }

    /// The label of a file that a person named.
    pub fn plain(name: &str) -> Self {
        Self { key: name.to_owned(), name: name.to_owned(), ..Self::default() }
    }
}

impl Content {
    /// Equal for equal work.
    pub fn identity(&self) -> &str {
        match self {
            Self::Labs { digest: text, .. } | Self::Unusable(text) | Self::Unreadable(text) => text,
        }
    }
}

impl Attempt {
    /// Whether both hold the same work, or the same unusable files.
    pub fn has_same_content(&self, other: &Self) -> bool {
        self.content.identity() == other.content.identity() && self.checksums == other.checksums
    }

    /// Puts attempts oldest first: by the system's own order, and where it gives none, by run.
    pub fn sort(attempts: &mut Vec<Self>) {
        let (mut sorted, mut others): (Vec<_>, Vec<_>) =
            attempts.drain(..).partition(|attempt| attempt.label.order.is_some());
        sorted.sort_by_key(|attempt| attempt.label.order);
        others.sort_by_key(|attempt| attempt.run);
        for attempt in others {
            let earlier = sorted.iter().rposition(|other| other.run <= attempt.run);
            sorted.insert(earlier.map_or(0, |index| index + 1), attempt);
        }
        *attempts = sorted;
    }
}

impl Sender {
    pub fn latest(&self) -> &Attempt {
        self.attempts.last().expect("a sender has sent something")
    }
}
