//! The contract and the mutants of a function that applies its rules until nothing changes.

use sudoku_kit::steps::{Rules, Trace};
use sudoku_kit::{Grid, Outcome};

use super::narrowing::{self, GRID_AFTERWARDS, pointing_at, too_little};
use crate::diagnose::{Answer, Mutant, Output, Trial};
use crate::inputs::{Generator, Input};
use crate::reference::Masks;
use crate::reference::masks::{bit, members};
use crate::reference::rules::{self, Deduction};
use crate::reference::scope::Scope;
use crate::runtime::{Failure, monitor};

/// How many steps before a wrong one are shown.
const STEPS_SHOWN: usize = 3;

pub fn check(rules: Deduction, input: &Input, output: &Output) -> Option<Failure> {
    let Answer::Outcome(answer) = output.answer else { return None };
    let after = &output.grid;
    let end = rules::closure(&input.grid, rules);
    let right = rules::outcome(end.as_ref());
    // What is left of an impossible grid depends on the order of work, so it is not checked.
    if answer == right && end.as_ref().is_none_or(|end| end == after) {
        return None;
    }
    if let Some(failure) = narrowing::too_much(&input.grid, after, end.as_ref()) {
        return Some(failure);
    }
    let on_after =
        |sentence: String| Failure::new(sentence).showing(GRID_AFTERWARDS, &after.to_grid());
    if answer == Outcome::Impossible {
        return Some(on_after(format!(
            "Its rules meet no contradiction here, so it should return {right:?}."
        )));
    }
    if let Some(why) = rules::contradiction(after, rules) {
        let failure = on_after(format!("It should return Impossible, because {why}."));
        return Some(pointing_at(why, failure));
    }
    // Propagation is the simpler rule, so a removal that it allows is the better one to show.
    for rule in [Deduction::Propagation, rules] {
        if let Some(failure) = too_little(after, after, &rules::step(after, rule), rule) {
            return Some(failure);
        }
    }
    let open = after.open_cells().first().copied();
    let why = match (right, open) {
        (Outcome::Impossible, _) => "its rules lead to a contradiction".into(),
        (_, Some(cell)) => format!("{cell} is still open and nothing more can be deduced"),
        (_, None) => "every cell is known and no rule is broken".into(),
    };
    Some(on_after(format!("It should return {right:?}, because {why}.")).focus(open))
}

/// Sometimes turns a small grid into one that is full or nearly full, or that has an empty cell.
pub fn vary(source: &mut Generator, input: &mut Input, may_be_empty: bool) {
    if source.shape.size() > 6 {
        return;
    }
    if source.chance(12) {
        input.grid = source.solution();
        let own = input.grid[input.cell];
        input.grid[input.cell] = source.pick(&[own, bit(input.value), own | bit(input.value)]);
    } else if source.chance(4) {
        input.grid = source.solution();
        let [one, other] = [0, 1].map(|index| members(input.unit)[index]);
        input.grid.words.swap(source.shape.index_of(one), source.shape.index_of(other));
    }
    if may_be_empty && source.chance(6) {
        input.grid[source.cell()] = 0;
    }
}

pub fn agrees(trial: &Trial, output: &Output) -> Option<bool> {
    let both_refute = trial.says(Outcome::Impossible) && trial.output.answer == output.answer;
    Some(both_refute || trial.output == *output)
}

/// Runs a solver again, and lists its steps up to the first that no rule allows, if there is one.
pub fn steps(input: &Input, rules: Rules, solver: &dyn Fn(&mut Grid)) -> Vec<String> {
    if input.grid.shape.size() > 9 {
        return Vec::new();
    }
    let (trace, ()) = Trace::record(&input.grid.to_grid(), rules, |mut grid| {
        solver(&mut grid);
        monitor::leave_lab();
    });
    let Some(position) = trace.first_unjustified() else { return Vec::new() };
    let steps = (1..).zip(&trace.steps[..=position]).skip(position.saturating_sub(STEPS_SHOWN));
    steps.map(|(number, step)| format!("{number}. {step}")).collect()
}

/// A model of `propagate` and `deduce`, right or with one thing changed.
#[derive(Clone, Copy)]
pub struct Settler {
    /// Where it propagates, if it does.
    pub propagation: Option<Scope>,
    /// Where it looks for hidden singles, if it does.
    pub singles: Option<Scope>,
    pub most_sweeps: usize,
    /// How often it looks for hidden singles at most.
    pub most_turns: usize,
    pub notices_no_place: bool,
    /// What it returns in place of Solved, Stalled and Impossible.
    pub outcomes: [Outcome; 3],
    pub changes_the_grid: bool,
}

impl Settler {
    pub const PROPAGATE: Self = Self {
        propagation: Some(Scope::Everything),
        singles: None,
        most_sweeps: usize::MAX,
        most_turns: usize::MAX,
        notices_no_place: true,
        outcomes: [Outcome::Solved, Outcome::Stalled, Outcome::Impossible],
        changes_the_grid: true,
    };
    pub const DEDUCE: Self = Self { singles: Some(Scope::Everything), ..Self::PROPAGATE };

    pub fn call(self, input: &Input) -> Output {
        let mut grid = input.grid.clone();
        let [solved, stalled, impossible] = self.outcomes;
        let outcome = if !self.settle(&mut grid) {
            impossible
        } else if grid.is_full() {
            solved
        } else {
            stalled
        };
        Output::new(outcome, if self.changes_the_grid { grid } else { input.grid.clone() })
    }

    pub fn mutant(self, name: &'static str, text: &str) -> Mutant {
        Mutant::new(name, text, move |input| self.call(input))
    }

    /// Returns false at a contradiction.
    fn settle(self, grid: &mut Masks) -> bool {
        let mut sweeps = 0;
        let mut turns = 0;
        loop {
            let before = grid.clone();
            if let Some(scope) = self.propagation
                && sweeps < self.most_sweeps
            {
                sweeps += 1;
                if scope.clear_around_each(grid).is_err() {
                    return false;
                }
            }
            if let Some(scope) = self.singles
                && *grid == before
                && turns < self.most_turns
            {
                turns += 1;
                if !self.place_singles(scope, grid) {
                    return false;
                }
            }
            if *grid == before {
                return !grid.has_empty_cell() && rules::repeat(grid).is_none();
            }
        }
    }

    fn place_singles(self, scope: Scope, grid: &mut Masks) -> bool {
        for unit in scope.units(grid.shape) {
            for value in scope.values(grid.shape) {
                if scope.place(grid, unit, value).is_err() && self.notices_no_place {
                    return false;
                }
            }
        }
        true
    }
}
