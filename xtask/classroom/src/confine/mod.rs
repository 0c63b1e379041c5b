//! Confinement, which only Linux has. The book's page on it says what is and is not stopped.

#[cfg(target_os = "linux")]
mod calls;
#[cfg(target_os = "linux")]
mod paths;
mod plan;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "unsupported.rs")]
mod platform;
// A program of its own. It is named here so that it is formatted and linted.
#[cfg(all(clippy, target_os = "linux"))]
mod rename_shim;
#[cfg(target_os = "linux")]
mod users;

pub use plan::Plan;
pub use platform::{apply, apply_unconfined};
