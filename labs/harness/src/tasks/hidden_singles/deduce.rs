//! `deduce`.

use sudoku_kit::steps::Rules;
use sudoku_kit::{Grid, Outcome, Shape, grid};

use super::sweep_units::{OF_SINGLES, with_singles};
use crate::check::Call;
use crate::diagnose::{BuiltOn, Condition, Evidence, Mutant, Output, Samples, Task, Trial};
use crate::inputs::{Generator, Input};
use crate::reference::rules::Deduction;
use crate::runtime::{Failure, Pattern};
use crate::tasks::common::conditions::{OF_A_GRID, OF_A_SHAPE};
use crate::tasks::common::narrowing;
use crate::tasks::common::settling::{self, Settler};
use crate::tasks::common::settling_symptoms::Settling;

/// The task `deduce`.
pub struct Deduce {
    /// The student's function.
    pub function: fn(&mut Grid) -> Outcome,
    /// The tasks that it usually calls.
    pub built_on: BuiltOn,
}

impl Deduce {
    /// A call with this argument.
    pub fn on(&self, grid: &Grid) -> Call<'_, Outcome> {
        Call::new(self, Input::of_grid(grid))
    }
}

impl Task for Deduce {
    fn signature(&self) -> &'static str {
        "deduce(grid)"
    }

    fn call(&self, input: &Input) -> Output {
        narrowing::call(input, &|grid| (self.function)(grid).into())
    }

    fn check(&self, input: &Input, output: &Output) -> Option<Failure> {
        settling::check(Deduction::Both, input, output)
    }

    fn generate(&self, source: &mut Generator) -> Input {
        let mut input = with_singles(source);
        settling::vary(source, &mut input, true);
        input
    }

    fn samples(&self) -> Samples {
        Samples { four: 90, six: 16, medium: 2, large: 1 }
    }

    fn built_on(&self) -> BuiltOn {
        self.built_on
    }

    fn mutants(&self) -> Vec<Mutant> {
        vec![
            Settler::PROPAGATE.mutant(
                "singles-unused",
                "$f ends just where propagation does, so it never uses `sweep_units`. Call that when `propagate` returns Stalled.",
            ),
            Settler { propagation: None, ..Settler::DEDUCE }
                .mutant("propagation-unused", "$f places hidden singles, but never propagates."),
            Settler { most_turns: 1, ..Settler::DEDUCE }.mutant(
                "stops-early",
                "$f looks for hidden singles just once. Each rule can make work for the other, so take turns until neither changes anything.",
            ),
        ]
    }

    fn agrees(&self, trial: &Trial, output: &Output) -> Option<bool> {
        settling::agrees(trial, output)
    }

    fn symptom(&self, seen: &Evidence<'_>) -> Option<Pattern> {
        Settling { task: self, rules: Deduction::Both, seen }.symptom()
    }

    fn conditions(&self) -> &'static [&'static [Condition]] {
        &[OF_SINGLES, OF_A_GRID, OF_A_SHAPE]
    }

    fn steps(&self, input: &Input) -> Vec<String> {
        settling::steps(input, Rules::HiddenSingles, &|grid| _ = (self.function)(grid))
    }
}

/// A 4x4, a 6x6 or a 9x9 on which the two rules must take turns: about 6, 18 or 48 times.
pub fn many_turns(shape: Shape) -> Grid {
    grid(match shape.size() {
        4 => "134 1234 1234 134 / 123 34 1234 12 / 234 123 134 123 / 34 134 1234 134",
        6 => SIX_BY_SIX,
        _ => NINE_BY_NINE,
    })
}

// Found by hill climbing on the number of turns.
const SIX_BY_SIX: &str = "
    12346 125 134 13456 156 2456
    12346 145 12456 156 256 36
    24 1345 34 56 16 1236
    1356 2356 1245 2346 345 123456
    1235 23456 2356 236 134 1256
    36 135 12356 134 234 1456";
const NINE_BY_NINE: &str = "
    128 2467 345 489 1458 34678 23479 2358 2359
    3478 23568 1678 13789 356789 45689 135689 1235679 3568
    24567 1456789 1789 12567 124579 23567 23456 156 1256
    124568 23567 1456 259 1246 123457 123478 2459 16789
    1235 12679 157 578 3579 13678 123567 3456 134678
    2456789 35679 1567 2378 235 247 12357 23568 1345789
    2369 1347 2589 2456 14578 16789 2346789 14689 124
    125678 1367 125678 1459 178 1239 2348 2346 1258
    1469 189 12347 35 14578 1578 34689 6789 2368";
