//! `AllDifferent` and `Sum`, which share the contract of `Constraint::narrow`.
//!
//! A constraint may remove more than it must. So its result is held between two limits: it keeps
//! every value that some way uses, and it loses every value that its contract names.

use fastrand::Rng;

use super::check::Call;
use super::contract::{BuiltOn, Contract};
use super::rule::{Rule, Test};
use super::sets::{
    Set, every_list_of_small_sets, every_value, first, first_extra, fixed_sample, joined, pairs,
    random_choice, random_set_from_one, show_domains, show_list, with_awkward_values,
};
use crate::runtime::Failure;

/// The domains after a call, or `None` for `Err(Conflict)`.
type Narrowed = Option<Vec<Set>>;

/// One call of `narrow`.
pub struct Narrowing {
    rule: Rule,
    domains: Vec<Set>,
}

/// The constraint `AllDifferent`.
pub struct AllDifferentTask {
    /// Makes the constraint for the variables, and narrows the domains.
    pub function: fn(&[usize], &[Set]) -> Narrowed,
    /// The tasks that it calls.
    pub built_on: BuiltOn,
}

/// The constraint `Sum`.
pub struct SumTask {
    /// Makes the constraint for the variables and the total, and narrows the domains.
    pub function: fn(&[usize], u32, &[Set]) -> Narrowed,
    /// The tasks that it calls.
    pub built_on: BuiltOn,
}

impl AllDifferentTask {
    /// One call of `narrow`.
    pub fn on(&self, variables: &[usize], domains: Vec<Set>) -> Call<'_, Self> {
        Call::new(self, Narrowing { rule: Rule::different(variables), domains })
    }
}

impl SumTask {
    /// One call of `narrow`.
    pub fn on(&self, variables: &[usize], total: u32, domains: Vec<Set>) -> Call<'_, Self> {
        Call::new(self, sum_of(variables, total, domains))
    }
}

impl Contract for AllDifferentTask {
    type Input = Narrowing;
    type Output = Narrowed;
    type Answer = Narrowed;

    fn name(&self) -> &'static str {
        "AllDifferent::narrow"
    }

    fn describe(&self, input: &Narrowing) -> String {
        input.describe(&format!("AllDifferent::new(vec!{})", show_list(&input.rule.variables)))
    }

    fn call(&self, input: &Narrowing) -> Narrowed {
        (self.function)(&input.rule.variables, &input.domains)
    }

    fn check(&self, input: &Narrowing, output: &Narrowed) -> Option<Failure> {
        let text = "A value that some way needs was ruled out. A known variable rules its value \
                    out only for the others, not for itself. If you look for hidden singles, a \
                    value needs a place only if all the domains together have exactly as many \
                    values as there are variables. If you count values, 0 is one of them, and \
                    there may be 256.";
        let too_strong = ("too-strong", text);
        input.check(output, too_strong, &|variable, value| {
            let is_known_rival =
                |other: &usize| *other != variable && input.domains[*other] == [value];
            let rival = input.rule.variables.iter().copied().find(is_known_rival)?;
            Some(format!("variable {rival} was known to be {value}"))
        })
    }

    fn answer(&self, output: Narrowed) -> Narrowed {
        output
    }

    fn generate(&self, random: &mut Rng, size: usize) -> Narrowing {
        let (variables, domains) = random_scope(random, size);
        Narrowing { rule: Rule::different(&variables), domains }
    }

    fn extremes(&self) -> Vec<Narrowing> {
        let mut inputs = fixed_sample(400, |random, size| {
            let (variables, domains) = awkward_scope(random, size);
            Narrowing { rule: Rule::different(&variables), domains }
        });
        for domains in [every_list_of_small_sets(2), every_list_of_small_sets(3)].concat() {
            inputs.push(Narrowing { rule: Rule::different(&first(domains.len())), domains });
        }
        for known in [0, 255] {
            let domains = vec![every_value(), vec![known], every_value()];
            inputs.push(Narrowing { rule: Rule::different(&[2, 1, 0]), domains });
        }
        inputs
    }

    fn has_a_constraint(&self) -> bool {
        true
    }

    fn built_on(&self) -> BuiltOn {
        self.built_on
    }
}

impl Contract for SumTask {
    type Input = (u32, Narrowing);
    type Output = Narrowed;
    type Answer = Narrowed;

