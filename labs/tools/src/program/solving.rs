//! The program of checkpoints 1 to 4.

use std::io::{self, Write};
use std::process::ExitCode;

use sudoku_kit::{Grid, Guesses, Puzzle, Shape};

use super::arguments::Arguments;
use super::extension::{self, Done, heading};
use super::grids::known_cells;
use super::{Timing, Verdict, recording, verdict};
use crate::read::Entry;

const USAGE: &str = "\
Usage: cargo run -p LAB -- [FILE] [OPTIONS]

Solves each puzzle of FILE, or of standard input, as far as this lab can.

  --only NAME      just the puzzle with this name or number
  --brief          results only, with no grids
  --budget N       give up on a puzzle after N guesses (10,000 for a 9x9)";

/// `cargo xtask trace` passes `--record`, and `cargo xtask bench` passes `--bench`.
pub(super) const OPTIONS: &[&str] = &["--only", "--brief", "--budget", "--record", "--bench"];

/// Runs a lab's program: `build` makes each puzzle's grid, and `solve` takes it as far as it can.
///
/// The exit status is 0 whatever the verdicts, 1 at an unfinished function, and 2 for bad input.
pub fn run(
    build: impl Fn(&Puzzle) -> Grid,
    solve: impl Fn(&mut Grid, &mut Guesses) -> Verdict,
) -> ExitCode {
    extension::run(USAGE, OPTIONS, |arguments| solve_all(arguments, &build, &solve))
}

type Build<'a> = &'a dyn Fn(&Puzzle) -> Grid;
type Solve<'a> = &'a dyn Fn(&mut Grid, &mut Guesses) -> Verdict;

/// Times, records or prints the work of `solve`, as `arguments` ask.
pub(super) fn solve_all(arguments: &Arguments, build: Build<'_>, solve: Solve<'_>) -> Done {
    let entries = arguments.puzzles()?;
    if let Some(milliseconds) = arguments.number("--bench") {
        Timing::send(&entries, milliseconds, &|puzzle| {
            let mut grid = build(puzzle);
            let mut guesses = Guesses::with_budget(default_budget(puzzle.shape()));
            let is_solved = solve(&mut grid, &mut guesses) == Verdict::Solved;
            (guesses.count(), is_solved.then(|| known_cells(&grid)))
        });
        return Ok(());
    }
    let entries = choose(entries, arguments.only.as_deref())?;
    if arguments.is_recording() {
        let (_, first) = &entries[0];
        let guesses = guesses_for(arguments, first.puzzle.shape());
        recording::record(&first.puzzle, guesses, build, solve);
        return Ok(());
    }
    match print_verdicts(arguments, &entries, build, solve) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write the results: {cause}").into())
        }
        _ => Ok(()),
    }
}

fn guesses_for(arguments: &Arguments, shape: Shape) -> Guesses {
    Guesses::with_budget(arguments.number("--budget").unwrap_or(default_budget(shape)))
}

/// 10,000 guesses for a 9x9, and fewer for larger grids, where each guess costs more.
fn default_budget(shape: Shape) -> u64 {
    10_000 * 9_u64.pow(3) / (shape.size() as u64).pow(3)
}

/// The puzzles to solve, each with its number in the file.
fn choose(entries: Vec<Entry>, only: Option<&str>) -> Result<Vec<(usize, Entry)>, String> {
    let mut numbered: Vec<(usize, Entry)> = (1..).zip(entries).collect();
    if let Some(wanted) = only {
        numbered.retain(|(number, entry)| {
            entry.name.as_deref() == Some(wanted) || number.to_string() == wanted
        });
        if numbered.is_empty() {
            return Err(format!("no puzzle is called `{wanted}`; --brief lists them all"));
        }
    }
    Ok(numbered)
}

fn print_verdicts(
    arguments: &Arguments,
    entries: &[(usize, Entry)],
    build: Build<'_>,
    solve: Solve<'_>,
) -> io::Result<()> {
    let mut verdicts = Vec::new();
    for (number, entry) in entries {
        let mut grid = build(&entry.puzzle);
        let mut guesses = guesses_for(arguments, entry.puzzle.shape());
        let verdict = solve(&mut grid, &mut guesses);
        verdicts.push(verdict);

        let effort = match guesses.count() {
            0 => String::new(),
            1 => " after 1 guess".into(),
            count => format!(" after {count} guesses"),
        };
        writeln!(io::stdout(), "{}: {verdict}{effort}", heading(*number, entry))?;
        if !arguments.has("--brief") {
            writeln!(io::stdout(), "{grid}\n")?;
        }
    }
    writeln!(io::stdout(), "{}", verdict::tally(&verdicts))
}
