//! `Values`: a set with `insert`, `remove` and `collect`.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::check::Call;
use super::contract::{Contract, blaming};
use super::sets::{Set, every_value, fixed_sample, joined, show_list, show_set};
use crate::runtime::Failure;

/// One change to a set.
#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    /// A call of `insert`.
    Insert(u8),
    /// A call of `remove`.
    Remove(u8),
}

/// One call of `insert` for each of `values`.
pub fn inserting(values: &[u8]) -> Vec<Step> {
    values.iter().copied().map(Step::Insert).collect()
}

/// How a set was made.
#[derive(Clone)]
pub struct History {
    /// What it was collected from, or `None` if it began as `Values::empty()`.
    pub collected: Option<Vec<u8>>,
    /// What was done to it then.
    pub steps: Vec<Step>,
}

/// What the methods of a set say about it.
pub struct Seen {
    /// The values for which `contains` is true.
    pub members: Set,
    /// What `len` returned.
    pub len: usize,
    /// What `is_empty` returned.
    pub is_empty: bool,
    /// What `only` returned.
    pub only: Option<u8>,
}

impl History {
    pub(super) fn of(steps: &[Step]) -> Self {
        Self { collected: None, steps: steps.to_vec() }
    }

    /// Up to `2 * size` changes, with few values so that they meet.
    pub(super) fn random(random: &mut Rng, size: usize) -> Self {
        let mut steps = Vec::new();
        for _ in 0..random.usize(size..=2 * size) {
            let value = random.u8(1..=size as u8 + 1);
            steps.push(if random.u8(..3) == 0 { Step::Remove(value) } else { Step::Insert(value) });
        }
        Self { collected: None, steps }
    }

    /// A set of any values that grows and then shrinks. It may grow large, because a set may change
    /// its fields at some size.
    pub(super) fn wide(random: &mut Rng, size: usize) -> Self {
        let centre = random.u8(..);
        let mut values = Vec::new();
        for _ in 0..random.usize(1..=2 * size * size) {
            let near = centre.wrapping_add(random.u8(..8));
            let far = centre.wrapping_add(32 * random.u8(..8));
            values.push([near, near, far, random.u8(..), 0, 255][random.usize(..6)]);
        }
        let mut history = Self::of(&inserting(&values));
        if random.u8(..3) == 0 {
            history = Self { collected: Some(values.clone()), steps: Vec::new() };
        }
        random.shuffle(&mut values);
        for &value in &values[..random.usize(..=values.len())] {
            history.steps.push(Step::Remove(value));
            match random.u8(..8) {
                0 => history.steps.push(Step::Insert(value)),
                1 => history.steps.push(Step::Remove(random.u8(..))),
                _ => {}
            }
        }
        history
    }

    /// Each value alone, and all of them. Then each choice of some values that are near and far
    /// apart, because a set may keep those in different fields. Then long histories.
    pub(super) fn extremes() -> Vec<Self> {
        let mut choices = vec![Vec::new()];
        for value in [3, 4, 70, 130, 200, 201] {
            for mut steps in choices.clone() {
                steps.push(Step::Insert(value));
                choices.push(steps);
            }
        }
        let mut all: Vec<Self> = (0..=255).map(|value| Self::of(&[Step::Insert(value)])).collect();
        let mut steps = inserting(&every_value());
        all.push(Self::of(&steps));
        all.extend(choices.iter().map(|steps| Self::of(steps)));
        all.extend(fixed_sample(200, Self::wide));
        steps.extend((0..=255).map(Step::Remove));
        all.push(Self::of(&steps));
        all
    }

    /// The values that the set should have at the end.
    pub(super) fn members(&self) -> Set {
        let mut set = BTreeSet::from_iter(self.collected.iter().flatten().copied());
        for step in &self.steps {
            match step {
                Step::Insert(value) => set.insert(*value),
                Step::Remove(value) => set.remove(value),
            };
        }
        set.into_iter().collect()
    }

    pub(super) fn describe(&self) -> String {
        format!("The set was made like this:\n  {}", self.code("values"))
    }

    /// The statements that make the set, in a variable of this `name`.
    pub(super) fn code(&self, name: &str) -> String {
        let first = match &self.collected {
            Some(values) => format!("Values::from_iter({})", show_list(values)),
            None => "Values::empty()".to_owned(),
        };
        let steps = self.steps.iter().map(|step| match step {
            Step::Insert(value) => format!("{name}.insert({value});"),
            Step::Remove(value) => format!("{name}.remove({value});"),
        });
        let lines = [format!("let mut {name} = {first};")].into_iter().chain(steps);
        joined(lines, "\n  ")
    }

