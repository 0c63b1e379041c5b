//! Holds `trace` to the catalogue: it must blame no right answer, and praise no wrong result.

use std::collections::BTreeSet;
use std::fs::File;

use anyhow::{Context, Result, anyhow};
use sudoku_kit::steps::only_candidate;
use sudoku_kit::{Grid, Puzzle};
use sudoku_tools::program::{Recording, Verdict};
use sudoku_tools::read::{Entry, read_all};

use super::checks::Finding;
use crate::grading::Grader;
use crate::model::{Checkpoint, Course, Findings, Judgement, OUT_OF_TIME, Submission};

/// A run that comes to no end takes longest, so a quick check leaves a mistake after this many.
const ENDLESS_RUNS: usize = 2;

/// What a solver made of a puzzle: its verdict, and the grid that it left.
pub(super) type Ending = Option<(Verdict, Grid)>;

pub(super) fn puzzles(course: &Course) -> Result<Vec<Entry>> {
    let file = File::open(course.root.join("puzzles.txt")).context("cannot open puzzles.txt")?;
    read_all(file).map_err(|error| anyhow!("puzzles.txt:{error}"))
}

fn name(entry: &Entry) -> String {
    entry.name.clone().unwrap_or_else(|| format!("the puzzle on line {}", entry.line))
}

fn record(
    grader: &mut Grader<'_>,
    submission: &Submission,
    checkpoint: &Checkpoint,
    entry: &Entry,
) -> Result<Recording> {
    grader.record(submission, checkpoint, &entry.puzzle)?.map_err(|message| anyhow!(message))
}

fn ending(recording: &Recording) -> Ending {
    let mut grid = recording.start.clone()?;
    recording.events.iter().for_each(|event| event.apply(&mut grid));
    Some((recording.verdict.filter(|&verdict| verdict != Verdict::GaveUp)?, grid))
}

/// What `submission` makes of each of `puzzles`.
pub(super) fn endings(
    grader: &mut Grader<'_>,
    submission: &Submission,
    checkpoint: &Checkpoint,
    puzzles: &[Entry],
) -> Result<Vec<Ending>> {
    puzzles
        .iter()
        .map(|entry| Ok(ending(&record(grader, submission, checkpoint, entry)?)))
        .collect()
}

pub(super) fn never_blamed(
    grader: &mut Grader<'_>,
    submission: &Submission,
    checkpoint: &Checkpoint,
    puzzles: &[Entry],
    is_quick: bool,
) -> Result<Finding> {
    for (count, entry) in (1..).zip(puzzles) {
        let recording = record(grader, submission, checkpoint, entry)?;
        let findings = Findings::of(checkpoint, &entry.puzzle, &recording);
        if findings.as_ref().is_none_or(|findings| findings.judgement == Judgement::Wrong) {
            let said = findings.map_or(recording.stopped.unwrap_or_default(), |it| it.text);
            return Ok(Err(format!("`trace` blames it on {}: {said}", name(entry))));
        } else if is_quick && recording.stopped.as_deref() == Some(OUT_OF_TIME) {
            return Ok(Ok(format!("not blamed on {count} puzzles, and too slow for more")));
        }
    }
    Ok(Ok(format!("not blamed on {} puzzles", puzzles.len())))
}

/// `right` is what the solution makes of each of `puzzles`.
pub(super) fn never_praised(
    grader: &mut Grader<'_>,
    submission: &Submission,
    checkpoint: &Checkpoint,
    puzzles: &[Entry],
    right: &[Ending],
    is_quick: bool,
) -> Result<Finding> {
    let (mut wrong, mut endless) = (0, 0);
    for (entry, right) in puzzles.iter().zip(right) {
        if is_quick && endless == ENDLESS_RUNS {
            break;
        }
        let recording = record(grader, submission, checkpoint, entry)?;
        endless += usize::from(recording.verdict.is_none_or(|it| it == Verdict::GaveUp));
        // A run with no verdict is never praised, and with no right one there is nothing to go by.
        let (Some((verdict, end)), Some(right)) = (ending(&recording), right) else { continue };
        let is_right = verdict == right.0
            && match verdict {
                Verdict::Solved => is_solution(&end, &entry.puzzle),
                Verdict::Stalled => end == right.1,
                _ => true,
            };
        if is_right {
            continue;
        }
        wrong += 1;
        if Findings::of(checkpoint, &entry.puzzle, &recording)
            .is_some_and(|it| it.judgement == Judgement::Right)
        {
            return Ok(Err(format!("`trace` praises it on {}, which it gets wrong", name(entry))));
        }
    }
    Ok(Ok(format!("not praised on {wrong} wrong results")))
}

fn is_solution(grid: &Grid, puzzle: &Puzzle) -> bool {
    let shape = puzzle.shape();
    let every_value: BTreeSet<_> = shape.values().map(Some).collect();
    puzzle.givens().all(|(cell, value)| only_candidate(grid, cell) == Some(value))
        && shape.units().all(|unit| {
            unit.cells().map(|cell| only_candidate(grid, cell)).collect::<BTreeSet<_>>()
                == every_value
        })
}
