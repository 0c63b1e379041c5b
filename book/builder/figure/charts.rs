//! Charts. A bar chart is a table, so its numbers can be read without seeing its bars.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::{Context, Result};
use lab1_grid::new_grid;
use lab2_propagation::sweep_cells;
use lab3_hidden_singles::deduce;
use lab4_backtracking::{assume, choose_cell};
use sudoku_kit::{Cell, GaveUp, Grid, Guesses, Outcome, Shape};
use sudoku_solver::rules::rate;
use sudoku_tools::viewer::escape;

use crate::count::with_commas;
use crate::solver::{Method, candidates, solutions};
use crate::{Sources, sets};

/// One table of bars, where a bar of length `full` fills its row.
fn panel(title: &str, note: &str, full: usize, bars: &[(String, usize)]) -> String {
    let row = |(label, number): &(String, usize)| {
        let (percent, number) = (100.0 * *number as f64 / full.max(1) as f64, with_commas(*number));
        format!(
            r#"<tr><th scope="row">{}</th><td class="track"><span style="width:{percent:.1}%"></span></td><td>{number}</td></tr>"#,
            escape(label)
        )
    };
    let rows: String = bars.iter().map(row).collect();
    format!(
        "<table><caption><b>{}</b> {note}</caption><tbody>{rows}</tbody></table>",
        escape(title)
    )
}

fn panels(panels: impl Iterator<Item = Result<String>>) -> Result<String> {
    Ok(format!(r#"<div class="bars">{}</div>"#, panels.collect::<Result<String>>()?))
}

/// How many puzzles of each collection each set of rules solves.
pub(super) fn sets(sources: &Sources) -> Result<String> {
    panels(sets::all(sources)?.into_iter().map(|set| {
        let bars: Vec<_> = Method::RULES.iter().map(Method::to_string).zip(set.solved).collect();
        Ok(panel(&set.title, &format!("{} puzzles", with_commas(set.puzzles)), set.puzzles, &bars))
    }))
}

/// The candidates left after each sweep, up to the first that changes nothing.
pub(super) fn sweeps(puzzles: &[String], sources: &Sources) -> Result<String> {
    panels(puzzles.iter().map(|name| {
        let mut grid = new_grid(&sources.puzzle(name)?);
        let full = candidates(&grid);
        let mut bars = vec![("start".to_owned(), full)];
        let mut changed = true;
        while changed {
            changed = sweep_cells(&mut grid).with_context(|| format!("{name} is impossible"))?;
            bars.push((format!("sweep {}", bars.len()), candidates(&grid)));
        }
        Ok(panel(name, "candidates left", full, &bars))
    }))
}

type Choice = fn(&Grid) -> Option<Cell>;

/// The guesses that it takes to explore each puzzle's whole tree, by three ways of choosing a cell.
pub(super) fn choices(puzzles: &[String], sources: &Sources) -> Result<String> {
    fn open(grid: &Grid) -> impl Iterator<Item = Cell> {
        grid.shape().cells().filter(|&cell| grid.candidates(cell).len() > 1)
    }
    let ways: [(&str, Choice); 3] = [
        ("fewest candidates", choose_cell),
        ("first open cell", |grid| open(grid).next()),
        ("most candidates", |grid| open(grid).min_by_key(|&at| Reverse(grid.candidates(at).len()))),
    ];
    panels(puzzles.iter().map(|name| {
        let mut bars = Vec::new();
        for (label, choose) in ways {
            let mut guesses = Guesses::with_budget(5000);
            explore(new_grid(&sources.puzzle(name)?), choose, &mut guesses)
                .with_context(|| format!("{name} is too hard to chart by {label}"))?;
            bars.push((label.to_owned(), guesses.count() as usize));
        }
        let max = bars.iter().map(|&(_, guesses)| guesses).max().unwrap_or(0);
        Ok(panel(name, "guesses in the whole tree", max, &bars))
    }))
}

fn explore(mut grid: Grid, choose: Choice, guesses: &mut Guesses) -> Result<(), GaveUp> {
    if deduce(&mut grid) == Outcome::Stalled
        && let Some(cell) = choose(&grid)
    {
        for &value in grid.candidates(cell) {
            guesses.record(&grid, cell, value)?;
            explore(assume(&grid, cell, value), choose, guesses)?;
        }
    }
    Ok(())
}

/// A dot for each proper 9x9 of the course, by its number of givens and the rule that it needs.
pub(super) fn clues(sources: &Sources) -> String {
    let x_of = |givens: usize| 20 + (givens - 17) * 12;
    let y_of = |row: usize| 234 - row * 50;
    let mut svg = String::new();
    let labels = sets::RULES.iter().map(ToString::to_string).chain(["more than these".into()]);
    for (row, label) in labels.enumerate() {
        let y = y_of(row);
        svg += &format!(
            r#"<path d="M0 {y}H380"></path><text x="380" y="{}" class="row">{label}</text>"#,
            y - 12
        );
    }
    for givens in (17..=45).step_by(4) {
        svg += &format!(r#"<text x="{}" y="258">{givens}</text>"#, x_of(givens));
    }
    let mut stacked = BTreeMap::<_, usize>::new();
    for puzzle in sources.puzzles().filter(|puzzle| puzzle.shape() == Shape::NINE) {
        let (givens, rating) = (puzzle.givens().count(), rate(puzzle));
        if (17..=45).contains(&givens) && (rating.is_some() || solutions(new_grid(puzzle), 2) == 1)
        {
            let row = sets::RULES.iter().position(|&rule| Some(rule) == rating).unwrap_or(4);
            let below = stacked.entry((givens, row)).or_default();
            svg += &format!(
                r#"<circle cx="{}" cy="{}" r="5"></circle>"#,
                x_of(givens),
                y_of(row) - *below * 11
            );
            *below += 1;
        }
    }
    format!(
        r#"<svg class="dots" viewBox="0 0 380 284" role="img" aria-label="Puzzles by their givens and the rule that they need">{svg}<text x="190" y="278">givens</text></svg>"#
    )
}
