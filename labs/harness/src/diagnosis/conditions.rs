//! For a slip that nobody foresaw: the kind of input on which it shows, and on which alone.

use sudoku_kit::{Cell, Unit, UnitKind, Value};

use super::trial::{Pattern, SEVERAL, Trial};
use crate::contract::{Function, Input, Task};
use crate::inputs::Inputs;
use crate::masks::{Masks, are_peers, bit, full, lowest, members, peers, units};
use crate::oracle::{self, Deduction};

/// What is true of an input, in words that follow "only when", and the test for it.
type Condition = (&'static str, fn(&Input) -> bool);

/// How many inputs are looked through for more that meet a condition, and how many are tried.
const SEARCHED: usize = 300;
const TRIED: usize = 8;

/// The condition that every wrong trial meets, if most inputs that meet it go wrong.
pub(super) fn pattern(function: Function, trials: &[Trial]) -> Option<Pattern> {
    let task = function.task();
    let wrong: Vec<&Trial> = trials.iter().filter(|trial| trial.is_wrong).collect();
    let shape = wrong.first().filter(|_| wrong.len() >= SEVERAL)?.input.grid.shape;
    let mut best = (75, None);
    for &(text, holds) in of(task).iter().flat_map(|list| list.iter()) {
        let meeting = trials.iter().filter(|trial| holds(&trial.input)).count();
        if meeting == trials.len() || !wrong.iter().all(|trial| holds(&trial.input)) {
            continue;
        }
        // Fresh inputs, because the wrong trials may all be copies of one, and share more by chance.
        let mut inputs = Inputs::new(shape, 300);
        let count = if shape.size() > 9 { SEARCHED / 10 } else { SEARCHED };
        let fresh = (0..count).map(|number| inputs.input(task, number % 2 == 0)).filter(holds);
        let fresh: Vec<bool> =
            fresh.take(TRIED).map(|input| Trial::of(function, input).is_wrong).collect();
        let fresh_wrong = fresh.iter().filter(|&&is_wrong| is_wrong).count();
        let percent = 100 * (wrong.len() + fresh_wrong) / (meeting + fresh.len());
        if percent > best.0 && 2 * fresh_wrong >= fresh.len() {
            best = (percent, Some(text));
        }
    }
    Some((
        "special-case",
        format!("it is wrong only when {}. What does your code do in that case?", best.1?),
    ))
}

fn of(task: Task) -> &'static [&'static [Condition]] {
    match task {
        Task::StartingCandidates | Task::Peers => &[OF_A_CELL, OF_A_SHAPE],
        Task::NewGrid => &[OF_A_SHAPE, OF_A_GRID],
        Task::KnownValue => &[OF_CANDIDATES, OF_A_CELL],
        Task::HasRepeat => &[OF_A_REPEAT, OF_A_UNIT, OF_A_SHAPE],
        Task::IsImpossible | Task::IsSolved | Task::Search => &[OF_A_GRID, OF_A_SHAPE],
        Task::Eliminate | Task::Assume => &[OF_CANDIDATES, OF_A_VALUE, OF_A_CELL],
        Task::ClearPeers => &[OF_PEERS, OF_CANDIDATES, OF_A_CELL, OF_A_SHAPE],
        Task::SweepCells | Task::Propagate => &[OF_KNOWN_CELLS, OF_A_GRID, OF_A_SHAPE],
        Task::Places | Task::PlaceSingle => &[OF_PLACES, OF_A_UNIT, OF_A_SHAPE],
        Task::SweepUnits | Task::Deduce => &[OF_SINGLES, OF_A_GRID, OF_A_SHAPE],
        Task::ChooseCell => &[OF_A_CHOICE, OF_A_GRID],
    }
}

fn largest(input: &Input) -> Value {
    input.grid.shape.size() as Value
}

fn count(input: &Input) -> u32 {
    input.grid.count(input.cell)
}

const OF_A_SHAPE: &[Condition] = &[
    ("the boxes are higher than they are wide, so the shape does not follow from the size", |it| {
        it.grid.shape.box_height() > it.grid.shape.box_width()
    }),
    ("the boxes are not square", |it| it.grid.shape.box_height() != it.grid.shape.box_width()),
];

