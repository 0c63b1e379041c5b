//! The tasks of checkpoint 2.

mod clearing;
mod eliminate;
mod peers;
mod propagate;

pub use clearing::{ClearPeers, SweepCells};
pub use eliminate::Eliminate;
pub use peers::Peers;
pub use propagate::{Propagate, chain};
