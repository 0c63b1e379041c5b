//! The contract and the mutants of a rule that must return every removal that it allows.

use sudoku_kit::proofs::{Candidate, Need, Proof};
use sudoku_kit::{Cell, Unit, Value};

use super::flaws::first_flaw;
use super::ways::ways;
use crate::check::Done;
use crate::diagnose::{Answer, Mutant, Output, Trial};
use crate::inputs::{Generator, Input};
use crate::reference::rules::Deduction;
use crate::reference::scope::{Axis, Scope};
use crate::reference::{Masks, rules};
use crate::runtime::Failure;
use crate::tasks::common::gaps;

/// One removal that a rule allows.
#[derive(Clone)]
pub struct Removal {
    pub cell: Cell,
    pub value: Value,
    /// The unit in which the rule finds its pattern.
    pub unit: Unit,
    /// The unit that loses the candidate.
    pub cleared: Unit,
    /// The cells of the pattern.
    pub pattern: Vec<Cell>,
    pub needs: Vec<Need>,
}

impl Removal {
    pub fn proof(&self) -> Proof {
        Proof { removes: (self.cell, self.value), needs: self.needs.clone() }
    }

    fn is_of_the_same_pattern(&self, other: &Self) -> bool {
        self.needs == other.needs && self.cleared == other.cleared
    }
}

/// Lists the removals of a rule.
pub type Rule = fn(&Masks) -> Vec<Removal>;

/// A stalled grid: that of a puzzle, a sparse one, or an open one with a few patterns.
pub fn generate(
    source: &mut Generator,
    with_a_pattern: fn(&mut Generator, &Input) -> Masks,
) -> Input {
    let mut input = source.begin();
    if source.kind(4) == 2 {
        input.grid = overlaid(source);
        return input;
    }
    // A right rule may keep a table of all pairs of candidates, so no large grid is left open.
    if source.shape.size() > 12 || source.kind(3) == 1 {
        input.grid = source.stalled_puzzle();
        return input;
    }
    for _ in 0..source.pick(&[1, 2, 3, 4]).max(source.shape.size() / 5) {
        let more = with_a_pattern(source, &input);
        if rules::is_stalled(&more) {
            input.grid = more;
        }
    }
    input
}

/// Two solutions and a part of a third, laid over each other. Most cells have two candidates, so
/// nearly every kind of pair meets every other.
fn overlaid(source: &mut Generator) -> Masks {
    let mut grid = source.solution();
    for percent in [100, 30] {
        for (mask, solved) in grid.words.iter_mut().zip(source.solution().words) {
            if source.chance(percent) {
                *mask |= solved;
            }
        }
    }
    rules::closure(&grid, Deduction::Both).expect("it has a solution")
}

pub fn check(rule: Rule, max_needs: usize, input: &Input, output: &Output) -> Option<Failure> {
    let Answer::Proofs(proofs) = &output.answer else { return None };
    let due = rule(&input.grid);
    if let Some((proof, failure)) = first_flaw(proofs, &input.grid, max_needs) {
        if failure.clue != Some("overlooked-way") {
            return Some(failure);
        }
        let is_due = due.iter().any(|removal| (removal.cell, removal.value) == proof.removes);
        let is_own_way = |&need: &Need| ways(&input.grid, need).contains(&proof.removes);
        let is_in_the_pattern = |removal: &Removal| removal.pattern.contains(&proof.removes.0);
        let clue = if is_due {
            "wrong-needs"
        } else if proof.needs.iter().any(is_own_way) && due.iter().any(is_in_the_pattern) {
            "pattern-cleared"
        } else {
            "false-pattern"
        };
        return Some(failure.suggesting(clue));
    }
    let removed = removed_by(proofs);
    let missed = due
        .iter()
        .find(|removal| removed.binary_search(&(removal.cell, removal.value)).is_err())?;
    let failure = Failure::new(format!("A removal is missing: {}.", missed.proof()));
    Some(
        failure.focus([missed.cell]).evidence(missed.pattern.clone()).suggesting("removals-missed"),
    )
}