    fn name(&self) -> &'static str {
        "Sum::narrow"
    }

    fn describe(&self, (total, input): &Self::Input) -> String {
        input.describe(&format!("Sum::new(vec!{}, {total})", show_list(&input.rule.variables)))
    }

    fn call(&self, (total, input): &Self::Input) -> Narrowed {
        (self.function)(&input.rule.variables, *total, &input.domains)
    }

    fn check(&self, (total, input): &Self::Input, output: &Narrowed) -> Option<Failure> {
        let too_strong = if *total > 255 {
            let text = "The total is above 255, so it does not fit in a `u8`, and a bound that is \
                        made from it may not. `as u8` keeps only the low bits of a number. \
                        Convert each value to `u32`, and compare in that type.";
            ("narrow-integer", text)
        } else {
            let text = "A value that some way needs was ruled out. A value that reaches the total \
                        exactly must stay. Count each other variable once, and remember that two \
                        of them may be equal.";
            ("too-strong", text)
        };
        input.check(output, too_strong, &|variable, value| {
            let with_the_others = |pick: fn(&[u8]) -> u8| {
                let others = input.rule.variables.iter().filter(|&&other| other != variable);
                let picked = others.map(|&other| pick(&input.domains[other]));
                picked.chain([value]).map(u32::from).sum::<u32>()
            };
            let low = with_the_others(|domain| domain[0]);
            let high = with_the_others(|domain| domain[domain.len() - 1]);
            if low > *total {
                return Some(format!("with it the sum is at least {low}, and not {total}"));
            }
            (high < *total).then(|| format!("with it the sum is at most {high}, and not {total}"))
        })
    }

    fn answer(&self, output: Narrowed) -> Narrowed {
        output
    }

    fn generate(&self, random: &mut Rng, size: usize) -> Self::Input {
        let (variables, domains) = random_scope(random, size);
        let total = total_near_a_way(random, &variables, &domains);
        sum_of(&variables, total, domains)
    }

    fn extremes(&self) -> Vec<Self::Input> {
        let mut inputs = fixed_sample(400, |random, size| {
            let (variables, domains) = awkward_scope(random, size);
            let total = total_near_a_way(random, &variables, &domains);
            sum_of(&variables, total, domains)
        });
        // These variables can make 3, and so can a total that has lost its high bits.
        for limit in [1 << 7, 1 << 8, 1 << 15, 1 << 16, 1 << 31, u32::MAX - 3] {
            for total in limit - 1..=limit + 3 {
                inputs.push(sum_of(&[0, 1], total, vec![vec![1], vec![2]]));
                inputs.push(sum_of(&[0, 1], total, vec![vec![1, 5], vec![0, 2, 255]]));
                inputs.push(sum_of(&[0], total, vec![vec![0, 3, 255]]));
            }
        }
        for total in [0, 255, 300] {
            inputs.push(sum_of(&[1, 0], total, vec![every_value(), vec![0, 200]]));
        }
        inputs
    }

    fn has_a_constraint(&self) -> bool {
        true
    }

    fn built_on(&self) -> BuiltOn {
        self.built_on
    }
}

/// Some domains, and all or all but one of their variables in any order.
fn random_scope(random: &mut Rng, size: usize) -> (Vec<usize>, Vec<Set>) {
    let count = 2 + size / 2;
    let mut domain = || random_set_from_one(random, size as u8);
    let domains = (0..count).map(|_| domain()).collect();
    let used = count - random.usize(..2);
    (random_choice(random, count, used), domains)
}

/// As [`random_scope`], with up to five variables in the rule, and with awkward values. Half of the
/// time, most variables are known.
fn awkward_scope(random: &mut Rng, size: usize) -> (Vec<usize>, Vec<Set>) {
    let count = size.max(2);
    let mostly_known = random.bool();
    let mut domains = Vec::new();
    for _ in 0..count {
        let mut domain: Set = random_set_from_one(random, size as u8);
        if mostly_known && random.u8(..3) > 0 {
            domain = vec![domain[random.usize(..domain.len())]];
        }
        domains.push(domain);
    }
    let used = random.usize(count / 2..=count.min(5));
    (random_choice(random, count, used), with_awkward_values(random, &domains))
}

/// The sum of one value of each of `variables`, or a little more or less.
fn total_near_a_way(random: &mut Rng, variables: &[usize], domains: &[Set]) -> u32 {
    let mut total = random.u32(..6).saturating_sub(3);
    for &variable in variables {
        let domain = &domains[variable];
        total += u32::from(domain[random.usize(..domain.len())]);
    }
    total.saturating_sub(u32::from(random.u8(..4) == 0))
}

fn sum_of(variables: &[usize], total: u32, domains: Vec<Set>) -> (u32, Narrowing) {
    (total, Narrowing { rule: Rule::sum(variables, total), domains })
}

/// A pattern's name and its text.
type Cause = (&'static str, &'static str);

