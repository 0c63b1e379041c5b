//! A problem as plain values.

use fastrand::Rng;

use super::model::Model;
use super::rule::{Rule, Test};
use super::sets::{
    Set, joined, pairs, random_choice, random_set_from_one, show_domains, with_awkward_values,
};
use super::stranger::{Stranger, Strength};

/// A problem to make: some domains or a model, and some constraints of the suite's own.
#[derive(Clone)]
pub struct Spec {
    /// What makes the problem, if that is not `Problem::new`.
    pub model: Option<Model>,
    /// The values that each variable may take.
    pub domains: Vec<Set>,
    /// What is passed to `require`.
    pub strangers: Vec<Stranger>,
}

impl Spec {
    /// A problem with no constraints.
    pub fn new(domains: Vec<Set>) -> Self {
        Self { model: None, domains, strangers: Vec::new() }
    }

    /// The problem that the student's function makes for `model`.
    pub fn of(model: Model) -> Self {
        Self { domains: model.ranges(), model: Some(model), strangers: Vec::new() }
    }

    /// Adds a constraint that removes all that it can.
    pub fn with(self, rule: Rule) -> Self {
        self.with_strength(rule, Strength::Full)
    }

    /// Adds a constraint that removes one value in each call.
    pub fn with_slow(self, rule: Rule) -> Self {
        self.with_strength(rule, Strength::OneAtATime)
    }

    /// Adds a constraint that removes nothing, and tests its rule once its variables are known.
    pub fn with_test(self, rule: Rule) -> Self {
        self.with_strength(rule, Strength::OnlyTests)
    }

    /// Adds a constraint that allows everything. It still counts its calls, and sees an empty domain.
    pub(super) fn with_onlooker(self) -> Self {
        self.with_test(Rule::different(&[]))
    }

    pub(super) fn with_strength(mut self, rule: Rule, strength: Strength) -> Self {
        let largest = pairs(&self.domains).map(|(_, value)| value).max().unwrap_or_default();
        // One more, so that a model whose range is too wide is not taken to have an empty domain.
        let largest = largest.saturating_add(1);
        let variable_count = self.domains.len();
        let is_in_a_model = self.model.is_some();
        self.strangers.push(Stranger { rule, strength, largest, variable_count, is_in_a_model });
        self
    }

    /// Up to four variables and four constraints.
    pub(super) fn random(random: &mut Rng, size: usize) -> Self {
        let count = 2 + size / 3;
        let mut domain = || random_set_from_one(random, 2);
        let domains = (0..count).map(|_| domain()).collect();
        Self::with_random_rules(random, domains)
    }

    /// As `random`, with awkward values and larger domains.
    pub(super) fn awkward(random: &mut Rng, size: usize) -> Self {
        let mut domain = || random_set_from_one(random, 3);
        let domains: Vec<Set> = (0..2 + size / 3).map(|_| domain()).collect();
        let domains = with_awkward_values(random, &domains);
        Self::with_random_rules(random, domains)
    }

    fn with_random_rules(random: &mut Rng, domains: Vec<Set>) -> Self {
        let count = domains.len();
        let mut spec = Self::new(domains);
        for _ in 0..random.usize(1..=count) {
            let tests =
                [Test::Rising, Test::Equal, Test::EvenSum, Test::AllDifferent, Test::AllDifferent];
            let test = tests[random.usize(..tests.len())].clone();
            let rule = Rule::new(test, &random_choice(random, count, 2));
            let strengths = [Strength::Full, Strength::OneAtATime, Strength::OnlyTests];
            spec = spec.with_strength(rule, strengths[random.usize(..strengths.len())]);
        }
        spec
    }

    /// Every rule that a solution must obey.
    pub(super) fn rules(&self) -> Vec<Rule> {
        let of_model = self.model.iter().flat_map(Model::rules).map(|(_, rule)| rule);
        of_model.chain(self.strangers.iter().map(|stranger| stranger.rule.clone())).collect()
    }

    /// How many calls of `narrow` are plenty for one call of `propagate` or `next`, even in code
    /// that tries out each value first.
    pub(super) fn plenty_of_calls(&self) -> usize {
        30_000 + 120 * self.domains.len().pow(2)
    }

    pub(super) fn describe(&self) -> String {
        let start = match &self.model {
            Some(model) => model.describe(),
            None => show_domains("`Problem::new` was given these domains", &self.domains),
        };
        if self.strangers.is_empty() {
            return format!("{start}\nNo constraint of the suite's own was added.");
        }
        let strangers = joined(self.strangers.iter().map(Stranger::describe), "\n  ");
        format!("{start}\n`require` was given these constraints of the suite's own:\n  {strangers}")
    }
}
