//! The share of each collection that is finished, against the size of the proofs.

use anyhow::Result;
use sudoku_tools::viewer::escape;

use crate::Sources;
use crate::count::with_commas;
use crate::sets::{self, Set};

const COLUMNS: [&str; 4] = ["propagation", "1 need", "2 needs", "3 needs"];
/// The labels at the ends of the lines are kept this far apart.
const LABEL_HEIGHT: f64 = 14.0;

/// A line for each public collection, and the same numbers as a table.
pub(super) fn html(sources: &Sources) -> Result<String> {
    let mut sets = sets::public(sources)?;
    sets.sort_by(|one, other| y_at_end(one).total_cmp(&y_at_end(other)));
    Ok(drawing(&sets) + &table(&sets))
}

/// `sets` are in the order in which their lines end, from the top.
fn drawing(sets: &[Set]) -> String {
    let mut svg = axes();
    let mut label_y = f64::MIN;
    for set in sets {
        let mut points = String::new();
        for (column, count) in finished_by_column(set).into_iter().enumerate() {
            let x = x_of(column);
            let y = y_of(count, set.puzzles);
            points += &format!("{x},{y:.1} ");
            svg += &format!(r#"<circle cx="{x}" cy="{y:.1}" r="3.5"></circle>"#);
        }
        svg += &format!(r#"<polyline points="{points}"></polyline>"#);
        label_y = f64::max(y_at_end(set) + 4.0, label_y + LABEL_HEIGHT);
        let title = escape(&set.title);
        svg += &format!(r#"<text x="348" y="{label_y:.1}" class="name">{title}</text>"#);
    }
    let label = "The table below, as curves";
    format!(
        r#"<svg class="dots" viewBox="0 0 460 246" role="img" aria-label="{label}">{svg}</svg>"#
    )
}

fn axes() -> String {
    let mut svg = String::new();
    for percent in [0, 25, 50, 75, 100] {
        let y = y_of(percent, 100);
        svg += &format!(r#"<path d="M46 {y}H338"></path>"#);
        svg += &format!(r#"<text x="40" y="{}" class="row">{percent}%</text>"#, y + 4.0);
    }
    for (column, label) in COLUMNS.iter().enumerate() {
        svg += &format!(r#"<text x="{}" y="238">{label}</text>"#, x_of(column));
    }
    svg
}

fn table(sets: &[Set]) -> String {
    let headings = COLUMNS.map(|label| format!("<th>{label}</th>")).concat();
    let head = format!("<thead><tr><th>collection</th><th>puzzles</th>{headings}</tr></thead>");
    let mut rows = String::new();
    for set in sets {
        rows += &format!(r#"<tr><th scope="row">{}</th>"#, escape(&set.title));
        for count in [set.puzzles].into_iter().chain(finished_by_column(set)) {
            rows += &format!("<td>{}</td>", with_commas(count));
        }
        rows += "</tr>";
    }
    format!(r#"<div class="table-wrapper counts"><table>{head}<tbody>{rows}</tbody></table></div>"#)
}

fn finished_by_column(set: &Set) -> [usize; 4] {
    let by_propagation = set.solved[0];
    let [by_one_need, by_two_needs, by_three_needs] = set.proved;
    [by_propagation, by_one_need, by_two_needs, by_three_needs]
}

fn x_of(column: usize) -> usize {
    62 + column * 92
}

fn y_of(count: usize, out_of: usize) -> f64 {
    let share = count as f64 / out_of as f64;
    214.0 - 200.0 * share
}

fn y_at_end(set: &Set) -> f64 {
    let [.., last] = finished_by_column(set);
    y_of(last, set.puzzles)
}
