//! The pieces of SVG that a cell is drawn from. The picture, the legend and viewer.js all use these.

use sudoku_kit::{Shape, Value, symbol};

/// The side of a cell, in the picture's own coordinates.
pub(super) const CELL: usize = 60;

/// The background of a cell in a shaded unit.
pub(super) const SHADE: &str = r#"<rect class="shade" width="60" height="60"></rect>"#;
/// What a cell with no candidates shows.
pub(super) const NO_CANDIDATES: &str = r#"<text class="large empty" x="30" y="30">!</text>"#;

/// The frame around a cell. `class` is `fault`, `evidence` or `guess`.
pub(super) fn frame(class: &str) -> String {
    format!(r#"<rect class="{class}" x="2" y="2" width="56" height="56" rx="4"></rect>"#)
}

/// One value, at its place in a cell.
pub(super) struct Glyph {
    value: Value,
    class: &'static str,
    x: usize,
    y: usize,
    radius: usize,
}

impl Glyph {
    /// `value` in the middle of a cell that shows nothing else.
    pub(super) fn large(value: Value) -> Self {
        Self { value, class: "large", x: CELL / 2, y: CELL / 2, radius: 18 }
    }

    /// `value` as a pencil mark. 0 stands for any value that does not fit, and goes in a corner.
    pub(super) fn small(shape: Shape, value: Value) -> Self {
        let radius = pencil_mark_radius(shape);
        if value == 0 {
            return Self { value, class: "small", x: CELL - 5, y: 7, radius };
        }
        let across = pencil_marks_across(shape);
        let down = shape.size().div_ceil(across);
        let centre = |index: usize, count: usize| 3 + (CELL - 6) * (2 * index + 1) / (2 * count);
        let index = usize::from(value) - 1;
        let x = centre(index % across, across);
        let y = centre(index / across, down);
        Self { value, class: "small", x, y, radius }
    }

    pub(super) fn plain(&self) -> String {
        let Self { class, x, y, .. } = self;
        format!(r#"<text class="{class}" x="{x}" y="{y}">{}</text>"#, symbol(self.value))
    }

    /// The value with a line through it.
    pub(super) fn struck(&self) -> String {
        let Self { class, x, y, .. } = self;
        let symbol = symbol(self.value);
        let text = format!(r#"<text class="{class} struck" x="{x}" y="{y}">{symbol}</text>"#);
        let half = self.radius - 2;
        let length = 2 * half;
        format!(r#"{text}<path d="M{} {}l{length} -{length}"></path>"#, x - half, y + half)
    }

    /// A ring, which is drawn before the value.
    pub(super) fn ring(&self) -> String {
        let Self { x, y, radius, .. } = self;
        format!(r#"<circle cx="{x}" cy="{y}" r="{radius}"></circle>"#)
    }
}

/// Half the size of a pencil mark.
pub(super) fn pencil_mark_radius(shape: Shape) -> usize {
    ((CELL - 6) / pencil_marks_across(shape) / 2).min(10)
}

fn pencil_marks_across(shape: Shape) -> usize {
    (shape.size() - 1).isqrt() + 1
}

/// A set of values as bits. Bit 0 stands for all the values that `shape` does not have.
pub(super) fn bits(shape: Shape, values: impl IntoIterator<Item = Value>) -> u32 {
    let mut bits = 0;
    for value in values {
        let bit = if shape.values().contains(&value) { value } else { 0 };
        bits |= 1 << bit;
    }
    bits
}
