//! What the other layers talk about. Nothing here reads or writes.

mod adjustment;
mod attempt;
mod change;
mod conclusion;
mod digest;
mod directory;
mod graded_work;
mod lateness;
mod manual;
mod mark;
pub mod names;
mod outcome;
mod policy;
mod sections;
mod standing;
mod student;
pub mod time;

pub use adjustment::Adjustment;
pub use attempt::{Attempt, Content, Label, Sender};
pub use change::{Cause, Change};
pub use conclusion::Conclusion;
pub use digest::digest;
pub use directory::Directory;
pub use graded_work::GradedWork;
pub use lateness::Lateness;
pub use manual::{ManualItem, ManualMark};
pub use mark::Mark;
pub use outcome::{Graded, Outcome};
pub use policy::Policy;
pub use sections::sections;
pub use standing::Standing;
pub use student::{Enrolment, Student, Submitted};
pub use time::Time;
