//! `Problem`, but for `solutions`. Only the suite's own constraints are used, so a mistake in
//! `AllDifferent` or `Sum` costs nothing here.

use fastrand::Rng;

use super::check::Call;
use super::contract::{BuiltOn, Contract, blaming};
use super::rule::{Rule, solutions};
use super::sets::{Set, first_extra, fixed_sample, show_domains, show_list};
use super::spec::Spec;
use super::stranger::allow_calls;
use crate::runtime::Failure;

/// No small problem has more solutions. In a large one, only this many are looked for.
const MOST_SOLUTIONS: usize = 256;

/// What a problem did.
pub struct Propagated {
    /// What `domains` returned.
    pub domains: Vec<Set>,
    /// The domains after `propagate`, or `None` for `Err(Conflict)`.
    pub narrowed: Option<Vec<Set>>,
}

/// A problem, and the domains that its `propagate` is given.
pub struct Propagation {
    pub(super) spec: Spec,
    pub(super) start: Vec<Set>,
}

impl Propagation {
    /// Each variable starts with some of its values, as after some guesses.
    pub(super) fn partway(random: &mut Rng, spec: Spec) -> Self {
        let mut start = spec.domains.clone();
        for domain in &mut start {
            let sure = domain[random.usize(..domain.len())];
            domain.retain(|&value| value == sure || random.u8(..3) > 0);
        }
        Self { spec, start }
    }

    pub(super) fn describe(&self) -> String {
        let Self { spec, start } = self;
        if *start == spec.domains {
            return format!("{}\n`propagate` was given the same domains.", spec.describe());
        }
        format!("{}\n{}", spec.describe(), show_domains("`propagate` was given", start))
    }

    pub(super) fn run(&self, function: fn(&Spec, &[Set]) -> Propagated) -> Propagated {
        let text = "`propagate` went on after the constraints had stopped removing values. Each \
                    round must compare the domains with what they were at the start of that round.";
        allow_calls(self.spec.plenty_of_calls(), "never-stops", text);
        function(&self.spec, &self.start)
    }
}

/// The struct `Problem`.
pub struct ProblemTask {
    /// Makes the problem, and propagates in the domains.
    pub function: fn(&Spec, &[Set]) -> Propagated,
    /// The tasks that it calls.
    pub built_on: BuiltOn,
}

impl ProblemTask {
    /// A call of `propagate` on the problem's own domains.
    pub fn on(&self, spec: Spec) -> Call<'_, Self> {
        let start = spec.domains.clone();
        self.starting_from(spec, start)
    }

    /// A call of `propagate` on smaller domains, as after a guess.
    pub fn starting_from(&self, spec: Spec, start: Vec<Set>) -> Call<'_, Self> {
        Call::new(self, Propagation { spec, start })
    }
}

impl Contract for ProblemTask {
    type Input = Propagation;
    type Output = Propagated;
    type Answer = Option<Vec<Set>>;

