//! One person, and the work that is theirs.

use super::attempt::Attempt;

#[derive(Clone, Debug, Default)]
pub struct Student {
    /// What `grades.csv` calls them.
    pub key: String,
    /// The key as a file name that is safe, and unique even where case does not count.
    pub slug: String,
    pub name: String,
    /// What the gradebook matches on, or else their id in the download.
    pub id: Option<String>,
    /// Whatever else they go by: logins, email addresses, and the names on their files.
    pub aliases: Vec<String>,
    pub group: Option<String>,
    /// The part of the class that they are checked off with.
    pub section: Option<String>,
    pub enrolment: Option<Enrolment>,
    /// Their own or their group's, oldest first.
    pub attempts: Vec<Attempt>,
    /// The slug of the first student with those attempts.
    pub work_slug: String,
    /// Where in `feedback.zip` the system looks for their feedback.
    pub reply_path: Option<String>,
    /// Why it is not certain which work is theirs, or which student they are.
    pub doubts: Vec<String>,
    /// What the instructor should know about how their work was matched.
    pub warnings: Vec<String>,
}

/// A student's row of the gradebook.
#[derive(Clone, Debug, Default)]
pub struct Enrolment {
    pub row: usize,
    /// Why the system would drop a grade for them.
    pub refusal: Option<&'static str>,
    pub submitted: Option<Submitted>,
}

/// What a gradebook says of a submission.
#[derive(Clone, Debug, PartialEq)]
pub enum Submitted {
    No,
    Draft,
    /// Something that we cannot read, and that may be a lateness.
    Unread(String),
    Yes {
        /// In seconds, by the system's own due date.
        late_by: i64,
        /// The most seconds that the system may have left off that.
        cut_off: i64,
        time: Option<i64>,
        /// With an extension, only `late_by` is right.
        has_own_deadline: bool,
    },
}

impl Student {
    /// Someone known only by what a file calls them.
    pub fn named(key: &str) -> Self {
        Self { key: key.to_owned(), name: key.to_owned(), ..Self::default() }
    }

    /// What stays the same when the name on their files does not.
    pub fn gradebook_id(&self) -> Option<&str> {
        self.enrolment.as_ref().and(self.id.as_deref())
    }
}
