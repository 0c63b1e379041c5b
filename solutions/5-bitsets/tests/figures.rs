//! The counts in the chapter are those of the running code.

use solution5_bitsets::{load, search};
use sudoku_kit::board::{Board, Moves, Order};
use sudoku_kit::{Grid, Puzzle};
use sudoku_tools::read::read_all;

const CHAPTER: &str = include_str!("../../../book/src/labs/5-bitsets.md");
const PUZZLES: &str = concat!(
    include_str!("../../../puzzles.txt"),
    "\n",
    include_str!("../../../labs/5-bitsets/order-matters.txt")
);

fn puzzle(name: &str) -> Puzzle {
    let mut entries = read_all(PUZZLES.as_bytes()).unwrap().into_iter();
    entries.find(|entry| entry.name.as_deref() == Some(name)).unwrap().puzzle
}

fn moves(name: &str, order: Order) -> u64 {
    let mut moves = Moves::with_budget(400_000);
    assert_eq!(search(&mut load(&puzzle(name)).unwrap(), order, &mut moves), Ok(true));
    moves.count()
}

/// Expects a table row that holds these numbers side by side.
#[track_caller]
fn assert_quoted(numbers: &[u64]) {
    let row: Vec<String> = numbers.iter().map(u64::to_string).collect();
    let row = format!("| {} |", row.join(" | "));
    assert!(CHAPTER.replace(',', "").contains(&row), "the chapter should say {row}");
}

#[test]
fn order_saves_what_the_chapter_says() {
    let rows = ["four-clues", "warm-up", "ai-escargot", "order-matters"].map(|name| {
        let blanks = puzzle(name).as_cells().iter().filter(|&&value| value == 0).count() as u64;
        [blanks, moves(name, Order::Plain), moves(name, Order::FewestOptions)]
    });
    rows.iter().for_each(|row| assert_quoted(row));
    let [.., [_, plain, fewest]] = rows;
    assert!(plain > 1000 * fewest);
}

#[test]
#[cfg(target_pointer_width = "64")]
fn the_state_is_as_large_as_the_chapter_says() {
    fn copy_of<T: Clone>(state: &T) -> [u64; 2] {
        let heap = allocation_counter::measure(|| drop(std::hint::black_box(state.clone())));
        [size_of::<T>() as u64 + heap.bytes_total, heap.count_total]
    }
    for name in ["ai-escargot", "order-matters"] {
        assert_quoted(&copy_of::<Grid>(&lab1_grid::new_grid(&puzzle(name))));
        assert_quoted(&copy_of::<Board>(&load(&puzzle(name)).unwrap()));
    }
}
