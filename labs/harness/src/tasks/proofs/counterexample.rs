//! `counterexample`.

use sudoku_kit::proofs::{Candidate, Need, Proof, placements};
use sudoku_kit::{Grid, Shape};

use super::claims;
use super::clash::are_rivals;
use super::ways::ways;
use crate::check::Call;
use crate::diagnose::{
    Answer, BuiltOn, Clue, Condition, Evidence, Mutant, Output, Samples, Task, Trial,
};
use crate::inputs::{Generator, Input, LISTED};
use crate::reference::Masks;
use crate::runtime::{Failure, Pattern};
use crate::tasks::common::conditions::OF_A_SHAPE;

/// The task `counterexample`.
pub struct Counterexample {
    /// The student's function.
    pub function: fn(&Grid, &Proof) -> Option<Vec<Candidate>>,
    /// The tasks that it usually calls.
    pub built_on: BuiltOn,
}

impl Counterexample {
    /// A call with these arguments.
    pub fn on(&self, grid: &Grid, proof: &Proof) -> Call<'_, Option<Vec<Candidate>>> {
        let (cell, value) = proof.removes;
        Call::new(self, Input { cell, value, needs: proof.needs.clone(), ..Input::of_grid(grid) })
    }
}

impl From<Option<Vec<Candidate>>> for Answer {
    fn from(choice: Option<Vec<Candidate>>) -> Self {
        Self::Choice(choice)
    }
}

