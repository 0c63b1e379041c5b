//! Makes more calls of a function that has failed, to learn how it behaves.

use sudoku_kit::Shape;

use super::evidence::{SEVERAL, Trial};
use super::run::run;
use super::task::Task;
use crate::inputs::setup::TALL_SIX;
use crate::inputs::{Generator, Input, Shrinker};
use crate::runtime::monitor;

/// How many uses of the kit may go on shrinking an input, or on looking for more wrong answers.
const WORK: u64 = 400_000;
/// The most calls that either of those makes.
const CALLS: usize = 200;

/// Tries the function on the usual shapes, and on more of the shape that it `failed` on.
pub fn trials(task: &dyn Task, failed: Option<Shape>) -> Vec<Trial> {
    let mut shapes = vec![Shape::FOUR, Shape::SIX, TALL_SIX, Shape::NINE];
    shapes.extend(failed.filter(|shape| !shapes.contains(shape)));
    let mut trials = Vec::new();
    let mut loops = 0;
    for (seed, shape) in (100..).zip(shapes) {
        let mut source = Generator::new(shape, seed);
        let count = task.samples().of(shape);
        for _ in 0..if shape == TALL_SIX { count.min(2 * SEVERAL) } else { count } {
            let trial = run(task, task.generate(&mut source));
            loops += usize::from(trial.loops());
            trials.push(trial);
            // Each endless loop takes a while to show, so a few are enough.
            if loops == SEVERAL {
                return trials;
            }
        }
    }
    trials
}

/// Trials of the inputs that are like `input`.
pub fn twins(task: &dyn Task, input: &Input) -> Vec<Trial> {
    input.twins().into_iter().map(|twin| run(task, twin)).collect()
}

/// Looks for more wrong answers where there are few, so that what they share is not chance.
pub fn widen(task: &dyn Task, trials: &mut Vec<Trial>) {
    let Some(first) = trials.iter().find(|trial| trial.is_wrong()).cloned() else { return };
    if trials.iter().any(Trial::loops) {
        return;
    }
    let mut wrong = trials.iter().filter(|trial| trial.is_wrong()).count();
    let mut source = Generator::new(first.shape(), 400);
    let stop_at = monitor::uses() + WORK;
    for _ in 0..CALLS.min(4 * task.samples().of(first.shape())) {
        if wrong >= 3 * SEVERAL || monitor::uses() > stop_at {
            break;
        }
        let trial = run(task, task.generate(&mut source));
        wrong += usize::from(trial.is_wrong());
        trials.push(trial);
    }
    if wrong < SEVERAL {
        trials.append(&mut twins(task, &first.input));
    }
}

/// The plainest trial that fails in the same way as `failed`.
pub fn shrunk(task: &dyn Task, mut failed: Trial) -> Trial {
    let way_of = |trial: &Trial| trial.failure.as_ref().map(|it| (it.clue, trial.has_returned()));
    let mut shrinker = Shrinker::new(failed.input.clone());
    let stop_at = monitor::uses() + WORK;
    for _ in 0..CALLS {
        if monitor::uses() >= stop_at {
            break;
        }
        let Some(input) = shrinker.offer() else { break };
        if !task.accepts(&input) {
            continue;
        }
        let trial = run(task, input);
        if way_of(&trial) == way_of(&failed) {
            shrinker.keep(trial.input.clone());
            failed = trial;
        }
    }
    failed
}
