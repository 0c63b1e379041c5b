//! Looks for a mutant that behaves like the student's function.

use sudoku_kit::Shape;

use super::evidence::{SEVERAL, Trial};
use super::run::{run, verdict};
use super::task::{Mutant, Task};
use crate::inputs::Generator;
use crate::runtime::Pattern;

/// How many inputs are looked through for some on which a mutant is wrong.
const SEARCHED: usize = 150;

/// The pattern of the first mutant that fits. Trying one may add to `trials`.
pub fn pattern(task: &dyn Task, shape: Shape, trials: &mut Vec<Trial>) -> Option<Pattern> {
    let mutant = task.mutants().into_iter().find(|mutant| fits(task, mutant, shape, trials))?;
    Some(mutant.pattern)
}

/// Whether the function agrees with `mutant` in every trial, and is wrong with it in several.
fn fits(task: &dyn Task, mutant: &Mutant, shape: Shape, trials: &mut Vec<Trial>) -> bool {
    let mut shared_faults = 0;
    // Most mutants differ at the first wrong trial, so those come first.
    for is_wrong in [true, false] {
        for trial in trials.iter().filter(|trial| trial.is_wrong() == is_wrong) {
            match task.agrees(trial, &(mutant.call)(&trial.input)) {
                Some(false) => return false,
                Some(true) => shared_faults += usize::from(is_wrong),
                None => {}
            }
        }
    }
    let mut source = Generator::new(shape, 200);
    for _ in 0..SEARCHED.min(6 * task.samples().of(shape)) {
        if shared_faults >= SEVERAL {
            break;
        }
        let input = task.generate(&mut source);
        let output = (mutant.call)(&input);
        if verdict(task, &input, &output).is_none() {
            continue;
        }
        let trial = run(task, input);
        let agreement = task.agrees(&trial, &output);
        shared_faults += usize::from(agreement.is_some() && trial.is_wrong());
        trials.push(trial);
        if agreement == Some(false) {
            return false;
        }
    }
    shared_faults >= SEVERAL
}
