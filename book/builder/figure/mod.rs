//! A `figure` block is TOML that says what to draw. To add a kind, add a variant and its arm.

mod charts;
mod claims;
mod clues;
mod curve;
mod diagrams;
mod exercise;
mod glyphs;
mod grids;
mod models;
mod names;
mod players;
mod questions;
mod workbench;

use anyhow::Result;
use serde::Deserialize;

use crate::Sources;

#[derive(Deserialize)]
struct Figure {
    /// Markdown. Every figure has one, since a screen reader cannot read the drawing.
    caption: String,
    #[serde(flatten)]
    kind: Kind,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
enum Kind {
    Grid(grids::Still),
    Steps(players::Steps),
    Workbench(workbench::Workbench),
    Exercise(exercise::Exercise),
    Race { puzzle: String, claims: Vec<String> },
    TwoOrders { puzzle: String, claims: Vec<String> },
    Sweeps { puzzles: Vec<String> },
    Choices { puzzles: Vec<String> },
    Models { examples: Vec<models::Example> },
    Owners {},
    Sets {},
    Curve {},
    Clues {},
    Pigeonhole {},
    Key {},
}

pub(crate) fn html(source: &str, sources: &Sources) -> Result<String> {
    let Figure { caption, kind } = toml::from_str(source)?;
    let drawing = match kind {
        Kind::Grid(still) => still.html(sources)?,
        Kind::Steps(steps) => steps.html(sources)?,
        Kind::Workbench(workbench) => workbench.html(sources)?,
        Kind::Exercise(exercise) => return exercise.html(&caption, sources),
        Kind::Race { puzzle, claims } => players::race(&sources.puzzle(&puzzle)?, &claims)?,
        Kind::TwoOrders { puzzle, claims } => {
            players::two_orders(&sources.puzzle(&puzzle)?, &claims)?
        }
        Kind::Sweeps { puzzles } => charts::sweeps(&puzzles, sources)?,
        Kind::Choices { puzzles } => charts::choices(&puzzles, sources)?,
        Kind::Models { examples } => models::html(&examples)?,
        Kind::Owners {} => models::owners(),
        Kind::Sets {} => charts::sets(sources)?,
        Kind::Curve {} => curve::html(sources)?,
        Kind::Clues {} => clues::html(sources),
        Kind::Pigeonhole {} => diagrams::pigeonhole(),
        Kind::Key {} => sudoku_tools::viewer::legend(),
    };
    let drawing = glyphs::hide_from_search(&drawing);
    let caption = caption.trim();
    Ok(format!("<figure>{drawing}<figcaption>\n\n{caption}\n\n</figcaption></figure>\n"))
}
