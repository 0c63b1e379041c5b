//! `Problem::solutions` and `Solutions::next`. The solutions may come in any order.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::check::Call;
use super::contract::{BuiltOn, Contract};
use super::rule::solutions;
use super::sets::{fixed_sample, show_list, show_set};
use super::spec::Spec;
use super::stranger::{allow_calls, take_shown};
use crate::runtime::Failure;
use crate::runtime::allocator::multiply_memory_limit;

/// How often `next` is called after it should have ended. With this many, a search that returns
/// `None` at each conflict still reaches its next solution, and so shows its mistake.
const CALLS_PAST_THE_END: usize = 30;

/// How many times the course's limit on memory a deep search gets.
const DEEP_SEARCH_MEMORY: usize = 6;

/// What each call of `next` returned.
type Items = Vec<Option<Vec<u8>>>;

/// Takes some solutions from the student's iterator.
pub type Taker<'a> = &'a dyn Fn(&mut dyn Iterator<Item = Vec<u8>>) -> Items;

/// A problem, and how many of its solutions are asked for.
pub struct Enumeration {
    spec: Spec,
    wanted: Wanted,
}

enum Wanted {
    /// These are all of them.
    All(Vec<Vec<u8>>),
    /// The problem has at least this many.
    First(usize),
    /// The problem has this many, and a search that looks for one more takes far too long.
    NoMoreThan(usize),
}

impl Enumeration {
    fn of_all(spec: Spec) -> Self {
        let all = solutions(&spec.domains, &spec.rules(), usize::MAX);
        Self { spec, wanted: Wanted::All(all) }
    }

    fn calls(&self) -> usize {
        match &self.wanted {
            Wanted::All(all) => all.len() + CALLS_PAST_THE_END,
            Wanted::First(count) | Wanted::NoMoreThan(count) => *count,
        }
    }
}

/// The iterator over a problem's solutions.
pub struct SolutionsTask {
    /// Makes the problem and an iterator, and gives that to the taker.
    pub function: fn(&Spec, Taker<'_>) -> Items,
    /// The tasks that it calls.
    pub built_on: BuiltOn,
}

impl SolutionsTask {
    /// Every solution. The answer is how many there are.
    pub fn all_of(&self, spec: Spec) -> Call<'_, Self> {
        // Only a constraint can stop an endless search, so the problem is tried with one first.
        if spec.model.is_none() && spec.strangers.is_empty() {
            Call::new(self, Enumeration::of_all(spec.clone().with_onlooker())).keeps_its_contract();
        }
        Call::new(self, Enumeration::of_all(spec))
    }

    /// Expects `count` different solutions of a problem that has at least so many.
    pub fn finds(&self, count: usize, spec: Spec) {
        Call::new(self, Enumeration { spec, wanted: Wanted::First(count) }).keeps_its_contract();
    }

    /// As `finds`, for a problem in which it takes far too long to look for one more.
    pub(super) fn finds_and_stops(&self, count: usize, spec: Spec) {
        let wanted = Wanted::NoMoreThan(count);
        Call::new(self, Enumeration { spec, wanted }).keeps_its_contract();
    }

    /// As `finds`, for a problem that needs hundreds of guesses in a row. A right search may then
    /// hold tens of thousands of sets, and a right set may be large, so it gets more memory.
    pub fn finds_deep_down(&self, count: usize, spec: Spec) {
        multiply_memory_limit(DEEP_SEARCH_MEMORY);
        self.finds(count, spec);
    }
}

impl Contract for SolutionsTask {
    type Input = Enumeration;
    type Output = Items;
    type Answer = usize;

