//! Runs a student's functions on small grids, and makes questions of what they do.

use std::iter;
use std::path::Path;

use anyhow::Result;
use fastrand::Rng;
use sudoku_tools::program::probe::{Input, Output};

use super::calls::CALLS;
use super::listing::listing;
use super::question::{Kind, Question};
use super::{grids, search, stall};
use crate::grading::Grader;
use crate::model::{Checkpoint, CheckpointReport, Report, Status, Submission};

/// Every question that can be made from the labs in `report`, which `grader` has just graded.
///
/// Only the student's own labs are run, whatever their marks were earned on. A function is left
/// out if it is not written, if it ran away in a case, or if it gives different answers to one call.
pub fn from_program(
    grader: &mut Grader<'_>,
    submission: &Submission,
    report: &Report,
    seed: u64,
) -> Result<Vec<Question>> {
    let (fallbacks, own): (Vec<_>, Vec<_>) =
        report.checkpoints.iter().partition(|lab| lab.fallback.is_some());
    let mut questions = ask(grader, submission, &own, seed)?;
    // The report of such a lab does not say whether it builds on the student's own earlier labs. So
    // it gets a program of its own, which may fail to build without costing the other questions.
    for lab in fallbacks {
        questions.extend(ask(grader, submission, &[lab], seed)?);
    }
    Ok(questions)
}

/// Up to `count` of `questions`: one of each kind, then more about functions.
pub fn choose(mut questions: Vec<Question>, count: usize, seed: u64) -> Vec<Question> {
    Rng::with_seed(seed).shuffle(&mut questions);
    let mut chosen: Vec<Question> = Vec::new();
    for kind in [Kind::Idea, Kind::Failure, Kind::Function, Kind::Stall, Kind::Search] {
        chosen
            .extend(questions.iter().position(|it| it.kind == kind).map(|at| questions.remove(at)));
    }
    // Ideas fill the rest only if there is little code to ask about.
    questions.sort_by_key(|question| question.kind);
    chosen.extend(questions);
    chosen.truncate(count);
    chosen.sort_by(|one, other| (one.kind, &one.checkpoint).cmp(&(other.kind, &other.checkpoint)));
    chosen
}

fn ask(
    grader: &mut Grader<'_>,
    submission: &Submission,
    labs: &[&CheckpointReport],
    seed: u64,
) -> Result<Vec<Question>> {
    let course = grader.course();
    let returns = |checkpoint: &str, function: &str| {
        let mut tasks =
            labs.iter().filter(|lab| lab.name == checkpoint).flat_map(|lab| lab.tasks());
        let ended = |status| matches!(status, Status::Passed | Status::Failed);
        tasks.any(|task| task.function == function && task.cases.iter().all(|it| ended(it.status)))
    };
    let calls: Vec<_> = (1..)
        .zip(&CALLS)
        .filter(|(_, it)| it.functions().all(|name| returns(it.checkpoint, name)))
        .collect();
    let has_stall = returns(stall::CHECKPOINT, "propagate");
    let has_search = returns(search::CHECKPOINT, "search");
    let code: Vec<(&str, &str)> = (calls.iter().map(|(_, call)| (call.checkpoint, call.code)))
        .chain(has_stall.then_some((stall::CHECKPOINT, stall::CODE)))
        .chain(has_search.then_some((search::CHECKPOINT, search::CODE)))
        .collect();
    let code: Vec<(&Checkpoint, &str)> = code
        .into_iter()
        .map(|(lab, code)| Ok((course.checkpoint(lab)?, code)))
        .collect::<Result<_>>()?;
    let used: Vec<&Checkpoint> = code.iter().map(|&(lab, _)| lab).collect();
    if used.is_empty() {
        return Ok(Vec::new());
    }
    let Ok(program) = grader.build_program(submission, &used, &probe_source(&code))? else {
        return Ok(Vec::new());
    };
    let run = |call: usize, input: &Input| run(grader, &program, call, input);

    // Each question has its own numbers, so it does not change when another lab does.
    let rng = |number: u64| Rng::with_seed(seed ^ (number << 32));
    let mut questions = Vec::new();
    for (index, &(number, call)) in calls.iter().enumerate() {
        let mut rng = rng(number);
        let input = iter::repeat_with(|| grids::partly_worked(&mut rng)).find(call.suits);
        let Some(input) = input else { continue };
        if let Some(output) = run(index, &input)? {
            let code =
                listing(submission, used[index], call.functions().last().unwrap_or_default());
            questions.push(Question { code, ..call.question(&input, &output) });
        }
    }
    if has_stall {
        let [puzzle, _] = grids::shuffled(grids::STALLS, seed);
        let output = run(calls.len(), &grids::only(&puzzle))?;
        let code = listing(submission, used[calls.len()], "propagate");
        questions
            .extend(output.and_then(|output| stall::question(&puzzle, &output, code, &mut rng(0))));
    }
    if !has_search {
        return Ok(questions);
    }
    // Where a first guess is right, it is wrong once the values are reversed.
    let solutions = grids::shuffled(grids::ITS_SOLUTION, seed);
    for (puzzle, solution) in grids::shuffled(grids::NEEDS_A_GUESS, seed).iter().zip(&solutions) {
        let output = run(code.len() - 1, &grids::only(puzzle))?;
        if let Some(question) =
            output.and_then(|output| search::question(puzzle, solution, &output))
        {
            let code =
                ["choose_cell", "search"].map(|it| listing(submission, used[used.len() - 1], it));
            questions.push(Question { code: code.join("\n"), ..question });
            break;
        }
    }
    Ok(questions)
}

fn run(grader: &Grader<'_>, program: &Path, call: usize, input: &Input) -> Result<Option<Output>> {
    let printed = grader.run_program(program, &input.request(call))?;
    Ok(printed.and_then(|printed| Output::parse(&printed, input.grid.shape())))
}

/// A program that can make each call. Its names hide whatever else a lab has made public.
fn probe_source(code: &[(&Checkpoint, &str)]) -> String {
    let closure = |(lab, code): &(&Checkpoint, &str)| {
        let is_called = |function: &&str| code.contains(&format!("{function}("));
        let functions = lab.tasks.iter().map(|task| task.name.as_str()).filter(is_called);
        let code = code.replace("&puzzle", "&it.puzzle()").replace("grid", "it.grid");
        format!(
            "|it, guesses| {{ use {}::{{{}}}; let (cell, value, unit) = (it.cell, it.value, it.unit); format!(\"{{:?}}\", {code}) }},\n",
            lab.crate_name(),
            Vec::from_iter(functions).join(", ")
        )
    };
    let closures: String = code.iter().map(closure).collect();
    format!("fn main() {{ sudoku_tools::program::probe::serve(&[\n{closures}]) }}\n")
}
