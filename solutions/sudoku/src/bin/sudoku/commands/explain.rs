//! `sudoku explain`.

use std::fmt::Write;
use std::ops::ControlFlow::{Break, Continue};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use clap::Args;
use sudoku_solver::rules::{deduce, explain, starting_grid};
use sudoku_solver::steps::{Reason, Trace, only_candidate};
use sudoku_solver::{Alphabet, Outcome, Puzzle, Rule, conflicts, search};
use sudoku_tools::viewer;

use crate::input::{InputArguments, Sourced};
use crate::options::{Printer, one_of};
use crate::status::{Status, note, print};
use crate::words::{counted, printable};

const RULES: &[(&str, Rule)] = &[
    ("propagation", Rule::Propagation),
    ("hidden-singles", Rule::HiddenSingles),
    ("locked-candidates", Rule::LockedCandidates),
    ("naked-pairs", Rule::NakedPairs),
];

#[derive(Args)]
pub struct Arguments {
    /// Use the rules up to this one, never guess, and print the candidates where they stall
    #[arg(long, value_name = "RULE", value_parser = one_of(RULES))]
    stop_after: Option<Rule>,
    /// Print a page that plays one puzzle's steps in a browser, and needs no other file
    #[arg(long)]
    html: bool,
    /// Explain only this puzzle: its number from 1, or its title
    #[arg(long, value_name = "N|TITLE")]
    puzzle: Option<String>,
    /// Give up after this many guesses, which can be at most 100000
    #[arg(long, value_name = "N", default_value_t = 2000, conflicts_with = "stop_after", value_parser = clap::value_parser!(u64).range(..=100_000))]
    max_guesses: u64,
    #[command(flatten)]
    input: InputArguments,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let mut seen = 0;
    let mut status = None;
    let mut page = None;
    arguments.input.for_each(|puzzle| {
        seen += 1;
        let is_this = |wanted: &str| match wanted.parse::<u64>() {
            Ok(number) => number == seen,
            Err(_) => puzzle.name() == Some(wanted),
        };
        if !arguments.puzzle.as_deref().is_none_or(is_this) {
            return Ok(Continue(()));
        }
        if page.is_some() {
            bail!(
                "{puzzle}: a page shows one puzzle, and here is a second; pick one with --puzzle"
            );
        }
        let account = Account::of(&puzzle, arguments);
        if arguments.html {
            page = Some(account.page());
        } else {
            print(account.text())?;
        }
        status = status.max(Some(account.status));
        Ok(if arguments.puzzle.is_some() { Break(()) } else { Continue(()) })
    })?;
    let Some(status) = status else {
        let wanted = printable(arguments.puzzle.as_deref().unwrap_or_default());
        bail!("there is no puzzle `{wanted}`; give --puzzle a title, or a number from 1 to {seen}");
    };
    page.map_or(Ok(()), print)?;
    Ok(status)
}

/// What to add about a solved puzzle, unless its solution is the only one.
fn others(puzzle: &Puzzle) -> &'static str {
    match search(puzzle, 2, Instant::now() + Duration::from_secs(10)) {
        Ok(found) if found.count < 2 => "",
        Ok(_) => " The puzzle has a second solution, so other guesses lead to another grid.",
        Err(_) => {
            " Ten seconds were too few to see if it has a second solution; try `sudoku count`."
        }
    }
}

/// The story of one puzzle.
struct Account<'a> {
    title: String,
    puzzle: &'a Puzzle,
    trace: Trace,
    outcome: Outcome,
    ending: String,
    status: Status,
}

impl<'a> Account<'a> {
    fn of(source: &'a Sourced<'_>, arguments: &Arguments) -> Self {
        let puzzle = &source.entry.puzzle;
        let is_respelt =
            |value| source.entry.alphabet.spell(value) != Alphabet::Digits.spell(value);
        if puzzle.shape().values().any(is_respelt) {
            let (from, to) =
                (source.entry.alphabet.spell(1), puzzle.shape().values().end().to_owned());
            note(format_args!(
                "{source}: the steps write this puzzle's values {from} to {} as 1 to {}",
                source.entry.alphabet.spell(to),
                Alphabet::Digits.spell(to)
            ));
        }
        let (trace, outcome) = match arguments.stop_after {
            Some(rule) => deduce(&starting_grid(puzzle), rule),
            None => explain(puzzle, arguments.max_guesses),
        };
        let guesses = trace.steps.iter().filter(|step| matches!(step.reason, Reason::Guess { .. }));
        let guesses = guesses.count() as u64;
        let work = match (counted(trace.steps.len() as u64, "step"), guesses) {
            (steps, 0) => format!("{steps}, with no guess"),
            (steps, _) => format!("{steps}, with {}", counted(guesses, "guess")),
        };
        let mut status = Status::Done;
        let ending = match (outcome, conflicts(puzzle).next(), arguments.stop_after) {
            (_, Some(conflict), _) => format!("No solution: {conflict}."),
            // The rules are sound, so only a guess can choose between solutions.
            (Outcome::Solved, ..) if guesses > 0 => format!("Solved in {work}.{}", others(puzzle)),
            (Outcome::Solved, ..) => format!("Solved in {work}."),
            (Outcome::Impossible, ..) => format!("No solution, as shown in {work}."),
            (Outcome::Stalled, _, Some(rule)) => {
                format!("The rules up to {rule} stall after {work}.")
            }
            (Outcome::Stalled, _, None) => {
                status = Status::GaveUp;
                format!(
                    "Gave up after {work}. Allow more with --max-guesses, or use `sudoku solve`."
                )
            }
        };
        let title = source.name().map_or_else(|| source.to_string(), printable);
        Self { title, puzzle, trace, outcome, ending, status }
    }

    fn page(&self) -> String {
        viewer::page(&self.title, &self.ending, &self.trace)
    }

    fn text(&self) -> Vec<u8> {
        let mut text = Vec::new();
        Printer::GRID.puzzle(&mut text, Some(&self.title), self.puzzle, Alphabet::Digits);
        text.extend(format!("{}\n{}\n", self.steps(), self.ending).bytes());
        let end = self.trace.end();
        match self.outcome {
            Outcome::Solved => {
                let mut solution = self.puzzle.clone();
                for cell in end.shape().cells() {
                    solution.set(cell, only_candidate(&end, cell));
                }
                Printer::GRID.puzzle(&mut text, None, &solution, Alphabet::Digits);
            }
            Outcome::Stalled => text.extend(format!("{end}\n\n").bytes()),
            Outcome::Impossible => text.push(b'\n'),
        }
        text
    }

    /// The numbered steps, each indented by a bar for every guess that it rests on.
    fn steps(&self) -> String {
        let width = self.trace.steps.len().to_string().len();
        let mut lines = String::new();
        let mut depth = 0;
        for (number, step) in (1..).zip(&self.trace.steps) {
            depth -= usize::from(matches!(step.reason, Reason::Undo { .. }));
            let _ = writeln!(lines, "{number:width$}. {}{step}", "| ".repeat(depth));
            depth += usize::from(matches!(step.reason, Reason::Guess { .. }));
        }
        lines
    }
}