impl Task for Counterexample {
    fn signature(&self) -> &'static str {
        "counterexample(grid, proof)"
    }

    fn call(&self, input: &Input) -> Output {
        Output::answering(input, (self.function)(&input.grid.to_grid(), &proof(input)))
    }

    fn check(&self, input: &Input, output: &Output) -> Option<Failure> {
        let failure = match &output.answer {
            Answer::Choice(Some(choice)) => wrong_choice(input, choice)?,
            _ => {
                let choice = first_choice(input, &no_clash)?;
                let more = if choice.len() > LISTED { ", and so on" } else { "" };
                let listed = placements(&choice[..choice.len().min(LISTED)]);
                let sentence =
                    format!("This choice shows that proof to be wrong: [{listed}{more}].");
                Failure::new(sentence).evidence(choice.iter().map(|&(cell, _)| cell))
            }
        };
        let (cell, value) = removed(input);
        let proof = input
            .fill_in(&format!("The proof removes ({cell}, {value}), and its needs are [$needs]."));
        Some(failure.beginning_with(&proof).focus([cell]))
    }

    fn generate(&self, source: &mut Generator) -> Input {
        claims::generate(source)
    }

    fn accepts(&self, input: &Input) -> bool {
        claims::is_fair(input)
    }

    fn samples(&self) -> Samples {
        Samples { four: 1400, six: 420, medium: 14, large: 14 }
    }

    fn built_on(&self) -> BuiltOn {
        self.built_on
    }

    fn mutants(&self) -> Vec<Mutant> {
        let mutant = |name, text, is_allowed: fn(&Input, &[Candidate]) -> bool| {
            Mutant::new(name, text, move |it| Output::answering(it, first_choice(it, &is_allowed)))
        };
        vec![
            mutant(
                "ways-may-clash",
                "$f compares each way with the removed candidate, but not with the other ways. No two of them may clash.",
                |it, choice| choice.iter().all(|&way| no_clash(it, &[way])),
            ),
            mutant(
                "removal-ignored",
                "$f compares the ways with each other, but not with the candidate that the proof removes. Begin with that candidate placed.",
                |it, choice| clashing_pair(it.grid.shape, choice).is_none(),
            ),
            mutant(
                "neighbours-only",
                "$f compares each way with the removed candidate and with the way just before it. It must not clash with any earlier way.",
                |it, choice| {
                    choice.windows(2).all(|two| no_clash(it, two))
                        && no_clash(it, &choice[..choice.len().min(1)])
                },
            ),
            mutant(
                "neighbours-only",
                "$f compares each way only with the candidate that was placed last. It must not clash with any of them.",
                |it, choice| {
                    let placed = [&[removed(it)], choice].concat();
                    placed.windows(2).all(|two| clashing_pair(it.grid.shape, two).is_none())
                },
            ),
            mutant(
                "way-used-once",
                "$f never chooses a candidate that is placed already. One candidate may meet several needs, and it does not clash with itself.",
                |it, choice| {
                    no_clash(it, choice) && !choice.contains(&removed(it)) && all_differ(choice)
                },
            ),
            mutant(
                "way-used-once",
                "$f never chooses one candidate for two needs. That is allowed, because a candidate does not clash with itself.",
                |it, choice| no_clash(it, choice) && all_differ(choice),
            ),
            mutant(
                "removal-refused",
                "$f never chooses the removed candidate as a way. That candidate counts as placed, so it may meet a need.",
                |it, choice| no_clash(it, choice) && !choice.contains(&removed(it)),
            ),
            mutant(
                "no-backtracking",
                "$f keeps the first way that fits each need. If a later need then has no way, go back and try the next.",
                |it, choice| {
                    let is_first = |index: usize| {
                        let fits =
                            |way: &Candidate| no_clash(it, &[&choice[..index], &[*way]].concat());
                        ways(&it.grid, it.needs[index]).into_iter().find(fits)
                            == Some(choice[index])
                    };
                    (0..choice.len()).all(is_first)
                },
            ),
            mutant(
                "first-ways-only",
                "$f tries only the first two ways of a need. A need may have any number of them.",
                |it, choice| {
                    let is_early = |(&need, way)| {
                        ways(&it.grid, need).iter().take(2).any(|early| early == way)
                    };
                    no_clash(it, choice) && it.needs.iter().zip(choice).all(is_early)
                },
            ),
        ]
    }

    /// Any choice is fine, so only the verdicts are compared.
    fn agrees(&self, trial: &Trial, output: &Output) -> Option<bool> {
        let (Answer::Choice(seen), Answer::Choice(own)) = (&trial.output.answer, &output.answer)
        else {
            return Some(false);
        };
        let Some(seen) = seen else { return Some(own.is_none()) };
        let is_a_clash = trial
            .failure
            .as_ref()
            .is_none_or(|it| matches!(it.clue, Some("ways-clash" | "removal-clashes")));
        if own.is_none() || !is_a_clash {
            return Some(false);
        }
        (own.as_ref() == Some(seen) || !trial.is_wrong()).then_some(true)
    }

    fn clues(&self) -> Vec<Clue> {
        vec![
            (
                "removal-in-the-choice",
                "$f returns the removed candidate together with the ways. A choice has one way for each need, and nothing else.",
            ),
            (
                "ways-left-over",
                "$f returns more ways than there are needs. When a way fails, remove it from your list before you try the next.",
            ),
            (
                "choice-too-short",
                "$f returns fewer ways than there are needs. A proof may have any number of needs, and each gets its own entry, even if its way is placed already.",
            ),
            (
                "wrong-order",
                "$f finds a right choice, but does not return its ways in the order of the needs.",
            ),
            (
                "removal-clashes",
                "$f returns a way that clashes with the candidate that the proof removes. Begin with that candidate placed.",
            ),
            (
                "ways-clash",
                "$f returns ways that clash with each other. Compare each way with all those that are placed.",
            ),
        ]
    }

    fn symptom(&self, seen: &Evidence<'_>) -> Option<Pattern> {
        let needs_going_back =
            |it: &Trial| it.output.answer == Answer::Choice(None) && it.input.needs.len() > 1;
        // A limit on the number of needs is another mistake. It misses every long choice.
        let fewest_needs = seen.wrong.iter().map(|it| it.input.needs.len()).min()?;
        let finds_as_long_a_choice = seen.any(&|it| {
            matches!(&it.output.answer, Answer::Choice(Some(choice)) if choice.len() >= fewest_needs)
        });
        let text = "$f never returns a wrong choice, but it misses some right ones. When a way fails, \
                    is it removed from what is placed, and is every other way of that need tried? \
                    A way may fail only after several more needs have got theirs.";
        let fits = fewest_needs <= 3 || finds_as_long_a_choice;
        (fits && seen.all_wrong(&needs_going_back)).then(|| Pattern::new("choices-missed", text))
    }

    fn conditions(&self) -> &'static [&'static [Condition]] {
        &[OF_A_PROOF, OF_A_SHAPE]
    }
}

fn removed(input: &Input) -> Candidate {
    (input.cell, input.value)
}

fn proof(input: &Input) -> Proof {
    Proof { removes: removed(input), needs: input.needs.clone() }
}

