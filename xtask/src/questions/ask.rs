//! Runs a student's functions on small grids, and makes questions of what they do.

use std::path::Path;

use anyhow::Result;
use fastrand::Rng;
use sudoku_tools::program::probe::{ProbeReply, ProbeRequest};

use super::calls::CALLS;
use super::listing::listing;
use super::question::{Kind, Question};
use super::{grids, search, stall};
use crate::grading::Grader;
use crate::model::{Checkpoint, CheckpointReport, Report, Status, Submission};

/// Every question that can be made from the labs in `report`, which `grader` has just graded.
///
/// Only the student's own labs are run, whatever their marks were earned on. A function is left
/// out if it is not written, if it did not finish a case, or if it gives different answers to one call.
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
        if let Some(index) = questions.iter().position(|question| question.kind == kind) {
            chosen.push(questions.remove(index));
        }
    }
    // Ideas fill the rest only if there is little code to ask about.
    questions.sort_by_key(|question| question.kind);
    chosen.extend(questions);
    chosen.truncate(count);
    chosen.sort_by(|one, other| (one.kind, &one.checkpoint).cmp(&(other.kind, &other.checkpoint)));
    chosen
}

/// What a question is about. Each topic calls the student's code in one way.
#[derive(Clone, Copy)]
enum Topic {
    /// The call at this index of [`CALLS`].
    Call(usize),
    Stall,
    Search,
}

impl Topic {
    fn checkpoint(self) -> &'static str {
        match self {
            Self::Call(index) => CALLS[index].checkpoint,
            Self::Stall => stall::CHECKPOINT,
            Self::Search => search::CHECKPOINT,
        }
    }

    /// The Rust expression that calls the student's code.
    fn code(self) -> &'static str {
        match self {
            Self::Call(index) => CALLS[index].code,
            Self::Stall => stall::CODE,
            Self::Search => search::CODE,
        }
    }

    /// The student's functions that the code calls.
    fn functions(self) -> Vec<&'static str> {
        match self {
            Self::Call(index) => CALLS[index].functions().collect(),
            Self::Stall => vec!["propagate"],
            Self::Search => vec!["search"],
        }
    }

    /// Whether each of its functions returned, rightly or wrongly, in all of its cases.
    fn can_be_run(self, labs: &[&CheckpointReport]) -> bool {
        let Some(lab) = labs.iter().find(|lab| lab.name == self.checkpoint()) else { return false };
        let has_ended = |status| matches!(status, Status::Passed | Status::Failed);
        self.functions().into_iter().all(|function| {
            lab.tasks().into_iter().any(|task| {
                task.name == function && task.cases.iter().all(|case| has_ended(case.status))
            })
        })
    }
}

/// Builds one program on `labs`, and asks about each topic that it can run.
fn ask(
    grader: &mut Grader<'_>,
    submission: &Submission,
    labs: &[&CheckpointReport],
    seed: u64,
) -> Result<Vec<Question>> {
    let mut topics: Vec<Topic> = (0..CALLS.len()).map(Topic::Call).collect();
    topics.extend([Topic::Stall, Topic::Search]);
    topics.retain(|topic| topic.can_be_run(labs));
    if topics.is_empty() {
        return Ok(Vec::new());
    }
    let mut checkpoints = Vec::new();
    for topic in &topics {
        checkpoints.push(grader.course().checkpoint(topic.checkpoint())?);
    }
    let source = probe_source(&topics, &checkpoints);
    let Ok(program) = grader.build_program(submission, &checkpoints, &source)? else {
        return Ok(Vec::new());
    };

    let mut questions = Vec::new();
    for (index, topic) in topics.into_iter().enumerate() {
        let asker =
            Asker { grader, program: &program, index, submission, lab: checkpoints[index], seed };
        questions.extend(match topic {
            Topic::Call(call) => asker.about_call(call)?,
            Topic::Stall => asker.about_stall()?,
            Topic::Search => asker.about_search()?,
        });
    }
    Ok(questions)
}

/// Makes the question of one topic.
struct Asker<'a> {
    grader: &'a Grader<'a>,
    program: &'a Path,
    /// Which of the program's probes belongs to the topic.
    index: usize,
    submission: &'a Submission,
    lab: &'a Checkpoint,
    seed: u64,
}

impl Asker<'_> {
    fn about_call(&self, index: usize) -> Result<Option<Question>> {
        let call = &CALLS[index];
        let mut rng = self.rng(index as u64 + 1);
        let mut request = grids::partly_worked(&mut rng);
        while !(call.suits)(&request) {
            request = grids::partly_worked(&mut rng);
        }
        let Some(reply) = self.run(&request)? else { return Ok(None) };
        let code = self.listing(call.functions().last().unwrap_or_default());
        Ok(Some(Question { code, ..call.question(&request, &reply) }))
    }

    fn about_stall(&self) -> Result<Option<Question>> {
        let [puzzle, _] = grids::shuffled(grids::STALLS, self.seed);
        let Some(reply) = self.run(&grids::request_for(&puzzle))? else { return Ok(None) };
        Ok(stall::question(&puzzle, &reply, self.listing("propagate"), &mut self.rng(0)))
    }

    fn about_search(&self) -> Result<Option<Question>> {
        // Where a first guess is right, it is wrong once the values are reversed.
        let puzzles = grids::shuffled(grids::NEEDS_A_GUESS, self.seed);
        let solutions = grids::shuffled(grids::ITS_SOLUTION, self.seed);
        for (puzzle, solution) in puzzles.iter().zip(&solutions) {
            if let Some(reply) = self.run(&grids::request_for(puzzle))?
                && let Some(question) = search::question(puzzle, solution, &reply)
            {
                let code = format!("{}\n{}", self.listing("choose_cell"), self.listing("search"));
                return Ok(Some(Question { code, ..question }));
            }
        }
        Ok(None)
    }

    /// Each topic has its own random numbers, so its question does not change when another lab does.
    fn rng(&self, stream: u64) -> Rng {
        Rng::with_seed(self.seed ^ (stream << 32))
    }

    fn listing(&self, function: &str) -> String {
        listing(self.submission, self.lab, function)
    }

    fn run(&self, request: &ProbeRequest) -> Result<Option<ProbeReply>> {
        let printed = self.grader.run_program(self.program, &request.encode(self.index))?;
        Ok(printed.and_then(|printed| ProbeReply::parse(&printed, request.grid.shape())))
    }
}

/// The source of a program with one probe for each topic.
fn probe_source(topics: &[Topic], labs: &[&Checkpoint]) -> String {
    let mut probes = String::new();
    for (topic, lab) in topics.iter().zip(labs) {
        let lab = lab.crate_name();
        // Only these functions are imported, so nothing else that a lab has made public can clash.
        let functions = topic.functions().join(", ");
        let code =
            topic.code().replace("&puzzle", "&request.puzzle()").replace("grid", "request.grid");
        probes += &format!(
            r#"|request, guesses| {{
                use {lab}::{{{functions}}};
                let (cell, value, unit) = (request.cell, request.value, request.unit);
                format!("{{:?}}", {code})
            }},"#
        );
    }
    format!("fn main() {{ sudoku_tools::program::probe::serve(&[{probes}]) }}\n")
}
