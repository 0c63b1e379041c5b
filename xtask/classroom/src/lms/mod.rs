//! What a learning management system sends: its download and its gradebook.

mod download;
mod gradebook;
mod roster;
pub mod sheet;
mod system;
mod systems;

pub use gradebook::Gradebook;
pub use roster::Roster;
pub use systems::Layout;
