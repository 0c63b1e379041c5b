//! Times the chosen checkpoints, and prints a table for each.

use std::collections::BTreeMap;
use std::process::ExitCode;

use anyhow::{Result, bail};
use sudoku_tools::program::Timing;

use super::pars::{self, Pars};
use super::scores::{Bests, Score};
use crate::commands::workspace::Workspace;
use crate::grading::Grader;
use crate::model::{Checkpoint, Course, Submission};
use crate::system::terminal::{Busy, say};
use crate::system::text::wrap;

/// The command's arguments.
#[derive(clap::Args)]
pub struct Options {
    /// Its number [default: every solver that you have begun]
    checkpoint: Option<String>,
    /// Time the code behind each par, and print the lines for labs/bench.toml
    #[arg(long, hide = true)]
    solutions: bool,
}

/// Times each of a submission's solvers at most once.
struct Timer<'a> {
    course: &'a Course,
    grader: Grader<'a>,
    work: &'a Submission,
    pars: &'a Pars,
    /// By the name of the checkpoint. An error says why it has no timing.
    timings: BTreeMap<String, Result<Timing, String>>,
}

pub(crate) fn run(workspace: &Workspace<'_>, options: &Options) -> Result<ExitCode> {
    let course = workspace.course;
    let pars = &Pars::read(course)?;
    if options.solutions {
        return measure_pars(workspace, pars, options);
    }
    let work = &workspace.sources()?;
    let chosen = choose(course, pars, work, options)?;
    if chosen.is_empty() {
        say("You have no solver to time yet. See what is next with: cargo xtask")?;
        return Ok(ExitCode::FAILURE);
    }

    let toolchain = workspace.toolchain()?.optimising();
    let grader = Grader::new(course, &toolchain, 1)?;
    let mut timer = Timer { course, grader, work, pars, timings: BTreeMap::new() };
    let mut status = ExitCode::SUCCESS;
    for lab in chosen {
        let busy = Busy::with("Compiling for speed, and timing...");
        let text = match timer.time(lab)? {
            Ok(timing) => {
                let comparison = timer.comparison(lab)?.map(|text| text + "\n");
                report(workspace, pars, lab, &timing)? + &comparison.unwrap_or_default()
            }
            Err(why) => {
                status = ExitCode::FAILURE;
                let name = workspace.style.strong(&lab.name);
                let number = lab.number;
                format!("{name} was not timed.\n{why}\nRun: cargo xtask check {number}\n")
            }
        };
        drop(busy);
        say(&text)?;
    }
    Ok(status)
}

