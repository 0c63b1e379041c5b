//! Given: draws a grid as text, with a wall wherever two regions meet.

use super::examples::{regions, width};

/// The regions of `picture`, with the `label` of each cell inside it. If there are `totals`, each
/// region has its own written in the wall above its first cell.
pub(crate) fn draw(picture: &str, totals: &[u32], label: impl Fn(usize) -> String) -> String {
    let regions = regions(picture);
    let width = width(picture);
    let height = regions.len() / width;
    // Rows and columns count from 1 here, so that 0 is outside the picture.
    let region = |row: usize, column: usize| {
        let is_inside = (1..=height).contains(&row) && (1..=width).contains(&column);
        is_inside.then(|| regions[(row - 1) * width + column - 1])
    };
    let wall_above = |row: usize, column: usize| region(row, column) != region(row - 1, column);
    let wall_before = |row: usize, column: usize| region(row, column) != region(row, column - 1);

    let mut lines = Vec::new();
    for row in 1..=height + 1 {
        let mut walls = String::new();
        let mut cells = String::new();
        for column in 1..=width + 1 {
            let runs_across = wall_above(row, column - 1) || wall_above(row, column);
            let runs_down = wall_before(row - 1, column) || wall_before(row, column);
            walls.push(corner(runs_across, runs_down));
            cells.push(if wall_before(row, column) { '|' } else { ' ' });

            let mut total = String::new();
            if let Some(own) = region(row, column) {
                let cell = (row - 1) * width + column - 1;
                cells += &format!("{:^3}", label(cell));
                if !totals.is_empty() && !regions[..cell].contains(&own) {
                    total = totals[own].to_string();
                }
            }
            walls += &if wall_above(row, column) { format!("{total:-<3}") } else { "   ".into() };
        }
        lines.push(walls.trim_end().to_owned());
        lines.push(cells.trim_end().to_owned());
    }
    lines.join("\n")
}

fn corner(runs_across: bool, runs_down: bool) -> char {
    match (runs_across, runs_down) {
        (true, true) => '+',
        (true, false) => '-',
        (false, true) => '|',
        (false, false) => ' ',
    }
}
