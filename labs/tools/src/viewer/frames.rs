//! A trace as the JSON that viewer.js replays. The types in that file say what each field means.

use serde_json::{Value as Json, json};
use sudoku_kit::steps::{Reason, Replay, Step};
use sudoku_kit::{Cell, Grid, Shape, Unit, Value};

use super::lane::{Lane, Scene};
use super::parts::{self, Glyph, bits};

/// JSON that is safe inside a `<script>` element.
pub(super) fn json(lane: &Lane<'_>) -> String {
    let start = &lane.trace.start;
    let shape = start.shape();
    let units: Vec<Unit> = shape.units().collect();
    let start_bits: Vec<u32> = shape.cells().map(|cell| bits_of(start, cell)).collect();

    let mut cells = start_bits.clone();
    let mut replay = Replay::new(start.clone());
    let mut frames = vec![frame(&lane.scene(0, start), &[], shape, &units)];
    for (position, step) in (1..).zip(&lane.trace.steps) {
        replay.apply(step);
        let flips = flips(step, replay.grid(), &mut cells);
        frames.push(frame(&lane.scene(position, replay.grid()), &flips, shape, &units));
    }
    frames.push(frame(&lane.scene(frames.len(), replay.grid()), &[], shape, &units));

    let cells_of_units: Vec<Vec<usize>> =
        units.iter().map(|unit| indices(shape, &Vec::from_iter(unit.cells()))).collect();
    let recording = json!({
        "parts": parts_of(shape),
        "units": cells_of_units,
        "start": start_bits,
        "frames": frames,
    });
    // Only a string can hold a `<`, which could otherwise end the element.
    recording.to_string().replace('<', "\\u003c")
}

/// Every piece of SVG that a cell of this shape can show.
fn parts_of(shape: Shape) -> Json {
    let forms = |glyph: Glyph| json!({ "plain": glyph.plain(), "struck": glyph.struck(), "ring": glyph.ring() });
    let mut large = Vec::new();
    let mut small = Vec::new();
    for value in 0..=*shape.values().end() {
        large.push(forms(Glyph::large(value)));
        small.push(forms(Glyph::small(shape, value)));
    }
    json!({
        "shade": parts::SHADE,
        "noCandidates": parts::NO_CANDIDATES,
        "frames": {
            "fault": parts::frame("fault"),
            "evidence": parts::frame("evidence"),
            "guess": parts::frame("guess"),
        },
        "large": large,
        "small": small,
    })
}

fn bits_of(grid: &Grid, cell: Cell) -> u32 {
    bits(grid.shape(), grid.candidates(cell).iter().copied())
}

/// Brings `cells` up to date with `grid`. Returns the index of each that changed, with the bits
/// that flipped in it.
fn flips(step: &Step, grid: &Grid, cells: &mut [u32]) -> Vec<(usize, u32)> {
    let touched = match step.reason {
        Reason::Undo { .. } => grid.shape().cells().collect(),
        Reason::PutBack { cell, .. } => vec![cell],
        _ => step.changed_cells(),
    };
    let mut flips = Vec::new();
    for cell in touched {
        let index = grid.shape().index_of(cell);
        let now = bits_of(grid, cell);
        if cells[index] != now {
            flips.push((index, cells[index] ^ now));
            cells[index] = now;
        }
    }
    flips
}

fn frame(scene: &Scene, flips: &[(usize, u32)], shape: Shape, units: &[Unit]) -> Json {
    let highlights = &scene.highlights;
    let index_of_unit = |unit: &Unit| units.iter().position(|other| other == unit);
    let shaded: Vec<usize> = highlights.shaded.iter().filter_map(index_of_unit).collect();
    json!([
        scene.sentence,
        flips,
        shaded,
        indices(shape, &highlights.evidence),
        indices(shape, &highlights.faults),
        indices_with_bits(shape, &highlights.ringed),
        indices_with_bits(shape, &highlights.struck),
        scene.class,
    ])
}

fn indices(shape: Shape, cells: &[Cell]) -> Vec<usize> {
    cells.iter().map(|&cell| shape.index_of(cell)).collect()
}

fn indices_with_bits(shape: Shape, candidates: &[(Cell, Value)]) -> Vec<(usize, u32)> {
    candidates.iter().map(|&(cell, value)| (shape.index_of(cell), bits(shape, [value]))).collect()
}
