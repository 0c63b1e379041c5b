//! The workbench: a still picture of its first stall, which theme/workbench/ makes interactive.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::json;
use sudoku_kit::{Puzzle, Shape};
use sudoku_tools::viewer::{Highlights, Picture};

use super::claims;
use super::grids::{given_cells, grid_after};
use crate::Sources;
use crate::solver::Method;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Workbench {
    puzzle: String,
    /// The strongest rule that is on at first.
    after: Method,
    #[serde(default)]
    claims: Vec<String>,
    /// The first tool is chosen when the page opens.
    tools: Vec<Tool>,
    /// Whether the reader can switch rules on and off.
    #[serde(default)]
    switches: bool,
    /// Whether the reader can bring any puzzle, and the page's address holds it.
    #[serde(default)]
    whole: bool,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Tool {
    Remove,
    Prove,
    Guess,
    Givens,
}

impl Workbench {
    pub(super) fn html(&self, sources: &Sources) -> Result<String> {
        let puzzle = sources.puzzle(&self.puzzle)?;
        let strongest_rule = self
            .after
            .rule_index()
            .context("a workbench starts after rules, not after a search")?;
        ensure!(!self.tools.is_empty(), "a workbench needs a tool");
        ensure!(has_usual_shape(&puzzle), "a workbench has the usual boxes, and no diagonals");
        let grid = &grid_after(&puzzle, Some(self.after))?;
        claims::check(&self.claims, grid, &[])?;

        let puzzles = if self.whole { puzzles_to_pick_from(sources) } else { Vec::new() };
        let setup = json_script(&json!({
            "puzzle": puzzle.to_string(),
            "rules": strongest_rule + 1,
            "switches": self.switches,
            "tools": self.tools,
            "puzzles": puzzles,
        }));
        let givens = &given_cells(&puzzle);
        let still = Picture { grid, givens, highlights: Highlights::default(), pencil_marks: true };
        Ok(format!(r#"<div class="workbench">{still}{setup}</div>"#))
    }
}

/// The name and the cells of each of the course's puzzles that the scripts can show.
fn puzzles_to_pick_from(sources: &Sources) -> Vec<(&str, String)> {
    let usual = sources.named_puzzles().filter(|(_, puzzle)| has_usual_shape(puzzle));
    usual.map(|(name, puzzle)| (name, puzzle.to_string())).collect()
}

/// The scripts work out a shape from its size alone.
pub(super) fn has_usual_shape(puzzle: &Puzzle) -> bool {
    Shape::for_size(puzzle.shape().size()) == Some(puzzle.shape())
}

/// `data` for a script to read. No text in it can end the element.
pub(super) fn json_script(data: &serde_json::Value) -> String {
    let json = data.to_string().replace('<', "\\u003c");
    format!(r#"<script type="application/json">{json}</script>"#)
}
