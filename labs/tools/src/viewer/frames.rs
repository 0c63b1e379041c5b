//! A trace as the JSON that viewer.js replays. Its types there say what each field means.

use std::fmt::Display;

use sudoku_kit::steps::{Reason, Replay, Step};
use sudoku_kit::{Cell, Grid, Shape, Unit, Value, symbol};

use super::lane::{Lane, Scene};
use super::picture::{Slots, bits};

pub(super) fn json(lane: &Lane<'_>) -> String {
    let start = &lane.trace.start;
    let shape = start.shape();
    let units: Vec<Unit> = shape.units().collect();
    let mut cells: Vec<u32> = shape.cells().map(|cell| bits_of(start, cell)).collect();
    let start_bits = list(&cells);

    let mut replay = Replay::new(start.clone());
    let mut frames = vec![frame(&lane.scene(0, start), &[], shape, &units)];
    for (position, step) in (1..).zip(&lane.trace.steps) {
        replay.apply(step);
        let flips = flips(step, replay.grid(), &mut cells);
        frames.push(frame(&lane.scene(position, replay.grid()), &flips, shape, &units));
    }
    frames.push(frame(&lane.scene(frames.len(), replay.grid()), &[], shape, &units));
    let frames = list(frames);

    let slots = Slots::of(shape);
    format!(
        r#"{{"symbols":{},"centres":{},"radius":{},"units":{},"start":{start_bits},"frames":{frames}}}"#,
        string(&(0..=*shape.values().end()).map(symbol).collect::<String>()),
        list(slots.centres.iter().map(list)),
        slots.radius,
        list(units.iter().map(|unit| list(unit.cells().map(|cell| shape.index_of(cell))))),
    )
}

fn bits_of(grid: &Grid, cell: Cell) -> u32 {
    bits(grid.shape(), grid.candidates(cell).iter().copied())
}

/// Brings `cells` up to date with `grid`, and returns the bits that this flipped in each.
fn flips(step: &Step, grid: &Grid, cells: &mut [u32]) -> Vec<[usize; 2]> {
    let touched = match step.reason {
        Reason::Undo { .. } => grid.shape().cells().collect(),
        Reason::PutBack { cell, .. } => vec![cell],
        _ => step.changed_cells(),
    };
    let flip = |cell| {
        let (index, now) = (grid.shape().index_of(cell), bits_of(grid, cell));
        let flipped = std::mem::replace(&mut cells[index], now) ^ now;
        (flipped != 0).then_some([index, flipped as usize])
    };
    touched.into_iter().filter_map(flip).collect()
}

fn frame(scene: &Scene, flips: &[[usize; 2]], shape: Shape, units: &[Unit]) -> String {
    let Scene { say, marks, verdict } = scene;
    let cells = |cells: &[Cell]| list(cells.iter().map(|&cell| shape.index_of(cell)));
    let candidates = |marked: &[(Cell, Value)]| {
        let pair = |&(cell, value)| list([shape.index_of(cell), bits(shape, [value]) as usize]);
        list(marked.iter().map(pair))
    };
    let position = |unit: &Unit| units.iter().position(|other| other == unit);
    list([
        string(say),
        list(flips.iter().map(list)),
        list(marks.shaded.iter().filter_map(position)),
        cells(&marks.evidence),
        cells(&marks.faults),
        candidates(&marks.ringed),
        candidates(&marks.struck),
        string(verdict),
    ])
}

fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    format!("[{}]", items.join(","))
}

/// A JSON string that cannot end the `<script>` element around it.
fn string(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' | '<' | '\0'..' ' => quoted += &format!("\\u{:04x}", character as u32),
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}