/// Times the code behind each par, and prints its line for labs/bench.toml.
fn measure_pars(workspace: &Workspace<'_>, pars: &Pars, options: &Options) -> Result<ExitCode> {
    let course = workspace.course;
    let toolchain = workspace.toolchain()?.optimising();
    for lab in choose(course, pars, &Submission::solutions(course)?, options)? {
        let work = &pars.code_of(course, lab)?;
        let grader = Grader::new(course, &toolchain, 1)?;
        let mut timer = Timer { course, grader, work, pars, timings: BTreeMap::new() };
        match timer.time(lab)? {
            Ok(timing) => say(&pars::line(&lab.name, Score::of(&timing)))?,
            Err(why) => bail!("the par of {} was not timed.\n{why}", lab.name),
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// How `lab` compares with the checkpoint that does the same job another way, if there is one.
pub(crate) fn compared(workspace: &Workspace<'_>, lab: &Checkpoint) -> Option<String> {
    let course = workspace.course;
    let pars = &Pars::read(course).ok()?;
    // Nothing is built unless there is something to compare with.
    pars.by_checkpoint.get(&lab.name)?.against.as_ref()?;
    let work = &workspace.sources().ok()?;
    let toolchain = workspace.toolchain().ok()?.optimising();
    let grader = Grader::new(course, &toolchain, 1).ok()?;
    Timer { course, grader, work, pars, timings: BTreeMap::new() }.comparison(lab).ok()?
}

/// The solver that was asked for, or else all that are begun.
fn choose<'c>(
    course: &'c Course,
    pars: &Pars,
    work: &Submission,
    options: &Options,
) -> Result<Vec<&'c Checkpoint>> {
    let mut solvers = course.select(&[])?;
    solvers.retain(|lab| pars.by_checkpoint.contains_key(&lab.name));
    let Some(asked) = &options.checkpoint else {
        solvers.retain(|lab| work.has_begun(course, lab));
        return Ok(solvers);
    };
    let lab = course.checkpoint(asked)?;
    if !pars.by_checkpoint.contains_key(&lab.name) {
        let numbers: Vec<String> = solvers.iter().map(|lab| lab.number.to_string()).collect();
        bail!("{} has no solver to time; these have: {}", lab.name, numbers.join(", "));
    }
    Ok(vec![lab])
}

/// The table for one run, which is kept if it is the best so far.
fn report(
    workspace: &Workspace<'_>,
    pars: &Pars,
    lab: &Checkpoint,
    timing: &Timing,
) -> Result<String> {
    let mut bests = Bests::read(workspace.folder, &pars.puzzles)?;
    let now = Score::of(timing);
    let best = bests.best.get(&lab.name).copied();
    let par = pars.by_checkpoint[&lab.name].score();
    let name = workspace.style.strong(&lab.name);
    let count = pars.puzzles.lines().count();
    let mut text = format!("{name}, optimised, on {count} puzzles\n");
    text += "             solved  guesses         time   of par\n";
    for (label, score) in [("this run", Some(now)), ("your best", best), ("par", Some(par))] {
        let Some(score @ Score { solved, guesses, time }) = score else { continue };
        let milliseconds = score.duration_in(timing).as_secs_f64() * 1000.0;
        let ratio = time / par.time;
        text += &format!("  {label:10}{solved:7}{guesses:9}{milliseconds:10.1} ms{ratio:9.2}\n");
    }
    if best.is_none_or(|best| now.beats(&best)) {
        bests.best.insert(lab.name.clone(), now);
        bests.write(workspace.folder)?;
        text += &(workspace.style.good("This is your best so far.") + "\n");
    }
    Ok(text)
}

impl Timer<'_> {
    fn time(&mut self, lab: &Checkpoint) -> Result<Result<Timing, String>> {
        if let Some(timing) = self.timings.get(&lab.name) {
            return Ok(timing.clone());
        }
        let timing = self.grader.time(self.work, lab, &self.pars.puzzles)?;
        let timing = timing.and_then(|timing| match timing.wrong {
            0 => Ok(timing),
            wrong => {
                Err(format!("Your solver calls a wrong grid solved, in {wrong} of the puzzles."))
            }
        });
        self.timings.insert(lab.name.clone(), timing.clone());
        Ok(timing)
    }

    /// `lab` beside the checkpoint that does the same job another way, if there is one.
    fn comparison(&mut self, lab: &Checkpoint) -> Result<Option<String>> {
        let against = self.pars.by_checkpoint[&lab.name].against.as_ref();
        let rival = against.and_then(|name| self.course.checkpoint(name).ok());
        let Some(rival) = rival else { return Ok(None) };
        let Ok(timing) = self.time(lab)? else { return Ok(None) };
        let name = &lab.name;
        let other = &rival.name;
        let Ok(theirs) = self.time(rival)? else {
            let command = format!("cargo xtask bench {}", lab.number);
            return Ok(Some(format!("Finish {other} too, and `{command}` compares them.")));
        };
        let own = Score::of(&timing);
        let theirs = Score::of(&theirs);
        let describe = |score @ Score { solved, guesses, .. }| {
            let time = score.duration_in(&timing);
            let each = time.div_f64(guesses.max(1) as f64);
            format!(
                "solves {solved} puzzles in {time:.1?}, with {guesses} guesses at {each:.1?} each"
            )
        };
        Ok(Some(wrap(&format!(
            "Your {name} {}. Your {other} {}. So {name} is {:.1} times as fast.",
            describe(own),
            describe(theirs),
            theirs.time / own.time
        ))))
    }
}
