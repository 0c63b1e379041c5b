//! A solver's work as a list of steps, each with its reason.
//!
//! A solver needs no code for this. Every [`Grid`](crate::Grid) reports its changes, and
//! [`Guesses`](crate::Guesses) reports each guess. Each report becomes an [`Event`]. A
//! [`Trace`] is made from the events afterwards, by finding the rule that allows each change.

mod event;
mod justify;
mod narrator;
#[doc(hidden)]
pub mod recorder;
mod replay;
mod step;
mod trace;

pub use event::Event;
pub use justify::{Rules, find_contradiction, justify, only_candidate};
pub use replay::Replay;
pub use step::{Reason, Step};
pub use trace::Trace;

#[doc(hidden)]
pub use crate::grid::notify;
pub use crate::grid::{Observation, observe};
