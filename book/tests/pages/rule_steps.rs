//! Prints what the rules do to each puzzle on standard input, a line of JSON for each, so that
//! .ci/browser/same-steps.js can hold the workbench to it.

use std::io;

use anyhow::Result;
use serde_json::json;
use sudoku_kit::steps::Step;
use sudoku_solver::rules::{Rule, deduce, starting_grid};
use sudoku_tools::read::read_all;

fn main() -> Result<()> {
    for entry in read_all(io::stdin().lock())? {
        let start = starting_grid(&entry.puzzle);
        let runs = Rule::ALL.map(|strongest| {
            let (trace, outcome) = deduce(&start, strongest);
            let steps: Vec<String> = trace.steps.iter().map(describe).collect();
            json!({"steps": steps, "outcome": format!("{outcome:?}").to_lowercase()})
        });
        println!("{}", json!({"puzzle": entry.puzzle.to_string(), "runs": runs}));
    }
    Ok(())
}

fn describe(step: &Step) -> String {
    let removed = step.removed.iter().map(|(cell, value)| format!(" {cell}={value}"));
    removed.fold(step.to_string(), |text, more| text + &more)
}
