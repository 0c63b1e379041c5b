//! What each step of checkpoint 5 buys, as its chapter quotes: `cargo bench -p solution5-bitsets`.

use std::collections::BTreeSet;
use std::hint::black_box;
use std::time::Duration;

use cpu_time::ThreadTime;
use solution5_bitsets::{flag, load, search};
use sudoku_kit::board::{Flags, Moves, Order};
use sudoku_kit::{Guesses, Puzzle, Value};
use sudoku_tools::read::read_all;

const ROUNDS: usize = 51;

/// A way to know which values may go in a cell of a 9x9. Cells are numbered from 0 to 80.
trait Memory: Default {
    fn allows(&self, cells: &[Value], cell: usize, value: Value) -> bool;
    /// Notes that `value` has come to `cell`, or has left it.
    fn toggle(&mut self, cell: usize, value: Value);
}

/// The cell's row, column and box, numbered from 0 to 26.
fn units(cell: usize) -> [usize; 3] {
    [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3]
}

#[derive(Default)]
struct Scan;

impl Memory for Scan {
    fn allows(&self, cells: &[Value], cell: usize, value: Value) -> bool {
        let (row, column) = (cell / 9, cell % 9);
        let corner = row / 3 * 27 + column / 3 * 3;
        (0..9).all(|step| {
            cells[row * 9 + step] != value
                && cells[step * 9 + column] != value
                && cells[corner + step / 3 * 9 + step % 3] != value
        })
    }

    fn toggle(&mut self, _: usize, _: Value) {}
}

impl Memory for [BTreeSet<Value>; 27] {
    fn allows(&self, _: &[Value], cell: usize, value: Value) -> bool {
        units(cell).iter().all(|&unit| !self[unit].contains(&value))
    }

    fn toggle(&mut self, cell: usize, value: Value) {
        for unit in units(cell) {
            if !self[unit].remove(&value) {
                self[unit].insert(value);
            }
        }
    }
}

impl Memory for [Flags; 27] {
    fn allows(&self, _: &[Value], cell: usize, value: Value) -> bool {
        let [row, column, square] = units(cell).map(|unit| self[unit]);
        (row | column | square) & flag(value) == 0
    }

    fn toggle(&mut self, cell: usize, value: Value) {
        units(cell).iter().for_each(|&unit| self[unit] ^= flag(value));
    }
}

/// One search in plain order for every memory, so that the memory is all that differs.
fn solve_with<M: Memory>(puzzle: &Puzzle) -> u64 {
    fn fill(memory: &mut impl Memory, cells: &mut [Value], from: usize, moves: &mut u64) -> bool {
        let Some(cell) = (from..81).find(|&cell| cells[cell] == 0) else { return true };
        for value in 1..10 {
            if memory.allows(cells, cell, value) {
                *moves += 1;
                cells[cell] = value;
                memory.toggle(cell, value);
                if fill(memory, cells, cell + 1, moves) {
                    return true;
                }
                cells[cell] = 0;
                memory.toggle(cell, value);
            }
        }
        false
    }
    let (mut memory, mut moves) = (M::default(), 0);
    for (cell, value) in puzzle.givens() {
        memory.toggle(puzzle.shape().index_of(cell), value);
    }
    assert!(fill(&mut memory, &mut puzzle.as_cells().to_vec(), 0, &mut moves));
    moves
}

fn checkpoint_5(puzzle: &Puzzle, order: Order) -> u64 {
    let mut moves = Moves::with_budget(u64::MAX);
    assert_eq!(search(&mut load(puzzle).expect("no given repeats"), order, &mut moves), Ok(true));
    moves.count()
}

fn checkpoint_4(puzzle: &Puzzle) -> u64 {
    let mut guesses = Guesses::with_budget(u64::MAX);
    let answer = lab4_backtracking::search(lab1_grid::new_grid(puzzle), &mut guesses);
    assert!(matches!(answer, Ok(Some(_))));
    guesses.count()
}

/// A name, and a solver that returns its moves or guesses.
type Rival = (&'static str, fn(&Puzzle) -> u64);

/// The rivals take turns, so that a busy moment on the machine falls on all of them alike.
fn race(file: &str, name: &str, rivals: &[Rival]) {
    let entries = read_all(file.as_bytes()).expect("the course's puzzles can be read");
    let entry = entries.iter().find(|entry| entry.name.as_deref() == Some(name));
    let puzzle = &entry.expect("the file has this puzzle").puzzle;
    // This first run of each is not timed. It warms the caches.
    let counts: Vec<u64> = rivals.iter().map(|(_, solve)| solve(puzzle)).collect();
    let mut times: Vec<Vec<Duration>> = vec![Vec::new(); rivals.len()];
    for _ in 0..ROUNDS {
        for ((_, solve), times) in rivals.iter().zip(&mut times) {
            let began = ThreadTime::now();
            black_box(solve(black_box(puzzle)));
            times.push(began.elapsed());
        }
    }
    println!("\n{name}, {ROUNDS} runs each: moves or guesses, median CPU time, middle half");
    for (((rival, _), count), mut times) in rivals.iter().zip(counts).zip(times) {
        times.sort();
        let [low, median, high] = [1, 2, 3].map(|quarter| times[ROUNDS * quarter / 4]);
        println!("  {rival:16}{count:8}{median:>12.2?}   {low:.2?} to {high:.2?}");
    }
}

fn main() {
    let memories: [Rival; 3] = [
        ("27 cells", solve_with::<Scan>),
        ("3 sets", solve_with::<[BTreeSet<Value>; 27]>),
        ("3 words", solve_with::<[Flags; 27]>),
    ];
    let searches: [Rival; 3] = [
        ("plain order", |puzzle| checkpoint_5(puzzle, Order::Plain)),
        ("fewest options", |puzzle| checkpoint_5(puzzle, Order::FewestOptions)),
        ("checkpoint 4", checkpoint_4),
    ];
    race(include_str!("../../../puzzles.txt"), "ai-escargot", &[memories, searches].concat());
    race(include_str!("../../../labs/5-bitsets/order-matters.txt"), "order-matters", &searches);
}
