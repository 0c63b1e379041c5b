//! Reads the names that a figure gives to cells, units, values and candidates.

use anyhow::{Context, Result, anyhow, ensure};
use sudoku_kit::{Cell, Grid, Shape, Unit, Value, value_of};

pub(super) fn cell(shape: Shape, name: &str) -> Result<Cell> {
    let cell = name.parse().map_err(|why: String| anyhow!(why))?;
    ensure!(shape.contains(cell), "a {shape} grid has no {name}");
    Ok(cell)
}

pub(super) fn unit(shape: Shape, name: &str) -> Result<Unit> {
    let found = shape.units().find(|unit| unit.to_string() == name);
    found.with_context(|| format!("a {shape} grid has no `{name}`; write a unit as `row 2`"))
}

pub(super) fn value(symbol: &str) -> Result<Value> {
    let value = symbol.parse().ok().and_then(value_of);
    value.with_context(|| format!("`{symbol}` is not a value"))
}

pub(super) fn cells(shape: Shape, names: &[String]) -> Result<Vec<Cell>> {
    names.iter().map(|name| cell(shape, name)).collect()
}

pub(super) fn units(shape: Shape, names: &[String]) -> Result<Vec<Unit>> {
    names.iter().map(|name| unit(shape, name)).collect()
}

/// Each name is such as `r4c7=3`, and `grid` must have that candidate.
pub(super) fn candidates(grid: &Grid, names: &[String]) -> Result<Vec<(Cell, Value)>> {
    let mut candidates = Vec::new();
    for name in names {
        let (cell_name, symbol) = name.split_once('=').context("write a candidate as r4c7=3")?;
        let cell = cell(grid.shape(), cell_name)?;
        let value = value(symbol)?;
        ensure!(grid.candidates(cell).contains(&value), "{cell} has no candidate {value}");
        candidates.push((cell, value));
    }
    Ok(candidates)
}
