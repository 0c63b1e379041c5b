pub struct Student {
    /// What `grades.csv` calls them.
    pub key: String,
    /// The key as a file name that is safe, and unique even where case does not count.
    pub slug: String,
    pub name: String,
    /// Their id in the system that made the download.
    pub id: Option<String>,
    /// What the download calls each of their files, and what that says.
    pub files: Vec<(Label, String)>,
}

/// What the name of a file or folder at the top of a download says.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Label {
    pub name: String,
    /// Canvas's user id or Moodle's participant id.
    pub id: Option<String>,
    pub late: bool,
    /// Canvas's attachment id, which grows with time.
    pub attachment: u64,
    /// The name that the student gave the file.
    pub file: String,
    /// The name that it shares with the files that it replaces, if it can replace any.
    pub original_name: Option<String>,
}

impl Student {
    /// Whether Canvas marked their work as late.
    pub fn is_late(&self) -> bool {
        self.files.iter().any(|(label, _)| label.late && self.resubmission_of(label).is_none())
    }

    pub fn resubmission_of(&self, old: &Label) -> Option<&Label> {
        let first_name = old.original_name.as_ref()?;
        let replaces = |label: &&Label| {
            label.attachment > old.attachment && label.original_name.as_ref() == Some(first_name)
        };
        self.files.iter().map(|(label, _)| label).filter(replaces).max_by_key(|new| new.attachment)
    }
}