    /// Whether some value was put in while the set had it.
    fn adds_twice(&self) -> bool {
        let mut set = BTreeSet::new();
        let collected = self.collected.iter().flatten().map(|&value| Step::Insert(value));
        for step in collected.chain(self.steps.iter().copied()) {
            match step {
                Step::Insert(value) if !set.insert(value) => return true,
                Step::Insert(_) => {}
                Step::Remove(value) => _ = set.remove(&value),
            }
        }
        false
    }
}

/// The struct `Values`, but for `iter` and its text.
pub struct ValuesTask {
    /// Makes the set, and asks it about itself.
    pub function: fn(&History) -> Seen,
}

impl ValuesTask {
    /// The empty set after these `steps`.
    pub fn after(&self, steps: &[Step]) -> Call<'_, Self> {
        Call::new(self, History::of(steps))
    }

    /// The set that is collected from `values`, after these `steps`.
    pub fn collecting(&self, values: &[u8], steps: &[Step]) -> Call<'_, Self> {
        Call::new(self, History { collected: Some(values.to_vec()), steps: steps.to_vec() })
    }
}

impl Contract for ValuesTask {
    type Input = History;
    type Output = Seen;
    type Answer = Set;

    fn name(&self) -> &'static str {
        "Values"
    }

    fn describe(&self, history: &History) -> String {
        history.describe()
    }

    fn call(&self, history: &History) -> Seen {
        (self.function)(history)
    }

    fn check(&self, history: &History, seen: &Seen) -> Option<Failure> {
        let members = history.members();
        let differs = |value: &u8| members.contains(value) != seen.members.contains(value);
        if seen.members != members {
            let value = (0..=255).find(differs)?;
            return Some(wrong_member(history, &members, value));
        }
        let wrong = |method: &str, answer: String, right: String| {
            Failure::new(format!(
                "`values.{method}()` returned {answer}. It should return {right}, because the set \
                 is {}.",
                show_set(&members)
            ))
        };
        if seen.len != members.len() {
            let failure = wrong("len", seen.len.to_string(), members.len().to_string());
            return Some(wrong_length(failure, history, seen.len, members.len()));
        }
        if seen.is_empty != members.is_empty() {
            let failure =
                wrong("is_empty", seen.is_empty.to_string(), (!seen.is_empty).to_string());
            return Some(blaming("Values::is_empty", failure));
        }
        let only = if let [value] = members[..] { Some(value) } else { None };
        if seen.only == only {
            return None;
        }
        let mut failure = wrong("only", format!("{:?}", seen.only), format!("{only:?}"));
        if members.len() > 1 {
            let text = "`only` gave a value of a set that has several. It must look at how many \
                        values there are, and not only at the first.";
            failure = failure.caused_by("first-for-only", text);
        }
        Some(blaming("Values::only", failure))
    }

    fn answer(&self, seen: Seen) -> Set {
        seen.members
    }

    fn generate(&self, random: &mut Rng, size: usize) -> History {
        let mut history = History::random(random, size);
        if random.u8(..3) == 0 {
            history.collected = Some((0..size).map(|_| random.u8(1..=size as u8 + 1)).collect());
            history.steps.truncate(random.usize(..size));
        }
        history
    }

    fn extremes(&self) -> Vec<History> {
        History::extremes()
    }
}

fn kept_twice(failure: Failure) -> Failure {
    let text = "A value was put in while the set already had it, and the set then behaved as if it \
                had that value twice. Both `insert` and `from_iter` must look for it first.";
    failure.caused_by("value-kept-twice", text)
}

fn wrong_member(history: &History, members: &[u8], value: u8) -> Failure {
    let is_member = members.contains(&value);
    let failure = Failure::new(format!(
        "`values.contains({value})` returned {}. It should return {is_member}, because the set \
         should be {}.",
        !is_member,
        show_set(members)
    ));
    if !is_member && history.adds_twice() && history.steps.contains(&Step::Remove(value)) {
        return kept_twice(failure);
    }
    if history.steps.iter().any(|step| matches!(step, Step::Remove(_))) {
        let text = "The set is wrong, and `remove` had been called. Does `remove` take out just \
                    that value, and change nothing when the value is not there?";
        return failure.caused_by("wrong-removal", text);
    }
    if value == 0 || value >= 32 {
        let text = "The set is wrong about 0 or about a large value. Every `u8` is a value. Do \
                    the fields have a separate place for each of the 256?";
        return failure.caused_by("too-few-values", text);
    }
    failure
}

fn wrong_length(failure: Failure, history: &History, answer: usize, right: usize) -> Failure {
    if right == 256 && (answer == 0 || answer == 255) {
        let text = "The count is wrong for the set of all 256 values. A `u8` ends at 255, so \
                    count in a `usize`, and use `0..=255` to reach the last value.";
        return failure.caused_by("narrow-integer", text);
    }
    if answer > right && history.adds_twice() {
        return kept_twice(failure);
    }
    failure
}
