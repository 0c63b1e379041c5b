//! The tasks of checkpoint 3.

mod deduce;
mod one_value;
mod sweep_units;

pub use deduce::{Deduce, many_turns};
pub use one_value::{PlaceSingle, Places};
pub use sweep_units::SweepUnits;
