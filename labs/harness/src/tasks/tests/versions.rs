//! The versions of `is_solved`, `propagate` and `deduce`.
//!
//! The faulty ones are the mutants that diagnose checkpoints 1 to 3. There is one for each clause
//! of each contract. The lab lists them all, so one more would take marks from right answers.

use sudoku_kit::{Outcome, Shape};

use crate::diagnose::Output;
use crate::inputs::Input;
use crate::reference::Masks;
use crate::reference::masks::{bit, lowest, units};
use crate::reference::rules::{self, Deduction};
use crate::reference::scope::{Axis, Reach, Scope};
use crate::tasks::common::gaps::{WITHOUT_BOXES, WITHOUT_COLUMNS, WITHOUT_ROWS};
use crate::tasks::common::settling::Settler;
use crate::tasks::grid::whole_grid::{allows_empty_cells, allows_open_cells, is_solved_within};

#[derive(Clone, Copy)]
pub struct Faulty<V> {
    /// Its bug, in the words of the lab's contract.
    pub bug: &'static str,
    /// How to make the bug show.
    pub hint: &'static str,
    pub version: V,
}

pub const fn faulty<V>(bug: &'static str, hint: &'static str, version: V) -> Faulty<V> {
    Faulty { bug, hint, version }
}

pub type IsSolved = fn(&Masks) -> bool;
pub type Solver = fn(&Input) -> Output;

const EACH_RULE: &str =
    "A full grid can break one kind of rule and keep the others. Try each kind.";
const EACH_PEER: &str = "A cell has three kinds of peer. Does your test depend on each kind?";
const EACH_UNIT: &str =
    "Can you make a grid that has one hidden single and no other? Try each kind of unit.";
const EACH_OUTCOME: &str = "There are three outcomes. Does your test expect each of them?";
const THE_GRID: &str = "The outcome is not the only result of a call. Look at the grid afterwards.";

pub const FAULTY_IS_SOLVED: &[Faulty<IsSolved>] = &[
    faulty(
        "allows open cells, however many",
        "The contract asks for two things. Do you try each without the other?",
        allows_open_cells,
    ),
    faulty("ignores columns", EACH_RULE, |grid| {
        is_solved_within(Scope::Kinds(WITHOUT_COLUMNS), grid)
    }),
    faulty("ignores boxes", EACH_RULE, |grid| is_solved_within(Scope::Kinds(WITHOUT_BOXES), grid)),
    faulty(
        "allows cells with no candidates",
        "A cell can be something other than known or open.",
        allows_empty_cells,
    ),
    faulty(
        "swaps a box's height and width",
        "Try a solved grid whose boxes are not square.",
        |grid| {
            let turned =
                Shape::new(grid.shape.box_width(), grid.shape.box_height()).unwrap_or(grid.shape);
            grid.is_full()
                && units(turned).into_iter().all(|unit| rules::repeat_in(grid, unit).is_none())
        },
    ),
    faulty("ignores rows", EACH_RULE, |grid| is_solved_within(Scope::Kinds(WITHOUT_ROWS), grid)),
    faulty(
        "never returns `true`",
        "There are two answers. Does your test expect each of them?",
        |_| false,
    ),
];

pub const RIGHT_PROPAGATE: [Solver; 3] = [
    |it| Settler::PROPAGATE.call(it),
    |it| backward(Settler::PROPAGATE, it),
    |it| all_at_once(Deduction::Propagation, it),
];

pub const FAULTY_PROPAGATE: &[Faulty<Solver>] = &[
    faulty("returns `Stalled` in place of `Impossible`", EACH_OUTCOME, |it| {
        Settler { outcomes: NEVER_IMPOSSIBLE, ..Settler::PROPAGATE }.call(it)
    }),
    faulty(
        "clears only around the cells that are known at the start",
        "One removal can lead to another. How long is your longest chain?",
        one_step,
    ),
    faulty("ignores boxes", EACH_PEER, |it| propagating(Scope::Kinds(WITHOUT_BOXES), it)),
    faulty(
        "never clears the largest value",
        "Mistakes are often at the ends of a range. Does your test depend on every value?",
        |it| propagating(Scope::Part(Axis::Values, Reach::AllButLast), it),
    ),
    faulty(
        "places hidden singles too",
        "A function can be wrong by doing more than it promises.",
        |it| Settler::DEDUCE.call(it),
    ),
    faulty("works on a copy of the grid", THE_GRID, |it| {
        Settler { changes_the_grid: false, ..Settler::PROPAGATE }.call(it)
    }),
    faulty("ignores rows", EACH_PEER, |it| propagating(Scope::Kinds(WITHOUT_ROWS), it)),
    faulty("ignores columns", EACH_PEER, |it| propagating(Scope::Kinds(WITHOUT_COLUMNS), it)),
    faulty("returns `Solved` in place of `Stalled`", EACH_OUTCOME, |it| {
        Settler { outcomes: NEVER_STALLED, ..Settler::PROPAGATE }.call(it)
    }),
    faulty("returns `Stalled` in place of `Solved`", EACH_OUTCOME, |it| {
        Settler { outcomes: NEVER_SOLVED, ..Settler::PROPAGATE }.call(it)
    }),
];

