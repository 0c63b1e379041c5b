//! One module for each command.

pub(crate) mod bench;
pub(crate) mod book;
pub(crate) mod check;
mod checker;
mod explanation;
pub(crate) mod forward;
pub(crate) mod grade;
pub(crate) mod hint;
mod links;
mod losses;
mod misplaced;
pub(crate) mod ownership;
pub(crate) mod quiz;
pub(crate) mod reset;
pub(crate) mod status;
mod stubs;
pub(crate) mod submit;
pub(crate) mod trace;
pub(crate) mod update;
pub(crate) mod watch;
mod workspace;

pub(crate) use workspace::Workspace;
