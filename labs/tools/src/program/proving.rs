//! The program of checkpoint 7, and how it tells `cargo xtask trace` of each proof.

use std::process::{self, ExitCode};

use sudoku_kit::proofs::{MAX_NEEDS, Need, Proof};
use sudoku_kit::text::wrap;
use sudoku_kit::{Drawing, Grid, Guesses, Outcome, Puzzle, Shape, usage};

use super::recording::stop;
use super::solving::run_with;

const USAGE: &str = "\
Usage: cargo run -p lab7-proofs -- [FILE] [OPTIONS]

Solves each puzzle of FILE, or of standard input, as far as your proofs can.

  --needs K    the most needs in a proof, from 1 to 3 (2); for 3, use `cargo run --release`
  --only NAME  just the puzzle with this name or number
  --brief      results only, with no grids";

/// Sets a proof apart from the student's own prints.
const MARK: char = '\u{1f}';

type Find = fn(&Grid, usize) -> Vec<Proof>;

/// Runs a program that takes turns at `deduce` and `find`, and checks each proof before using it.
///
/// The exit status is that of [`run`](super::run), or 1 at a wrong proof.
pub fn run_proofs(
    build: impl Fn(&Puzzle) -> Grid,
    deduce: fn(&mut Grid) -> Outcome,
    find: Find,
) -> ExitCode {
    run_with(USAGE, &["--needs"], build, |arguments| {
        let records = arguments.has("--record");
        if records {
            // A search for proofs reads the grid for long, and must not be taken for a loop.
            usage::set_monitor(|_, _| {});
        }
        let usual = if records || arguments.number("--bench").is_some() { 3 } else { 2 };
        let max_needs = match arguments.number("--needs").unwrap_or(usual) {
            needs @ 1..=3 => needs as usize,
            _ => return Err(format!("--needs needs a number from 1 to {MAX_NEEDS}")),
        };
        Ok(move |grid: &mut Grid, _: &mut Guesses| {
            loop {
                let outcome = deduce(grid);
                if outcome != Outcome::Stalled || !apply(grid, find, max_needs, records) {
                    return outcome.into();
                }
            }
        })
    })
}

/// Removes what `find` proves, and says whether there was anything.
fn apply(grid: &mut Grid, find: Find, max_needs: usize, records: bool) -> bool {
    let proofs = find(grid, max_needs);
    for proof in &proofs {
        let Some(flaw) = proof.flaw(grid, max_needs) else { continue };
        if records && flaw.choice.is_empty() {
            stop(&flaw.sentence);
        } else if records {
            print(proof, grid.shape());
            stop("A proof is wrong.");
        }
        let chosen = flaw.choice.iter().map(|&(cell, _)| cell);
        let picture = proof.picture(grid, &flaw);
        let picture = Drawing::of(&picture).focus([proof.removes.0]).evidence(chosen);
        eprintln!("{}\n{picture}", wrap(&flaw.sentence, ""));
        process::exit(1);
    }
    for proof in &proofs {
        if grid.remove(proof.removes.0, proof.removes.1) && records {
            print(proof, grid.shape());
        }
    }
    !proofs.is_empty()
}

/// One line, such as `r1c2 3 r1c1 0 20 3`. A need is a cell and 0, or a unit's number and a value.
fn print(proof: &Proof, shape: Shape) {
    let mut line = format!("{MARK}{} {}", proof.removes.0, proof.removes.1);
    for &need in &proof.needs {
        line += &match need {
            Need::Cell(cell) => format!(" {cell} 0"),
            Need::Unit(unit, value) => {
                format!(" {} {value}", shape.units().take_while(|&it| it != unit).count())
            }
        };
    }
    println!("{line}");
}

/// Takes the proofs out of a [`Recording`](super::Recording)'s prints, in the order of their use.
pub fn take_proofs(prints: &mut String, shape: Shape) -> Vec<Proof> {
    let mut proofs = Vec::new();
    for line in std::mem::take(prints).split_inclusive('\n') {
        let (own, ours) = line.split_once(MARK).unwrap_or((line, ""));
        *prints += own;
        proofs.extend(parse(ours, shape));
    }
    proofs
}

fn parse(line: &str, shape: Shape) -> Option<Proof> {
    let cell = |name: &str| name.parse().ok().filter(|&cell| shape.contains(cell));
    let mut words = line.split_whitespace();
    let removes = (cell(words.next()?)?, words.next()?.parse().ok()?);
    let mut needs = Vec::new();
    while let Some(place) = words.next() {
        needs.push(match words.next()?.parse().ok()? {
            0 => Need::Cell(cell(place)?),
            value => Need::Unit(shape.units().nth(place.parse().ok()?)?, value),
        });
    }
    (needs.len() <= MAX_NEEDS).then_some(Proof { removes, needs })
}
