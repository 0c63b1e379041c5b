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
    let mut history = ChangeHistory::default();
    let mut replay = Replay::new(start.clone());
    let mut frames = vec![frame(&lane.scene(0, start), &[], shape, &units)];
    for (position, step) in (1..).zip(&lane.trace.steps) {
        replay.apply(step);
        let flips = flips(&history.add(step), replay.grid(), &mut cells);
        frames.push(frame(&lane.scene(position, replay.grid()), &flips, shape, &units));
    }
    frames.push(frame(&lane.scene(frames.len(), replay.grid()), &[], shape, &units));

    let cells_of_units: Vec<Vec<usize>> =
        units.iter().map(|unit| indices(shape, &Vec::from_iter(unit.cells()))).collect();
    let parts = parts_of(shape);
    let units = json!(cells_of_units);
    let start = json!(start_bits);
    // Each frame is text already, because 50,000 of them take a lot of memory as JSON values.
    let frames = frames.join(",");
    let recording =
        format!(r#"{{"parts":{parts},"units":{units},"start":{start},"frames":[{frames}]}}"#);
    // Only a string can hold a `<`, which could otherwise end the element.
    recording.replace('<', "\\u003c")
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

/// The cells that the steps so far have changed. It saves comparing every cell after an undo.
#[derive(Default)]
struct ChangeHistory {
    cells: Vec<Cell>,
    /// For each guess that is in use, the length of `cells` just before it.
    guesses: Vec<usize>,
}

impl ChangeHistory {
    /// Notes `step`, and returns the cells that it may change.
    fn add(&mut self, step: &Step) -> Vec<Cell> {
        let mut changed = step.changed_cells();
        match step.reason {
            Reason::Undo { .. } => {
                let before_guess = self.guesses.pop().unwrap_or(self.cells.len());
                return self.cells.split_off(before_guess);
            }
            Reason::Guess { .. } => self.guesses.push(self.cells.len()),
            Reason::PutBack { cell, .. } => changed.push(cell),
            _ => {}
        }
        self.cells.extend(&changed);
        changed
    }
}

/// Brings the `touched` ones of `cells` up to date with `grid`. Returns the index of each that
/// changed, with the bits that flipped in it.
fn flips(touched: &[Cell], grid: &Grid, cells: &mut [u32]) -> Vec<(usize, u32)> {
    let mut flips = Vec::new();
    for &cell in touched {
        let index = grid.shape().index_of(cell);
        let now = bits_of(grid, cell);
        if cells[index] != now {
            flips.push((index, cells[index] ^ now));
            cells[index] = now;
        }
    }
    flips
}

fn frame(scene: &Scene, flips: &[(usize, u32)], shape: Shape, units: &[Unit]) -> String {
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
    .to_string()
}

fn indices(shape: Shape, cells: &[Cell]) -> Vec<usize> {
    cells.iter().map(|&cell| shape.index_of(cell)).collect()
}

fn indices_with_bits(shape: Shape, candidates: &[(Cell, Value)]) -> Vec<(usize, u32)> {
    candidates.iter().map(|&(cell, value)| (shape.index_of(cell), bits(shape, [value]))).collect()
}
