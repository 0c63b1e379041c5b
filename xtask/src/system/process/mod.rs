//! Runs a program that cannot be trusted to end, and leaves nothing of it behind.

mod confinement;
mod interrupt;
mod limits;
mod output;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;
mod run;

pub use confinement::{Access, Confinement, Role};
pub use interrupt::{Interrupted, catch_interrupts, stop_if_interrupted};
pub use limits::{Allowance, CAN_DETECT_CPU_WAIT, DISK_BYTES, End, Finished, StoppedFromOutside};
pub use run::{Program, run};