/// Why a value must be removed from a variable's domain, if it must.
type Duty<'a> = &'a dyn Fn(usize, u8) -> Option<String>;

impl Narrowing {
    fn describe(&self, constraint: &str) -> String {
        let domains = show_domains("The domains before the call", &self.domains);
        format!("The call was:\n  {constraint}.narrow(&mut domains)\n{domains}")
    }

    /// A way in words. If `wanted` is a variable of the rule and a value, the way uses that.
    fn way(&self, wanted: Option<(usize, u8)>) -> Option<String> {
        let variables = &self.rule.variables;
        let domains: Vec<Set> = variables.iter().map(|&it| self.domains[it].clone()).collect();
        let index_of = |variable| variables.iter().position(|&it| it == variable);
        let fixed = wanted.and_then(|(variable, value)| Some((index_of(variable)?, value)));
        let way = self.rule.test.way(&domains, fixed)?;
        if way.is_empty() {
            return Some("a rule with no variables cannot be broken".into());
        }
        let choices =
            variables.iter().zip(way).map(|(it, value)| format!("variable {it} = {value}"));
        Some(format!("this obeys the rule: {}", joined(choices, ", ")))
    }

    fn check(&self, output: &Narrowed, too_strong: Cause, duty: Duty<'_>) -> Option<Failure> {
        let Some(after) = output else {
            let way = self.way(None)?;
            let (name, text) = too_strong;
            let sentence =
                format!("`narrow` returned Err(Conflict). It should return Ok, as {way}.");
            return Some(Failure::new(sentence).caused_by(name, text));
        };
        let failure = self.too_much(after, too_strong).or_else(|| self.too_little(after, duty))?;
        Some(failure.adding(show_domains("The domains after the call", after)))
    }

    fn too_much(&self, after: &[Set], too_strong: Cause) -> Option<Failure> {
        if let Some((variable, value)) = first_extra(after, &self.domains) {
            return Some(Failure::new(format!(
                "`narrow` added {value} to the domain of variable {variable}. It may only remove."
            )));
        }
        let removed =
            pairs(&self.domains).filter(|(variable, value)| !after[*variable].contains(value));
        for (variable, value) in removed {
            let Some(way) = self.way(Some((variable, value))) else { continue };
            let removal = format!("`narrow` removed {value} from variable {variable}.");
            if self.rule.variables.contains(&variable) {
                let (name, text) = too_strong;
                let failure = Failure::new(format!("{removal} That value should stay, as {way}."));
                return Some(failure.caused_by(name, text));
            }
            let text = "A domain outside the constraint was changed. Loop over the constraint's \
                        own list, and use each item of it as the index into `domains`.";
            let failure = Failure::new(format!("{removal} The rule is not about that variable."));
            return Some(failure.caused_by("other-variable", text));
        }
        None
    }

    fn too_little(&self, after: &[Set], duty: Duty<'_>) -> Option<Failure> {
        if let Some(variable) = after.iter().position(Vec::is_empty) {
            let failure = Failure::new(format!(
                "`narrow` returned Ok, and left variable {variable} with no values. It should \
                 return Err(Conflict)."
            ));
            let text = "A domain became empty, and that was not reported. Look at what is left \
                        after each removal.";
            return Some(failure.caused_by("empty-domain", text));
        }
        for &variable in &self.rule.variables {
            for &value in &after[variable] {
                let Some(reason) = duty(variable, value) else { continue };
                let failure = Failure::new(format!(
                    "`narrow` returned Ok, and left {value} in the domain of variable {variable}. \
                     That value must go, because {reason}."
                ));
                return Some(self.too_weak(failure, variable));
            }
        }
        None
    }

    fn too_weak(&self, failure: Failure, variable: usize) -> Failure {
        if matches!(self.rule.test, Test::Sum(65_536..)) {
            let text = "A value that cannot reach a very large total was kept. The total may be \
                        any `u32`, and `as` changes a number that does not fit in its new type.";
            return failure.caused_by("narrow-integer", text);
        }
        if self.domains[variable].len() == 1 {
            let failure = failure.beginning_with("The call should return Err(Conflict).");
            let text = "The wrong value was the only one of its variable. A known variable must be \
                        tested like any other, or a wrong guess is never found out.";
            return failure.caused_by("known-not-tested", text);
        }
        let text = match self.rule.test {
            Test::Sum(_) => {
                "A value that cannot reach the total was kept. Test each value of each variable \
                 both ways: it may be too large, and it may be too small."
            }
            _ => {
                "A known value was left in another domain. It must leave all the other variables, \
                 both before and after its own in the list. Do you change a clone by mistake?"
            }
        };
        failure.caused_by("too-weak", text)
    }
}
