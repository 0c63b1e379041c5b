//! What the wrong answers of a function that returns `Result<bool, Contradiction>` may share.

use sudoku_kit::Contradiction;

use crate::diagnose::{Evidence, Output, Task, Trial};
use crate::inputs::Input;
use crate::reference::Masks;
use crate::runtime::Pattern;

/// Where a task's rule, taken to its end, leaves an input. `None` is a contradiction.
pub type End = fn(&Input) -> Option<Masks>;

pub fn says_yes(trial: &Trial) -> bool {
    trial.progress() == Some(Ok(true))
}

pub fn says_no(trial: &Trial) -> bool {
    trial.progress() == Some(Ok(false))
}

pub fn refuses(trial: &Trial) -> bool {
    matches!(trial.progress(), Some(Err(_)))
}

/// Whether it is wrong only by returning Ok at a contradiction, and does so whenever `must_refuse`.
pub fn drops_errors(seen: &Evidence<'_>, end: End, must_refuse: &dyn Fn(&Input) -> bool) -> bool {
    seen.all_wrong(&|it| end(&it.input).is_none() && (says_yes(it) || says_no(it)))
        && !seen.any(&|it| must_refuse(&it.input) && !it.is_wrong())
}

/// Whether it is wrong only by returning Ok(true) at a contradiction, and has changed the grid then.
pub fn change_hides_error(seen: &Evidence<'_>, end: End) -> Option<Pattern> {
    let text = "$f returns Err for some contradictions, but Ok(true) for others, where it has also \
                changed the grid. Does a change overwrite the Err, or end the loop before the Err is \
                found? Return an Err at once, with `?`.";
    let is_hidden = |it: &Trial| says_yes(it) && !it.is_unchanged() && end(&it.input).is_none();
    let fits = seen.any(&refuses) && seen.all_wrong(&is_hidden);
    fits.then(|| Pattern::new("change-hides-error", text))
}

/// Whether it makes its own change, and then more.
pub fn does_too_much(seen: &Evidence<'_>, end: End) -> Option<Pattern> {
    let goes_further = |trial: &Trial| {
        if !trial.has_returned() {
            return false;
        }
        let Some(end) = end(&trial.input) else { return false };
        let after = &trial.output.grid;
        after.is_within(&end) && *after != end || refuses(trial) && end != trial.input.grid
    };
    let text = "$f makes its own change, and then goes on to change other cells. Leave those to the \
                function that calls it.";
    seen.all_wrong(&goes_further).then(|| Pattern::new("does-too-much", text))
}

/// Whether no trial at all went on after its first change. `is_one_change` says what that is.
pub fn stops_at_first_change(
    seen: &Evidence<'_>,
    end: End,
    is_one_change: fn(&Trial) -> bool,
) -> Option<Pattern> {
    let did_one = |trial: &Trial| {
        let is_sound = end(&trial.input).is_none_or(|end| end.is_within(&trial.output.grid));
        says_yes(trial) && is_sound && is_one_change(trial)
    };
    let text = "After its first change, $f skips the rest. Look for an early `return`, for `any`, \
                or for `a || b`, which skips `b` once `a` is true.";
    let fits = seen.all_wrong(&did_one) && !seen.any(&|trial| says_yes(trial) && !did_one(trial));
    fits.then(|| Pattern::new("stops-at-first-change", text))
}

/// An `Err` that is the wrong one.
pub fn wrong_error(seen: &Evidence<'_>, end: End) -> Option<Pattern> {
    let names_value = |test: fn(usize, usize) -> bool| {
        seen.all_wrong(&|it| match it.progress() {
            Some(Err(Contradiction::NoPlace(_, value))) => test(value.into(), it.shape().size()),
            _ => false,
        })
    };
    let (name, text) = if names_value(|value, _| value == 0) {
        (
            "values-from-zero",
            "$f looks for a place for 0. Rows and columns begin at 0, but values begin at 1.",
        )
    } else if names_value(|value, size| value > size) {
        (
            "nine-values",
            "$f looks for a place for a value that this grid does not have. Ask the shape for its values.",
        )
    } else if seen.all_wrong(&|it| end(&it.input).is_none() && refuses(it)) {
        (
            "wrong-error",
            "$f finds each contradiction, but its Err names the wrong thing. Return the one that the doc comment gives.",
        )
    } else {
        return None;
    };
    Some(Pattern::new(name, text))
}

/// A grid that never changes.
pub fn never_changes(seen: &Evidence<'_>) -> Option<Pattern> {
    if !seen.all_wrong(&Trial::has_returned) || seen.any(&|trial| !trial.is_unchanged()) {
        return None;
    }
    if seen.any(&|trial| trial.is_wrong() && trial.progress().is_none_or(|said| said == Ok(true))) {
        let text = "The grid that $f is given never changes. Is the work done in a copy, of the \
                    grid or of a cell's set, that is then thrown away?";
        return Some(Pattern::new("copy-thrown-away", text));
    }
    let text = "$f never changes the grid, and never says that it has. Is the test that leads to \
                the change reversed, or is a clone changed?";
    Some(Pattern::new("does-nothing", text))
}

/// Whether the grid is always right, and only the `bool` is wrong.
pub fn is_only_the_report(task: &dyn Task, seen: &Evidence<'_>) -> bool {
    seen.all_wrong(&|trial| {
        let Some(Ok(said)) = trial.progress() else { return false };
        let opposite: crate::diagnose::Progress = Ok(!said);
        task.check(&trial.input, &Output::new(opposite, trial.output.grid.clone())).is_none()
    })
}

/// Whether the `bool` always tells whether a trial has this `meaning`.
pub fn report_means(seen: &Evidence<'_>, meaning: &dyn Fn(&Trial) -> bool) -> bool {
    !seen.any(&|trial| matches!(trial.progress(), Some(Ok(said)) if said != meaning(trial)))
}

/// A pattern for a function of which [`is_only_the_report`] holds.
pub fn wrong_report(seen: &Evidence<'_>, has_a_loop: bool) -> Pattern {
    let makes_known = |it: &Trial| it.output.grid.known_count() > it.input.grid.known_count();
    let (name, text) = if seen.any(&says_yes) && report_means(seen, &makes_known) {
        (
            "only-known-counts",
            "$f reports a change only when a cell becomes known. Losing any candidate is a change.",
        )
    } else if seen.all_wrong(&says_yes) {
        (
            "always-changed",
            "$f reports a change where there was none. A loop that waits for no change would then never end.",
        )
    } else if seen.all_wrong(&says_no) && !seen.any(&says_yes) {
        (
            "change-not-reported",
            "$f never returns Ok(true). Is the flag never set, combined with `&`, or hidden by a second `let`?",
        )
    } else if seen.all_wrong(&says_no) && has_a_loop {
        (
            "flag-overwritten",
            "$f reports only some changes. Does a later turn of the loop overwrite or reset the flag? `|=` keeps it true.",
        )
    } else if seen.all_wrong(&says_no) {
        (
            "change-not-reported",
            "$f reports only some changes. Ok(true) means that any candidate was removed.",
        )
    } else if !seen.any(&|it| !it.is_wrong() && (says_yes(it) || says_no(it))) {
        (
            "answer-inverted",
            "$f returns Ok(true) where it should return Ok(false), and the other way round.",
        )
    } else {
        (
            "change-misreported",
            "The `bool` that $f returns is about something else. It must say whether any candidate was removed.",
        )
    };
    Pattern::new(name, &format!("The grid is always right. {text}"))
}