const OF_A_GRID: &[Condition] = &[
    ("the grid is solved already", |it| is_full(&it.grid) && oracle::repeat(&it.grid).is_none()),
    ("every cell is known, but a unit has a repeat", |it| {
        is_full(&it.grid) && oracle::repeat(&it.grid).is_some()
    }),
    ("every cell is known", |it| is_full(&it.grid)),
    ("a cell has no candidates", |it| it.grid.words.contains(&0)),
    ("a unit has a repeat, and some cells are still open", |it| {
        oracle::repeat(&it.grid).is_some() && !is_full(&it.grid)
    }),
    ("a unit has a repeat", |it| oracle::repeat(&it.grid).is_some()),
    ("no cell is known", |it| !it.grid.words.iter().any(|mask| mask.is_power_of_two())),
    ("some value has no place in some unit", |it| {
        oracle::contradiction(&it.grid, Deduction::Both).is_some()
    }),
];

const OF_A_CELL: &[Condition] = &[
    ("the cell is in the first row or column", |it| it.cell.row == 0 || it.cell.column == 0),
    ("the cell is in the last row or column", |it| {
        it.cell.row.max(it.cell.column) + 1 == it.grid.shape.size()
    }),
    ("the cell lies outside the first box", |it| it.grid.shape.box_of(it.cell).index() > 0),
    ("the cell's row and column are different numbers", |it| it.cell.row != it.cell.column),
];

const OF_CANDIDATES: &[Condition] = &[
    ("the cell has no candidates", |it| count(it) == 0),
    ("the cell is known to be the largest value", |it| it.grid.known(it.cell) == Some(largest(it))),
    ("the cell is known to be 1", |it| it.grid.known(it.cell) == Some(1)),
    ("the cell is known", |it| count(it) == 1),
    ("the cell has exactly two candidates", |it| count(it) == 2),
    ("the cell has 3, 5 or some larger odd number of candidates", |it| {
        count(it) > 1 && count(it) % 2 == 1
    }),
    ("the cell still has every value", |it| it.grid[it.cell] == full(it.grid.shape)),
    ("the cell has three candidates or more", |it| count(it) > 2),
    ("the cell is open", |it| count(it) > 1),
];

const OF_A_VALUE: &[Condition] = &[
    ("the value is the cell's last candidate", |it| it.grid[it.cell] == bit(it.value)),
    ("the cell is known to be another value", |it| {
        count(it) == 1 && !it.grid.allows(it.cell, it.value)
    }),
    ("the value is not among the cell's candidates", |it| !it.grid.allows(it.cell, it.value)),
    ("the value is one of just two candidates", |it| {
        count(it) == 2 && it.grid.allows(it.cell, it.value)
    }),
    ("the cell has a candidate below the value", |it| {
        it.grid.allows(it.cell, it.value) && lowest(it.grid[it.cell]) < Some(it.value)
    }),
    ("the cell has a candidate above the value", |it| {
        it.grid.allows(it.cell, it.value) && it.grid[it.cell] >> it.value > 1
    }),
    ("the value is the largest", |it| it.value == largest(it)),
];

const OF_A_UNIT: &[Condition] = &[
    ("the unit is a box", |it| it.unit.kind() == UnitKind::Box),
    ("the unit is a column", |it| it.unit.kind() == UnitKind::Column),
    ("the unit is not a row", |it| it.unit.kind() != UnitKind::Row),
    ("every cell of the unit is known", |it| is_known(&it.grid, it.unit)),
    ("a cell of the unit has no candidates", |it| {
        members(it.unit).iter().any(|&cell| it.grid[cell] == 0)
    }),
    ("no cell of the unit is known", |it| {
        members(it.unit).iter().all(|&cell| it.grid.count(cell) != 1)
    }),
];

/// How often each value is known in the input's unit.
fn times(input: &Input) -> Vec<usize> {
    let cells = members(input.unit);
    let times = |value| cells.iter().filter(|&&cell| input.grid[cell] == bit(value)).count();
    input.grid.shape.values().map(times).collect()
}

