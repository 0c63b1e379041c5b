//! Checkpoint 9's examples, solved by its solution, and a diagram of what its types own.

#[allow(dead_code, reason = "the lab's program uses the rest")]
#[path = "../../../labs/9-types/program/examples.rs"]
mod examples;

use anyhow::{Context, Error, Result, ensure};
use lab9_types::{Problem, Value};
use serde::Deserialize;

use examples::{
    COLOURS, EXAMS, JIGSAW_GIVENS, JIGSAW_REGIONS, KILLER_CAGES, KILLER_TOTALS, MAP, givens,
    regions, width,
};

/// The side of a cell.
const CELL: usize = 40;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Example {
    Jigsaw,
    Killer,
    Map,
    Timetable,
}

pub(super) fn html(examples: &[Example]) -> Result<String> {
    let mut drawings = String::new();
    for example in examples {
        drawings += &match example {
            Example::Jigsaw => jigsaw()?,
            Example::Killer => killer()?,
            Example::Map => map()?,
            Example::Timetable => timetable()?,
        };
    }
    Ok(format!(r#"<div class="models">{drawings}</div>"#))
}

fn only_solution(problem: &Problem) -> Result<Vec<Value>> {
    let mut solutions = problem.solutions();
    let first = solutions.next().context("the example has no solution")?;
    ensure!(solutions.next().is_none(), "the example has several solutions");
    Ok(first)
}

fn jigsaw() -> Result<String> {
    let values = only_solution(&examples::jigsaw_problem())?;
    let mut svg = String::new();
    for (cell, given) in givens(JIGSAW_GIVENS).into_iter().enumerate() {
        let class = if given.is_some() { "given" } else { "found" };
        svg += &square(JIGSAW_REGIONS, cell, "cell");
        svg += &text(JIGSAW_REGIONS, cell, class, &values[cell].to_string());
    }
    Ok(with_walls(JIGSAW_REGIONS, "A solved jigsaw Sudoku", &svg))
}

fn killer() -> Result<String> {
    let values = only_solution(&examples::killer_problem())?;
    let cages = regions(KILLER_CAGES);
    let size = width(KILLER_CAGES);
    let mut svg = String::new();
    for (cell, &cage) in cages.iter().enumerate() {
        // The boxes are 2 high and 3 wide, and every second one is shaded.
        let is_shaded = (cell / size / 2 + cell % size / 3) % 2 == 1;
        svg += &square(KILLER_CAGES, cell, if is_shaded { "cell shaded" } else { "cell" });
        svg += &text(KILLER_CAGES, cell, "found", &values[cell].to_string());
        if !cages[..cell].contains(&cage) {
            let (x, y) = corner(KILLER_CAGES, cell);
            let total = KILLER_TOTALS[cage];
            svg += &format!(r#"<text class="total" x="{}" y="{}">{total}</text>"#, x + 8, y + 8);
        }
    }
    Ok(with_walls(KILLER_CAGES, "A solved killer Sudoku", &svg))
}

fn map() -> Result<String> {
    ensure!(examples::map_problem(3).solutions().next().is_none(), "three colours are enough");
    let colours =
        examples::map_problem(4).solutions().next().context("the map has no colouring")?;
    let countries = regions(MAP);
    let mut svg = String::new();
    for (cell, &country) in countries.iter().enumerate() {
        let colour = COLOURS[usize::from(colours[country]) - 1];
        svg += &square(MAP, cell, colour);
        if !countries[..cell].contains(&country) {
            svg += &text(MAP, cell, "given", &colour[..1].to_uppercase());
        }
    }
    Ok(with_walls(MAP, "A map in four colours", &svg))
}

fn timetable() -> Result<String> {
    let problem = examples::timetable_problem().map_err(Error::msg)?;
    let days = only_solution(&problem)?;
    let header: String = (1..=4).map(|day| format!("<th>Day {day}</th>")).collect();
    let mut rows = String::new();
    for (exam, possible) in problem.domains().iter().enumerate() {
        rows += &format!(r#"<tr><th scope="row">{}</th>"#, EXAMS[exam].0);
        for day in 1..=4 {
            rows += match (day == days[exam], possible.contains(day)) {
                (true, _) => r#"<td class="chosen">●</td>"#,
                (false, true) => "<td>○</td>",
                (false, false) => "<td></td>",
            };
        }
        rows += "</tr>";
    }
    Ok(format!("<table><thead><tr><th>Exam</th>{header}</tr></thead><tbody>{rows}</tbody></table>"))
}

/// The top left corner of a cell of `picture`.
fn corner(picture: &str, cell: usize) -> (usize, usize) {
    (cell % width(picture) * CELL, cell / width(picture) * CELL)
}

fn square(picture: &str, cell: usize, class: &str) -> String {
    let (x, y) = corner(picture, cell);
    format!(r#"<rect class="{class}" x="{x}" y="{y}" width="{CELL}" height="{CELL}"></rect>"#)
}

fn text(picture: &str, cell: usize, class: &str, words: &str) -> String {
    let (x, y) = corner(picture, cell);
    format!(r#"<text class="{class}" x="{}" y="{}">{words}</text>"#, x + CELL / 2, y + CELL / 2 + 1)
}

/// The whole drawing: `cells`, and on top of them a wall wherever two regions meet.
fn with_walls(picture: &str, label: &str, cells: &str) -> String {
    let regions = regions(picture);
    let across = width(picture);
    let right = across * CELL;
    let bottom = regions.len() / across * CELL;
    let mut walls = format!("M0 0H{right}V{bottom}H0Z");
    for (cell, region) in regions.iter().enumerate() {
        let (x, y) = corner(picture, cell);
        if x > 0 && regions[cell - 1] != *region {
            walls += &format!("M{x} {y}v{CELL}");
        }
        if y > 0 && regions[cell - across] != *region {
            walls += &format!("M{x} {y}h{CELL}");
        }
    }
    let view = format!("-2 -2 {} {}", right + 4, bottom + 4);
    format!(
        r#"<svg viewBox="{view}" role="img" aria-label="{label}">{cells}<path d="{walls}"></path></svg>"#
    )
}

/// A problem that owns its constraints, and a search that borrows the problem.
pub(super) fn owners() -> String {
    let boxes = [
        (10, 10, 120, "Solutions"),
        (220, 10, 120, "Problem"),
        (10, 90, 120, "its branches"),
        (150, 90, 110, "its domains"),
        (280, 90, 130, "its constraints"),
        (70, 170, 120, "AllDifferent"),
        (205, 170, 70, "Sum"),
        (290, 170, 120, "any other"),
    ];
    let mut svg = String::from(concat!(
        r#"<path d="M70 46V90M260 46L205 90M300 46L345 90M310 126L130 170M330 126L240 170M350 126V170"></path>"#,
        r#"<path class="loan" d="M130 28H218"></path><path d="M208 22L218 28L208 34"></path>"#,
        r#"<text class="note" x="172" y="14">borrows</text>"#,
    ));
    for (x, y, width, name) in boxes {
        svg += &format!(r#"<rect x="{x}" y="{y}" width="{width}" height="36" rx="6"></rect>"#);
        svg += &format!(r#"<text x="{}" y="{}">{name}</text>"#, x + width / 2, y + 18);
    }
    let label = "Solutions owns its branches and borrows a Problem, which owns its domains and its constraints";
    format!(
        r#"<svg class="owners" viewBox="0 0 420 216" role="img" aria-label="{label}">{svg}</svg>"#
    )
}
