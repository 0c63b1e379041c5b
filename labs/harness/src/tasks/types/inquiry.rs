//! What a model's problem is asked, and what it can answer.

use fastrand::Rng;

use super::fillings::{Filling, near, rules_with_ranges};
use super::model::Model;
use super::sets::Set;

/// In how many ways the domains are partly narrowed around each right timetable.
const PARTLY_NARROWED: usize = 3;

/// Asks whether a problem allows some values.
pub struct Question {
    /// A value for each variable.
    pub values: Vec<u8>,
    /// What each variable keeps of its domain. That is its value, and perhaps some others.
    pub kept: Vec<Set>,
}

/// What a problem says to a [`Question`].
#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    /// The problem has this number of variables, which is not the number of values.
    Variables(usize),
    /// The domain of this variable lacks its value from the start.
    NotInDomain(usize),
    /// `propagate` returned `Err`.
    Conflict,
    /// `propagate` returned `Ok`, and removed the value of this variable.
    Removed(usize),
    /// `propagate` returned `Ok`, and kept every value.
    Allowed,
}

/// A model, and the questions for its problem. Each question has the filling that it is about.
pub struct Inquiry {
    pub(super) model: Model,
    pub(super) fillings: Vec<Filling>,
    pub(super) questions: Vec<Question>,
}

impl Inquiry {
    /// Asks about `values` alone.
    pub(super) fn only(model: Model, values: &[u8]) -> Self {
        let mut broken = rules_with_ranges(&model);
        broken.retain(|(_, rule)| !rule.holds(values));
        let kept = values.iter().map(|&value| vec![value]).collect();
        let fillings = vec![Filling { values: values.to_vec(), broken }];
        Self { model, fillings, questions: vec![Question { values: values.to_vec(), kept }] }
    }

    /// Asks about `first`, and about fillings that are close to it.
    pub(super) fn new(model: Model, first: &[u8]) -> Self {
        let mut fillings = Vec::new();
        let mut questions = Vec::new();
        let mut random = Rng::with_seed(0);
        for Filling { values, broken } in near(&model, first) {
            let mut choices: Vec<Vec<Set>> = vec![values.iter().map(|&it| vec![it]).collect()];
            // A timetable has a constraint that no earlier task has tried on open domains.
            if let Model::Timetable { times, .. } = &model
                && broken.is_empty()
            {
                choices.push(times.clone());
                for _ in 0..PARTLY_NARROWED {
                    choices.push(partly_narrowed(&mut random, times, &values));
                }
            }
            for kept in choices {
                questions.push(Question { values: values.clone(), kept });
                fillings.push(Filling { values: values.clone(), broken: broken.clone() });
            }
        }
        Self { model, fillings, questions }
    }
}

/// Each of `domains` with its own one of `values`, and with about half of its others.
fn partly_narrowed(random: &mut Rng, domains: &[Set], values: &[u8]) -> Vec<Set> {
    let mut narrowed = domains.to_vec();
    for (domain, value) in narrowed.iter_mut().zip(values) {
        domain.retain(|other| other == value || random.bool());
    }
    narrowed
}