    fn name(&self) -> &'static str {
        "Solutions::next"
    }

    fn describe(&self, search: &Enumeration) -> String {
        let calls = search.calls();
        format!("{}\nCalls of `next` on `problem.solutions()`: {calls}.", search.spec.describe())
    }

    fn call(&self, search: &Enumeration) -> Items {
        let (pattern, text) = match search.wanted {
            Wanted::First(_) => (
                "too-much-work",
                "Only a few solutions were asked for, and a few guesses lead to each. Do not \
                 collect all solutions first. Propagate before each guess, and guess only at a \
                 variable that is not known. Take the newest branch next, and not the oldest.",
            ),
            Wanted::NoMoreThan(_) => (
                "works-ahead",
                "The search went on for longer than it was asked to. `solutions` must make no \
                 guess, and `next` must return as soon as it has one solution. It must not look \
                 for the one after that.",
            ),
            Wanted::All(_) => (
                "never-stops",
                "The search did not come to an end. Can it guess at a variable that is known? \
                 That has the fewest values, but a guess there changes nothing. Each guess must \
                 leave its variable with fewer values, and each call of `next` must go on from \
                 where the last one paused.",
            ),
        };
        let renew_budget = || allow_calls(search.spec.plenty_of_calls(), pattern, text);
        renew_budget();
        take_shown();
        (self.function)(&search.spec, &|solutions| {
            let mut items = Vec::new();
            for _ in 0..search.calls() {
                renew_budget();
                items.push(solutions.next());
            }
            items
        })
    }

    fn check(&self, search: &Enumeration, items: &Items) -> Option<Failure> {
        let mut seen = BTreeSet::new();
        let mut has_ended = false;
        for (call, item) in (1..).zip(items) {
            let Some(values) = item else {
                has_ended = true;
                continue;
            };
            let returned = format!("Call {call} of `next` returned Some({}).", show_list(values));
            if let Some(failure) = not_a_solution(&search.spec, values) {
                return Some(failure.beginning_with(&returned));
            }
            if has_ended {
                let failure =
                    Failure::new(format!("{returned} An earlier call had returned None."));
                let text = "`next` returned `None` and then went on. `None` means that no solution \
                            is left. After a conflict, go on to the next branch in the same call, \
                            with `continue`. `.ok()?` returns `None` there.";
                return Some(failure.caused_by("ends-at-a-conflict", text));
            }
            if !seen.insert(values) {
                let failure =
                    Failure::new(format!("{returned} An earlier call returned that too."));
                let text = "A solution came twice. `next` must remember in `self` what it has \
                            explored, and no two branches of a guess may share a value.";
                return Some(failure.caused_by("solution-repeated", text));
            }
        }
        too_few(search, &seen)
    }

    fn answer(&self, items: Items) -> usize {
        items.iter().flatten().count()
    }

    fn generate(&self, random: &mut Rng, size: usize) -> Enumeration {
        Enumeration::of_all(Spec::random(random, size))
    }

    fn extremes(&self) -> Vec<Enumeration> {
        fixed_sample(60, |random, size| Enumeration::of_all(Spec::awkward(random, size)))
    }

    fn built_on(&self) -> BuiltOn {
        self.built_on
    }
}

fn not_a_solution(spec: &Spec, values: &[u8]) -> Option<Failure> {
    if values.len() != spec.domains.len() {
        return Some(Failure::new(format!(
            "That has {} values. It should have {}, one for each variable.",
            values.len(),
            spec.domains.len()
        )));
    }
    for (variable, (value, domain)) in values.iter().zip(&spec.domains).enumerate() {
        if !domain.contains(value) {
            return Some(Failure::new(format!(
                "That is no solution, because variable {variable} must be in {}.",
                show_set(domain)
            )));
        }
    }
    let rule = spec.rules().into_iter().find(|rule| !rule.holds(values))?;
    let failure = Failure::new(format!("That is no solution. It breaks the rule that {rule}."));
    if spec.model.is_some() {
        return Some(failure);
    }
    let text = "The values break a constraint. Some constraints say nothing until their variables \
                are known. So propagate after the last guess too, and drop the branch on an `Err`.";
    Some(failure.caused_by("not-tested", text))
}

fn too_few(search: &Enumeration, seen: &BTreeSet<&Vec<u8>>) -> Option<Failure> {
    let expected = match &search.wanted {
        Wanted::First(count) | Wanted::NoMoreThan(count) if seen.len() == *count => return None,
        Wanted::First(count) | Wanted::NoMoreThan(count) => {
            format!("The problem has at least {count}.")
        }
        Wanted::All(all) => {
            let missing = all.iter().find(|solution| !seen.contains(solution))?;
            format!("The problem has {}. One that is missing is {}.", all.len(), show_list(missing))
        }
    };
    let count = seen.len();
    let ending = if count == 1 { "" } else { "s" };
    let failure =
        Failure::new(format!("`next` gave {count} solution{ending}, and then None. {expected}"));
    if search.spec.model.is_some() {
        return Some(failure);
    }
    if search.spec.domains.iter().any(|domain| domain.len() == 256) {
        let text = "Solutions are missing for a variable that has all 256 values. Can your choice \
                    of a variable pick one with so many, and does the guess try both 0 and 255?";
        return Some(failure.caused_by("solution-lost", text));
    }
    let text = "A solution was never given. Every value of the guessed variable needs a branch \
                with its own copy of the domains. The branches that wait must still be there after \
                a conflict, and after `next` has returned.";
    Some(failure.caused_by("solution-lost", text))
}
