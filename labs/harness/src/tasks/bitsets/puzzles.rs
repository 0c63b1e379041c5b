//! Puzzles with a structure that blanks scattered at random hardly ever have.
//!
//! A short cut is usually about such a structure: an empty line, a missing value, or few blanks.

use sudoku_kit::{Cell, Puzzle, Shape, Value};

use super::boards::holder;
use crate::inputs::setup::without;
use crate::inputs::{Generator, plain_solution};
use crate::reference::masks::{bit, full, members, peers, units};
use crate::reference::{Masks, exact_cover};

/// How many solutions [`with_groups_blank`] begins from.
const SOLUTIONS: u64 = 3;

/// Solutions of `shape` with one or two of their rows, columns, boxes or values left blank, in
/// every way.
pub fn with_groups_blank(shape: Shape) -> Vec<Puzzle> {
    let mut puzzles = Vec::new();
    for seed in 0..SOLUTIONS {
        let solution = any_solution(&mut Generator::new(shape, seed));
        for of_one_kind in groups(&solution).chunks(shape.size()) {
            for (index, one) in of_one_kind.iter().enumerate() {
                for other in &of_one_kind[index..] {
                    puzzles.push(blanked(&blanked(&solution, one), other).to_puzzle());
                }
            }
        }
    }
    puzzles
}

/// The cells of each row, column and box of `solution`, and then those of each value.
fn groups(solution: &Masks) -> Vec<Vec<Cell>> {
    let mut groups: Vec<Vec<Cell>> = units(solution.shape).into_iter().map(members).collect();
    for value in solution.shape.values() {
        groups.push(solution.cells_where(&|cell| solution[cell] == bit(value)));
    }
    groups
}

fn blanked(board: &Masks, cells: &[Cell]) -> Masks {
    let mut board = board.clone();
    for &cell in cells {
        board[cell] = full(board.shape);
    }
    board
}

/// Up to a 9x9, any solution can come up. Those of the generator are all shuffles of a single one.
pub fn any_solution(source: &mut Generator) -> Masks {
    let shape = source.shape;
    while shape.size() <= 9 {
        let mut board = Masks::open(shape);
        for row in 0..shape.size() {
            let cell = Cell::new(row, source.below(shape.size()));
            let value = source.below(shape.size()) as Value + 1;
            if holder(&board, cell, value).is_none() {
                board[cell] = bit(value);
            }
        }
        if let Some(solution) = exact_cover::solutions(&board, 1).pop() {
            return source.shuffled(&solution);
        }
    }
    source.solution()
}

/// A solution with a few whole rows, columns, boxes or values left blank, and a few other cells.
pub fn with_some_groups_blank(source: &mut Generator) -> Masks {
    let size = source.shape.size();
    let mut board = any_solution(source);
    let groups = groups(&board);
    let mut kind = source.below(4);
    for _ in 0..source.pick(&[2, 3, 3]) {
        board = blanked(&board, &groups[kind * size + source.below(size)]);
        if source.chance(25) {
            kind = source.below(4);
        }
    }
    for _ in 0..source.below(5) {
        board[source.cell()] = full(source.shape);
    }
    board
}

/// A solution with one value changed, and its repeats erased. No blank has an option left.
pub fn with_only_dead_ends(source: &mut Generator) -> Masks {
    let solution = source.solution();
    with_a_value_changed(source, solution)
}

/// A nearly full board with no repeat, and usually no solution. Away from its wrong value, it may
/// have blanks that can be filled in several ways.
pub fn with_a_hidden_fault(source: &mut Generator) -> Masks {
    let mut board = any_solution(source);
    if source.shape.size() <= 9 && source.chance(50) {
        let pair = bit(source.value()) | bit(source.value());
        let height = source.shape.box_height();
        let band = source.cell().row / height;
        let cells = board.cells_where(&|cell| cell.row / height == band && board[cell] & pair != 0);
        board = blanked(&board, &cells);
    }
    with_a_value_changed(source, board)
}

fn with_a_value_changed(source: &mut Generator, mut board: Masks) -> Masks {
    let changed = source.cell();
    let value = source.value();
    for peer in peers(source.shape, changed) {
        if board[peer] == bit(value) {
            board[peer] = full(source.shape);
        }
    }
    board[changed] = bit(value);
    board
}

/// A board with two blanks that differ by one option. The units of one are nearly full, and those
/// of the other hold as few values as they can. Either may have the fewer options.
pub fn with_a_close_second(source: &mut Generator) -> Masks {
    let solution = source.solution();
    let mut board = Masks::open(source.shape);
    let fewest = source.pick(&[1, 1, 1, 2, 3]);
    let [in_the_crowd, alone] = source.pick(&[[fewest, fewest + 1], [fewest + 1, fewest]]);
    let crowded = source.cell();
    for peer in forbidding(source, &solution, crowded, in_the_crowd).concat() {
        board[peer] = solution[peer];
    }
    let lonely = source.cell();
    for holders in forbidding(source, &solution, lonely, alone) {
        if holders.iter().all(|&peer| board.known(peer).is_none()) {
            let peer = source.pick(&holders);
            board[peer] = solution[peer];
        }
    }
    board
}

/// For all the values but `options` of them, the peers of `cell` that hold each in `solution`.
fn forbidding(
    source: &mut Generator,
    solution: &Masks,
    cell: Cell,
    options: usize,
) -> Vec<Vec<Cell>> {
    let mut peers = peers(solution.shape, cell);
    peers.sort_by_key(|&peer| solution[peer]);
    let by_value = peers.chunk_by(|&one, &next| solution[one] == solution[next]);
    let mut holders: Vec<Vec<Cell>> = by_value.map(<[Cell]>::to_vec).collect();
    for _ in 1..options {
        holders.remove(source.below(holders.len()));
    }
    holders
}

/// A nearly full puzzle whose first blank has two options. Only one of them leads to a solution.
pub fn with_one_wrong_turn(shape: Shape) -> Puzzle {
    let solution = plain_solution(shape);
    let corner = Cell::new(0, 0);
    let rival = solution[Cell::new(0, 1)];
    let mut blanks = peers(shape, corner);
    blanks.retain(|&peer| solution[peer] == rival);
    blanks.push(corner);
    without(&solution.to_puzzle(), &blanks)
}

/// `puzzle` with its values renamed, so that its blanks take the largest: in one order, and then
/// in the other. It must be a part of [`finished`](crate::setup::finished).
pub fn with_large_options(puzzle: &Puzzle) -> [Puzzle; 2] {
    let solution = plain_solution(puzzle.shape());
    let grid = Masks::of_puzzle(puzzle);
    let missing = grid.open_cells().iter().fold(0, |all, &cell| all | solution[cell]);
    let rising: Vec<Value> = puzzle.shape().values().collect();
    let falling: Vec<Value> = rising.iter().rev().copied().collect();
    [rising, falling].map(|mut old_names| {
        old_names.sort_by_key(|&value| missing & bit(value) != 0);
        let rename = |value| old_names.iter().take_while(|&&old| old != value).count() as Value + 1;
        grid.renamed(&rename).to_puzzle()
    })
}
