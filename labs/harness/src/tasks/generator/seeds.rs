//! Checks that a function takes all its randomness from its seed.

use crate::check::{Call, fail_with};
use crate::diagnose::Task;
use crate::inputs::Input;
use crate::reference::Masks;
use crate::runtime::Failure;

/// Chance may well repeat a result. That this many seeds all give the same one is not chance.
const SEEDS: u64 = 8;

/// What the function of `task` makes from `seed`.
pub fn made_from(task: &dyn Task, input: &Input, seed: u64) -> Masks {
    Call::<()>::new(task, Input { seed, ..input.clone() }).keeps_its_contract().output.grid
}

/// Expects the same result whenever a seed is used again.
pub fn expect_repeatable(task: &dyn Task, input: &Input) {
    let first: Vec<Masks> = (0..SEEDS).map(|seed| made_from(task, input, seed)).collect();
    // Backward, so that one seed is used twice in a row, and the others with calls in between.
    for seed in (0..SEEDS).rev() {
        let first = &first[seed as usize];
        let second = made_from(task, input, seed);
        if second != *first {
            let sentence = format!(
                "`{}` ran twice from the seed {seed}. It returned `{}` and then `{}`.",
                task.name(),
                first.to_puzzle(),
                second.to_puzzle()
            );
            let text = "The result depends on something other than the seed, such as the time, the \
                        order of a `HashSet` or a `static`. Take all randomness from the seed.";
            fail_with(task, Failure::new(sentence).caused_by("not-repeatable", text));
        }
    }
}

/// Expects some seeds to differ in the `part` of the result that is called `thing`.
pub fn expect_variety(task: &dyn Task, input: &Input, thing: &str, part: fn(Masks) -> Masks) {
    let first = part(made_from(task, input, 0));
    if (1..SEEDS).any(|seed| part(made_from(task, input, seed)) != first) {
        return;
    }
    let name = task.name();
    let sentence = format!(
        "`{name}` ran from {SEEDS} different seeds, and returned the same {thing} every time."
    );
    let text = format!(
        "The seed has no effect on the {thing}. Shuffle the list that you then use, with the \
         `Random` that comes from the caller's seed."
    );
    let failure = Failure::new(sentence)
        .showing_values(&format!("The {thing} from your `{name}`"), &first.to_grid());
    fail_with(task, failure.caused_by("seed-ignored", &text));
}
