//! The constraint that a student writes for the `order` of a timetable.
//!
//! It has no public name, so it is reached through `propagate`. A constraint of the suite's own is
//! called after it, and sees a domain that it has left empty.

use fastrand::Rng;

use super::contract::{BuiltOn, Contract};
use super::model::Model;
use super::problem::{Propagated, Propagation};
use super::rule::solutions;
use super::sets::{
    Set, first_extra, fixed_sample, random_choice, random_set_from_one, show_domains, show_list,
    with_awkward_values,
};
use super::spec::Spec;
use crate::runtime::Failure;

/// The contract of `narrow`, for the rule that one exam is before another.
pub struct OrderTask {
    /// Makes the problem, and propagates in the domains.
    pub function: fn(&Spec, &[Set]) -> Propagated,
    /// The tasks that it calls.
    pub built_on: BuiltOn,
}

impl Contract for OrderTask {
    type Input = Propagation;
    type Output = Propagated;
    type Answer = ();

    fn name(&self) -> &'static str {
        "timetable"
    }

    fn describe(&self, input: &Propagation) -> String {
        input.describe()
    }

    fn call(&self, input: &Propagation) -> Propagated {
        input.run(self.function)
    }

    fn check(&self, input: &Propagation, output: &Propagated) -> Option<Failure> {
        // A model may leave out times that no solution uses, and then those cannot be given.
        if output.domains != input.spec.domains {
            return None;
        }
        let found = solutions(&input.start, &input.spec.rules(), usize::MAX);
        let Some(after) = &output.narrowed else {
            return Some(too_strict("returned Err(Conflict)", found.first()?));
        };
        let failure = wrong_domains(input, after, &found)?;
        Some(failure.adding(show_domains("The domains after the call", after)))
    }

    fn answer(&self, _: Propagated) {}

    fn generate(&self, random: &mut Rng, size: usize) -> Propagation {
        let times = random_times(random, size);
        with_one_pair(random, times)
    }

    fn extremes(&self) -> Vec<Propagation> {
        fixed_sample(300, |random, size| {
            let times = random_times(random, size);
            let times = with_awkward_values(random, &times);
            with_one_pair(random, times)
        })
    }

    fn has_a_constraint(&self) -> bool {
        true
    }

    fn built_on(&self) -> BuiltOn {
        self.built_on
    }
}

fn random_times(random: &mut Rng, size: usize) -> Vec<Set> {
    let mut times = || random_set_from_one(random, size as u8);
    (0..2 + size / 4).map(|_| times()).collect()
}

/// A second pair could notice what the first has missed, and so hide it.
fn with_one_pair(random: &mut Rng, times: Vec<Set>) -> Propagation {
    let pair = random_choice(random, times.len(), 2);
    let model = Model::Timetable { times, students: Vec::new(), order: vec![(pair[0], pair[1])] };
    Propagation::partway(random, Spec::of(model).with_onlooker())
}

/// The advice for a timetable whose `order` rules out too much.
pub(super) const TOO_STRICT: &str = "A right timetable was refused. For `order`, the first exam \
    loses only times that are not below the largest time of the second. The second loses only \
    times that are not above the smallest time of the first.";

fn too_strict(result: &str, solution: &[u8]) -> Failure {
    let sentence = format!("`propagate` {result}, though {} is a solution.", show_list(solution));
    Failure::new(sentence).caused_by("too-strict", TOO_STRICT)
}

fn wrong_domains(input: &Propagation, after: &[Set], found: &[Vec<u8>]) -> Option<Failure> {
    if let Some((exam, time)) = first_extra(after, &input.start) {
        let failure =
            Failure::new(format!("`propagate` added {time} to the times of exam {exam}."));
        let text = "A constraint may only remove values. A domain may have gaps, so keep some of \
                    its own values, and do not make a new one from a range.";
        return Some(failure.caused_by("value-added", text));
    }
    for solution in found {
        if let Some(exam) = (0..after.len()).find(|&exam| !after[exam].contains(&solution[exam])) {
            let result = format!("removed {} from exam {exam}", solution[exam]);
            return Some(too_strict(&result, solution));
        }
    }
    let rule = &input.spec.rules()[0];
    let is_decided = rule.variables.iter().all(|&exam| after[exam].len() <= 1);
    if !is_decided || !found.is_empty() {
        return None;
    }
    let failure = Failure::new(format!(
        "`propagate` returned Ok. It should return Err(Conflict), because exam {} must be before \
         exam {}.",
        rule.variables[0], rule.variables[1]
    ));
    let text = "The order is broken. Two equal times break it too, and your constraint must \
                return `Err` for that when both exams are known.";
    Some(failure.caused_by("order-not-kept", text))
}
