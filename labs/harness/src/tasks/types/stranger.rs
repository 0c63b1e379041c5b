//! The suite's own constraints, which the student's `Problem` has never seen.

use std::cell::{Cell, RefCell};

use super::rule::Rule;
use super::sets::{Set, pairs};
use crate::runtime::Failure;

thread_local! {
    /// How many more calls of `narrow` are allowed, and the pattern's name and text for one more.
    static BUDGET: Cell<(usize, &'static str, &'static str)> = const { Cell::new((0, "", "")) };
    static CALLS_MADE: Cell<usize> = const { Cell::new(0) };
    /// The domains that a constraint which watches has been shown.
    static SHOWN: RefCell<Vec<Vec<Set>>> = const { RefCell::new(Vec::new()) };
}

/// In a larger problem, a constraint looks for an empty domain only among its own variables.
const MOST_VARIABLES_TO_LOOK_AT: usize = 8;

/// How much one call removes. The contract of `narrow` allows each of these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Strength {
    /// Every value that no way uses.
    Full,
    /// The first such value.
    OneAtATime,
    /// Nothing. It only tests the rule once all its variables are known.
    OnlyTests,
    /// Nothing. It keeps a copy of the domains of each call.
    Watches,
    /// Nothing. The first whole choice of values that it is shown is the only one that it allows.
    /// So a search finds one solution at once, whatever its order, and never a second.
    AllowsOnlyTheFirst,
}

/// A constraint of the suite's own.
#[derive(Clone, Debug)]
pub struct Stranger {
    pub(super) rule: Rule,
    pub(super) strength: Strength,
    /// No domain has a larger value.
    pub(super) largest: u8,
    /// How many variables the problem has.
    pub(super) variable_count: usize,
    /// Whether the problem has constraints of the student's too.
    pub(super) is_in_a_model: bool,
}

/// Allows this many more `calls` of `narrow`. A count ends a search at the same point on any machine.
pub(super) fn allow_calls(calls: usize, pattern: &'static str, text: &'static str) {
    BUDGET.set((calls, pattern, text));
}

/// How often `narrow` has been called in this case.
pub(super) fn calls_made() -> usize {
    CALLS_MADE.get()
}

/// The domains that a watching constraint has been shown since this was last called.
pub(super) fn take_shown() -> Vec<Vec<Set>> {
    SHOWN.take()
}

impl Stranger {
    /// The variables and values that one call of `narrow` removes, or `None` for a conflict.
    /// `has` says whether a variable's domain has a value.
    pub fn narrow(&self, has: &dyn Fn(usize, u8) -> bool) -> Option<Vec<(usize, u8)>> {
        spend_a_call();
        let domain =
            |&variable: &usize| (0..=self.largest).filter(|&it| has(variable, it)).collect();
        let domains: Vec<Set> = self.rule.variables.iter().map(domain).collect();
        if let Some(index) = domains.iter().position(Vec::is_empty) {
            self.given_an_empty_domain(self.rule.variables[index]).raise();
        }
        if self.variable_count <= MOST_VARIABLES_TO_LOOK_AT {
            let is_empty = |&variable: &usize| !(0..=255).any(|value| has(variable, value));
            if let Some(variable) = (0..self.variable_count).find(is_empty) {
                self.given_an_empty_domain(variable).raise();
            }
        }
        let is_whole = domains.iter().all(|domain| domain.len() == 1);
        match self.strength {
            Strength::Watches => SHOWN.with_borrow_mut(|shown| shown.push(domains.clone())),
            Strength::AllowsOnlyTheFirst if is_whole && !is_the_first_shown(&domains) => {
                return None;
            }
            _ => {}
        }
        self.removals(&domains)
    }

    fn given_an_empty_domain(&self, variable: usize) -> Failure {
        let failure = Failure::new(format!(
            "Your code called `narrow` while variable {variable} had no values. No constraint may \
             be given an empty domain."
        ));
        let text = if self.is_in_a_model {
            "A domain was empty when the suite's constraint was called, after yours. Each `narrow` \
             must return `Err(Conflict)` in the same call in which it empties a domain. It is not \
             enough that the next call notices."
        } else {
            "An empty domain was not noticed. Before it calls any constraint, `propagate` must \
             look for one in the `domains` that it is given, and return `Err(Conflict)`."
        };
        failure.caused_by("empty-domain", text)
    }

    /// The same, for the `domains` of the rule's own variables.
    pub(super) fn removals(&self, domains: &[Set]) -> Option<Vec<(usize, u8)>> {
        let Rule { test, variables } = &self.rule;
        if domains.iter().all(|domain| domain.len() == 1) {
            return test.holds(domains.iter().map(|domain| domain[0])).then(Vec::new);
        }
        let most = match self.strength {
            Strength::Full => usize::MAX,
            Strength::OneAtATime => 1,
            Strength::OnlyTests | Strength::Watches | Strength::AllowsOnlyTheFirst => 0,
        };
        let unused = pairs(domains).filter(|&pair| test.way(domains, Some(pair)).is_none());
        let unused: Vec<(usize, u8)> = unused.take(most).collect();
        let lost_by = |index| unused.iter().filter(|(at, _)| *at == index).count();
        if domains.iter().enumerate().any(|(index, domain)| lost_by(index) == domain.len()) {
            return None;
        }
        Some(unused.into_iter().map(|(index, value)| (variables[index], value)).collect())
    }

    pub(super) fn describe(&self) -> String {
        let how = match self.strength {
            _ if self.rule.variables.is_empty() => return "one that allows everything".into(),
            Strength::Watches => return "one that allows everything".into(),
            Strength::AllowsOnlyTheFirst => {
                return "one that allows only the first whole choice of values that it is shown"
                    .into();
            }
            Strength::Full => "",
            Strength::OneAtATime => " (it removes one value in each call)",
            Strength::OnlyTests => " (it waits until they are known)",
        };
        format!("{}{how}", self.rule)
    }
}

fn spend_a_call() {
    let (calls, pattern, text) = BUDGET.get();
    if calls == 0 {
        let sentence = "Your code called `narrow` far more often than this problem needs, so it \
                        was stopped.";
        let mut failure = Failure::new(sentence).caused_by(pattern, text);
        failure.is_loop = true;
        failure.raise();
    }
    BUDGET.set((calls - 1, pattern, text));
    CALLS_MADE.set(calls_made() + 1);
}

fn is_the_first_shown(domains: &[Set]) -> bool {
    SHOWN.with_borrow_mut(|shown| {
        if shown.is_empty() {
            shown.push(domains.to_vec());
        }
        shown[0] == domains
    })
}