const OF_A_REPEAT: &[Condition] = &[
    ("a value is known three times or more in the unit", |it| {
        times(it).iter().any(|&times| times > 2)
    }),
    ("two different values are repeated", |it| {
        times(it).iter().filter(|&&times| times > 1).count() > 1
    }),
    ("the repeated value is the largest", |it| times(it).last() > Some(&1)),
    ("the repeated value is 1", |it| times(it)[0] > 1),
    ("the repeated value is the largest that is known in the unit", |it| {
        times(it).into_iter().rfind(|&times| times > 0) > Some(1)
    }),
    ("the repeated value is the smallest that is known in the unit", |it| {
        times(it).into_iter().find(|&times| times > 0) > Some(1)
    }),
    ("the unit has a repeat, and also a cell that is not known", |it| {
        times(it).iter().any(|&times| times > 1) && !is_known(&it.grid, it.unit)
    }),
    ("the repeat is in another unit", |it| {
        oracle::repeat_in(&it.grid, it.unit).is_none() && oracle::repeat(&it.grid).is_some()
    }),
    ("an open cell of the unit still allows the value of a known one", |it| {
        let known = members(it.unit)
            .iter()
            .filter(|&&cell| it.grid.count(cell) == 1)
            .fold(0, |all, &cell| all | it.grid[cell]);
        members(it.unit).iter().any(|&cell| it.grid.count(cell) > 1 && it.grid[cell] & known != 0)
    }),
];

/// Whether the cell is known, and the candidates of one of its peers pass `test`, given its own.
fn some_peer(input: &Input, test: fn(u32, u32) -> bool) -> bool {
    let own = input.grid[input.cell];
    count(input) == 1
        && peers(input.grid.shape, input.cell).iter().any(|&peer| test(input.grid[peer], own))
}

const OF_PEERS: &[Condition] = &[
    ("a peer is known to be the same value", |it| some_peer(it, |peer, own| peer == own)),
    ("a peer is left with one candidate", |it| {
        some_peer(it, |peer, own| peer & own != 0 && peer.count_ones() == 2)
    }),
    ("a peer is known to be another value", |it| {
        some_peer(it, |peer, own| peer != own && peer.is_power_of_two())
    }),
    ("no peer has the value any more", |it| {
        count(it) == 1 && !some_peer(it, |peer, own| peer & own != 0)
    }),
    ("some peers have lost the value already, and others have not", |it| {
        some_peer(it, |peer, own| peer & own == 0) && some_peer(it, |peer, own| peer & own != 0)
    }),
];

fn is_full(grid: &Masks) -> bool {
    grid.words.iter().all(|mask| mask.is_power_of_two())
}

fn is_known(grid: &Masks, unit: Unit) -> bool {
    members(unit).iter().all(|&cell| grid.count(cell) == 1)
}

fn known_cells(grid: &Masks) -> Vec<Cell> {
    grid.cells_where(&|cell| grid.count(cell) == 1)
}

const OF_KNOWN_CELLS: &[Condition] = &[
    ("there is nothing to remove", |it| oracle::step(&it.grid, Deduction::Propagation) == it.grid),
    ("two known cells that are not peers have the same value", |it| {
        let known = known_cells(&it.grid);
        known.iter().any(|&one| {
            known.iter().any(|&other| {
                one < other
                    && it.grid[one] == it.grid[other]
                    && !are_peers(it.grid.shape, one, other)
            })
        })
    }),
    ("a removal leaves a cell with one candidate", |it| {
        known_cells(&oracle::step(&it.grid, Deduction::Propagation)).len()
            > known_cells(&it.grid).len()
    }),
];

/// The numbers of candidates in the places of the input's value.
fn places(input: &Input) -> Vec<u32> {
    input
        .grid
        .places(input.unit, input.value)
        .into_iter()
        .map(|cell| input.grid.count(cell))
        .collect()
}

