//! Bar charts. Each is a table, so its numbers can be read without seeing its bars.

use std::cmp::Reverse;

use anyhow::{Context, Result};
use lab1_grid::new_grid;
use lab2_propagation::sweep_cells;
use lab3_hidden_singles::deduce;
use lab4_backtracking::{assume, choose_cell};
use sudoku_kit::{Cell, GaveUp, Grid, Guesses, Outcome};
use sudoku_tools::viewer::escape;

use crate::count::with_commas;
use crate::solver::{Method, count_candidates};
use crate::{Sources, sets};

/// A larger tree of guesses would be too slow to explore in every build.
const MOST_GUESSES: u64 = 5000;

/// How many puzzles of each collection each set of rules solves.
pub(super) fn sets(sources: &Sources) -> Result<String> {
    let mut tables = String::new();
    for set in sets::all(sources)? {
        let mut bars = Vec::new();
        for (method, solved) in Method::RULES.iter().zip(set.solved) {
            bars.push(Bar { label: method.to_string(), length: solved });
        }
        let note = format!("{} puzzles", with_commas(set.puzzles));
        tables += &table(&set.title, &note, set.puzzles, &bars);
    }
    Ok(chart(&tables))
}

/// The candidates left after each sweep, up to the first that changes nothing.
pub(super) fn sweeps(puzzles: &[String], sources: &Sources) -> Result<String> {
    let mut tables = String::new();
    for name in puzzles {
        let mut grid = new_grid(&sources.puzzle(name)?);
        let at_start = count_candidates(&grid);
        let mut bars = vec![Bar { label: "start".into(), length: at_start }];
        let mut changed = true;
        while changed {
            changed = sweep_cells(&mut grid).with_context(|| format!("{name} is impossible"))?;
            let label = format!("sweep {}", bars.len());
            bars.push(Bar { label, length: count_candidates(&grid) });
        }
        tables += &table(name, "candidates left", at_start, &bars);
    }
    Ok(chart(&tables))
}

type ChooseCell = fn(&Grid) -> Option<Cell>;

/// The guesses that it takes to explore each puzzle's whole tree, by three ways of choosing a cell.
pub(super) fn choices(puzzles: &[String], sources: &Sources) -> Result<String> {
    let ways: [(&str, ChooseCell); 3] = [
        ("fewest candidates", choose_cell),
        ("first open cell", |grid| open_cells(grid).next()),
        ("most candidates", first_cell_with_most_candidates),
    ];
    let mut tables = String::new();
    for name in puzzles {
        let start = new_grid(&sources.puzzle(name)?);
        let mut bars = Vec::new();
        for (label, choose) in ways {
            let mut guesses = Guesses::with_budget(MOST_GUESSES);
            explore(start.clone(), choose, &mut guesses)
                .with_context(|| format!("{name} is too hard to chart by {label}"))?;
            bars.push(Bar { label: label.into(), length: guesses.count() as usize });
        }
        let longest = bars.iter().map(|bar| bar.length).max().unwrap_or(0);
        tables += &table(name, "guesses in the whole tree", longest, &bars);
    }
    Ok(chart(&tables))
}

fn open_cells(grid: &Grid) -> impl Iterator<Item = Cell> {
    grid.shape().cells().filter(|&cell| grid.candidates(cell).len() > 1)
}

fn first_cell_with_most_candidates(grid: &Grid) -> Option<Cell> {
    // Of several equal cells, `max_by_key` would choose the last.
    open_cells(grid).min_by_key(|&cell| Reverse(grid.candidates(cell).len()))
}

fn explore(mut grid: Grid, choose: ChooseCell, guesses: &mut Guesses) -> Result<(), GaveUp> {
    if deduce(&mut grid) != Outcome::Stalled {
        return Ok(());
    }
    let Some(cell) = choose(&grid) else { return Ok(()) };
    for &value in grid.candidates(cell) {
        guesses.record(&grid, cell, value)?;
        explore(assume(&grid, cell, value), choose, guesses)?;
    }
    Ok(())
}

struct Bar {
    label: String,
    length: usize,
}

fn chart(tables: &str) -> String {
    format!(r#"<div class="bars">{tables}</div>"#)
}

/// One table of bars. A bar of `full_length` fills its row.
fn table(title: &str, note: &str, full_length: usize, bars: &[Bar]) -> String {
    let mut rows = String::new();
    for bar in bars {
        let percent = 100.0 * bar.length as f64 / full_length.max(1) as f64;
        rows += &format!(r#"<tr><th scope="row">{}</th>"#, escape(&bar.label));
        rows += &format!(r#"<td class="track"><span style="width:{percent:.1}%"></span></td>"#);
        rows += &format!("<td>{}</td></tr>", with_commas(bar.length));
    }
    let title = escape(title);
    format!("<table><caption><b>{title}</b> {note}</caption><tbody>{rows}</tbody></table>")
}
