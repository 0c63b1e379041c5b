//! Given: `cargo run -p lab6-generator puzzles.txt` counts and rates each puzzle, and
//! `cargo run -p lab6-generator -- --seed 1` makes a new one.

use std::io::{self, Write};
use std::process::ExitCode;

use lab5_bitsets::load;
use lab6_generator::{count_solutions, generate, rate};
use sudoku_kit::board::Moves;
use sudoku_kit::generating::Rating;
use sudoku_kit::{GaveUp, Puzzle, Shape};
use sudoku_tools::program::extension::{self, Arguments, Done, heading};

const USAGE: &str = "\
Usage: cargo run -p lab6-generator -- [FILE] [--budget N]
       cargo run -p lab6-generator -- --seed N [--size N] [--count N] [--budget N]

Counts the solutions of each puzzle of FILE, or of standard input, and rates it.
With --seed it makes puzzles instead, in a form that every lab can read.

  --seed N    the first puzzle's seed; the next has N + 1
  --size N    cells along a side (9), or of the puzzles in FILE
  --count N   how many puzzles to make (1)
  --budget N  give up on a puzzle after N moves (100,000; to make one, 500,000)";

/// Counting stops here.
const MANY: usize = 100;

pub(crate) fn main() -> ExitCode {
    extension::run(USAGE, &["--seed", "--size", "--count", "--budget"], |arguments| {
        let asks_to_make = arguments.number("--count").is_some()
            || arguments.number("--size").is_some() && !arguments.has_file();
        match arguments.number("--seed") {
            Some(_) if arguments.has_file() => Err("give a file or --seed, not both".into()),
            Some(_) if arguments.has_reading_options() => {
                Err("--seed goes only with --size, --count and --budget".into())
            }
            Some(seed) => make_puzzles(arguments, seed),
            None if asks_to_make => Err("to make puzzles, add a seed, as in --seed 1".into()),
            None => judge_puzzles(arguments),
        }
    })
}

fn make_puzzles(arguments: &Arguments, first_seed: u64) -> Done {
    let size = arguments.number("--size").unwrap_or(9);
    let shape = usize::try_from(size).ok().and_then(Shape::for_size);
    let shape = shape.ok_or(format!("no grid has size {size}; try 4, 6, 8 or 9"))?;
    let budget = arguments.number("--budget").unwrap_or(500_000);
    let mut out = io::stdout();
    for made in 0..arguments.number("--count").unwrap_or(1) {
        let seed = first_seed.wrapping_add(made);
        let puzzle = generate(shape, seed, &mut Moves::with_budget(budget)).map_err(|GaveUp| {
            format!("gave up on seed {seed} after {budget} moves; check that you search by Order::FewestOptions, then try a smaller --size, or a larger --budget with `cargo run --release`")
        })?;
        let board = load(&puzzle).ok_or(format!("`generate` repeated a given: {puzzle}"))?;
        let clues = puzzle.givens().count();
        let rating = rate(&puzzle);
        writeln!(out, "Puzzle: seed-{seed}\n# {clues} clues, {rating}\n{board}\n")?;
    }
    Ok(())
}

fn judge_puzzles(arguments: &Arguments) -> Done {
    let budget = arguments.number("--budget").unwrap_or(100_000);
    let mut out = io::stdout();
    for (number, entry) in (1..).zip(&arguments.classic_puzzles()?) {
        writeln!(out, "{}: {}", heading(number, entry), describe(&entry.puzzle, budget))?;
    }
    writeln!(out, "\nTo make a puzzle: cargo run -p lab6-generator -- --seed 1")?;
    Ok(())
}

fn describe(puzzle: &Puzzle, budget: u64) -> String {
    let count = match load(puzzle) {
        Some(mut board) => count_solutions(&mut board, MANY, &mut Moves::with_budget(budget)),
        None => Ok(0),
    };
    match (count, rate(puzzle)) {
        (Ok(0), _) => "no solution".into(),
        (Ok(1), rating) => format!("1 solution, {rating}"),
        (Ok(MANY), rating) => format!("{MANY} solutions or more, {rating}"),
        (Ok(count), rating) => format!("{count} solutions, {rating}"),
        // Nothing has shown that there is a solution for checkpoint 4 to find.
        (Err(GaveUp), Rating::Backtracking) => "gave up counting".into(),
        (Err(GaveUp), rating) => format!("gave up counting, {rating}"),
    }
}
