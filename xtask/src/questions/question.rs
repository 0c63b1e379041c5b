//! A question, its key, and how a typed answer is marked.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use sudoku_kit::{Cell, Grid, Shape, Value};

use super::answer::{has_form, words};

/// What a question is about. A sheet has them in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// What one of their functions does with a small grid.
    Function,
    /// Where their propagation stalls.
    Stall,
    /// Where their search guesses.
    Search,
    /// A case that they fail.
    Failure,
    /// The idea behind a checkpoint.
    Idea,
}

/// One question, with its key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    /// The checkpoint's name.
    pub checkpoint: String,
    /// What it is about.
    pub kind: Kind,
    /// The question.
    pub text: String,
    /// The grid that it is about.
    pub figure: Option<Figure>,
    /// Their own code that it is about.
    pub code: String,
    /// Other text to show: a message, or answers to choose from.
    pub listing: String,
    /// The right answer.
    pub answer: String,
    /// Why that is right.
    pub why: String,
    /// What to type, such as "a cell and a value".
    pub form: String,
    /// The ways to type the answer. With none, only a person can mark it.
    pub accepted: Vec<String>,
}

/// A grid with some cells marked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    /// Row by row, each cell's candidates.
    pub rows: Vec<Vec<Vec<Value>>>,
    /// The row and column of each cell that the question names.
    pub marked: Vec<(usize, usize)>,
}

impl Question {
    /// A question that has only words so far.
    pub fn new(checkpoint: &str, kind: Kind, text: String) -> Self {
        Self {
            checkpoint: checkpoint.to_owned(),
            kind,
            text,
            figure: None,
            code: String::new(),
            listing: String::new(),
            answer: String::new(),
            why: String::new(),
            form: String::new(),
            accepted: Vec::new(),
        }
    }

    /// Whether `typed` is right. Letter case and punctuation do not matter.
    pub fn accepts(&self, typed: &str) -> bool {
        // The quiz prints the answer, and then the reason. Either of those may be pasted back.
        let printed = [self.answer.clone(), format!("{} {}", self.answer, self.why)];
        if printed.iter().any(|printed| words(printed) == words(typed)) {
            return true;
        }
        // A function's result is a word or a set, so the order of its words does not matter.
        let same = |right: &String| match self.kind {
            Kind::Function => {
                BTreeSet::from_iter(words(right)) == BTreeSet::from_iter(words(typed))
            }
            _ => words(right) == words(typed),
        };
        self.accepted.iter().any(same)
    }

    /// Whether `typed` can be marked at all. What cannot be read is neither right nor wrong.
    pub fn can_read(&self, typed: &str) -> bool {
        let is_a_choice = |line: &str| self.kind == Kind::Idea && words(line) == words(typed);
        self.accepts(typed) || has_form(typed, &self.form) || self.listing.lines().any(is_a_choice)
    }
}

impl Figure {
    pub(super) fn new(grid: &Grid, marked: impl IntoIterator<Item = Cell>) -> Self {
        let size = grid.shape().size();
        let cell = |row, column| grid.candidates(Cell::new(row, column)).iter().copied().collect();
        Self {
            rows: (0..size)
                .map(|row| (0..size).map(|column| cell(row, column)).collect())
                .collect(),
            marked: marked.into_iter().map(|cell| (cell.row, cell.column)).collect(),
        }
    }

    /// The grid, unless the figure was stored and has been damaged.
    pub fn grid(&self) -> Option<Grid> {
        let mut grid = Grid::empty(Shape::for_size(self.rows.len())?);
        for cell in grid.shape().cells() {
            grid.set(cell, self.rows[cell.row].get(cell.column)?.iter().copied().collect());
        }
        Some(grid)
    }
}
