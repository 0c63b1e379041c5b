//! `sudoku bench`.

use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;
use sudoku_solver::read::read_all;
use sudoku_solver::strategy::Strategy;
use sudoku_solver::{Generator, Puzzle, Shape};

use crate::input::{InputArguments, name_of};
use crate::options::{Timeout, one_of};
use crate::solver::{STRATEGIES, Solver};
use crate::status::{Status, note, print};
use crate::tally::Tally;
use crate::verdict::Verdict;
use crate::words::{counted, figures, number, rate, time};

const OUR_SETS: [(&str, &str); 3] = [
    ("easy", include_str!("../sets/easy.txt")),
    ("hard", include_str!("../sets/hard.txt")),
    ("hardest", include_str!("../sets/hardest.txt")),
];
const RANDOM_PUZZLES: u64 = 100;
const RANDOM_GIVENS: usize = 17;
/// A set is kept in memory, so that reading it is not timed.
const LARGEST_SET: usize = 1_000_000;

#[derive(Args)]
pub struct Arguments {
    /// Time each set this many times, after a warm-up, and give the mean's standard error
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    repeat: u32,
    /// Time one of the slow ways to solve
    #[arg(long, value_parser = one_of(STRATEGIES))]
    strategy: Option<Strategy>,
    /// Time the search for a second solution too
    #[arg(long)]
    check_unique: bool,
    /// Picks the 100 random puzzles
    #[arg(long, value_name = "N", default_value_t = 1, conflicts_with = "files")]
    seed: u64,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    input: InputArguments,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let Arguments { repeat, strategy, check_unique, seed, ref timeout, ref input } = *arguments;
    let solver = Solver { strategy, check_unique, timeout: timeout.each };
    let sets = if input.files.is_empty() { our_sets(input, seed)? } else { files(input)? };

    let width = sets.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0).max(3);
    let row = |[set, puzzles, solved, mean, error, worst, rate, guesses]: [&str; 8]| {
        print(format!(
            "{set:width$} {puzzles:>8} {solved:>8} {mean:>9} {error:>10} {worst:>9} {rate:>10} {guesses:>9}\n"
        ))
    };
    row(["set", "puzzles", "solved", "mean", "error", "worst", "a second", "guesses"])?;
    let mut status = Status::Done;
    for (name, puzzles) in &sets {
        let Timing { first_round, guesses, all_rounds, means } = measure(puzzles, solver, repeat);
        row([
            name,
            &number(first_round.puzzles()),
            &number(first_round.count_of(Verdict::Solved)),
            &time(all_rounds.mean_time()),
            &means.standard_error().map_or("-".into(), |error| format!("± {}", time(error))),
            &time(all_rounds.worst_time),
            &rate(all_rounds.puzzles(), all_rounds.total_time),
            &figures(guesses as f64 / puzzles.len() as f64),
        ])?;
        if let searches @ 1.. = all_rounds.count_of(Verdict::GaveUp) {
            let searches = counted(searches, "puzzle");
            note(format_args!("{name}: gave up on {searches}, so these times are too low"));
            status = Status::GaveUp;
        }
    }
    Ok(status)
}

type Sets = Vec<(String, Vec<Puzzle>)>;

fn our_sets(input: &InputArguments, seed: u64) -> Result<Sets> {
    ensure!(input.shape.shape()? == Shape::NINE, "our sets are plain 9x9; name a file of your own");
    let mut sets = Sets::new();
    for (name, text) in OUR_SETS {
        let puzzles = read_all(text.as_bytes())?.into_iter().map(|entry| entry.puzzle);
        sets.push((name.into(), puzzles.collect()));
    }
    let generator = Generator::new(Shape::NINE, seed);
    let random = (0..RANDOM_PUZZLES).map(|number| generator.scatter(RANDOM_GIVENS, number));
    sets.push(("random".into(), random.collect::<Result<_, _>>()?));
    Ok(sets)
}

fn files(input: &InputArguments) -> Result<Sets> {
    let read = |file| {
        let name = name_of(file);
        let limit = number(LARGEST_SET as u64);
        let entries = input.puzzles(file, input.open(file)?).take(LARGEST_SET + 1);
        let puzzles = entries.map(|found| Ok(found?.entry.puzzle)).collect::<Result<Vec<_>>>()?;
        ensure!(
            puzzles.len() <= LARGEST_SET,
            "{name} has over {limit} puzzles; use `sudoku solve`"
        );
        Ok((name, puzzles))
    };
    input.paths().map(read).collect()
}

#[derive(Default)]
struct Timing {
    first_round: Tally,
    /// In the first round.
    guesses: u64,
    all_rounds: Tally,
    means: Spread,
}

fn measure(puzzles: &[Puzzle], solver: Solver, repeat: u32) -> Timing {
    let round = || {
        let mut tally = Tally::default();
        let mut guesses = 0;
        for attempt in puzzles.iter().map(|puzzle| solver.attempt(puzzle)) {
            tally.record(attempt.verdict(), attempt.time);
            guesses += attempt.guesses;
        }
        (tally, guesses)
    };
    let (first_round, guesses) = round();
    let mut timing = Timing { first_round, guesses, ..Timing::default() };
    // Repeating a search that gave up would only measure the timeout.
    if repeat == 1 || timing.first_round.count_of(Verdict::GaveUp) > 0 {
        timing.all_rounds.merge(&timing.first_round);
        return timing;
    }
    for (tally, _) in (0..repeat).map(|_| round()) {
        timing.means.add(tally.mean_time());
        timing.all_rounds.merge(&tally);
    }
    timing
}

/// Welford's running variance, in seconds.
#[derive(Default)]
struct Spread {
    count: f64,
    mean: f64,
    squared_distances: f64,
}

impl Spread {
    fn add(&mut self, sample: Duration) {
        let distance = sample.as_secs_f64() - self.mean;
        self.count += 1.0;
        self.mean += distance / self.count;
        self.squared_distances += distance * (sample.as_secs_f64() - self.mean);
    }

    fn standard_error(&self) -> Option<Duration> {
        let variance = self.squared_distances / (self.count - 1.0);
        (self.count > 1.0).then(|| Duration::from_secs_f64((variance / self.count).sqrt()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_standard_error_is_the_textbooks() {
        let mut spread = Spread::default();
        spread.add(Duration::from_secs(1));
        assert_eq!(spread.standard_error(), None);
        [3, 5, 7].into_iter().for_each(|seconds| spread.add(Duration::from_secs(seconds)));
        // The variance is 20/3, and the square root of a quarter of that is 1.29099...
        assert_eq!(spread.standard_error().unwrap().as_millis(), 1290);
    }
}
