//! The program of checkpoint 7.

use std::process::{self, ExitCode};

use sudoku_kit::proofs::{Flaw, MAX_NEEDS, Proof};
use sudoku_kit::text::wrap;
use sudoku_kit::{Drawing, Grid, Outcome, Puzzle, usage};

use super::arguments::Arguments;
use super::recording::{send_proof, stop};
use super::{extension, solving};

const USAGE: &str = "\
Usage: cargo run -p lab7-proofs -- [FILE] [OPTIONS]

Solves each puzzle of FILE, or of standard input, as far as your proofs can.

  --needs K    the most needs in a proof, from 1 to 3 (2); for 3, use `cargo run --release`
  --only NAME  just the puzzle with this name or number
  --brief      results only, with no grids";

type Find = fn(&Grid, usize) -> Vec<Proof>;

/// Runs a program that takes turns at `deduce` and `find`, and checks each proof before using it.
///
/// The exit status is that of [`run`](super::run), or 1 at a wrong proof.
pub fn run_proofs(
    build: impl Fn(&Puzzle) -> Grid,
    deduce: fn(&mut Grid) -> Outcome,
    find: Find,
) -> ExitCode {
    let options = [solving::OPTIONS, &["--needs"]].concat();
    extension::run(USAGE, &options, |arguments| {
        let is_recording = arguments.is_recording();
        if is_recording {
            // A search for proofs reads the grid many times, and must not be stopped as an endless
            // loop. Only the first monitor counts, so this one keeps the recording's from being set.
            usage::set_monitor(|_, _| {});
        }
        let prover = Prover { find, max_needs: max_needs(arguments)?, is_recording };
        solving::solve_all(arguments, &build, &|grid, _| {
            loop {
                let outcome = deduce(grid);
                if outcome != Outcome::Stalled || !prover.remove_proved(grid) {
                    return outcome.into();
                }
            }
        })
    })
}

fn max_needs(arguments: &Arguments) -> Result<usize, String> {
    let is_run_by_xtask = arguments.is_recording() || arguments.number("--bench").is_some();
    let default = if is_run_by_xtask { 3 } else { 2 };
    match arguments.number("--needs").unwrap_or(default) {
        needs @ 1..=3 => Ok(needs as usize),
        _ => Err(format!("--needs needs a number from 1 to {MAX_NEEDS}")),
    }
}

struct Prover {
    find: Find,
    max_needs: usize,
    is_recording: bool,
}

impl Prover {
    /// Removes the candidates that `find` has proofs for, and says whether there were any.
    fn remove_proved(&self, grid: &mut Grid) -> bool {
        let proofs = (self.find)(grid, self.max_needs);
        for proof in &proofs {
            if let Some(flaw) = proof.flaw(grid, self.max_needs) {
                self.stop_at_flaw(grid, proof, &flaw);
            }
        }
        for proof in &proofs {
            let (cell, value) = proof.removes;
            let was_there = grid.remove(cell, value);
            if was_there && self.is_recording {
                send_proof(proof, grid.shape());
            }
        }
        !proofs.is_empty()
    }

    fn stop_at_flaw(&self, grid: &Grid, proof: &Proof, flaw: &Flaw) -> ! {
        if self.is_recording {
            if flaw.choice.is_empty() {
                stop(&flaw.sentence);
            }
            send_proof(proof, grid.shape());
            stop("A proof is wrong.");
        }
        let chosen = flaw.choice.iter().map(|&(cell, _)| cell);
        let picture = proof.picture(grid, flaw);
        let drawing = Drawing::of(&picture).focus([proof.removes.0]).evidence(chosen);
        eprintln!("{}\n{drawing}", wrap(&flaw.sentence, ""));
        process::exit(1);
    }
}