    fn name(&self) -> &'static str {
        "Problem::propagate"
    }

    fn describe(&self, input: &Propagation) -> String {
        input.describe()
    }

    fn call(&self, input: &Propagation) -> Propagated {
        input.run(self.function)
    }

    fn check(&self, input: &Propagation, output: &Propagated) -> Option<Failure> {
        if output.domains != input.spec.domains {
            let failure =
                Failure::new("`domains()` should return the domains that `new` was given.");
            let failure = failure.adding(show_domains("It returned", &output.domains));
            return Some(blaming("Problem::domains", failure));
        }
        let found = solutions(&input.start, &input.spec.rules(), MOST_SOLUTIONS);
        let Some(after) = &output.narrowed else {
            return Some(Failure::new(format!(
                "`propagate` returned Err(Conflict). It should return Ok, as {} is a solution.",
                show_list(found.first()?)
            )));
        };
        let failure = too_much(input, after, &found).or_else(|| too_little(input, after))?;
        Some(failure.adding(show_domains("The domains after the call", after)))
    }

    fn answer(&self, output: Propagated) -> Option<Vec<Set>> {
        output.narrowed
    }

    fn generate(&self, random: &mut Rng, size: usize) -> Propagation {
        let spec = Spec::random(random, size);
        let mut start = spec.domains.clone();
        if random.bool() {
            let guessed = &mut start[random.usize(..spec.domains.len())];
            *guessed = vec![guessed[random.usize(..guessed.len())]];
        }
        Propagation { spec, start }
    }

    fn extremes(&self) -> Vec<Propagation> {
        let mut inputs = fixed_sample(40, |random, size| {
            let spec = Spec::random(random, size);
            let mut input = Propagation::partway(random, spec);
            input.start[random.usize(..input.spec.domains.len())].clear();
            if random.bool() {
                input.spec.strangers.clear();
            }
            input
        });
        inputs.extend(fixed_sample(200, |random, size| {
            let spec = Spec::awkward(random, size);
            Propagation::partway(random, spec)
        }));
        // In a large problem, only one variable changes or is empty.
        for variable in [0, 70, 299] {
            let spec = Spec::new(vec![vec![0, 1, 2, 3]; 300]);
            let mut start = spec.domains.clone();
            let slow = spec.clone().with_slow(Rule::within(variable, &[0]));
            inputs.push(Propagation { spec: slow, start: start.clone() });
            start[variable].clear();
            inputs.push(Propagation { spec, start });
        }
        inputs
    }

    fn built_on(&self) -> BuiltOn {
        self.built_on
    }
}

fn too_much(input: &Propagation, after: &[Set], solutions: &[Vec<u8>]) -> Option<Failure> {
    if let Some((variable, value)) = first_extra(after, &input.start) {
        let failure = Failure::new(format!(
            "`propagate` added {value} to the domain of variable {variable}. It may only remove."
        ));
        let text = "A value came back that the caller had removed. Narrow the `domains` that you \
                    are given, and not those that the problem keeps.";
        return Some(failure.caused_by("own-domains-used", text));
    }
    for solution in solutions {
        let is_lost = |&variable: &usize| !after[variable].contains(&solution[variable]);
        if let Some(variable) = (0..solution.len()).find(is_lost) {
            return Some(Failure::new(format!(
                "`propagate` removed {} from variable {variable}. That value should stay, as {} is \
                 a solution.",
                solution[variable],
                show_list(solution)
            )));
        }
    }
    None
}

fn too_little(input: &Propagation, after: &[Set]) -> Option<Failure> {
    if let Some(variable) = after.iter().position(Vec::is_empty) {
        let failure = Failure::new(format!(
            "`propagate` returned Ok, though variable {variable} has no values. It should return \
             Err(Conflict)."
        ));
        let text = "An empty domain was not noticed. Look for one at the start, in the `domains` \
                    that `propagate` is given. They may be smaller than the problem's own.";
        return Some(failure.caused_by("empty-domain", text));
    }
    for stranger in &input.spec.strangers {
        let rule = &stranger.rule;
        let own = |domains: &[Set]| -> Vec<Set> {
            rule.variables.iter().map(|&variable| domains[variable].clone()).collect()
        };
        let removals = stranger.removals(&own(after));
        let next = match removals.as_deref() {
            Some([]) => continue,
            Some([(variable, value), ..]) => format!("removes {value} from variable {variable}"),
            None => "returns Err(Conflict)".to_owned(),
        };
        let failure = Failure::new(format!(
            "`propagate` returned Ok too soon. One more call of the constraint that {rule} {next}."
        ));
        if after != input.start && stranger.removals(&own(&input.start)).is_some() {
            let text = "Some values were removed, but a constraint has more to say. One removal \
                        can allow another, so repeat all the constraints until a whole round \
                        removes nothing.";
            return Some(failure.caused_by("stops-early", text));
        }
        if removals.is_none() {
            let text = "A constraint finds a conflict in the domains as they were given. Is every \
                        constraint called, even when all variables are known, and is its `Err` \
                        passed on with `?`?";
            return Some(failure.caused_by("conflict-dropped", text));
        }
        let text = "The caller's domains did not change at all. Does `require` keep the \
                    constraint, and does `propagate` narrow `domains` itself and not a copy?";
        return Some(failure.caused_by("nothing-narrowed", text));
    }
    None
}
