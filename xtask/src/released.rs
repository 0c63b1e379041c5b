//! The paths of version 0.1.0, which programs outside this repository may still use.
#![allow(missing_docs, reason = "each item is documented where it is defined")]

pub use crate::model::{handout, starter};
pub use crate::system::{parallel, process};

pub mod course {
    pub use crate::load::TomlFile;
    pub use crate::model::{Case, Checkpoint, Course, Limits, PrivateSuite, Task};
    pub use crate::model::{MANIFEST, PRISTINE};
}

pub mod files {
    pub use crate::system::Backups;
    pub use crate::system::files::{read_text, write, write_atomically};
}

pub mod report {
    pub use crate::model::REPORT_FORMAT as FORMAT;
    pub use crate::model::{CaseReport, CheckpointReport, Fallback, Points, Report, Status};
}

pub mod submission {
    pub use crate::load::{Search, SearchResult as Found, open_archive};
    pub use crate::model::{Sources, Submission};
}

pub mod terminal {
    pub use crate::system::terminal::{Busy, Keyboard, Style, clear_screen, is_interactive, say};
    pub use crate::system::text::{printable, wrap};
}