fn clashing_pair(shape: Shape, candidates: &[Candidate]) -> Option<[Candidate; 2]> {
    for (index, &late) in candidates.iter().enumerate() {
        if let Some(&early) =
            candidates[..index].iter().find(|&&early| are_rivals(shape, early, late))
        {
            return Some([early, late]);
        }
    }
    None
}

fn no_clash(input: &Input, choice: &[Candidate]) -> bool {
    let shape = input.grid.shape;
    choice.iter().all(|&way| !are_rivals(shape, removed(input), way))
        && clashing_pair(shape, choice).is_none()
}

fn all_differ(choice: &[Candidate]) -> bool {
    (0..choice.len()).all(|index| !choice[..index].contains(&choice[index]))
}

/// The first choice that `is_allowed`, counting through the choices as through the digits of a number.
fn first_choice(
    input: &Input,
    is_allowed: &dyn Fn(&Input, &[Candidate]) -> bool,
) -> Option<Vec<Candidate>> {
    let ways: Vec<Vec<Candidate>> =
        input.needs.iter().map(|&need| ways(&input.grid, need)).collect();
    let mut choice = vec![removed(input); ways.len()];
    for mut number in 0..ways.iter().map(Vec::len).product() {
        for (chosen, ways) in choice.iter_mut().zip(&ways).rev() {
            *chosen = ways[number % ways.len()];
            number /= ways.len();
        }
        if is_allowed(input, &choice) {
            return Some(choice);
        }
    }
    None
}

/// The first choice that shows `proof` to be wrong in `grid`.
pub fn overlooked(grid: &Masks, proof: &Proof) -> Option<Vec<Candidate>> {
    let (cell, value) = proof.removes;
    first_choice(
        &Input { cell, value, needs: proof.needs.clone(), ..Input::new(grid.clone()) },
        &no_clash,
    )
}

fn wrong_choice(input: &Input, choice: &[Candidate]) -> Option<Failure> {
    let needs = &input.needs;
    if choice.len() != needs.len() {
        let is_removal = [choice.first(), choice.last()].contains(&Some(&removed(input)));
        let clue = match choice.len().checked_sub(needs.len()) {
            None => "choice-too-short",
            Some(1) if is_removal => "removal-in-the-choice",
            Some(_) => "ways-left-over",
        };
        return Some(
            Failure::new(format!(
                "A choice has one way for each need, so its length should be {}.",
                needs.len()
            ))
            .suggesting(clue),
        );
    }
    let meets = |need: Need, way: &Candidate| ways(&input.grid, need).contains(way);
    if let Some((need, (cell, value))) =
        needs.iter().zip(choice).find(|&(&need, way)| !meets(need, way))
    {
        let failure = Failure::new(format!(
            "({cell}, {value}) is the entry for {need:?}, but it is not a way to meet that need."
        ));
        let has_them_all = needs.iter().all(|&need| choice.iter().any(|way| meets(need, way)));
        return Some(if has_them_all { failure.suggesting("wrong-order") } else { failure });
    }
    let pair = clashing_pair(input.grid.shape, &[&[removed(input)], choice].concat())?;
    let clue = if pair[0] == removed(input) { "removal-clashes" } else { "ways-clash" };
    let failure = Failure::new(format!("But {} clash.", placements(&pair)));
    Some(failure.evidence(pair.map(|(cell, _)| cell)).suggesting(clue))
}

const OF_A_PROOF: &[Condition] = &[
    ("the proof has no needs", |it| it.needs.is_empty()),
    ("a need has no way", |it| it.needs.iter().any(|&need| ways(&it.grid, need).is_empty())),
    ("the proof has more than four needs, and is wrong", |it| it.needs.len() > 4 && is_wrong(it)),
    ("the proof has more than three needs, and is wrong", |it| it.needs.len() > 3 && is_wrong(it)),
    ("the proof has more than three needs", |it| it.needs.len() > 3),
    ("a known cell meets a need", |it| {
        it.needs
            .iter()
            .any(|&need| ways(&it.grid, need).iter().any(|&(cell, _)| it.grid.count(cell) == 1))
    }),
    ("the removed candidate is a way of one of the needs", |it| {
        it.needs.iter().any(|&need| ways(&it.grid, need).contains(&removed(it)))
    }),
];

fn is_wrong(input: &Input) -> bool {
    first_choice(input, &no_clash).is_some()
}
