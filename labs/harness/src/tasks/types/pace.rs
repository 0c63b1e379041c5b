//! When a search does its work: not before it is asked, and with propagation before each guess.
//!
//! A right search may propagate every value of a guess before it follows one, and `propagate` may
//! try values out. So no check here limits which domains a constraint is shown.

use super::cause::explain;
use super::rule::{Rule, Test};
use super::sets::{Set, first};
use super::solutions::SolutionsTask;
use super::spec::Spec;
use super::stranger::{Strength, calls_made, take_shown};
use crate::runtime::Failure;

/// With this many variables of two values each, no search can try every choice.
const TOO_MANY_TO_TRY: usize = 24;

impl SolutionsTask {
    /// Expects `count` solutions to take more calls of `narrow` than one does. Each solution must
    /// be tested by the constraints, so only a search that works ahead can make as few.
    pub fn works_only_when_asked(&self, count: usize, spec: Spec) {
        let calls_for = |count| {
            let before = calls_made();
            self.finds(count, spec.clone());
            calls_made() - before
        };
        let for_one = calls_for(1);
        let for_many = calls_for(count);
        if for_many > for_one {
            return;
        }
        let failure = Failure::new(format!(
            "For one solution, your code called `narrow` {for_one} times. For {count} solutions, \
             it called it {for_many} times. One solution should take less work than {count}."
        ));
        let text = "Solutions were found before they were asked for. `next` must return as soon \
                    as it has one, and keep the branches that are left for the next call.";
        explain(self, failure.adding(spec.describe()).caused_by("works-ahead", text), false).raise()
    }

    /// Expects `solutions` not to look for the first solution, nor `next` for a second.
    pub fn does_not_look_ahead(&self) {
        let spec = Spec::new(vec![vec![1, 2]; TOO_MANY_TO_TRY]);
        let variables = first(TOO_MANY_TO_TRY);
        let anything = Rule::new(Test::Within(vec![1, 2]), &variables);
        // A search that is slow for any other reason fails here, with advice that fits.
        self.finds(1, spec.clone().with_onlooker());
        self.finds_and_stops(0, spec.clone().with_test(Rule::sum(&variables, 0)));
        self.finds_and_stops(1, spec.with_strength(anything, Strength::AllowsOnlyTheFirst));
    }

    /// Expects the constraints to have had their last word before each guess.
    ///
    /// One variable is settled by a slow constraint. Only guesses can settle the others. So the
    /// constraints must be shown that variable settled, with each number of guesses from none up.
    pub fn propagates_fully_before_each_guess(&self) {
        let slow = 2;
        let mut domains = vec![vec![1, 2]; 5];
        domains[slow] = (1..=9).collect();
        let anything = Rule::new(Test::Within(domains[slow].clone()), &first(domains.len()));
        let spec = Spec::new(domains).with_slow(Rule::within(slow, &[5]));
        let spec = spec.with_strength(anything, Strength::Watches);
        self.finds(1, spec.clone());

        let known_in = |domains: &[Set]| domains.iter().filter(|domain| domain.len() == 1).count();
        let mut shown = take_shown();
        shown.retain(|domains| domains[slow] == [5]);
        let was_shown = |guesses: usize| shown.iter().any(|it| known_in(it) == guesses + 1);
        let Some(guesses) = (0..spec.domains.len() - 1).find(|&it| !was_shown(it)) else { return };
        let failure = Failure::new(format!(
            "`next` made guess number {} before the constraints had removed all that they could.",
            guesses + 1
        ));
        let text = "A guess was made with no whole propagation before it. Call `propagate` on \
                    every branch, and also on the first one, before you split it.";
        let failure = failure.adding(spec.describe()).caused_by("guesses-too-soon", text);
        explain(self, failure, false).raise()
    }
}
