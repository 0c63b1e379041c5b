//! Tests what the prose says about a figure.

use anyhow::{Context, Result, bail, ensure};
use lab3_hidden_singles::places;
use sudoku_kit::steps::Step;
use sudoku_kit::{Cell, Grid, Outcome, symbol};

use super::names;
use crate::solver::{Method, count_solutions};

/// Checks `claims` against the grid that a figure starts from, and the `steps` that it takes.
pub(super) fn check(claims: &[String], grid: &Grid, steps: &[Step]) -> Result<()> {
    for claim in claims {
        check_one(claim, grid, steps).with_context(|| format!("the claim `{claim}` fails"))?;
    }
    Ok(())
}

fn check_one(claim: &str, grid: &Grid, steps: &[Step]) -> Result<()> {
    let shape = grid.shape();
    match claim.split_whitespace().collect::<Vec<_>>()[..] {
        [method, verb @ ("solves" | "stalls" | "refutes")] => {
            let run = method.parse::<Method>()?.run(grid)?;
            let truth = match run.outcome {
                Outcome::Solved => "solves",
                Outcome::Stalled => "stalls",
                Outcome::Impossible => "refutes",
            };
            ensure!(verb == truth, "{method} {truth}");
        }
        [number @ ("no" | "one" | "two"), "solution" | "solutions"] => {
            let count = count_solutions(grid.clone(), 3);
            let truth = ["no", "one", "two", "over two"][count];
            ensure!(number == truth, "the grid has {truth}");
        }
        [name, "has", candidates] => {
            let cell = names::cell(shape, name)?;
            let truth: String = grid.candidates(cell).iter().copied().map(symbol).collect();
            ensure!(candidates == truth, "{name} has {truth}");
        }
        [name, "is", value] => {
            let mut without_it = grid.clone();
            without_it.remove(names::cell(shape, name)?, names::value(value)?);
            ensure!(count_solutions(grid.clone(), 1) == 1, "the grid has no solution");
            ensure!(count_solutions(without_it, 1) == 0, "a solution has another value there");
        }
        [kind, number, "has", value, "at", ref cells @ ..] => {
            let unit = names::unit(shape, &format!("{kind} {number}"))?;
            let places = places(grid, unit, names::value(value)?);
            let truth: Vec<String> = places.iter().map(Cell::to_string).collect();
            ensure!(cells == truth, "its places are [{}]", truth.join(" "));
        }
        ["step", number, "says", ref words @ ..] => {
            let number: usize = number.parse()?;
            ensure!((1..=steps.len()).contains(&number), "there are {} steps", steps.len());
            let step = &steps[number - 1];
            ensure!(step.to_string().contains(&words.join(" ")), "it says: {step}");
        }
        _ => bail!("it is in none of the forms that book/src/maintainers/book.md lists"),
    }
    Ok(())
}
