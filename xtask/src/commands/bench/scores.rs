//! The result of a run, and the file that keeps each checkpoint's best.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use sudoku_tools::program::Timing;

use crate::system::files;

const FORMAT: u32 = 1;
/// Two runs of the same code often differ by this much.
const NOISE: f64 = 0.05;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Score {
    pub(super) solved: u64,
    pub(super) guesses: u64,
    /// As a multiple of the time of a fixed job, so that runs on other machines can be compared.
    pub(super) time: f64,
}

impl Score {
    pub(super) fn of(timing: &Timing) -> Self {
        let time = timing.time.as_secs_f64() / timing.yardstick.as_secs_f64().max(1e-9);
        Self { solved: timing.solved, guesses: timing.guesses, time }
    }

    /// How long this would have taken in the run of `timing`.
    pub(super) fn duration_in(&self, timing: &Timing) -> Duration {
        Duration::try_from_secs_f64(self.time * timing.yardstick.as_secs_f64()).unwrap_or_default()
    }

    /// Whether it solved more puzzles, or as many in a clearly shorter time.
    pub(super) fn beats(&self, other: &Self) -> bool {
        self.solved > other.solved
            || self.solved == other.solved && self.time < other.time * (1.0 - NOISE)
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Bests {
    format: u32,
    /// The puzzles that were timed. With other puzzles, the scores mean nothing.
    puzzles: String,
    pub(super) best: BTreeMap<String, Score>,
}

fn path(work: &Path) -> PathBuf {
    work.join("target").join("sudoku-labs").join("bench.json")
}

impl Bests {
    pub(super) fn read(work: &Path, puzzles: &str) -> Result<Self> {
        let none = Self { format: FORMAT, puzzles: puzzles.to_owned(), best: BTreeMap::new() };
        let Ok(bytes) = fs::read(path(work)) else { return Ok(none) };
        let cure = || format!("cannot use {}; delete it to start again", path(work).display());
        let stored: Self = serde_json::from_slice(&bytes).with_context(cure)?;
        ensure!(stored.format == FORMAT, "{}", cure());
        Ok(if stored.puzzles == puzzles { stored } else { none })
    }

    pub(super) fn write(&self, work: &Path) -> Result<()> {
        files::write_atomically(&path(work), serde_json::to_vec(self)?)
    }
}

#[cfg(test)]
mod tests {
    use super::{Bests, Score, files, path};

    #[test]
    fn a_best_of_format_1_is_read_and_beaten_only_clearly() {
        let work = tempfile::tempdir().unwrap();
        let sample =
            r#"{"format":1,"puzzles":"a","best":{"4":{"solved":5,"guesses":9,"time":2.0}}}"#;
        files::write(&path(work.path()), sample).unwrap();
        assert!(Bests::read(work.path(), "other puzzles").unwrap().best.is_empty());
        let best = Bests::read(work.path(), "a").unwrap().best["4"];
        let beats = |(solved, time)| Score { solved, guesses: 0, time }.beats(&best);
        assert_eq!(
            [(6, 9.0), (5, 1.5), (5, 1.99), (4, 0.1)].map(beats),
            [true, true, false, false]
        );
    }
}
