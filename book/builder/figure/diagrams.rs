//! Figures that show no puzzle.

/// Every way to give 1 or 2 to three cells that must all differ, with the clashes marked.
pub(super) fn pigeonhole() -> String {
    const CORNERS: [(usize, usize); 3] = [(50, 18), (18, 74), (82, 74)];
    let triangle = |choice: usize| {
        let values = [2, 1, 0].map(|bit| 1 + (choice >> bit & 1));
        let mut svg = String::new();
        for (one, other) in [(0, 1), (1, 2), (2, 0)] {
            let ((x1, y1), (x2, y2)) = (CORNERS[one], CORNERS[other]);
            let class = if values[one] == values[other] { "clash" } else { "calm" };
            svg += &format!(r#"<path class="{class}" d="M{x1} {y1}L{x2} {y2}"></path>"#);
        }
        for ((x, y), value) in CORNERS.into_iter().zip(values) {
            let (left, top) = (x - 14, y - 14);
            svg += &format!(
                r#"<rect x="{left}" y="{top}" width="28" height="28" rx="3"></rect><text x="{x}" y="{y}">{value}</text>"#
            );
        }
        format!(r#"<svg viewBox="0 0 100 92" role="img" aria-label="{values:?}">{svg}</svg>"#)
    };
    format!(r#"<div class="pigeonhole">{}</div>"#, (0..8).map(triangle).collect::<String>())
}