pub const RIGHT_DEDUCE: [Solver; 3] = [
    |it| Settler::DEDUCE.call(it),
    |it| backward(Settler::DEDUCE, it),
    |it| all_at_once(Deduction::Both, it),
];

pub const FAULTY_DEDUCE: &[Faulty<Solver>] = &[
    faulty("works on a copy of the grid", THE_GRID, |it| {
        Settler { changes_the_grid: false, ..Settler::DEDUCE }.call(it)
    }),
    faulty(
        "looks for hidden singles only once",
        "The rules may need many turns. Try a 9x9 with very few givens.",
        one_turn,
    ),
    faulty("finds no hidden single in a box", EACH_UNIT, |it| {
        with_singles_in(Scope::Kinds(WITHOUT_BOXES), it)
    }),
    faulty(
        "overlooks a value that has no place",
        "There are two kinds of contradiction. Try each without the other.",
        |it| Settler { notices_no_place: false, ..Settler::DEDUCE }.call(it),
    ),
    faulty("finds no hidden single in a row", EACH_UNIT, |it| {
        with_singles_in(Scope::Kinds(WITHOUT_ROWS), it)
    }),
    faulty("finds no hidden single in a column", EACH_UNIT, |it| {
        with_singles_in(Scope::Kinds(WITHOUT_COLUMNS), it)
    }),
    faulty(
        "never propagates",
        "The contract names two rules. Does your test depend on each?",
        |it| Settler { propagation: None, ..Settler::DEDUCE }.call(it),
    ),
    faulty("returns `Solved` in place of `Stalled`", EACH_OUTCOME, |it| {
        Settler { outcomes: NEVER_STALLED, ..Settler::DEDUCE }.call(it)
    }),
    faulty("returns `Stalled` in place of `Solved`", EACH_OUTCOME, |it| {
        Settler { outcomes: NEVER_SOLVED, ..Settler::DEDUCE }.call(it)
    }),
    faulty(
        "fills in a guess where the rules stall",
        "A function can be wrong by doing more than it promises. What is left of a grid that stalls?",
        guessing,
    ),
];

const NEVER_SOLVED: [Outcome; 3] = [Outcome::Stalled, Outcome::Stalled, Outcome::Impossible];
const NEVER_STALLED: [Outcome; 3] = [Outcome::Solved, Outcome::Solved, Outcome::Impossible];
const NEVER_IMPOSSIBLE: [Outcome; 3] = [Outcome::Solved, Outcome::Stalled, Outcome::Stalled];

/// It works from the last cell to the first, and gives an impossible grid all its values back.
fn backward(settler: Settler, input: &Input) -> Output {
    let mut turned = input.clone();
    turned.grid.words.reverse();
    let mut output = settler.call(&turned);
    output.grid.words.reverse();
    if output.answer == Outcome::Impossible.into() {
        output.grid = Masks::open(input.grid.shape);
    }
    output
}

/// It leaves an impossible grid as it was.
fn all_at_once(rules: Deduction, input: &Input) -> Output {
    let end = rules::closure(&input.grid, rules);
    Output::new(rules::outcome(end.as_ref()), end.unwrap_or_else(|| input.grid.clone()))
}

/// It clears around the cells that are known at the start, so any chain at all shows the bug.
fn one_step(input: &Input) -> Output {
    let end = rules::step(&input.grid, Deduction::Propagation);
    Settler { most_sweeps: 0, ..Settler::PROPAGATE }.call(&input.with_grid(end))
}

/// It places only the singles that are there when propagation first stalls.
fn one_turn(input: &Input) -> Output {
    let Some(stalled) = rules::closure(&input.grid, Deduction::Propagation) else {
        return Settler::DEDUCE.call(input);
    };
    let placed = input.with_grid(rules::step(&stalled, Deduction::HiddenSingles));
    let output = Settler::PROPAGATE.call(&placed);
    if rules::contradiction(&output.grid, Deduction::Both).is_some() {
        Settler::DEDUCE.call(input)
    } else {
        output
    }
}

fn propagating(scope: Scope, input: &Input) -> Output {
    Settler { propagation: Some(scope), ..Settler::PROPAGATE }.call(input)
}

fn with_singles_in(scope: Scope, input: &Input) -> Output {
    Settler { singles: Some(scope), ..Settler::DEDUCE }.call(input)
}

/// Where the rules stall, it goes on with one guess.
fn guessing(input: &Input) -> Output {
    let mut output = Settler::DEDUCE.call(input);
    if output.answer == Outcome::Stalled.into()
        && let Some(&cell) = rules::narrowest(&output.grid).first()
    {
        output.grid[cell] = lowest(output.grid[cell]).map_or(0, bit);
    }
    output
}
