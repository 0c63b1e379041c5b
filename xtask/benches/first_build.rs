//! The wait for a first score card, beside a first `cargo test -p lab1-grid`. Each starts with the
//! crates downloaded and nothing built. Fails if the ratio of the medians is over the target.
//!
//! `cargo bench --profile dev -p xtask --bench first_build`, on an idle machine.

use std::path::Path;
use std::process::Stdio;
use std::time::Instant;

use anyhow::{Result, ensure};
use xtask::system::cargo;

const ROUNDS: usize = 3;
const TARGET: f64 = 1.7;

fn main() -> Result<()> {
    let (mut tests, mut cards) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        tests.push(cold_seconds(&["test", "--package", "lab1-grid"], "test result")?);
        cards.push(cold_seconds(&["xtask", "grade"], "Score card")?);
    }
    let [test, card] = [tests, cards].map(|mut seconds| {
        seconds.sort_by(f64::total_cmp);
        seconds[ROUNDS / 2]
    });
    println!("cargo test -p lab1-grid  {test:5.1} s");
    println!("cargo xtask grade        {card:5.1} s, {:.2} times that", card / test);
    ensure!(card / test <= TARGET, "the first score card takes over {TARGET} times as long");
    Ok(())
}

fn cold_seconds(arguments: &[&str], last_words: &str) -> Result<f64> {
    let folder = tempfile::tempdir()?;
    let mut cargo = cargo::command(&Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
    cargo.args(arguments).env("CARGO_TARGET_DIR", folder.path()).stderr(Stdio::null());
    let began = Instant::now();
    let said = cargo.output()?.stdout;
    ensure!(String::from_utf8(said)?.contains(last_words), "{cargo:?} did not get to its end");
    Ok(began.elapsed().as_secs_f64())
}
