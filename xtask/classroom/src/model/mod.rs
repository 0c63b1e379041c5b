//! What the other layers talk about. Nothing here reads or writes.

mod adjustment;
mod digest;
mod mark;
mod outcome;
mod policy;
mod standing;
mod student;

pub use adjustment::Adjustment;
pub use digest::digest;
pub use mark::Mark;
pub use outcome::Outcome;
pub use policy::Policy;
pub use standing::Standing;
pub use student::{Label, Student};
