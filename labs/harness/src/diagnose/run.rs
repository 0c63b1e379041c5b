//! Makes one call of a student's function, and holds it against the contract.

use std::cell::Cell;

use sudoku_kit::Shape;

use super::evidence::Trial;
use super::output::{Answer, Output};
use super::task::Task;
use crate::inputs::Input;
use crate::runtime::monitor::{self, Watch};
use crate::runtime::{Failure, Stop, panics};

thread_local! {
    static FIRST_SHAPE: Cell<Option<Shape>> = const { Cell::new(None) };
}

/// The shape of this case's first call. A cache that is never emptied is right for that shape.
pub fn first_shape() -> Option<Shape> {
    FIRST_SHAPE.get()
}

/// Tells the monitor that the function of `task` is about to be called on a grid of `shape`.
pub fn begin_call(task: &dyn Task, shape: Shape) {
    FIRST_SHAPE.set(first_shape().or(Some(shape)));
    monitor::begin_call(Watch {
        function: task.name(),
        size: shape.size(),
        shows_progress: task.shows_progress(),
        bars_only_candidate: task.bars_only_candidate(),
    });
}

/// Calls the function of `task`. A `todo!` needs no explaining, so it ends the case.
pub fn run(task: &dyn Task, input: Input) -> Trial {
    begin_call(task, input.grid.shape);
    let result = panics::catch(|| task.call(&input));
    monitor::leave_lab();
    let output = match result {
        Ok(output) => output,
        Err(todo @ Stop::Todo { .. }) => panics::unwind(todo),
        Err(stop) => Output::answering(&input, Answer::Stopped(stop)),
    };
    let failure = verdict(task, &input, &output).map(|failure| with_picture(task, &input, failure));
    Trial { input, output, failure }
}

/// Why `output` is wrong, if it is. The failure begins with the call and what it returned.
pub fn verdict(task: &dyn Task, input: &Input, output: &Output) -> Option<Failure> {
    let call = || input.fill_in(task.signature());
    let failure = match (&output.answer, &output.breach) {
        (Answer::Stopped(stop), _) if stop.is_loop() => {
            return Some(stop.to_failure().adding(format!("The call was `{}`.", call())));
        }
        (Answer::Stopped(stop), _) => {
            let ending = match stop {
                Stop::Failure(_) => "was stopped before it returned",
                _ => "did not return",
            };
            return Some(stop.to_failure().beginning_with(&format!("`{}` {ending}.", call())));
        }
        (_, Some(breach)) => (**breach).clone(),
        _ if output.grid.shape != input.grid.shape => wrong_shape(input, output),
        _ => task.check(input, output)?,
    };
    Some(failure.beginning_with(&match &output.answer {
        Answer::Nothing => format!("`{}` returned.", call()),
        answer => format!("`{}` returned {answer}.", call()),
    }))
}

fn wrong_shape(input: &Input, output: &Output) -> Failure {
    let describe = |shape: Shape| {
        format!("{shape} with boxes {} high and {} wide", shape.box_height(), shape.box_width())
    };
    let sentence = format!(
        "It was given a {}, and made a {}.",
        describe(input.grid.shape),
        describe(output.grid.shape)
    );
    let text = "The result has another shape than the argument. Use the shape that you are given. \
                The size alone does not tell the shape.";
    Failure::new(sentence).caused_by("wrong-shape", text)
}

/// Draws the function's argument, unless the failure draws something else.
fn with_picture(task: &dyn Task, input: &Input, failure: Failure) -> Failure {
    if failure.has_picture() {
        return failure;
    }
    let argument = task.signature().split(['(', ',', ')']).nth(1).unwrap_or_default();
    let caption = format!("The {argument} that `{}` was given", task.name());
    match argument {
        "grid" => failure.showing(&caption, &input.grid.to_grid()),
        "puzzle" | "board" => failure.showing_values(&caption, &input.grid.to_grid()),
        _ => failure,
    }
}
