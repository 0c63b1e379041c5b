//! Figures that show no puzzle.

/// The centres of a triangle's three cells, as x and y.
const CORNERS: [(usize, usize); 3] = [(50, 18), (18, 74), (82, 74)];

/// Every way to give 1 or 2 to three cells that must all differ, with the clashes marked.
pub(super) fn pigeonhole() -> String {
    let mut triangles = String::new();
    for first in [1, 2] {
        for second in [1, 2] {
            for third in [1, 2] {
                triangles += &triangle([first, second, third]);
            }
        }
    }
    format!(r#"<div class="pigeonhole">{triangles}</div>"#)
}

fn triangle(values: [u8; 3]) -> String {
    let mut svg = String::new();
    for (one, other) in [(0, 1), (1, 2), (2, 0)] {
        let (x1, y1) = CORNERS[one];
        let (x2, y2) = CORNERS[other];
        let class = if values[one] == values[other] { "clash" } else { "calm" };
        svg += &format!(r#"<path class="{class}" d="M{x1} {y1}L{x2} {y2}"></path>"#);
    }
    for ((x, y), value) in CORNERS.into_iter().zip(values) {
        let left = x - 14;
        let top = y - 14;
        svg += &format!(r#"<rect x="{left}" y="{top}" width="28" height="28" rx="3"></rect>"#);
        svg += &format!(r#"<text x="{x}" y="{y}">{value}</text>"#);
    }
    format!(r#"<svg viewBox="0 0 100 92" role="img" aria-label="{values:?}">{svg}</svg>"#)
}
