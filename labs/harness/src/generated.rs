//! Holds a function against the independent answer on many generated grids.

use sudoku_kit::{Grid, Shape};

use crate::contract::search::{BUDGET, Rigour, Searcher};
use crate::contract::{Function, Input, Task, expect, fault};
use crate::inputs::{self, Inputs};
use crate::shrink::shrunk;
use crate::{Exam, Failure, monitor, setup};

const TALL: Shape = Shape::new(3, 2).unwrap();
const EIGHT: Shape = Shape::new(2, 4).unwrap();
const TWELVE: Shape = Shape::new(3, 4).unwrap();

/// How many grids of each shape a task gets. The first entry must end within the time limit.
fn plan(task: Task) -> &'static [(Shape, usize)] {
    const FOUR: Shape = Shape::FOUR;
    const SIX: Shape = Shape::SIX;
    const NINE: Shape = Shape::NINE;
    match task {
        Task::Search => &[(FOUR, 3), (FOUR, 30), (SIX, 4), (TALL, 2)],
        Task::Propagate | Task::Deduce => {
            &[(FOUR, 10), (FOUR, 80), (SIX, 20), (TALL, 4), (NINE, 4)]
        }
        Task::SweepCells | Task::SweepUnits => {
            &[(FOUR, 30), (FOUR, 90), (SIX, 30), (TALL, 6), (NINE, 6)]
        }
        Task::IsSolved => &[(FOUR, 60), (FOUR, 60), (SIX, 40), (TALL, 20), (EIGHT, 10)],
        _ => &[
            (FOUR, 60),
            (FOUR, 40),
            (SIX, 30),
            (TALL, 8),
            (NINE, 10),
            (TWELVE, 4),
            (Shape::SIXTEEN, 2),
            (Shape::TWENTY_FIVE, 2),
        ],
    }
}

/// Expects `function` to keep its contract on many grids, and shrinks any on which it does not.
///
/// Most of them are the same on every seed, so that a mistake is found on every seed.
pub fn compare(exam: &Exam, function: Function) {
    let task = function.task();
    let try_grids = |shape, seed, count| {
        let mut inputs = Inputs::new(shape, seed);
        (0..count).for_each(|number| check(exam, function, inputs.input(task, number % 3 == 0)));
    };
    for (number, &(shape, count)) in (0..).zip(plan(task)) {
        try_grids(shape, number, count);
        if number == 0 {
            exam.begin_stress_test();
        }
    }
    plan(task)[1..].iter().for_each(|&(shape, count)| try_grids(shape, exam.number(), count / 4));
}

/// Like [`compare`], on one grid.
pub fn compare_on(exam: &Exam, function: Function, grid: &Grid) {
    check(exam, function, Input::of(grid));
}

/// A grid on which each known cell makes just one more known, for about `length` sweeps in reading
/// order. Its [`upside_down`](setup::upside_down) twin is as slow for sweeps that go backward.
pub fn chain(shape: Shape, length: usize) -> Grid {
    inputs::chain(shape, length).to_grid()
}

/// A 4x4, a 6x6 or a 9x9 on which the two rules must take turns: about 6, 18 or 48 times.
pub fn many_rounds(shape: Shape) -> Grid {
    setup::grid(match shape.size() {
        4 => "134 1234 1234 134 / 123 34 1234 12 / 234 123 134 123 / 34 134 1234 134",
        6 => SIX_ROUNDS,
        _ => NINE_ROUNDS,
    })
}

// Found by hill climbing on the number of rounds.
const SIX_ROUNDS: &str = "
    12346 125 134 13456 156 2456
    12346 145 12456 156 256 36
    24 1345 34 56 16 1236
    1356 2356 1245 2346 345 123456
    1235 23456 2356 236 134 1256
    36 135 12356 134 234 1456";
const NINE_ROUNDS: &str = "
    128 2467 345 489 1458 34678 23479 2358 2359
    3478 23568 1678 13789 356789 45689 135689 1235679 3568
    24567 1456789 1789 12567 124579 23567 23456 156 1256
    124568 23567 1456 259 1246 123457 123478 2459 16789
    1235 12679 157 578 3579 13678 123567 3456 134678
    2456789 35679 1567 2378 235 247 12357 23568 1345789
    2369 1347 2589 2456 14578 16789 2346789 14689 124
    125678 1367 125678 1459 178 1239 2348 2346 1258
    1469 189 12347 35 14578 1578 34689 6789 2368";

/// Grids on which deduction stalls and a search has to take a guess back, whether it tries the
/// smallest value first or the largest. They are the same on every seed.
pub fn misleading(shape: Shape, pairs: usize) -> Vec<Grid> {
    let mut inputs = Inputs::new(shape, 0);
    let grids = (0..pairs).map(|_| inputs.misleading());
    grids.flat_map(|grid| [grid.to_grid(), grid.reversed().to_grid()]).collect()
}

fn check(exam: &Exam, function: Function, input: Input) {
    let searcher = |search| Searcher { search, choose_cell: None, rigour: Rigour::Guesses };
    let failure_on = |input: &Input| -> Option<Failure> {
        let mut failure = None;
        monitor::muted(&mut || {
            failure = match function {
                Function::Search(search) => {
                    searcher(search).run(&input.grid, BUDGET).err().map(|fault| fault.failure)
                }
                _ => fault(function.task(), input, &function.call(input)),
            }
        });
        failure
    };
    let Some(failure) = failure_on(&input) else { return };
    exam.report_for_now(&failure);
    let input = shrunk(function.task(), input, &|input| failure_on(input).is_some());
    match function {
        Function::Search(search) => _ = searcher(search).expect(&input.grid, BUDGET),
        _ => expect(function, input),
    }
    // It passed this time, so it does not always give the same answer.
    failure.raise()
}
