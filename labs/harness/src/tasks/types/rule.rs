//! Rules as plain values, and the independent answers about them, which are found by trying values.

use std::fmt;

use super::sets::{Set, joined, show_set};

/// What a rule asks of the values of its variables.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Test {
    AllDifferent,
    Sum(u32),
    Rising,
    Equal,
    EvenSum,
    Within(Set),
}

/// A rule about some variables.
#[derive(Clone, Debug)]
pub struct Rule {
    pub(super) test: Test,
    pub(super) variables: Vec<usize>,
}

impl Rule {
    pub(super) fn new(test: Test, variables: &[usize]) -> Self {
        Self { test, variables: variables.to_vec() }
    }

    /// No two of `variables` are equal.
    pub fn different(variables: &[usize]) -> Self {
        Self::new(Test::AllDifferent, variables)
    }

    /// The `variables` add up to `total`.
    pub fn sum(variables: &[usize], total: u32) -> Self {
        Self::new(Test::Sum(total), variables)
    }

    /// Each of `variables` is smaller than the next.
    pub fn rising(variables: &[usize]) -> Self {
        Self::new(Test::Rising, variables)
    }

    /// The `variables` all have one value.
    pub fn equal(variables: &[usize]) -> Self {
        Self::new(Test::Equal, variables)
    }

    /// The `variables` add up to an even number.
    pub fn even_sum(variables: &[usize]) -> Self {
        Self::new(Test::EvenSum, variables)
    }

    /// The value of `variable` is one of `values`.
    pub fn within(variable: usize, values: &[u8]) -> Self {
        Self::new(Test::Within(values.to_vec()), &[variable])
    }

    /// Whether `values`, which has one for each variable of the problem, obeys the rule.
    pub(super) fn holds(&self, values: &[u8]) -> bool {
        self.test.holds(self.variables.iter().map(|&variable| values[variable]))
    }

    /// Whether the `values` of a problem's first variables may still obey the rule.
    fn may_hold(&self, values: &[u8]) -> bool {
        if self.test == Test::AllDifferent {
            let chosen = self.variables.iter().filter_map(|&variable| values.get(variable));
            return self.test.holds(chosen.copied());
        }
        self.variables.iter().any(|&variable| variable >= values.len()) || self.holds(values)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let variables = joined(&self.variables, ", ");
        match &self.test {
            Test::AllDifferent => write!(f, "variables {variables} are all different"),
            Test::Sum(total) => write!(f, "variables {variables} add up to {total}"),
            Test::Rising => write!(f, "variables {variables} rise, in that order"),
            Test::Equal => write!(f, "variables {variables} are equal"),
            Test::EvenSum => write!(f, "variables {variables} add up to an even number"),
            Test::Within(set) => write!(f, "variable {variables} is in {}", show_set(set)),
        }
    }
}

impl Test {
    pub fn holds(&self, mut values: impl Iterator<Item = u8>) -> bool {
        match self {
            Self::AllDifferent => {
                let mut is_seen = [false; 256];
                values.all(|value| !std::mem::replace(&mut is_seen[usize::from(value)], true))
            }
            Self::Sum(total) => values.map(u32::from).sum::<u32>() == *total,
            Self::Rising => values.is_sorted_by(|one, next| one < next),
            Self::Equal => values.is_sorted_by(|one, next| one == next),
            Self::EvenSum => values.map(u32::from).sum::<u32>() % 2 == 0,
            Self::Within(set) => values.all(|value| set.contains(&value)),
        }
    }

    /// A value from each of `domains` that passes the test. `fixed` is an index and its value.
    pub fn way(&self, domains: &[Set], fixed: Option<(usize, u8)>) -> Option<Vec<u8>> {
        let mut chosen = Vec::with_capacity(domains.len());
        self.extend(domains, fixed, &mut chosen).then_some(chosen)
    }

    fn extend(&self, domains: &[Set], fixed: Option<(usize, u8)>, chosen: &mut Vec<u8>) -> bool {
        let index = chosen.len();
        let Some(domain) = domains.get(index) else {
            return self.holds(chosen.iter().copied());
        };
        for &value in domain {
            if fixed.is_some_and(|(at, only)| at == index && only != value) {
                continue;
            }
            chosen.push(value);
            if self.extend(domains, fixed, chosen) {
                return true;
            }
            chosen.pop();
        }
        false
    }
}

/// Up to `limit` choices of a value from each domain that obey all `rules`, in rising order.
pub fn solutions(domains: &[Set], rules: &[Rule], limit: usize) -> Vec<Vec<u8>> {
    if domains.iter().any(Vec::is_empty) {
        return Vec::new();
    }
    let mut rules_of = vec![Vec::new(); domains.len()];
    for rule in rules {
        for &variable in &rule.variables {
            rules_of[variable].push(rule);
        }
    }
    let mut listing = Listing { domains, rules_of, limit, found: Vec::new() };
    listing.extend(&mut Vec::new());
    listing.found
}

struct Listing<'a> {
    domains: &'a [Set],
    rules_of: Vec<Vec<&'a Rule>>,
    limit: usize,
    found: Vec<Vec<u8>>,
}

impl Listing<'_> {
    fn extend(&mut self, chosen: &mut Vec<u8>) {
        let variable = chosen.len();
        let Some(domain) = self.domains.get(variable) else {
            return self.found.push(chosen.clone());
        };
        for &value in domain {
            if self.found.len() == self.limit {
                return;
            }
            chosen.push(value);
            if self.rules_of[variable].iter().all(|rule| rule.may_hold(chosen)) {
                self.extend(chosen);
            }
            chosen.pop();
        }
    }
}
