//! The search behind `solve`, `count` and `generate`: deduce and guess, pushed as far as we can.
//!
//! | module | idea |
//! |---|---|
//! | [`lanes`] | nine numbers worked on at once, by whatever vector instructions there are |
//! | [`nine`] | the 9x9, with every rule applied to all nine boxes at a time |
//! | [`small`] | other grids up to that size, a cell at a time |
//! | [`learn`] | larger grids, and any that stall: a search that learns from its conflicts |
//! | [`tally`] | counting solutions and guesses, and knowing when to stop |

mod lanes;
mod layout;
mod learn;
mod nine;
mod small;
mod tally;
#[cfg(test)]
mod tests;

use std::time::Instant;

use sudoku_kit::{Puzzle, Shape};

use lanes::Path;
pub use tally::SearchResult;
use tally::Tally;

/// Counts the solutions of `puzzle` up to `limit`, and keeps the first.
pub fn search(puzzle: &Puzzle, limit: u64, deadline: Option<Instant>) -> SearchResult {
    search_on(Path::chosen(), puzzle, limit, deadline)
}

fn search_on(path: Path, puzzle: &Puzzle, limit: u64, deadline: Option<Instant>) -> SearchResult {
    if limit == 0 {
        return SearchResult::default();
    }
    let mut tally = Tally::new(puzzle.shape(), limit, deadline);
    // Whether the search ran out or was stopped, the tally has the whole story.
    let _ = match (puzzle.shape(), puzzle.as_cells().try_into()) {
        (Shape::NINE, Ok(givens)) => path.run(nine::NineSearch { givens, tally: &mut tally }),
        (shape, _) if shape.size() <= small::LARGEST_SIZE => {
            small::search(shape, &layout::candidates(puzzle), &mut tally)
        }
        (shape, _) => learn::search(shape, &layout::candidates(puzzle), &mut tally),
    };
    tally.into_result()
}
