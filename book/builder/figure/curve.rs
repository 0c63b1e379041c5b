//! The share of each collection that is finished, against the size of the proofs.

use anyhow::Result;
use sudoku_tools::viewer::escape;

use crate::count::with_commas;
use crate::{Sources, sets};

const STEPS: [&str; 4] = ["propagation", "1 need", "2 needs", "3 needs"];
/// The labels at the ends of the lines are kept this far apart.
const LABEL_HEIGHT: f64 = 14.0;

/// A line for each public collection, and the same numbers as a table.
pub(super) fn html(sources: &Sources) -> Result<String> {
    let x_of = |step: usize| 62 + step * 92;
    let y_of = |share: f64| 214.0 - 200.0 * share;
    let mut svg = String::new();
    for percent in [0, 25, 50, 75, 100] {
        let y = y_of(f64::from(percent) / 100.0);
        svg += &format!(
            r#"<path d="M46 {y}H338"></path><text x="40" y="{}" class="row">{percent}%</text>"#,
            y + 4.0
        );
    }
    for (step, label) in STEPS.iter().enumerate() {
        svg += &format!(r#"<text x="{}" y="238">{label}</text>"#, x_of(step));
    }

    let mut curves = Vec::new();
    for set in sets::public(sources)? {
        let [one, two, three] = set.proved;
        let counts = [set.solved[0], one, two, three];
        curves.push((counts.map(|count| y_of(count as f64 / set.puzzles as f64)), counts, set));
    }
    curves.sort_by(|one, other| one.0[3].total_cmp(&other.0[3]));
    let (mut rows, mut label_y) = (String::new(), f64::MIN);
    for (heights, counts, set) in curves {
        let (title, mut points) = (escape(&set.title), String::new());
        for (step, y) in heights.iter().enumerate() {
            points += &format!("{},{y:.1} ", x_of(step));
            svg += &format!(r#"<circle cx="{}" cy="{y:.1}" r="3.5"></circle>"#, x_of(step));
        }
        label_y = (heights[3] + 4.0).max(label_y + LABEL_HEIGHT);
        svg += &format!(
            r#"<polyline points="{points}"></polyline><text x="348" y="{label_y:.1}" class="name">{title}</text>"#
        );
        let cells = [set.puzzles].into_iter().chain(counts).map(with_commas);
        let cells: String = cells.map(|count| format!("<td>{count}</td>")).collect();
        rows += &format!(r#"<tr><th scope="row">{title}</th>{cells}</tr>"#);
    }
    let headings = STEPS.map(|label| format!("<th>{label}</th>")).concat();
    Ok(format!(
        r#"<svg class="dots" viewBox="0 0 460 246" role="img" aria-label="The table below, as curves">{svg}</svg><div class="table-wrapper counts"><table><thead><tr><th>collection</th><th>puzzles</th>{headings}</tr></thead><tbody>{rows}</tbody></table></div>"#
    ))
}
