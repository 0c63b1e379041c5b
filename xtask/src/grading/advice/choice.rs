//! Chooses the advice that fits an error.

use super::{basics, types};
use crate::system::text::wrap;

/// A paragraph about the first error in `message`.
///
/// Each row of the tables has some phrases and its advice. The first row whose phrases are all in
/// the error is chosen.
pub(in crate::grading) fn advice_for(message: &str) -> Option<String> {
    let first_error = message.split("\n\nerror").next()?;
    // The rows about types are narrower than the basic ones for the same error codes.
    for (phrases, advice) in types::ADVICE.iter().chain(basics::ADVICE) {
        if phrases.iter().all(|phrase| first_error.contains(phrase)) {
            return Some(wrap(advice));
        }
    }
    None
}
