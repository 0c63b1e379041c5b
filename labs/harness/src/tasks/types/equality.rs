//! `==` for `Values`. No other task relies on it, so a wrong one costs only its own case.

use fastrand::Rng;

use super::contract::{BuiltOn, Contract};
use super::sets::{fixed_sample, show_set};
use super::values::{History, Step, inserting};
use crate::runtime::Failure;

/// Whether two sets are equal.
pub struct EqualityTask {
    /// Makes two sets, and gives `one == other` and `one != other`.
    pub function: fn(&History, &History) -> [bool; 2],
    /// The tasks that it calls.
    pub built_on: BuiltOn,
}

impl Contract for EqualityTask {
    type Input = [History; 2];
    type Output = [bool; 2];
    type Answer = ();

    fn name(&self) -> &'static str {
        "Values"
    }

    fn describe(&self, [one, other]: &[History; 2]) -> String {
        format!("The sets were made like this:\n  {}\n  {}", one.code("one"), other.code("other"))
    }

    fn call(&self, [one, other]: &[History; 2]) -> [bool; 2] {
        (self.function)(one, other)
    }

    fn check(&self, [one, other]: &[History; 2], answers: &[bool; 2]) -> Option<Failure> {
        let is_equal = one.members() == other.members();
        let (operator, right) = match *answers {
            [equal, _] if equal != is_equal => ("==", is_equal),
            [_, unequal] if unequal == is_equal => ("!=", !is_equal),
            _ => return None,
        };
        let failure = Failure::new(format!(
            "`one {operator} other` is {}. It should be {right}, because the sets are {} and {}.",
            !right,
            show_set(&one.members()),
            show_set(&other.members())
        ));
        if !is_equal || operator == "!=" {
            return Some(failure);
        }
        let text = "Two sets with the same values were made in different ways, and are not equal. \
                    A derived `==` compares the fields. So the fields must not show the order of \
                    the calls, or keep anything of a value that was removed.";
        Some(failure.caused_by("fields-differ", text))
    }

    fn answer(&self, _: [bool; 2]) {}

    fn generate(&self, random: &mut Rng, size: usize) -> [History; 2] {
        let one = History::random(random, size);
        with_a_rival(random, one)
    }

    fn extremes(&self) -> Vec<[History; 2]> {
        fixed_sample(400, |random, size| {
            let one = History::wide(random, size);
            with_a_rival(random, one)
        })
    }

    fn built_on(&self) -> BuiltOn {
        self.built_on
    }
}

/// `one` and a set that is made in another way, in either order. The other has the same values, or
/// one more, or one fewer, or one in place of another.
fn with_a_rival(random: &mut Rng, one: History) -> [History; 2] {
    let mut values = one.members();
    random.shuffle(&mut values);
    if random.u8(..4) == 0 {
        values.pop();
    }
    if random.u8(..4) == 0 {
        values.push(random.u8(..));
    }
    let mut other = History::of(&inserting(&values));
    let passing = random.u8(..);
    match random.u8(..3) {
        0 => other = History { collected: Some(values), steps: Vec::new() },
        1 => other.steps.extend([Step::Insert(passing), Step::Remove(passing)]),
        _ => {}
    }
    if random.bool() { [one, other] } else { [other, one] }
}
