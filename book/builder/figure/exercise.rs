//! A question that is answered by picking cells. Every cell gets its verdict here, so the page's
//! script needs no rule.

use anyhow::{Result, ensure};
use lab1_grid::new_grid;
use serde::Deserialize;
use serde_json::json;
use sudoku_tools::viewer::{Highlights, Picture};

use super::glyphs::hide_from_search;
use super::grids::given_cells;
use super::questions::{Question, Verdict};
use super::workbench::{has_usual_shape, json_script};
use super::{claims, names};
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
        let shape = puzzle.shape();
        let mut grid = new_grid(&puzzle);
        if let Some(method) = self.after {
            let trace = method.run(&grid)?.trace;
            grid = trace.grid_after(self.steps.unwrap_or(trace.steps.len()));
        }
        claims::check(&self.claims, &grid, &[])?;

        let question = Question::read(&self.ask, shape)?;
        let mut cells = Vec::new();
        let mut answer = Vec::new();
        for cell in shape.cells() {
            let Verdict { is_answer, why } = question.verdict_on(&grid, cell);
            cells.push(json!({"values": grid.candidates(cell), "isAnswer": is_answer, "why": why}));
            if is_answer {
                answer.push(cell.to_string());
            }
        }
        ensure!(!answer.is_empty(), "no cell answers `{}`", self.ask);
        ensure!(answer == self.answer, "the answer is {answer:?}");

        let highlights = Highlights {
            evidence: names::cells(shape, &self.evidence)?,
            shaded: names::units(shape, &self.shade)?,
            ..Highlights::default()
        };
        let givens = &given_cells(&puzzle);
        let still = Picture { grid: &grid, givens, highlights, pencil_marks: true };
        let still = hide_from_search(&still.to_string());
        let data = json_script(&json!({
            "givens": puzzle.as_cells(),
            "cells": cells,
            "evidence": self.evidence,
            "shade": self.shade,
        }));
        let caption = caption.trim();
        let answer = answer.join(", ");
        let why = self.why.trim();
        Ok(format!(
            "<figure class=\"exercise\"><figcaption>\n\n{caption}\n\n</figcaption>{still}{data}\
             <details><summary>Show the answer</summary>\n\n**{answer}.** {why}\n\n</details></figure>\n"
        ))
    }
}
