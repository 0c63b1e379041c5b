//! One module for each command.

pub mod bench;
pub mod book;
pub mod check;
mod checker;
mod explanation;
pub(crate) mod forward;
pub mod grade;
pub mod hint;
mod links;
mod losses;
mod misplaced;
pub mod ownership;
pub mod quiz;
pub mod reset;
pub mod status;
mod stubs;
pub mod submit;
pub mod trace;
pub mod update;
pub mod watch;
mod workspace;

pub use workspace::Workspace;
