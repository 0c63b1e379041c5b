//! Calls any of the labs' functions in one way, with plain values going in and coming out.

use std::collections::BTreeSet;

use sudoku_kit::{Cell, Contradiction, GaveUp, Grid, Guesses, Outcome, Puzzle, Shape, Unit, Value};

use crate::masks::{Mask, Masks, bit};
use crate::panics::{self, Caught};

/// What a function that may change the grid returns.
pub type Progress = Result<bool, Contradiction>;
pub(crate) type Search = fn(Grid, &mut Guesses) -> Result<Option<Grid>, GaveUp>;

/// Declares each task once: its variant, its name, its signature, and the tasks that it builds on.
macro_rules! tasks {
    ($($variant:ident $name:literal: $signature:ty, [$($below:ident),*];)*) => {
        /// A student's function, with the task that it is for.
        #[derive(Clone, Copy)]
        #[non_exhaustive]
        pub enum Function {
            $(#[doc = concat!("`", $name, "`")] $variant($signature),)*
        }

        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Task {
            $($variant,)*
        }

        impl Function {
            pub(crate) fn task(self) -> Task {
                match self {
                    $(Self::$variant(_) => Task::$variant,)*
                }
            }
        }

        impl Task {
            pub(crate) fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// The tasks whose functions this one usually calls, simplest first.
            pub(crate) fn builds_on(self) -> &'static [Self] {
                match self {
                    $(Self::$variant => &[$(Self::$below),*],)*
                }
            }
        }
    };
}

tasks! {
    StartingCandidates "starting_candidates": fn(&Puzzle, Cell) -> BTreeSet<Value>, [];
    NewGrid "new_grid": fn(&Puzzle) -> Grid, [StartingCandidates];
    KnownValue "known_value": fn(&Grid, Cell) -> Option<Value>, [];
    HasRepeat "has_repeat": fn(&Grid, Unit) -> bool, [KnownValue];
    IsImpossible "is_impossible": fn(&Grid) -> bool, [KnownValue, HasRepeat];
    IsSolved "is_solved": fn(&Grid) -> bool, [KnownValue, HasRepeat, IsImpossible];
    Peers "peers": fn(Shape, Cell) -> BTreeSet<Cell>, [];
    Eliminate "eliminate": fn(&mut Grid, Cell, Value) -> Progress, [];
    ClearPeers "clear_peers": fn(&mut Grid, Cell) -> Progress, [Peers, Eliminate];
    SweepCells "sweep_cells": fn(&mut Grid) -> Progress, [Peers, Eliminate, ClearPeers];
    Propagate "propagate": fn(&mut Grid) -> Outcome,
        [Peers, Eliminate, ClearPeers, SweepCells];
    Places "places": fn(&Grid, Unit, Value) -> Vec<Cell>, [];
    PlaceSingle "place_single": fn(&mut Grid, Unit, Value) -> Progress, [Places];
    SweepUnits "sweep_units": fn(&mut Grid) -> Progress, [Places, PlaceSingle];
    Deduce "deduce": fn(&mut Grid) -> Outcome, [Places, PlaceSingle, SweepUnits];
    ChooseCell "choose_cell": fn(&Grid) -> Option<Cell>, [];
    Assume "assume": fn(&Grid, Cell, Value) -> Grid, [];
    Search "search": Search, [ChooseCell, Assume];
}

/// The arguments of a call. A function takes those that it needs, and a puzzle is the known cells.
#[derive(Clone)]
pub(crate) struct Input {
    pub(crate) grid: Masks,
    pub(crate) cell: Cell,
    pub(crate) unit: Unit,
    pub(crate) value: Value,
}

impl Input {
    pub(crate) fn new(grid: Masks) -> Self {
        let cell = Cell::new(0, 0);
        Self { unit: grid.shape.row_of(cell), grid, cell, value: 1 }
    }

    pub(crate) fn of(grid: &Grid) -> Self {
        Self::new(Masks::of(grid))
    }

    pub(crate) fn at(self, cell: Cell, value: Value) -> Self {
        Self { cell, value, ..self }
    }

    pub(crate) fn within(self, unit: Unit, value: Value) -> Self {
        Self { unit, value, ..self }
    }

    /// The output of a call that leaves the grid alone.
    pub(crate) fn answered(&self, answer: Answer) -> Output {
        Output { answer, grid: self.grid.clone() }
    }
}

#[derive(Clone, PartialEq)]
pub(crate) enum Answer {
    Bool(bool),
    Value(Option<Value>),
    Values(Mask),
    Cell(Option<Cell>),
    /// In reading order.
    Cells(Vec<Cell>),
    Progress(Progress),
    Outcome(Outcome),
    /// The grid is the answer.
    Grid,
    /// It did not return.
    Caught(Caught),
}

#[derive(Clone, PartialEq)]
pub(crate) struct Output {
    pub(crate) answer: Answer,
    /// The grid that was returned, or else the one that was passed, as it is afterwards.
    pub(crate) grid: Masks,
}

impl Function {
    pub(crate) fn call(self, input: &Input) -> Output {
        let mut output = None;
        match panics::catch(&mut || output = Some(self.call_unguarded(input))) {
            Some(caught) => input.answered(Answer::Caught(caught)),
            None => output.expect("it returned"),
        }
    }

    fn call_unguarded(self, input: &Input) -> Output {
        let &Input { cell, unit, value, .. } = input;
        let (grid, puzzle) = (|| input.grid.to_grid(), || input.grid.to_puzzle());
        let returned = |grid: Grid| Output { answer: Answer::Grid, grid: Masks::of(&grid) };
        let changing = |change: &dyn Fn(&mut Grid) -> Answer| {
            let mut grid = grid();
            Output { answer: change(&mut grid), grid: Masks::of(&grid) }
        };
        input.answered(match self {
            Self::StartingCandidates(f) => {
                Answer::Values(f(&puzzle(), cell).iter().fold(0, |mask, &value| mask | bit(value)))
            }
            Self::KnownValue(f) => Answer::Value(f(&grid(), cell)),
            Self::HasRepeat(f) => Answer::Bool(f(&grid(), unit)),
            Self::IsImpossible(f) | Self::IsSolved(f) => Answer::Bool(f(&grid())),
            Self::Peers(f) => Answer::Cells(f(input.grid.shape, cell).into_iter().collect()),
            Self::Places(f) => {
                let mut cells = f(&grid(), unit, value);
                cells.sort();
                Answer::Cells(cells)
            }
            Self::ChooseCell(f) => Answer::Cell(f(&grid())),
            Self::NewGrid(f) => return returned(f(&puzzle())),
            Self::Assume(f) => return returned(f(&grid(), cell, value)),
            Self::Eliminate(f) => return changing(&|grid| Answer::Progress(f(grid, cell, value))),
            Self::ClearPeers(f) => return changing(&|grid| Answer::Progress(f(grid, cell))),
            Self::PlaceSingle(f) => {
                return changing(&|grid| Answer::Progress(f(grid, unit, value)));
            }
            Self::SweepCells(f) | Self::SweepUnits(f) => {
                return changing(&|grid| Answer::Progress(f(grid)));
            }
            Self::Propagate(f) | Self::Deduce(f) => {
                return changing(&|grid| Answer::Outcome(f(grid)));
            }
            Self::Search(_) => unreachable!("a search is followed guess by guess"),
        })
    }
}
