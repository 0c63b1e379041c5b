//! A question that is answered by picking cells. Every cell is marked here, so the page's script
//! needs no rule.

use anyhow::{Result, ensure};
use lab1_grid::new_grid;
use serde::Deserialize;
use serde_json::json;
use sudoku_tools::viewer::{Highlights, Picture};

use super::claims::{self, check};
use super::glyphs::hide_from_search;
use super::grids::givens;
use super::questions::Question;
use super::workbench::{has_usual_shape, json_script};
use crate::Sources;
use crate::solver::Method;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Exercise {
    puzzle: String,
    after: Option<Method>,
    /// Stops `after` when it has taken this many steps.
    steps: Option<usize>,
    #[serde(default)]
    claims: Vec<String>,
    ask: String,
    /// The right cells, in reading order, as the author believes them to be.
    answer: Vec<String>,
    /// Markdown, shown with the answer.
    why: String,
    #[serde(default)]
    evidence: Vec<String>,
    #[serde(default)]
    shade: Vec<String>,
}

impl Exercise {
    /// The whole figure, since its `caption` is the question and comes first.
    pub(super) fn html(&self, caption: &str, sources: &Sources) -> Result<String> {
        let puzzle = sources.puzzle(&self.puzzle)?;
        ensure!(has_usual_shape(&puzzle), "an exercise has the usual boxes, and no diagonals");
        let (shape, start) = (puzzle.shape(), new_grid(&puzzle));
        let grid = &match self.after {
            Some(method) => method.run(&start)?.0.grid_after(self.steps.unwrap_or(usize::MAX)),
            None => start,
        };
        check(&self.claims, grid, &[])?;

        let question = Question::read(&self.ask, shape)?;
        let (mut cells, mut answer) = (Vec::new(), Vec::new());
        for cell in shape.cells() {
            let (is_answer, why) = question.mark(grid, cell);
            cells.push(json!({"values": grid.candidates(cell), "isAnswer": is_answer, "why": why}));
            answer.extend(is_answer.then(|| cell.to_string()));
        }
        ensure!(!answer.is_empty(), "no cell answers `{}`", self.ask);
        ensure!(answer == self.answer, "the answer is {answer:?}");

        let mut highlights = Highlights::default();
        for name in &self.evidence {
            highlights.evidence.push(claims::cell(shape, name)?);
        }
        for name in &self.shade {
            highlights.shaded.push(claims::unit(shape, name)?);
        }
        let still = Picture { grid, givens: &givens(&puzzle), highlights, pencil_marks: true };
        let still = hide_from_search(&still.to_string());
        let data = json_script(&json!({
            "givens": puzzle.as_cells(),
            "cells": cells,
            "evidence": self.evidence,
            "shade": self.shade,
        }));
        let (caption, answer, why) = (caption.trim(), answer.join(", "), self.why.trim());
        Ok(format!(
            "<figure class=\"exercise\"><figcaption>\n\n{caption}\n\n</figcaption>{still}{data}\
             <details><summary>Show the answer</summary>\n\n**{answer}.** {why}\n\n</details></figure>\n"
        ))
    }
}
