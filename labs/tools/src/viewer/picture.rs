//! One grid as SVG.

use std::collections::BTreeSet;
use std::fmt;

use sudoku_kit::{Cell, Grid, Value};

use super::highlights::Highlights;
use super::parts::{self, CELL, Glyph, bits};

/// The room for the labels, in the picture's own coordinates.
const MARGIN: usize = 24;

/// A grid with its pencil marks. Displayed, it is an `<svg>` element on one line.
#[derive(Clone, Debug)]
pub struct Picture<'a> {
    /// The candidates to draw.
    pub grid: &'a Grid,
    /// The cells to draw in bold, as the puzzle's own.
    pub givens: &'a BTreeSet<Cell>,
    /// What to point out.
    pub highlights: Highlights,
    /// Whether open cells show their candidates. Without them, it looks like a printed puzzle.
    pub pencil_marks: bool,
}

impl fmt::Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shape = self.grid.shape();
        let size = shape.size();
        let extent = size * CELL + MARGIN + 2;
        let font = parts::pencil_mark_radius(shape) * 2 - usize::from(size <= 9);
        let wide = if size > 9 { " wide" } else { "" };
        write!(f, r#"<div class="sudoku-board{wide}" style="--size:{size};--small:{font}px">"#)?;
        write!(f, r#"<svg viewBox="-{MARGIN} -{MARGIN} {extent} {extent}" "#)?;
        write!(f, r#"role="img" aria-label="A {shape} Sudoku grid">"#)?;
        self.write_lines(f, "thin", 1, 1)?;
        self.write_lines(f, "thick", shape.box_width(), shape.box_height())?;
        if shape.has_diagonals() {
            let side = size * CELL;
            write!(
                f,
                r#"<path class="diagonal" d="M0 0L{side} {side}M{side} 0L0 {side}"></path>"#
            )?;
        }
        for number in 1..=size {
            let middle = number * CELL - CELL / 2;
            write!(f, r#"<text class="label" x="{middle}" y="-12">c{number}</text>"#)?;
            write!(f, r#"<text class="label" x="-13" y="{middle}">r{number}</text>"#)?;
        }
        for cell in shape.cells() {
            self.write_cell(f, cell)?;
        }
        f.write_str("</svg></div>")
    }
}

impl Picture<'_> {
    /// Draws a line after every `across` columns, and after every `down` rows.
    fn write_lines(
        &self,
        f: &mut fmt::Formatter<'_>,
        class: &str,
        across: usize,
        down: usize,
    ) -> fmt::Result {
        let side = self.grid.shape().size() * CELL;
        write!(f, r#"<path class="{class}" d=""#)?;
        for x in (0..=side).step_by(across * CELL) {
            write!(f, "M{x} 0V{side}")?;
        }
        for y in (0..=side).step_by(down * CELL) {
            write!(f, "M0 {y}H{side}")?;
        }
        f.write_str(r#""></path>"#)
    }

    /// `assembleCell` in viewer.js picks the same parts.
    fn write_cell(&self, f: &mut fmt::Formatter<'_>, cell: Cell) -> fmt::Result {
        let x = cell.column * CELL;
        let y = cell.row * CELL;
        let given = if self.givens.contains(&cell) { " given" } else { "" };
        write!(f, r#"<g class="cell{given}" transform="translate({x} {y})">"#)?;
        let highlights = &self.highlights;
        if highlights.shaded.iter().any(|unit| unit.contains(cell)) {
            f.write_str(parts::SHADE)?;
        }
        if highlights.faults.contains(&cell) {
            f.write_str(&parts::frame("fault"))?;
        } else if highlights.evidence.contains(&cell) {
            f.write_str(&parts::frame("evidence"))?;
        } else if highlights.guessed.contains(&cell) {
            f.write_str(&parts::frame("guess"))?;
        }
        self.write_values(f, cell)?;
        f.write_str("</g>")
    }

    fn write_values(&self, f: &mut fmt::Formatter<'_>, cell: Cell) -> fmt::Result {
        let shape = self.grid.shape();
        let struck = self.bits_in(cell, &self.highlights.struck);
        let ringed = self.bits_in(cell, &self.highlights.ringed);
        let shown = bits(shape, self.grid.candidates(cell).iter().copied()) | struck;
        if shown == 0 {
            return f.write_str(parts::NO_CANDIDATES);
        }
        let is_alone = shown.count_ones() == 1;
        if !is_alone && !self.pencil_marks {
            return Ok(());
        }
        for value in 0..=*shape.values().end() {
            let bit = 1 << value;
            if shown & bit == 0 {
                continue;
            }
            let glyph = if is_alone { Glyph::large(value) } else { Glyph::small(shape, value) };
            if ringed & bit != 0 {
                f.write_str(&glyph.ring())?;
            }
            let text = if struck & bit != 0 { glyph.struck() } else { glyph.plain() };
            f.write_str(&text)?;
        }
        Ok(())
    }

    /// The values of those `candidates` that are in `cell`, as bits.
    fn bits_in(&self, cell: Cell, candidates: &[(Cell, Value)]) -> u32 {
        let own = candidates.iter().filter(|(other, _)| *other == cell);
        bits(self.grid.shape(), own.map(|&(_, value)| value))
    }
}
