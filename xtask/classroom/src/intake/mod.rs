//! A download goes in, and attempts come out. Whose they are is decided later, in the roster.

mod download;
mod inbox;
mod nesting;
mod take_in;
mod wrong_assignment;

pub use take_in::{Intake, is_system_error};
pub use wrong_assignment::check_gradebook;
