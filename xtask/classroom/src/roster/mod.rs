//! Who is in the class, and which work is theirs. It is decided here and nowhere else, from values
//! alone, so a gradebook or a mapping that comes later corrects earlier runs too.

mod build;
mod groups;
mod lookup;
mod mapping;
mod naming;
mod owners;
mod pooling;
mod team_changes;
#[cfg(test)]
mod tests;

pub use build::{Evidence, Roster, build};
pub use lookup::{Lookup, StudentOrGroup};
