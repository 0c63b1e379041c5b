//! `sudoku generate`.

use anyhow::{Result, ensure};
use clap::Args;
use sudoku_solver::{Alphabet, Difficulty, Generator, Symmetry};

use crate::options::{OutputFlags, ShapeFlags, Work, one_of};
use crate::pipeline;
use crate::status::{Status, note};
use crate::verdict::DIFFICULTIES;

const SYMMETRIES: &[(&str, Symmetry)] = &[
    ("none", Symmetry::None),
    ("half-turn", Symmetry::HalfTurn),
    ("quarter-turn", Symmetry::QuarterTurn),
    ("mirror", Symmetry::Mirror),
    ("diagonal", Symmetry::Diagonal),
];

#[derive(Args)]
pub struct Arguments {
    /// How many puzzles to make
    #[arg(long, short = 'n', value_name = "N", default_value_t = 1)]
    count: u64,
    /// The same seed and flags give the same puzzles on every machine [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The rating that `sudoku rate` must give [default: any]
    #[arg(long, short, value_parser = one_of(DIFFICULTIES))]
    difficulty: Option<Difficulty>,
    /// The pattern of the givens
    #[arg(long, default_value = "none", value_parser = one_of(SYMMETRIES))]
    symmetry: Symmetry,
    /// Grids to try for each puzzle [default: 5000; 200 above 9x9; 30 above 16x16]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    attempts: Option<u32>,
    /// Quick puzzles with this many givens, which may have any number of solutions
    #[arg(long, value_name = "GIVENS", conflicts_with_all = ["difficulty", "symmetry"])]
    random: Option<usize>,
    #[command(flatten)]
    work: Work,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    shape: ShapeFlags,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let Arguments { count, seed, difficulty, symmetry, attempts, random, ref work, .. } =
        *arguments;
    let shape = arguments.shape.shape()?;
    let cells = shape.cell_count();
    ensure!(random <= Some(cells), "a {shape} grid has {cells} cells; ask --random for no more");

    let seed = seed.unwrap_or_else(|| {
        let seed = u64::from(fastrand::u32(..));
        if !work.quiet {
            note(format_args!("Using --seed {seed}."));
        }
        seed
    });
    let generator = Generator::new(shape, seed).symmetry(symmetry);
    let generator = difficulty.map_or(generator, |wanted| generator.difficulty(wanted));
    let generator = attempts.map_or(generator, |attempts| generator.attempts(attempts));

    let printer = arguments.output.printer();
    let is_quick = random.is_some() && shape.size() <= 9;
    pipeline::over_numbers(count, work, is_quick, |&number, report| {
        let made = match random {
            Some(givens) => generator.scatter(givens, number),
            None => generator.generate(number),
        };
        match made {
            Ok(puzzle) => printer.puzzle(&mut report.out, None, &puzzle, Alphabet::Digits),
            Err(failure) => report.fail(failure.into()),
        }
    })?;
    Ok(Status::Done)
}
