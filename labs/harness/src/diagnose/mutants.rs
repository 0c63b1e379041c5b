//! Looks for a mutant that behaves like the student's function.

use sudoku_kit::Shape;

use super::evidence::{SEVERAL, Trial};
use super::run::{run, verdict};
use super::task::{Mutant, Task};
use crate::inputs::Generator;
use crate::inputs::setup::TWELVE;
use crate::runtime::Pattern;

/// How many inputs are looked through for some on which a mutant is wrong.
const FEWEST_SEARCHED: usize = 16;
const MOST_SEARCHED: usize = 150;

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
    let wanted = SEVERAL.saturating_sub(shared_faults);
    if faults_shared(task, mutant, shape, wanted, trials) != Some(wanted) {
        return false;
    }
    // On one large shape, a limit of 9 and a limit of 16 may look the same.
    let others = [TWELVE, Shape::SIXTEEN, Shape::TWENTY_FIVE];
    shape.size() <= 9
        || others.iter().all(|&other| faults_shared(task, mutant, other, 2, trials).is_some())
}

/// Looks for `wanted` inputs on which `mutant` is wrong, and counts those on which the function is
/// wrong with it. `None` means that the two differ.
fn faults_shared(
    task: &dyn Task,
    mutant: &Mutant,
    shape: Shape,
    wanted: usize,
    trials: &mut Vec<Trial>,
) -> Option<usize> {
    let mut source = Generator::new(shape, 200);
    let mut shared = 0;
    for _ in 0..(6 * task.samples().of(shape)).clamp(FEWEST_SEARCHED, MOST_SEARCHED) {
        if shared == wanted {
            break;
        }
        let input = task.generate(&mut source);
        let output = (mutant.call)(&input);
        if verdict(task, &input, &output).is_none() {
            continue;
        }
        let trial = run(task, input);
        let agreement = task.agrees(&trial, &output);
        shared += usize::from(agreement.is_some() && trial.is_wrong());
        trials.push(trial);
        if agreement == Some(false) {
            return None;
        }
    }
    Some(shared)
}
