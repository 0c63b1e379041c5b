//! The family of slips in which a loop misses something: a first or a last item, or a kind of unit.

use sudoku_kit::{Cell, Contradiction, Shape, Unit, UnitKind, Value};

use super::trial::Pattern;
use crate::contract::{Answer, Input, Output, Task};
use crate::masks::{self, Masks, bit};

/// What a loop runs over.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Axis {
    Cells,
    Rows,
    Columns,
    RowsAndColumns,
    /// The cells of one unit.
    Members,
    Peers,
    Units,
    /// The units of one kind, by their number.
    UnitNumbers,
    Values,
}

/// Which of its items it misses.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Missed {
    First,
    Last,
    AllButFirst,
    AllButLast,
    PastNine,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Gap {
    None,
    Items(Axis, Missed),
    /// Whether rows, columns and boxes are looked at.
    Kinds([bool; 3]),
}

const KINDS: [UnitKind; 3] = [UnitKind::Row, UnitKind::Column, UnitKind::Box];

/// The gaps that `task` can have.
pub(super) fn of(task: Task) -> Vec<Gap> {
    use Axis::*;
    let (axes, has_kinds): (&[Axis], bool) = match task {
        Task::StartingCandidates => (&[Values], false),
        Task::NewGrid => (&[Cells, Rows, Columns, RowsAndColumns, Values], false),
        Task::ChooseCell => (&[Cells, Rows, Columns, RowsAndColumns], false),
        Task::HasRepeat | Task::Places | Task::PlaceSingle => (&[Members], false),
        Task::IsImpossible | Task::IsSolved => {
            (&[Cells, Rows, Columns, RowsAndColumns, Units, UnitNumbers], true)
        }
        Task::Peers | Task::ClearPeers => (&[Peers, Members], true),
        Task::SweepCells => (&[Cells, Rows, Columns, RowsAndColumns], true),
        Task::SweepUnits => (&[Values, Units, UnitNumbers], true),
        _ => (&[], false),
    };
    let mut gaps = Vec::new();
    for &axis in axes {
        let all = [
            Missed::First,
            Missed::Last,
            Missed::AllButFirst,
            Missed::AllButLast,
            Missed::PastNine,
        ];
        gaps.extend(all.map(|missed| Gap::Items(axis, missed)));
    }
    gaps.extend(
        (1..7).filter(|_| has_kinds).map(|set| Gap::Kinds([1, 2, 4].map(|kind| set & kind != 0))),
    );
    gaps
}

impl Gap {
    fn keeps(self, axis: Axis, index: usize, count: usize) -> bool {
        match self {
            Self::Items(own, missed) if own == axis => match missed {
                Missed::First => index != 0,
                Missed::Last => index + 1 != count,
                Missed::AllButFirst => index == 0,
                Missed::AllButLast => index + 1 == count,
                Missed::PastNine => index < 9,
            },
            _ => true,
        }
    }

    fn thinned(self, axis: Axis, cells: Vec<Cell>) -> Vec<Cell> {
        (0..cells.len())
            .filter(|&index| self.keeps(axis, index, cells.len()))
            .map(|index| cells[index])
            .collect()
    }

    fn cells(self, shape: Shape) -> Vec<Cell> {
        let mut cells = self.thinned(Axis::Cells, masks::cells(shape));
        let keeps = |axis, line| {
            self.keeps(axis, line, shape.size())
                && self.keeps(Axis::RowsAndColumns, line, shape.size())
        };
        cells.retain(|cell| keeps(Axis::Rows, cell.row) && keeps(Axis::Columns, cell.column));
        cells
    }

    fn members(self, unit: Unit) -> Vec<Cell> {
        self.thinned(Axis::Members, masks::members(unit))
    }

    fn units(self, shape: Shape) -> Vec<Unit> {
        let size = shape.size();
        let mut units = masks::units(shape);
        units.retain(|unit| {
            let kind = KINDS.iter().position(|&kind| kind == unit.kind()).unwrap_or(0);
            self.keeps(Axis::Units, kind * size + unit.index(), 3 * size)
                && self.keeps(Axis::UnitNumbers, unit.index(), size)
                && !matches!(self, Self::Kinds(kinds) if !kinds[kind])
        });
        units
    }

    fn values(self, shape: Shape) -> impl Iterator<Item = Value> {
        shape
            .values()
            .filter(move |&value| self.keeps(Axis::Values, usize::from(value) - 1, shape.size()))
    }

    fn peers(self, shape: Shape, cell: Cell) -> Vec<Cell> {
        let units = self.units(shape).into_iter().filter(|unit| unit.contains(cell));
        let mut peers: Vec<Cell> =
            units.flat_map(|unit| self.members(unit)).filter(|&peer| peer != cell).collect();
        peers.sort();
        peers.dedup();
        self.thinned(Axis::Peers, peers)
    }

    fn has_repeat(self, grid: &Masks, unit: Unit) -> bool {
        let known: Vec<Value> =
            self.members(unit).into_iter().filter_map(|cell| grid.known(cell)).collect();
        (1..known.len()).any(|index| known[..index].contains(&known[index]))
    }

    fn clear(self, grid: &mut Masks, cell: Cell) -> Result<(), Contradiction> {
        let Some(value) = grid.known(cell) else { return Ok(()) };
        self.peers(grid.shape, cell).into_iter().try_for_each(|peer| {
            grid[peer] &= !bit(value);
            if grid[peer] == 0 { Err(Contradiction::NoCandidates(peer)) } else { Ok(()) }
        })
    }

