//! `Display` for `Values`.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::check::Call;
use super::contract::{BuiltOn, Contract};
use super::texts::quoted;
use super::values::{History, inserting};
use crate::runtime::Failure;

/// The text of a set.
pub struct DisplayTask {
    /// Makes the set, and calls `to_string`.
    pub function: fn(&History) -> String,
    /// The tasks that it calls.
    pub built_on: BuiltOn,
}

impl DisplayTask {
    /// The text of the set into which `values` were inserted in this order.
    pub fn on(&self, values: &[u8]) -> Call<'_, Self> {
        Call::new(self, History::of(&inserting(values)))
    }
}

impl Contract for DisplayTask {
    type Input = History;
    type Output = String;
    type Answer = String;

    fn name(&self) -> &'static str {
        "Values::fmt"
    }

    fn describe(&self, history: &History) -> String {
        history.describe()
    }

    fn call(&self, history: &History) -> String {
        (self.function)(history)
    }

    fn check(&self, history: &History, text: &String) -> Option<Failure> {
        let right = format!("{:?}", BTreeSet::from_iter(history.members()));
        if *text == right {
            return None;
        }
        let same = text.chars().zip(right.chars()).take_while(|(one, other)| one == other).count();
        let failure = Failure::new(format!(
            "`values.to_string()` returned {}. It should return {}. They first differ in column {}.",
            quoted(text),
            quoted(&right),
            same + 1
        ));
        Some(with_cause(failure, text, &right))
    }

    fn answer(&self, text: String) -> String {
        text
    }

    fn generate(&self, random: &mut Rng, size: usize) -> History {
        History::random(random, size)
    }

    fn extremes(&self) -> Vec<History> {
        History::extremes()
    }

    fn built_on(&self) -> BuiltOn {
        self.built_on
    }
}

fn with_cause(failure: Failure, text: &str, right: &str) -> Failure {
    if text.is_empty() {
        let advice = "Nothing was written. `print!` writes to the screen, and `format!` only \
                      makes a `String`. Use `write!(f, ...)`.";
        return failure.caused_by("nothing-written", advice);
    }
    if text.trim_end() == right {
        let advice = "The text is right but for white space at its end. Use `write!`, not \
                      `writeln!`, because the caller decides where a line ends.";
        return failure.caused_by("line-ended", advice);
    }
    if text.replace(' ', "") == right.replace(' ', "") {
        let advice = "Only the spaces differ. There is one after each comma, and no other.";
        return failure.caused_by("wrong-spaces", advice);
    }
    if text.replace(", }", "}").replace("{, ", "{") == right {
        let advice = "There is one comma too many. A comma stands between two values, so the \
                      first or the last value needs a case of its own.";
        return failure.caused_by("extra-comma", advice);
    }
    failure
}
