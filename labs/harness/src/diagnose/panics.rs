//! Causes that the words of a panic show.

use super::evidence::{Evidence, SEVERAL, Trial};
use crate::runtime::Pattern;

/// A pattern's name, the words of which a panic must have one, and the pattern's text.
const CAUSES: &[(&str, &[&str], &str)] = &[
    (
        "error-unwrapped",
        &["on an `Err` value", ": NoCandidates(", ": NoPlace(", ": GaveUp"],
        "$f calls `unwrap` or `expect` on an `Err`, and that panics. An `Err` here is an answer, \
         not a bug. Handle it with `match`, or return it with `?`.",
    ),
    (
        "past-the-edge",
        &["is outside this"],
        "$f asks for a cell outside the grid. Rows and columns run from 0 to `size - 1`, and \
         `shape.cells()` lists them all. If your code keeps cells from one call to the next, this \
         one may come from a larger grid.",
    ),
    (
        "narrow-integer",
        &[
            "add with overflow",
            "multiply with overflow",
            "shift left with overflow",
            "shift right with overflow",
            "TryFromIntError",
        ],
        "$f makes a number that is too large for its type. A `u8` ends at 255 and a `u16` has 16 \
         bits, but a grid may have 625 cells and 25 values.",
    ),
    (
        "below-zero",
        &["subtract with overflow"],
        "$f subtracts from a number that is too small, and an unsigned number cannot go below 0. \
         What happens on that line when a count or a depth is 0?",
    ),
    (
        "index-too-large",
        &["index out of bounds", "out of range for slice"],
        "$f uses an index past the end of a list. Is the list empty, or is its length fixed? \
         Values go up to the size itself, and a grid may have 625 cells.",
    ),
    (
        "huge-capacity",
        &["capacity overflow"],
        "$f asks for a list with room for more items than any memory holds. Does the size in a \
         `with_capacity` or a `vec!` come from an argument, such as a limit? That may be huge.",
    ),
    (
        "none-unwrapped",
        &["on a `None` value"],
        "$f calls `unwrap` on a `None`, and that panics. `None` is a normal result on that line, \
         so handle it with `match` or `let ... else`.",
    ),
];

/// The cause of the panics, if there are several and they are all alike.
pub fn pattern(seen: &Evidence<'_>) -> Option<Pattern> {
    let panics = seen.count(&|trial| trial.panic_text().is_some());
    if panics < SEVERAL {
        return None;
    }
    for &(name, words, text) in CAUSES {
        let has_words = |text: &str| words.iter().any(|words| text.contains(words));
        if seen.count(&|trial: &Trial| trial.panic_text().is_some_and(has_words)) == panics {
            return Some(Pattern::new(name, text));
        }
    }
    None
}
