//! Finds the first function that is at fault, and the pattern of its wrong answers.
//!
//! A wrong diagnosis is worse than none, so a pattern needs several wrong answers behind it.

use sudoku_kit::text::wrap;

use super::evidence::{Evidence, SEVERAL, Trial};
use super::output::Answer;
use super::task::Task;
use super::{conditions, gather, memory, mutants, panics, shapes};
use crate::runtime::panics::catch;
use crate::runtime::{Failure, Pattern, monitor, record};

/// Adds its cause to a `failure` of `task`. `failed` is the call, if the harness made it.
pub fn explain(task: &dyn Task, failure: Failure, failed: Option<&Trial>) -> Failure {
    if !record::wants_the_cause() {
        return failure;
    }
    record::report_for_now(&failure);
    let _muted = monitor::mute();
    if failure.pattern.as_ref().is_some_and(|pattern| pattern.name == "kit-answer") {
        return failure;
    }
    for &below in task.built_on() {
        // A function that is not written yet ends its trials, and is not the cause.
        if let Ok(Some(failure)) = catch(|| blame(task, below, &failure, failed)) {
            return failure;
        }
    }
    if failure.pattern.is_some() {
        return failure;
    }
    catch(|| with_own_cause(task, failure.clone(), failed)).unwrap_or(failure)
}

/// `failure`, blamed on the task `below` if that is wrong too.
fn blame(
    task: &dyn Task,
    below: &dyn Task,
    failure: &Failure,
    failed: Option<&Trial>,
) -> Option<Failure> {
    let trials = gather::trials(below, failed.map(Trial::shape));
    let wrong = trials.iter().find(|trial| trial.is_wrong() && below.is_harmful(trial))?;
    let sentence = format!(
        "Your `{0}` is wrong too, for example in the call `{2}` at the size {3}. If `{1}` calls it, fix \
         `{0}` first.",
        below.name(),
        task.name(),
        wrong.input.fill_in(below.signature()),
        wrong.shape()
    );
    let mut failure = failure.clone().adding(wrap(&sentence, ""));
    failure.blamed = Some(below.name());
    failure.pattern = pattern(below, trials, failure.is_panic);
    Some(failure)
}

fn with_own_cause(task: &dyn Task, mut failure: Failure, failed: Option<&Trial>) -> Failure {
    let mut trials = gather::trials(task, failed.map(Trial::shape));
    if let Some(failed) = failed {
        trials.push(failed.clone());
        if trials.iter().filter(|trial| trial.is_wrong()).count() < SEVERAL {
            trials.append(&mut gather::twins(task, &failed.input));
        }
    } else if !failure.to_string().contains("+--")
        && let Some(wrong) = trials.iter().find(|trial| trial.is_wrong() && trial.has_returned())
        && let Some(example) = gather::shrunk(task, wrong.clone()).failure
    {
        // The assertion drew no grid, so this says in the words of Sudoku what goes wrong.
        failure = failure.adding(format!("Another call goes wrong too.\n{example}"));
    }
    failure.pattern = pattern(task, trials, failure.is_panic);
    failure
}

/// The pattern of `trials`. `is_panic` is whether the failure that the student sees is a panic.
fn pattern(task: &dyn Task, mut trials: Vec<Trial>, is_panic: bool) -> Option<Pattern> {
    let first = trials.iter().find(|trial| trial.is_wrong())?;
    if let Some(certain) = first.failure.as_ref()?.pattern.clone() {
        return Some(certain);
    }
    let shape = first.shape();
    gather::widen(task, &mut trials);
    if let Some(pattern) = mutants::pattern(task, shape, &mut trials) {
        return Some(pattern.of(task.name()));
    }
    // Code may panic for one reason and be wrong for another. The pattern must be about what is shown.
    let is_alike = |trial: &Trial| trial.panic_text().is_some() == is_panic;
    if trials.iter().filter(|trial| trial.is_wrong() && is_alike(trial)).count() >= SEVERAL {
        trials.retain(|trial| !trial.is_wrong() || is_alike(trial));
    }
    let seen = Evidence::new(&trials);
    let Some(mut pattern) = shared_by(task, &seen) else {
        return shapes::unsteady(task, &seen).map(|pattern| pattern.of(task.name()));
    };
    if let Some(sentence) = shapes::only_when_large(&seen) {
        pattern.text += &format!(" {sentence}");
        if !matches!(pattern.name, "fixed-size" | "narrow-integer" | "stale-cache") {
            pattern.text += " One possible cause is a fixed size or limit, such as 9, 16 or 81. \
                             Another is a narrow integer, such as `u8` or `u16`.";
        }
    }
    Some(pattern.of(task.name()))
}

/// What the wrong answers share, where no mutant has them all.
fn shared_by(task: &dyn Task, seen: &Evidence<'_>) -> Option<Pattern> {
    // Each endless loop takes a while to show, so a function that has one gets no more calls.
    let remembers = || if seen.any(&Trial::loops) { None } else { memory::pattern(task) };
    if seen.wrong.len() < SEVERAL {
        if shapes::only_when_large(seen).is_some() {
            return shapes::fixed_shape(seen);
        }
        return remembers();
    }
    shapes::stale_cache(task, seen)
        .or_else(remembers)
        .or_else(|| constant_answer(seen))
        .or_else(|| task.symptom(seen))
        .or_else(|| panics::pattern(seen))
        .or_else(|| common_clue(task, seen))
        .or_else(|| shapes::unsteady(task, seen))
        .or_else(|| shapes::fixed_shape(seen))
        .or_else(|| conditions::pattern(task, seen))
}

/// The first of the task's clues that a good share of the failures give.
fn common_clue(task: &dyn Task, seen: &Evidence<'_>) -> Option<Pattern> {
    let count =
        |name| seen.count(&|it| it.failure.as_ref().is_some_and(|it| it.clue == Some(name)));
    let clues = task.clues();
    let most = clues.iter().map(|&(name, _)| count(name)).max()?;
    let enough = SEVERAL.max(most / 4);
    let &(name, text) = clues.iter().find(|&&(name, _)| count(name) >= enough)?;
    Some(Pattern::new(name, text))
}

fn constant_answer(seen: &Evidence<'_>) -> Option<Pattern> {
    let first = &seen.trials.first()?.output.answer;
    if matches!(first, Answer::Bool(_)) && seen.wrong.len() == seen.trials.len() {
        let text = "$f returned the opposite of the right answer in every call. Is there one `!` \
                    too many, or too few?";
        let has_returned = seen.all_wrong(&Trial::has_returned);
        return has_returned.then(|| Pattern::new("answer-inverted", text));
    }
    let is_plain = match first {
        Answer::Bool(_) | Answer::Value(None) | Answer::Cell(None) | Answer::Choice(None) => true,
        Answer::Cells(cells) => cells.is_empty(),
        Answer::Candidates(candidates) => candidates.is_empty(),
        Answer::Proofs(proofs) => proofs.is_empty(),
        _ => false,
    };
    if !is_plain || seen.any(&|trial| trial.output.answer != *first) {
        return None;
    }
    let text = format!(
        "$f returned {first} in every call that was tried. Can the test in your code ever give \
         the other answer?"
    );
    Some(Pattern::new("constant-answer", &text))
}
