//! Given: `cargo run -p lab5-bitsets puzzles.txt` runs `search` on each puzzle, in both orders.

use std::hint::black_box;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use lab5_bitsets::{load, search};
use sudoku_kit::board::{Board, Moves, Order};
use sudoku_tools::program::extension::{self, Arguments, Done, heading, record_moves};
use sudoku_tools::program::{Timing, Verdict};

const USAGE: &str = "\
Usage: cargo run -p lab5-bitsets -- [FILE] [--budget N] [--repeat N]

Searches each puzzle of FILE, or of standard input, in both orders.

  --budget N  give up on a search after N moves (100,000)
  --repeat N  time each search N times, from 5 to 100,000; use `cargo run --release`";

const ORDERS: [(Order, &str); 2] =
    [(Order::Plain, "plain order"), (Order::FewestOptions, "fewest options")];

pub(crate) fn main() -> ExitCode {
    extension::run(USAGE, &["--budget", "--repeat", "--record", "--bench"], compare_orders)
}

fn compare_orders(arguments: &Arguments) -> Done {
    if arguments.is_recording() {
        // For `cargo xtask trace 5`.
        let puzzle = &arguments.classic_puzzles()?[0].puzzle;
        record_moves(puzzle, load, |board, moves| search(board, Order::FewestOptions, moves));
        return Ok(());
    }
    let budget = arguments.number("--budget").unwrap_or(100_000);
    if let Some(milliseconds) = arguments.number("--bench") {
        // For `cargo xtask bench 5`.
        Timing::send(&arguments.classic_puzzles()?, milliseconds, &|puzzle| {
            let Some(start) = load(puzzle) else { return (0, None) };
            let (verdict, moves, board) = attempt(&start, Order::FewestOptions, budget);
            (moves, (verdict == Verdict::Solved).then(|| board.to_puzzle()))
        });
        return Ok(());
    }
    let runs = arguments.number("--repeat");
    if runs.is_some_and(|runs| !(5..=100_000).contains(&runs)) {
        return Err("--repeat needs a number from 5 to 100000".into());
    }
    if runs.is_some() && cfg!(debug_assertions) {
        eprintln!("This build is not optimised. For useful times, use `cargo run --release`.");
    }
    let mut out = io::stdout();
    let puzzles = arguments.classic_puzzles()?;
    let mut settled = [0; ORDERS.len()];
    for (number, entry) in (1..).zip(&puzzles) {
        writeln!(out, "{}", heading(number, entry))?;
        let Some(start) = load(&entry.puzzle) else {
            writeln!(out, "  impossible: a given is repeated\n")?;
            for count in &mut settled {
                *count += 1;
            }
            continue;
        };
        let mut shown = start.clone();
        for ((order, name), settled) in ORDERS.into_iter().zip(&mut settled) {
            let (verdict, moves, board) = attempt(&start, order, budget);
            writeln!(out, "  {name:14}  {verdict}, moves: {moves}")?;
            if let Some(runs) = runs {
                writeln!(out, "{:18}{}", "", timing(runs, || attempt(&start, order, budget)))?;
            }
            *settled += usize::from(verdict != Verdict::GaveUp);
            if verdict == Verdict::Solved {
                shown = board;
            }
        }
        writeln!(out, "{shown}\n")?;
    }
    for ((_, name), settled) in ORDERS.into_iter().zip(settled) {
        writeln!(out, "{name:14}  settled {settled} of {} within {budget} moves", puzzles.len())?;
    }
    Ok(())
}

/// Searches a copy of `start`. Returns the verdict, the number of moves and the copy.
fn attempt(start: &Board, order: Order, budget: u64) -> (Verdict, u64, Board) {
    // `black_box` stops the compiler from doing the work once for all of the timed runs.
    let mut board = black_box(start).clone();
    let mut moves = Moves::with_budget(budget);
    let verdict = match search(&mut board, order, &mut moves) {
        Ok(true) => Verdict::Solved,
        Ok(false) => Verdict::NoSolution,
        Err(_) => Verdict::GaveUp,
    };
    (verdict, moves.count(), board)
}

/// The median time of `work` and its spread. Unlike a mean, they hardly change with one slow run.
fn timing<T>(runs: u64, work: impl Fn() -> T) -> String {
    let time_once = |_| {
        let began = Instant::now();
        black_box(work());
        began.elapsed()
    };
    let mut times: Vec<Duration> = (0..runs).map(time_once).collect();
    times.sort();
    let [low, median, high] = [1, 2, 3].map(|quarter| times[times.len() * quarter / 4]);
    format!("median {median:.1?}, middle half {low:.1?} to {high:.1?}")
}
