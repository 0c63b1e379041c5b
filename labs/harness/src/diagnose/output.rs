//! What one call did, as plain values.

use std::fmt;

use sudoku_kit::board::Flags;
use sudoku_kit::generating::Rating;
use sudoku_kit::proofs::{Candidate, Proof};
use sudoku_kit::{Cell, Contradiction, GaveUp, Outcome, Value};

use crate::inputs::{Input, LISTED};
use crate::reference::masks::show;
use crate::reference::{Mask, Masks};
use crate::runtime::{Failure, Stop};

/// What a function that may change the grid returns.
pub type Progress = Result<bool, Contradiction>;

/// What a function returned.
#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Nothing,
    Bool(bool),
    Value(Option<Value>),
    Values(Mask),
    Flags(Flags),
    Cell(Option<Cell>),
    /// In reading order.
    Cells(Vec<Cell>),
    /// Sorted.
    Candidates(Vec<Candidate>),
    Choice(Option<Vec<Candidate>>),
    Proofs(Vec<Proof>),
    Progress(Progress),
    Outcome(Outcome),
    Rating(Rating),
    Decision(Result<bool, GaveUp>),
    Count(Result<usize, GaveUp>),
    /// An answer that may hold the output's grid, as it is written: such as `Ok(Some(grid))`.
    Written(&'static str),
    /// It did not return.
    Stopped(Stop),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Output {
    pub answer: Answer,
    /// The grid, puzzle or board that was returned, or else the one that was passed, as it is now.
    pub grid: Masks,
    /// The flags of that board.
    pub flags: Vec<Flags>,
    /// What was wrong with a search, if that could only be seen by following it.
    pub breach: Option<Box<Failure>>,
}

impl Output {
    pub fn new(answer: impl Into<Answer>, grid: Masks) -> Self {
        Self { answer: answer.into(), grid, flags: Vec::new(), breach: None }
    }

    /// The output of a call that does not change its grid.
    pub fn answering(input: &Input, answer: impl Into<Answer>) -> Self {
        Self::new(answer, input.grid.clone())
    }

    pub fn with_breach(self, breach: Option<Failure>) -> Self {
        Self { breach: breach.map(Box::new), ..self }
    }
}

macro_rules! answer_from {
    ($($variant:ident($type:ty),)*) => {$(
        impl From<$type> for Answer {
            fn from(answer: $type) -> Self {
                Self::$variant(answer)
            }
        }
    )*};
}

answer_from! {
    Bool(bool),
    Value(Option<Value>),
    Flags(Flags),
    Cell(Option<Cell>),
    Progress(Progress),
    Outcome(Outcome),
    Rating(Rating),
    Decision(Result<bool, GaveUp>),
    Count(Result<usize, GaveUp>),
}

impl From<Vec<Cell>> for Answer {
    fn from(mut cells: Vec<Cell>) -> Self {
        cells.sort();
        Self::Cells(cells)
    }
}

impl From<Vec<Candidate>> for Answer {
    fn from(mut candidates: Vec<Candidate>) -> Self {
        candidates.sort();
        Self::Candidates(candidates)
    }
}

/// The answer as it follows the word "returned".
impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nothing | Self::Stopped(_) => write!(f, "nothing"),
            Self::Bool(answer) => write!(f, "{answer}"),
            Self::Value(answer) => write!(f, "{answer:?}"),
            Self::Values(mask) => write!(f, "{}", show(*mask)),
            Self::Flags(flags) => write!(f, "{flags:#b}"),
            Self::Cell(answer) => write!(f, "{answer:?}"),
            Self::Cells(cells) if cells.len() > LISTED => write!(f, "{} cells", cells.len()),
            Self::Cells(cells) => write!(f, "{cells:?}"),
            Self::Candidates(all) if all.len() > LISTED => write!(f, "{} candidates", all.len()),
            Self::Candidates(all) => write!(f, "{all:?}"),
            Self::Choice(Some(ways)) if ways.len() > LISTED => {
                write!(f, "a choice of {} ways", ways.len())
            }
            Self::Choice(answer) => write!(f, "{answer:?}"),
            Self::Proofs(proofs) if proofs.len() == 1 => write!(f, "1 proof"),
            Self::Proofs(proofs) => write!(f, "{} proofs", proofs.len()),
            Self::Progress(answer) => write!(f, "{answer:?}"),
            Self::Outcome(answer) => write!(f, "{answer:?}"),
            Self::Rating(answer) => write!(f, "Rating::{answer:?}"),
            Self::Decision(answer) => write!(f, "{answer:?}"),
            Self::Count(answer) => write!(f, "{answer:?}"),
            Self::Written(text) => write!(f, "{text}"),
        }
    }
}