    pub(super) fn place(
        self,
        grid: &mut Masks,
        unit: Unit,
        value: Value,
    ) -> Result<(), Contradiction> {
        match self.places(grid, unit, value)[..] {
            [] => return Err(Contradiction::NoPlace(unit, value)),
            [cell] => grid[cell] = bit(value),
            _ => {}
        }
        Ok(())
    }

    fn places(self, grid: &Masks, unit: Unit, value: Value) -> Vec<Cell> {
        self.members(unit).into_iter().filter(|&cell| grid.allows(cell, value)).collect()
    }

    /// What a function that is right but for this gap makes of `input`, working in reading order.
    pub(super) fn imitate(self, task: Task, input: &Input) -> Output {
        let &Input { ref grid, cell, unit, value } = input;
        let (shape, mut after) = (grid.shape, grid.clone());
        let starting = |cell| {
            grid.known(cell)
                .map_or_else(|| self.values(shape).fold(0, |all, value| all | bit(value)), bit)
        };
        let has_repeat = || self.units(shape).into_iter().any(|unit| self.has_repeat(grid, unit));
        let cells = self.cells(shape);
        let result = match task {
            Task::ClearPeers => self.clear(&mut after, cell),
            Task::SweepCells => cells.iter().try_for_each(|&cell| self.clear(&mut after, cell)),
            Task::PlaceSingle => self.place(&mut after, unit, value),
            Task::SweepUnits => self.units(shape).into_iter().try_for_each(|unit| {
                self.values(shape).try_for_each(|value| self.place(&mut after, unit, value))
            }),
            Task::NewGrid => {
                let grid = Masks::from_fn(shape, &|cell| {
                    if cells.contains(&cell) { starting(cell) } else { 0 }
                });
                return Output { answer: Answer::Grid, grid };
            }
            _ => {
                return input.answered(match task {
                    Task::StartingCandidates => Answer::Values(starting(cell)),
                    Task::HasRepeat => Answer::Bool(self.has_repeat(grid, unit)),
                    Task::IsImpossible => {
                        Answer::Bool(cells.iter().any(|&cell| grid[cell] == 0) || has_repeat())
                    }
                    Task::IsSolved => Answer::Bool(
                        cells.iter().all(|&cell| grid.count(cell) == 1)
                            && !has_repeat()
                            && (matches!(self, Self::Kinds(_)) || grid.empty_cell().is_none()),
                    ),
                    Task::Peers => Answer::Cells(self.peers(shape, cell)),
                    Task::Places => Answer::Cells(self.places(grid, unit, value)),
                    _ => Answer::Cell(
                        cells
                            .into_iter()
                            .filter(|&cell| grid.count(cell) > 1)
                            .min_by_key(|&cell| grid.count(cell)),
                    ),
                });
            }
        };
        Output { answer: Answer::Progress(result.map(|()| after != *grid)), grid: after }
    }

    pub(super) fn pattern(self, task: Task) -> Pattern {
        let (axis, missed) = match self {
            Self::Items(axis, missed) => (axis, missed),
            Self::Kinds(kinds) => return kinds_pattern(task, kinds),
            Self::None => unreachable!("right code has no pattern"),
        };
        let item = match axis {
            Axis::Cells => "cell of the grid",
            Axis::Rows => "row",
            Axis::Columns => "column",
            Axis::RowsAndColumns => "row and column",
            Axis::Members => "cell of a unit",
            Axis::Peers => "peer",
            Axis::Units => "unit",
            Axis::UnitNumbers => "row, column and box",
            Axis::Values => "value",
        };
        match (missed, axis) {
            (Missed::Last, Axis::Values) => ("last-value-missing", "only the largest value is left out. `1..size` stops before `size`, and `shape.values()` does not.".into()),
            (Missed::First, _) => ("first-missed", format!("it is right except that it leaves out the first {item}. Does a loop begin one too late, or `skip` an item?")),
            (Missed::Last, _) => ("last-missed", format!("it is right except that it leaves out the last {item}. Does a loop end one too soon? `0..n` already stops before `n`.")),
            (Missed::AllButFirst, _) => (
                if axis == Axis::Units { "first-unit-only" } else { "first-only" },
                format!("only the first {item} counts. Does the loop `return` or `break` on its first turn, whatever it finds?"),
            ),
            (Missed::AllButLast, _) => ("last-only", format!("only the last {item} counts. Does each turn of the loop overwrite what the turns before it found?")),
            (Missed::PastNine, _) => ("nine-values", format!("it stops after the ninth {item}. Is the size fixed at 9? Ask the shape.")),
        }
    }
}

fn kinds_pattern(task: Task, kinds: [bool; 3]) -> Pattern {
    let list = |wanted: bool, word: &str| {
        let names =
            ["rows", "columns", "boxes"].into_iter().zip(kinds).filter(|&(_, kept)| kept == wanted);
        names.map(|(name, _)| name).collect::<Vec<_>>().join(word)
    };
    let name = match (matches!(task, Task::Peers | Task::ClearPeers | Task::SweepCells), kinds) {
        (true, [false, true, true]) => "row-forgotten",
        (true, [true, false, true]) => "column-forgotten",
        (true, [true, true, false]) => "box-forgotten",
        _ => "units-skipped",
    };
    (name, format!("it looks at {}, but never at {}.", list(true, " and "), list(false, " or ")))
}