const OF_PLACES: &[Condition] = &[
    ("the value has no place", |it| places(it).is_empty()),
    ("the value's only place is known already", |it| places(it) == [1]),
    ("a cell is known to be the value, and others in the unit still allow it", |it| {
        places(it).len() > 1 && places(it).contains(&1)
    }),
    ("a cell of the unit is known to be the value", |it| places(it).contains(&1)),
    ("the only place has exactly two candidates", |it| places(it) == [2]),
    (
        "the only place has three candidates or more",
        |it| matches!(places(it)[..], [count] if count > 2),
    ),
    (
        "the only place has a candidate below the value",
        |it| matches!(it.grid.places(it.unit, it.value)[..], [cell] if lowest(it.grid[cell]) < Some(it.value)),
    ),
    (
        "the only place has a candidate above the value",
        |it| matches!(it.grid.places(it.unit, it.value)[..], [cell] if it.grid[cell] >> it.value > 1),
    ),
    ("the value has exactly two places", |it| places(it).len() == 2),
    ("the value has three places or more", |it| places(it).len() > 2),
    ("the value has several places", |it| places(it).len() > 1),
    ("a place still has every value", |it| places(it).contains(&largest(it).into())),
    ("the value is the largest", |it| it.value == largest(it)),
];

/// Whether `test` holds of some unit, with the places that some value has there.
fn somewhere(input: &Input, test: &dyn Fn(Unit, Value, &[Cell]) -> bool) -> bool {
    let grid = &input.grid;
    units(grid.shape)
        .into_iter()
        .any(|unit| grid.shape.values().any(|value| test(unit, value, &grid.places(unit, value))))
}

fn is_single(input: &Input, places: &[Cell]) -> bool {
    matches!(places, [cell] if input.grid.count(*cell) > 1)
}

const OF_SINGLES: &[Condition] = &[
    ("a value has no place in a unit whose cells are all known", |it| {
        somewhere(it, &|unit, _, places| places.is_empty() && is_known(&it.grid, unit))
    }),
    ("two values have the same only place", |it| {
        oracle::step(&it.grid, Deduction::HiddenSingles).words.contains(&0)
            && !it.grid.words.contains(&0)
    }),
    ("a unit has two hidden singles", |it| {
        somewhere(it, &|unit, value, places| {
            is_single(it, places)
                && (1..value).any(|other| is_single(it, &it.grid.places(unit, other)))
        })
    }),
    ("a value is a hidden single in two different cells", |it| {
        somewhere(it, &|_, value, places| {
            is_single(it, places)
                && somewhere(it, &|_, other, more| {
                    other == value && is_single(it, more) && more != places
                })
        })
    }),
    ("a hidden single's value is known elsewhere in the grid", |it| {
        somewhere(it, &|_, value, places| {
            is_single(it, places) && it.grid.words.contains(&bit(value))
        })
    }),
    ("a hidden single lies in a unit with no known cell", |it| {
        somewhere(it, &|unit, _, places| {
            is_single(it, places) && members(unit).iter().all(|&cell| it.grid.count(cell) > 1)
        })
    }),
    ("propagation has nothing to do at first, but there is a hidden single", |it| {
        oracle::step(&it.grid, Deduction::Propagation) == it.grid
            && somewhere(it, &|_, _, places| is_single(it, places))
    }),
    ("propagation alone solves the grid", |it| {
        oracle::closure(&it.grid, Deduction::Propagation).is_some_and(|end| is_full(&end))
    }),
    ("it takes a hidden single to solve the grid", |it| {
        let solves = |rules| oracle::closure(&it.grid, rules).is_some_and(|end| is_full(&end));
        solves(Deduction::Both) && !solves(Deduction::Propagation)
    }),
];

const OF_A_CHOICE: &[Condition] = &[
    ("no cell is open", |it| it.grid.open_cells().is_empty()),
    ("just one cell is open", |it| it.grid.open_cells().len() == 1),
    ("every open cell has three candidates or more", |it| {
        oracle::narrowest(&it.grid).first().is_some_and(|&cell| it.grid.count(cell) > 2)
    }),
    ("the first cell is not open", |it| it.grid.words[0].count_ones() < 2),
    ("several cells tie for the fewest", |it| oracle::narrowest(&it.grid).len() > 1),
    ("the first open cell is not among the best", |it| {
        it.grid.open_cells().first() != oracle::narrowest(&it.grid).first()
    }),
];
