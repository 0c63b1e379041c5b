//! What a learning management system sends, and what it takes back.

mod download;
mod gradebook;
mod inbox;
pub mod sheet;
mod system;
mod systems;

pub use download::Download;
pub use gradebook::Gradebook;
pub use inbox::Inbox;
pub use system::{Ids, Lms};
pub use systems::{Layout, by_name};
