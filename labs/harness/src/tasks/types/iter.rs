//! `Values::iter` and `Iter::next`.

use fastrand::Rng;

use super::check::Call;
use super::contract::{BuiltOn, Contract};
use super::sets::{joined, show_set};
use super::values::{History, Step};
use crate::runtime::Failure;

/// How often `next` is called after it should have ended.
const CALLS_PAST_THE_END: usize = 3;

/// The iterator over a set.
pub struct IterTask {
    /// Makes the set and an iterator, and calls `next` that many times.
    pub function: fn(&History, usize) -> Vec<Option<u8>>,
    /// The tasks that it calls.
    pub built_on: BuiltOn,
}

impl IterTask {
    /// A walk through the set that these `steps` make.
    pub fn after(&self, steps: &[Step]) -> Call<'_, Self> {
        Call::new(self, History::of(steps))
    }
}

impl Contract for IterTask {
    type Input = History;
    type Output = Vec<Option<u8>>;
    type Answer = Vec<u8>;

    fn name(&self) -> &'static str {
        "Iter::next"
    }

    fn describe(&self, history: &History) -> String {
        history.describe()
    }

    fn call(&self, history: &History) -> Vec<Option<u8>> {
        (self.function)(history, history.members().len() + CALLS_PAST_THE_END)
    }

    fn check(&self, history: &History, items: &Vec<Option<u8>>) -> Option<Failure> {
        let members = history.members();
        let right = |index: usize| members.get(index).copied();
        let index = (0..items.len()).find(|&index| items[index] != right(index))?;
        let mut sentence = format!(
            "On `values.iter()` for the set {}, call {} of `next` returned {:?}. It should return \
             {:?}.",
            show_set(&members),
            index + 1,
            items[index],
            right(index)
        );
        if index > 0 {
            let earlier = joined(items[..index].iter().map(|item| format!("{item:?}")), ", ");
            sentence += &format!(" Before that, it returned {earlier}.");
        }
        let failure = Failure::new(sentence);
        Some(with_cause(failure, &members, items, index))
    }

    fn answer(&self, items: Vec<Option<u8>>) -> Vec<u8> {
        items.into_iter().flatten().collect()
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

/// `index` is that of the first wrong item.
fn with_cause(failure: Failure, members: &[u8], items: &[Option<u8>], index: usize) -> Failure {
    if items[0].is_some() && items.iter().all(|item| *item == items[0]) {
        let text = "Every call of `next` gave the same value. It must change a field of `self` \
                    before it returns. A change to a local variable is lost.";
        return failure.caused_by("never-moves-on", text);
    }
    if index >= members.len() {
        let text = "`next` gave a value after the largest. Once it has passed the end, it must \
                    stay there. Can its position go back to 0, or stop at 255?";
        return failure.caused_by("goes-past-the-end", text);
    }
    let mut given: Vec<u8> = items.iter().flatten().copied().collect();
    given.sort_unstable();
    if given == members {
        let text = "`next` gave the right values in the wrong order. They must rise, whatever \
                    order they were put in. If `Values` keeps a `Vec`, the fix is in `insert` and \
                    `from_iter`: make them keep it sorted.";
        return failure.caused_by("not-in-order", text);
    }
    // A set of one value does not show which end is left out, unless that value is 255.
    if given == members[1..] && members != [255] {
        let text = "`next` left out the smallest value. Does it move on before it has looked at \
                    its first position? Remember that 0 is a value.";
        return failure.caused_by("first-skipped", text);
    }
    if given == members[..members.len() - 1] {
        let text = "`next` ended before it gave the largest value. Can its position jump over a \
                    value, or does the walk end too soon? Remember that 255 is a value, and that \
                    `..255` stops before it.";
        return failure.caused_by("last-skipped", text);
    }
    failure
}
