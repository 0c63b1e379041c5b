//! Finds the first function that is at fault, and the pattern of its mistakes.

use sudoku_kit::Shape;

use super::trial::{Pattern, SEVERAL, Trial, gather, widen, with_twins};
use super::{conditions, gaps, imitations, probes, search, symptoms};
use crate::Failure;
use crate::contract::{Answer, Function, Input, Output, Task, fault};
use crate::inputs::Inputs;
use crate::oracle::{self, Deduction};
use crate::panics::holds;
use crate::shrink::shrunk;

/// How many inputs are looked through for some on which an imitation is wrong.
const SEARCHED_INPUTS: usize = 150;

pub(crate) struct Diagnosis {
    /// The function to fix: the case's own, or one that it is built on.
    pub(crate) function: &'static str,
    pub(crate) pattern: Option<Pattern>,
    /// A wrong answer in the words of Sudoku, if the case failed by a plain assertion.
    pub(crate) example: Option<Failure>,
}

/// Why the function of `lab` that is called `name` failed, on the input `failed` if that is known.
pub(crate) fn diagnose(lab: &[Function], name: &str, failed: Option<&Input>) -> Option<Diagnosis> {
    let &function = lab.iter().find(|function| function.task().name() == name)?;
    let shape = failed.map(|input| input.grid.shape);
    // A search works with any open cell, so only a worse choice than that can be its cause.
    let is_harmful = |task, Trial { input, output, is_wrong }: &Trial| match output.answer {
        _ if task != Task::ChooseCell => *is_wrong,
        Answer::Cell(Some(cell)) if input.grid.open_cells().contains(&cell) => false,
        _ => *is_wrong && input.grid.empty_cell().is_none(),
    };
    for &below in lab.iter().filter(|it| function.task().builds_on().contains(&it.task())) {
        // A function that is not written yet ends its trials, and is not the cause.
        let mut trials = Vec::new();
        if holds(|| {
            trials = gather(below, shape, Vec::new());
            trials.iter().any(|trial| is_harmful(below.task(), trial))
        }) {
            return Some(Diagnosis {
                function: below.task().name(),
                pattern: pattern(below, trials),
                example: None,
            });
        }
    }
    let extra = failed.map(with_twins).unwrap_or_default();
    let (example, pattern) = if let Function::Search(search) = function {
        (None, search::pattern(lab, search, extra))
    } else {
        let trials = gather(function, shape, extra);
        (failed.map_or_else(|| example(function, &trials), |_| None), pattern(function, trials))
    };
    Some(Diagnosis { function: function.task().name(), pattern, example })
}

fn example(function: Function, trials: &[Trial]) -> Option<Failure> {
    let is_example = |it: &Trial| it.is_wrong && !matches!(it.output.answer, Answer::Caught(_));
    let input = trials.iter().find(|trial| is_example(trial))?.input.clone();
    let input = shrunk(function.task(), input, &|it| is_example(&Trial::of(function, it.clone())));
    fault(function.task(), &input, &function.call(&input))
}

fn pattern(function: Function, mut trials: Vec<Trial>) -> Option<Pattern> {
    let task = function.task();
    let shape = trials.iter().find(|trial| trial.is_wrong)?.input.grid.shape;
    widen(function, &mut trials);
    for (name, text, imitation) in imitations::of(task) {
        let imitate = |input: &Input| imitation(task, input);
        if fits(function, &imitate, name, shape, &mut trials) {
            return Some((name, (*text).to_owned()));
        }
    }
    for gap in gaps::of(task) {
        if fits(function, &|input| gap.imitate(task, input), "", shape, &mut trials) {
            return Some(gap.pattern(task));
        }
    }
    symptoms::pattern(function, &trials)
        .or_else(|| probes::pattern(function, shape))
        .or_else(|| conditions::pattern(function, &trials))
        .or_else(|| apart_from_panics(function, trials))
}

/// One slip may give a panic on some grids and a wrong answer on others.
fn apart_from_panics(function: Function, mut trials: Vec<Trial>) -> Option<Pattern> {
    let count = trials.len();
    trials.retain(|trial| !matches!(trial.output.answer, Answer::Caught(_)));
    if trials.len() == count {
        return None;
    }
    let (name, text) = conditions::pattern(function, &trials)?;
    Some((name, format!("on some grids it does not return. On the others, {text}")))
}

/// Whether `function` behaves like `imitate` in every trial, and is wrong with it in several.
fn fits(
    function: Function,
    imitate: &dyn Fn(&Input) -> Output,
    name: &str,
    shape: Shape,
    trials: &mut Vec<Trial>,
) -> bool {
    let task = function.task();
    let mut shared = 0;
    for is_wrong in [true, false] {
        for trial in trials.iter().filter(|trial| trial.is_wrong == is_wrong) {
            match agrees(task, trial, &imitate(&trial.input), name) {
                Some(false) => return false,
                Some(true) => shared += usize::from(is_wrong),
                None => {}
            }
        }
    }
    let mut inputs = Inputs::new(shape, 200);
    for _ in 0..SEARCHED_INPUTS {
        if shared >= SEVERAL {
            break;
        }
        let input = inputs.input(task, true);
        let output = imitate(&input);
        if fault(task, &input, &output).is_some() {
            trials.push(Trial::of(function, input));
            match agrees(task, &trials[trials.len() - 1], &output, name) {
                Some(false) => return false,
                agreement => shared += usize::from(agreement.is_some()),
            }
        }
    }
    shared >= SEVERAL
}

/// Whether a trial came out like `output`. `None` if the order of work could explain a difference.
fn agrees(
    task: Task,
    Trial { input, output: seen, is_wrong }: &Trial,
    output: &Output,
    name: &str,
) -> Option<bool> {
    if seen == output {
        return Some(true);
    }
    let rules = match task {
        Task::SweepCells => Some(Deduction::Propagation),
        Task::SweepUnits => Some(Deduction::HiddenSingles),
        _ => None,
    };
    let is_order_free = |rules| {
        let step = oracle::step(&input.grid, rules);
        step == input.grid || oracle::closure(&input.grid, rules) == Some(step)
    };
    if !matches!(seen.answer, Answer::Caught(_)) && rules.is_some_and(|rules| !is_order_free(rules))
    {
        return None;
    }
    Some(match (&seen.answer, &output.answer) {
        (Answer::Progress(Err(_)), Answer::Progress(Err(_))) => {
            *is_wrong == fault(task, input, output).is_some()
        }
        (Answer::Outcome(one), Answer::Outcome(other)) => {
            one == other && *one == sudoku_kit::Outcome::Impossible
        }
        // Of cells that tie, any will do, unless the slip is about where the cell lies.
        (&Answer::Cell(Some(one)), &Answer::Cell(Some(other))) => {
            !name.ends_with("-open-cell")
                && input.grid.shape.contains(one)
                && input.grid.count(one) == input.grid.count(other)
        }
        _ => false,
    })
}
