//! Checks `trace` against the catalogue: it must blame no right answer, and praise no wrong result.

use std::collections::BTreeSet;
use std::fs::File;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, anyhow, bail};
use sudoku_kit::steps::only_candidate;
use sudoku_kit::{Grid, Puzzle};
use sudoku_tools::program::{Recording, Verdict};
use sudoku_tools::read::{Entry, read_all};

use xtask::grading::Grader;
use xtask::model::{Checkpoint, Course, Judgement, OUT_OF_TIME, Submission, TraceFindings};

use super::checks::CheckResult;

/// A run that never ends takes longest, so a quick check leaves a mistake after this many.
const ENDLESS_RUNS: usize = 2;
/// A quick check traces a mistake only on grids of up to this size.
const QUICK_SIZE: usize = 9;

/// What a solver made of a puzzle.
struct Ending {
    verdict: Verdict,
    grid: Grid,
}

/// Traces the answers to one checkpoint.
pub(super) struct Tracer<'a> {
    course: &'a Course,
    checkpoint: &'a Checkpoint,
    puzzles: Vec<Entry>,
    is_quick: bool,
    /// What the solution makes of each puzzle for mistakes. It is worked out when first needed.
    right_endings: Mutex<Option<Arc<Vec<Option<Ending>>>>>,
}

impl<'a> Tracer<'a> {
    /// Traces on the puzzles of `puzzles.txt` that have these `names`, or else on all of them.
    pub(super) fn new(
        course: &'a Course,
        checkpoint: &'a Checkpoint,
        names: Option<&[String]>,
        all_traces: bool,
    ) -> Result<Self> {
        let file =
            File::open(course.root.join("puzzles.txt")).context("cannot open puzzles.txt")?;
        let mut puzzles = read_all(file).map_err(|error| anyhow!("puzzles.txt:{error}"))?;
        if let Some(names) = names {
            if let Some(unknown) =
                names.iter().find(|name| !puzzles.iter().any(|entry| name_of(entry) == **name))
            {
                bail!(
                    "`traced_on` in solutions/mistakes/{}/mistakes.toml has `{unknown}`; name a puzzle from puzzles.txt",
                    checkpoint.name
                );
            }
            puzzles.retain(|entry| names.contains(&name_of(entry)));
        }
        let right_endings = Mutex::default();
        Ok(Self { course, checkpoint, puzzles, is_quick: !all_traces, right_endings })
    }

    /// `trace` finds no fault in a right answer. A quick check stops once the answer is too slow.
    pub(super) fn never_blames(
        &self,
        grader: &mut Grader<'_>,
        work: &Submission,
    ) -> Result<CheckResult> {
        self.look_for_blame(grader, work, self.is_quick)
    }

    /// Like [`never_blames`](Self::never_blames), but it never stops early.
    pub(super) fn never_blames_on_any_puzzle(
        &self,
        grader: &mut Grader<'_>,
        work: &Submission,
    ) -> Result<CheckResult> {
        self.look_for_blame(grader, work, false)
    }

    fn look_for_blame(
        &self,
        grader: &mut Grader<'_>,
        work: &Submission,
        stops_if_slow: bool,
    ) -> Result<CheckResult> {
        for (count, entry) in (1..).zip(&self.puzzles) {
            let recording = self.record(grader, work, entry)?;
            let blame = match TraceFindings::of(self.checkpoint, &entry.puzzle, &recording) {
                Some(findings) if findings.judgement == Judgement::Wrong => Some(findings.text),
                Some(_) => None,
                None => Some(recording.stopped.clone().unwrap_or_default()),
            };
            if let Some(blame) = blame {
                return Ok(Err(format!("`trace` blames it on {}: {blame}", name_of(entry))));
            }
            if stops_if_slow && recording.stopped.as_deref() == Some(OUT_OF_TIME) {
                return Ok(Ok(format!("not blamed on {count} puzzles, and too slow for more")));
            }
        }
        Ok(Ok(format!("not blamed on {} puzzles", self.puzzles.len())))
    }

    /// Wherever a mistake ends in another way than the solution, `trace` does not call it right.
    pub(super) fn never_praises(
        &self,
        grader: &mut Grader<'_>,
        work: &Submission,
    ) -> Result<CheckResult> {
        let right_endings = self.right_endings(grader)?;
        let mut wrong_results = 0;
        let mut endless_runs = 0;
        for (entry, right) in self.puzzles_for_mistakes().zip(right_endings.iter()) {
            let recording = self.record(grader, work, entry)?;
            // A run that has no ending is never praised.
            let Some(ending) = Ending::of(&recording) else {
                endless_runs += 1;
                if self.is_quick && endless_runs == ENDLESS_RUNS {
                    break;
                }
                continue;
            };
            if right.as_ref().is_none_or(|right| ending.agrees_with(right, &entry.puzzle)) {
                continue;
            }
            wrong_results += 1;
            let findings = TraceFindings::of(self.checkpoint, &entry.puzzle, &recording);
            if findings.is_some_and(|findings| findings.judgement == Judgement::Right) {
                return Ok(Err(format!(
                    "`trace` praises it on {}, which it gets wrong",
                    name_of(entry)
                )));
            }
        }
        Ok(Ok(format!("not praised on {wrong_results} wrong results")))
    }

    fn puzzles_for_mistakes(&self) -> impl Iterator<Item = &Entry> {
        self.puzzles
            .iter()
            .filter(|entry| !self.is_quick || entry.puzzle.shape().size() <= QUICK_SIZE)
    }

    fn right_endings(&self, grader: &mut Grader<'_>) -> Result<Arc<Vec<Option<Ending>>>> {
        let mut known = self.right_endings.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(endings) = &*known {
            return Ok(Arc::clone(endings));
        }
        let solutions = Submission::solutions(self.course)?;
        let mut endings = Vec::new();
        for entry in self.puzzles_for_mistakes() {
            endings.push(Ending::of(&self.record(grader, &solutions, entry)?));
        }
        Ok(Arc::clone(known.insert(Arc::new(endings))))
    }

    fn record(
        &self,
        grader: &mut Grader<'_>,
        work: &Submission,
        entry: &Entry,
    ) -> Result<Recording> {
        grader.record(work, self.checkpoint, &entry.puzzle)?.map_err(|message| anyhow!(message))
    }
}

impl Ending {
    /// `None` if the solver gave up, or was stopped.
    fn of(recording: &Recording) -> Option<Self> {
        let verdict = recording.verdict?;
        if verdict == Verdict::GaveUp {
            return None;
        }
        let mut grid = recording.start.clone()?;
        for event in &recording.events {
            event.apply(&mut grid);
        }
        Some(Self { verdict, grid })
    }

    fn agrees_with(&self, right: &Self, puzzle: &Puzzle) -> bool {
        if self.verdict != right.verdict {
            return false;
        }
        match self.verdict {
            Verdict::Solved => is_solution(&self.grid, puzzle),
            Verdict::Stalled => self.grid == right.grid,
            _ => true,
        }
    }
}

fn name_of(entry: &Entry) -> String {
    entry.name.clone().unwrap_or_else(|| format!("the puzzle on line {}", entry.line))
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
