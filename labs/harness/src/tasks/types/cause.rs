//! Finds the first task that is at fault, and the pattern that its failures share.

use sudoku_kit::text::wrap;

use super::contract::{AnyTask, usual_failures};
use crate::runtime::panics::catch;
use crate::runtime::{Failure, Pattern, monitor, record};

/// A pattern's name, the words of which a panic must have one, and the pattern's text.
const PANICS: &[(&str, &[&str], &str)] = &[
    (
        "narrow-integer",
        &["add with overflow", "multiply with overflow", "shift left with", "shift right with"],
        "A number became too large for its type. A `u8` ends at 255, and a `u64` has 64 bits. A \
         set may have 256 values, and a sum or a count may be larger still.",
    ),
    (
        "below-zero",
        &["subtract with overflow", "negate with overflow"],
        "The result of a subtraction does not fit in its type. An unsigned number cannot go below \
         0, and an `i32` cannot hold every `u32`. Test for 0 first, or compare by adding: write \
         `a + b > total` in place of `a > total - b`.",
    ),
    (
        "inside-a-character",
        &["char boundary"],
        "A `str` was cut in the middle of a character. Its indexes count bytes, and a character \
         such as `é` takes more than one. Work with `text.chars()`.",
    ),
    (
        "index-too-large",
        &["index out of bounds", "out of range for", "out of bounds of", "should be <"],
        "An index is past the end of a list. Is the list empty, or is its length fixed? Is the \
         index a position in that list, or is it a value or a variable?",
    ),
    (
        "error-unwrapped",
        &["on an `Err` value", "ParseIntError"],
        "`unwrap` or `expect` was called on an `Err`, and that panics. An `Err` here is an answer, \
         not a bug. Handle it with `match`, or return it with `?`.",
    ),
    (
        "none-unwrapped",
        &["on a `None` value"],
        "`unwrap` was called on a `None`, and that panics. If `None` is a normal result on that \
         line, handle it with `match` or `let ... else`.",
    ),
];

/// In a constraint, handling the `None` would only hide the fault.
const NONE_IN_A_CONSTRAINT: &str = "`unwrap` was called on a `None`. `only` gives that for a \
    variable that is not known, and `min` and `max` give it for an empty domain. No domain is \
    empty at the start, so an empty one means that the fault came earlier: `narrow` must return \
    `Err(Conflict)` as soon as it empties a domain.";

/// Adds its cause to a `failure` of `task`. `is_example` is whether a plain assertion failed.
pub fn explain(task: &dyn AnyTask, mut failure: Failure, is_example: bool) -> Failure {
    let suggested = suggestion(&failure);
    failure.pattern = None;
    if !record::wants_the_cause() {
        return failure;
    }
    record::report_for_now(&failure);
    let _muted = monitor::mute();
    for &below in task.tasks_below() {
        // Code that is not written yet ends its trials, and is not the cause.
        let faults = catch(|| faults_of(below)).unwrap_or_default();
        if !faults.is_empty() {
            return blame(task.name_to_fix(), below, &faults, failure);
        }
    }
    if failure.is_loop {
        // The other inputs would take as long again, each.
        failure.pattern = suggested;
        return failure;
    }
    let others = catch(|| usual_failures(task)).unwrap_or_default();
    let shared = shared_pattern(&others);
    if is_example && let Some(other) = like_the_most(&others) {
        if failure.is_panic && other.is_panic {
            // Two panics would look like two bugs, and only the other one comes with its call.
            failure = other.clone();
        } else {
            failure.blamed = other.blamed;
            let shown = without_cause(other);
            failure = failure.adding(format!("Another call goes wrong too.\n{shown}"));
        }
        failure.pattern = shared;
    } else if others.is_empty() || name_of(&shared) == name_of(&suggested) {
        failure.pattern = suggested;
    }
    in_the_words_of(task, failure)
}

fn in_the_words_of(task: &dyn AnyTask, failure: Failure) -> Failure {
    if task.narrows() && name_of(&failure.pattern) == Some("none-unwrapped") {
        return failure.caused_by("none-unwrapped", NONE_IN_A_CONSTRAINT);
    }
    failure
}

/// The failures of `task` on its generated inputs, or else on its extremes.
fn faults_of(task: &dyn AnyTask) -> Vec<Failure> {
    let usual = usual_failures(task);
    if usual.is_empty() { task.failures_on_extremes() } else { usual }
}

fn blame(name: &str, below: &dyn AnyTask, faults: &[Failure], failure: Failure) -> Failure {
    let fault = like_the_most(faults).unwrap_or(&faults[0]);
    let wrong = fault.blamed.unwrap_or(below.name_to_fix());
    let sentence = format!(
        "Your `{wrong}` is wrong too, and `{name}` is built on it. Fix `{wrong}` first. This is \
         one of its faults:"
    );
    let mut failure = failure.adding(format!("{}\n{}", wrap(&sentence, ""), without_cause(fault)));
    failure.blamed = Some(wrong);
    failure.pattern = shared_pattern(faults);
    in_the_words_of(below, failure)
}

fn without_cause(failure: &Failure) -> Failure {
    let mut plain = failure.clone();
    plain.pattern = None;
    plain
}

/// The pattern that this one failure suggests.
fn suggestion(failure: &Failure) -> Option<Pattern> {
    if !failure.is_panic {
        return failure.pattern.clone();
    }
    let message = failure.to_string();
    let is_said = |words: &&str| message.contains(*words);
    let &(name, _, text) = PANICS.iter().find(|(_, words, _)| words.iter().any(is_said))?;
    Some(Pattern::new(name, text))
}

fn name_of(pattern: &Option<Pattern>) -> Option<&'static str> {
    pattern.as_ref().map(|pattern| pattern.name)
}

/// The first failure whose suggestion most of them share, or else the first of all.
fn like_the_most(failures: &[Failure]) -> Option<&Failure> {
    let shared = name_of(&shared_pattern(failures));
    let alike = failures.iter().find(|failure| name_of(&suggestion(failure)) == shared);
    alike.or(failures.first())
}

/// The pattern that more than half of `failures` suggest. A wrong cause is worse than none.
fn shared_pattern(failures: &[Failure]) -> Option<Pattern> {
    let patterns: Vec<Pattern> = failures.iter().filter_map(suggestion).collect();
    let count = |name| patterns.iter().filter(|pattern| pattern.name == name).count();
    patterns.iter().find(|pattern| 2 * count(pattern.name) > failures.len()).cloned()
}
