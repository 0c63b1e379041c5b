//! What a learning management system sends, and what it takes back.

mod gradebook;
mod system;
mod systems;

pub use gradebook::Gradebook;
pub use system::{DownloadedFile, Ids, Listing, Lms};
pub use systems::{Layout, by_name};