/// The candidates that `proofs` remove, in order and once each.
pub fn removed_by(proofs: &[Proof]) -> Vec<Candidate> {
    let mut removed: Vec<Candidate> = proofs.iter().map(|proof| proof.removes).collect();
    removed.sort();
    removed.dedup();
    removed
}

impl Done {
    /// Expects the proofs to remove these `candidates`, whatever else they rightly remove.
    pub fn and_removes(self, candidates: &[Candidate]) {
        let Answer::Proofs(proofs) = &self.output.answer else {
            panic!("this task returns no proofs")
        };
        let removed = removed_by(proofs);
        assert!(
            candidates.iter().all(|it| removed.contains(it)),
            "the rule does not remove all that this case expects"
        );
    }
}

/// Mutants agree with a function if they miss the same removals.
pub fn agrees(rule: Rule, trial: &Trial, output: &Output) -> Option<bool> {
    let (Answer::Proofs(seen), Answer::Proofs(own)) = (&trial.output.answer, &output.answer) else {
        return Some(false);
    };
    let has_a_flaw = trial.failure.as_ref().is_some_and(|it| it.clue != Some("removals-missed"));
    let due: Vec<Proof> = rule(&trial.input.grid).iter().map(Removal::proof).collect();
    let due = removed_by(&due);
    let mut seen = removed_by(seen);
    seen.retain(|candidate| due.contains(candidate));
    Some(!has_a_flaw && seen == removed_by(own))
}

/// The output of a rule that makes only the removals that it `keeps`, given those before them.
pub fn keeping(rule: Rule, input: &Input, keeps: &dyn Fn(&Removal, &[Removal]) -> bool) -> Output {
    let all = rule(&input.grid);
    let kept = (0..all.len()).filter(|&index| keeps(&all[index], &all[..index]));
    Output::answering(input, Answer::Proofs(kept.map(|index| all[index].proof()).collect()))
}

pub fn mutant(
    rule: Rule,
    name: &'static str,
    text: &str,
    keeps: fn(&Removal, &[Removal]) -> bool,
) -> Mutant {
    Mutant::new(name, text, move |it| keeping(rule, it, &keeps))
}

/// Whether a rule that looks only within `scope` makes this removal.
pub fn is_within(scope: Scope, input: &Input, removal: &Removal) -> bool {
    let shape = input.grid.shape;
    scope.has_unit(shape, removal.unit)
        && scope.has_value(shape, removal.value)
        && removal.pattern.iter().all(|cell| scope.members(removal.unit).contains(cell))
}

/// The mistakes that any rule can have. `within` is the rule within a scope.
pub fn common_mutants(rule: Rule, within: gaps::Within) -> Vec<Mutant> {
    let mut mutants = vec![
        mutant(
            rule,
            "first-only",
            "$f returns only its first proof. It must return every removal that the rule allows.",
            |_, earlier| earlier.is_empty(),
        ),
        mutant(
            rule,
            "first-only",
            "$f returns after the first pattern that removes something. It must return every removal that the rule allows.",
            |removal, earlier| {
                earlier.first().is_none_or(|first| first.is_of_the_same_pattern(removal))
            },
        ),
        mutant(
            rule,
            "one-pattern-a-unit",
            "$f finds one pattern in a unit, and misses the others there. Does a loop `break` after its first find?",
            |removal, earlier| {
                earlier.iter().all(|other| {
                    other.unit != removal.unit || other.is_of_the_same_pattern(removal)
                })
            },
        ),
        mutant(
            rule,
            "one-removal-a-pattern",
            "$f makes one removal for each pattern, and misses the others. Each needs a proof of its own.",
            |removal, earlier| !earlier.iter().any(|other| other.is_of_the_same_pattern(removal)),
        ),
    ];
    mutants.extend(gaps::of_kinds(within));
    mutants.extend(gaps::along(
        &[Axis::Values, Axis::Units, Axis::UnitNumbers, Axis::Members],
        within,
    ));
    mutants
}
