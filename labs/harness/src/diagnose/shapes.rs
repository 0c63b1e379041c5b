//! Causes that show in which shapes a function gets wrong: a fixed size, or a stale cache.

use sudoku_kit::Shape;

use super::evidence::{Evidence, SEVERAL};
use super::run::{first_shape, run};
use super::task::Task;
use crate::inputs::Generator;
use crate::runtime::Pattern;

const KEPT: &str = "Does your code keep something from an earlier call, in a `static` or a \
                    `thread_local!`? One program may use many shapes, so a cache needs the whole \
                    shape in its key.";

/// A pattern for a function that remembers something of the first shape that it saw.
pub fn stale_cache(task: &dyn Task, seen: &Evidence<'_>) -> Option<Pattern> {
    let first = first_shape()?;
    let is_wrong_on = |shape| seen.any(&|trial| trial.is_wrong() && trial.shape() == shape);
    // Code that was written for a 9x9 alone looks the same, and so does much that only a 4x4 hides.
    let is_telling = first != Shape::NINE && first != Shape::FOUR;
    let calls_on_first = seen.count(&|trial| trial.shape() == first).max(task.samples().of(first));
    let is_right_on_first = calls_on_first > SEVERAL && !is_wrong_on(first);
    let is_wrong_later = is_wrong_on(Shape::FOUR) && is_wrong_on(Shape::NINE);
    if is_telling && is_right_on_first && is_wrong_later && !is_ever_wrong(task, first) {
        let text = format!(
            "$f is right for the first shape that it is called with, and wrong for the shapes \
             that come later. {KEPT}"
        );
        return Some(Pattern::new("stale-cache", &text));
    }
    let is_wrong_on_squares = seen.any(&|trial| trial.is_wrong() && is_square(trial.shape()));
    if !is_wrong_on_squares && keeps_to_the_first(task, 5, 2) && keeps_to_the_first(task, 2, 7) {
        let text = format!(
            "When two shapes have the same size, $f is right for the one that comes first, and \
             wrong for the other. {KEPT}"
        );
        return Some(Pattern::new("stale-cache", &text));
    }
    None
}

/// Tries a size that no suite uses: with these boxes, and then with the boxes turned.
fn keeps_to_the_first(task: &dyn Task, height: usize, width: usize) -> bool {
    let (Some(first), Some(turned)) = (Shape::new(height, width), Shape::new(width, height)) else {
        return false;
    };
    !is_ever_wrong(task, first) && is_ever_wrong(task, turned)
}

fn is_ever_wrong(task: &dyn Task, shape: Shape) -> bool {
    let mut source = Generator::new(shape, 500);
    (0..2 * task.samples().of(shape)).any(|_| run(task, task.generate(&mut source)).is_wrong())
}

/// A pattern for a function that is right and wrong on the same input.
pub fn unsteady(task: &dyn Task, seen: &Evidence<'_>) -> Option<Pattern> {
    let again =
        seen.trials.iter().take(4 * SEVERAL).chain(seen.wrong.iter().copied().take(SEVERAL));
    for trial in again.filter(|trial| !trial.loops()) {
        if run(task, trial.input.clone()).is_wrong() != trial.is_wrong() {
            let text = "The same call of $f was right once and wrong once. Does your code keep \
                        something from an earlier call, in a `static` or a `thread_local!`? Or \
                        does it depend on the order of a `HashSet`?";
            return Some(Pattern::new("unsteady", text));
        }
    }
    None
}

fn is_square(shape: Shape) -> bool {
    shape.box_height() == shape.box_width()
}

/// A sentence for a function that goes wrong only on grids larger than a 9x9.
pub fn only_when_large(seen: &Evidence<'_>) -> Option<String> {
    let smallest = seen.wrong.iter().map(|trial| trial.shape()).min_by_key(|shape| shape.size())?;
    let is_large = smallest.size() > 9;
    is_large.then(|| {
        format!("It went wrong at the size {smallest}, and on no smaller grid that was tried.")
    })
}

/// A pattern for a function that is right on some shapes, and wrong on the rest.
pub fn fixed_shape(seen: &Evidence<'_>) -> Option<Pattern> {
    let is_right_only_on = |is_fine: fn(Shape) -> bool| {
        let fine = seen.count(&|trial| is_fine(trial.shape()));
        let others = seen.trials.len() - fine;
        let is_often_wrong = 5 * seen.wrong.len() >= others;
        fine > SEVERAL && is_often_wrong && seen.all_wrong(&|trial| !is_fine(trial.shape()))
    };
    // Many mistakes are only rare in a small grid. A fixed size is wrong in most larger ones.
    let is_right_only_up_to = |size: usize| {
        let larger = seen.count(&|trial| trial.shape().size() > size);
        let is_mostly_wrong = 2 * seen.wrong.len() >= larger;
        is_mostly_wrong && seen.all_wrong(&|trial| trial.shape().size() > size)
    };
    // A 4x4 is square too, but it may be right only because it is small.
    let large_squares = seen.count(&|trial| is_square(trial.shape()) && trial.shape().size() > 4);
    let (name, text) = if only_when_large(seen).is_some() {
        (
            "fixed-size",
            "$f passes on small grids. Is a size fixed, in an array, a range, a limit or a narrow \
             integer such as `u8`? A grid may have 25 values, 75 units and 625 cells.",
        )
    } else if is_right_only_on(|shape| shape.box_height() <= shape.box_width()) {
        (
            "usual-boxes",
            "$f is right on the usual shapes, and wrong where boxes are higher than they are wide. \
             The size does not tell the shape, so use the shape that you are given.",
        )
    } else if large_squares > SEVERAL && is_right_only_on(is_square) {
        (
            "square-boxes",
            "$f is right where boxes are square, and wrong where they are not, as in a 6x6. Does \
             your code use a box's height for its width, or take a square root? The shape knows \
             the real boxes.",
        )
    } else if is_right_only_on(|shape| shape == Shape::NINE) {
        (
            "nine-by-nine",
            "$f is right on a 9x9, and wrong on other sizes. Is a 9 or a 3 fixed in your code? Ask \
             the shape for its size.",
        )
    } else if is_right_only_up_to(4) {
        (
            "small-only",
            "$f is right on a 4x4, and wrong on larger grids. Is a size or a count fixed in your \
             code? Or does it keep something from its first call, in a `static`?",
        )
    } else if is_right_only_up_to(6) {
        (
            "small-only",
            "$f is right up to a 6x6, and wrong on larger grids. Is a size or a count fixed, in an \
             array, a range or a narrow integer such as `u8`?",
        )
    } else {
        return None;
    };
    Some(Pattern::new(name, text))
}
