//! What the highlights on a grid mean.

use sudoku_kit::Shape;

use super::parts::{Glyph, NO_CANDIDATES, SHADE, frame};

/// A sample of each highlight with its meaning, as HTML on one line. It needs [`STYLE`](super::STYLE).
pub fn legend() -> String {
    let large = |value| Glyph::large(value).plain();
    let corners = Glyph::small(Shape::NINE, 1).plain() + &Glyph::small(Shape::NINE, 9).plain();
    let five = Glyph::small(Shape::NINE, 5);
    let entries = [
        entry("cell given", &[&large(7)], "given"),
        entry("cell", &[&large(4)], "found"),
        entry("cell", &[&corners, &five.plain()], "candidates"),
        entry("cell", &[&corners, &five.struck()], "removed"),
        entry("cell given", &[&frame("evidence"), &large(5)], "the reason: a cell"),
        entry("cell", &[&corners, &five.ring(), &five.plain()], "the reason: a candidate"),
        entry("cell", &[SHADE], "the unit in use"),
        entry("cell", &[&frame("guess"), &large(2)], "a guess"),
        entry("cell", &[&frame("fault"), NO_CANDIDATES], "contradiction"),
        entry(
            "cell blamed",
            &[&frame("fault"), &corners, &five.struck()],
            "the solver is wrong here",
        ),
    ];
    format!(r#"<div class="sudoku-legend">{}</div>"#, entries.concat())
}

/// One cell that is drawn from `parts`, with its meaning beside it.
fn entry(class: &str, parts: &[&str], meaning: &str) -> String {
    let outline = r#"<path class="thin" fill="none" d="M0 0H60V60H0Z"></path>"#;
    let cell = format!(r#"<g class="{class}">{}</g>"#, parts.concat());
    let svg = format!(r#"<svg viewBox="-1 -1 62 62" aria-hidden="true">{outline}{cell}</svg>"#);
    format!(r#"<div class="sudoku-board">{svg}{meaning}</div>"#)
}
