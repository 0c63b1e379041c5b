//! The program of checkpoints 1 to 4.

use std::io::{self, Write};
use std::process::ExitCode;

use sudoku_kit::{Grid, Guesses, Puzzle, Shape};

use super::arguments::{Arguments, READING_HELP, SOLVING};
use super::panics::stop_kindly_at_todo;
use super::{Timing, Verdict, recording, verdict};
use crate::read::Entry;

const USAGE: &str = "\
Usage: cargo run -p LAB -- [FILE] [OPTIONS]

Solves each puzzle of FILE, or of standard input, as far as this lab can.

  --only NAME      just the puzzle with this name or number
  --brief          results only, with no grids
  --budget N       give up on a puzzle after N guesses (10,000 for a 9x9)";

/// `cargo xtask trace` passes `--record`, and `cargo xtask bench` passes `--bench`.
const OPTIONS: &[&str] = &["--only", "--brief", "--budget", "--record", "--bench", SOLVING];

/// Runs a lab's program: `build` makes each puzzle's grid, and `solve` takes it as far as it can.
///
/// The exit status is 0 whatever the verdicts, 1 at an unfinished function, and 2 for bad input.
pub fn run(
    build: impl Fn(&Puzzle) -> Grid,
    solve: impl Fn(&mut Grid, &mut Guesses) -> Verdict,
) -> ExitCode {
    run_with(USAGE, &[], build, |_| Ok(solve))
}

/// Like [`run`], for a program with more `options`, from which `solver` makes its `solve`.
pub(super) fn run_with<Solve: Fn(&mut Grid, &mut Guesses) -> Verdict>(
    usage: &'static str,
    options: &[&str],
    build: impl Fn(&Puzzle) -> Grid,
    solver: impl FnOnce(&Arguments) -> Result<Solve, String>,
) -> ExitCode {
    let options = [OPTIONS, options].concat();
    let result =
        Arguments::parse(usage, &options, std::env::args_os().skip(1)).and_then(|arguments| {
            if arguments.has("--help") {
                println!("{usage}\n\n{READING_HELP}");
                return Ok(());
            }
            let solve = solver(&arguments)?;
            if let Some(milliseconds) = arguments.number("--bench") {
                stop_kindly_at_todo();
                Timing::print(&arguments.puzzles()?, milliseconds, &|puzzle| {
                    let mut grid = build(puzzle);
                    let mut guesses = Guesses::with_budget(default_budget(puzzle.shape()));
                    let is_solved = solve(&mut grid, &mut guesses) == Verdict::Solved;
                    (guesses.count(), is_solved.then(|| known_cells(&grid)))
                });
                return Ok(());
            }
            let entries = choose(arguments.puzzles()?, arguments.only.as_deref())?;
            let budget = |shape: Shape| {
                Guesses::with_budget(arguments.number("--budget").unwrap_or(default_budget(shape)))
            };
            let written = if arguments.is_recording() {
                let puzzle = &entries[0].1.puzzle;
                recording::write(puzzle, budget(puzzle.shape()), &build, &solve);
                Ok(())
            } else {
                stop_kindly_at_todo();
                print_verdicts(&entries, arguments.has("--brief"), budget, &build, &solve)
            };
            // A reader such as `head` may leave early, and that is no fault.
            written.or_else(|cause| match cause.kind() {
                io::ErrorKind::BrokenPipe => Ok(()),
                _ => Err(format!("cannot write the results: {cause}")),
            })
        });
    result.map_or_else(
        |message| {
            eprintln!("error: {message}");
            ExitCode::from(2)
        },
        |()| ExitCode::SUCCESS,
    )
}

/// The puzzle whose givens are the known cells of `grid`.
fn known_cells(grid: &Grid) -> Puzzle {
    let shape = grid.shape();
    let known = |cell| match grid.candidates(cell).first() {
        Some(&value) if grid.candidates(cell).len() == 1 => value,
        _ => 0,
    };
    Puzzle::from_cells(shape, shape.cells().map(known).collect()).unwrap_or(Puzzle::blank(shape))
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
    entries: &[(usize, Entry)],
    brief: bool,
    budget: impl Fn(Shape) -> Guesses,
    build: impl Fn(&Puzzle) -> Grid,
    solve: impl Fn(&mut Grid, &mut Guesses) -> Verdict,
) -> io::Result<()> {
    let mut verdicts = Vec::new();
    for (number, entry) in entries {
        let shape = entry.puzzle.shape();
        let (mut grid, mut guesses) = (build(&entry.puzzle), budget(shape));
        let verdict = solve(&mut grid, &mut guesses);
        verdicts.push(verdict);

        let name = entry.name.as_ref().map_or(String::new(), |name| format!("{name}, "));
        let effort = match guesses.count() {
            0 => String::new(),
            1 => " after 1 guess".into(),
            count => format!(" after {count} guesses"),
        };
        writeln!(io::stdout(), "Puzzle {number} ({name}{shape}): {verdict}{effort}")?;
        if !brief {
            writeln!(io::stdout(), "{grid}\n")?;
        }
    }
    writeln!(io::stdout(), "{}", verdict::tally(&verdicts))
}
