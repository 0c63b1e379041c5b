//! The results folder on disk: its state, its own copies of all that decides a grade, and the
//! files that it writes for people.

mod course_copy;
mod folder;
mod outputs;
mod settings;
mod state;

pub use course_copy::{CourseCopy, pack_course};
pub use folder::{Folder, digest_of_work};
pub use outputs::{OutputFile, Outputs};
pub use settings::{FileCopy, Settings, new_seed};
pub use state::{Class, FORMAT, Imports, RunLabel, Snapshot, State};
