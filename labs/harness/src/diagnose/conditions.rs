//! For a mistake that nobody foresaw: the kind of input on which it shows, and on which alone.

use super::evidence::Evidence;
use super::run::run;
use super::task::Task;
use crate::inputs::Generator;
use crate::runtime::Pattern;

/// How many more inputs that meet a condition are tried.
const TRIED: usize = 8;
/// More than this share of the inputs that meet a condition must go wrong.
const LEAST_PERCENT: usize = 70;

/// The condition that every wrong trial meets, and under which the most inputs go wrong.
pub fn pattern(task: &dyn Task, seen: &Evidence<'_>) -> Option<Pattern> {
    let shape = seen.wrong.first()?.shape();
    let mut best_percent = LEAST_PERCENT;
    let mut best = None;
    for &(text, holds) in task.conditions().iter().copied().flatten() {
        if !seen.all_wrong(&|trial| holds(&trial.input)) {
            continue;
        }
        let mut meeting = seen.count(&|trial| holds(&trial.input));
        if meeting == seen.trials.len() {
            continue;
        }
        // The wrong trials may all be twins of one, and so share more by chance.
        let mut source = Generator::new(shape, 300);
        let inputs = (0..3 * task.samples().of(shape)).map(|_| task.generate(&mut source));
        let mut wrong = seen.wrong.len();
        for input in inputs.filter(holds).take(TRIED) {
            meeting += 1;
            wrong += usize::from(run(task, input).is_wrong());
        }
        let percent = 100 * wrong / meeting;
        if percent > best_percent {
            best_percent = percent;
            best = Some(text);
        }
    }
    let text = format!(
        "On the inputs that were tried, $f is wrong only when {}. What does your code do in that case?",
        best?
    );
    Some(Pattern::new("special-case", &text))
}
