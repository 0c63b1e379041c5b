//! Advice on the compile errors that beginners meet in these labs.
//!
//! The compiler's words are not promised. If they change, its message is shown with no advice.

mod basics;
mod choice;
#[cfg(test)]
mod tests;
mod types;

pub(super) use choice::advice_for;
