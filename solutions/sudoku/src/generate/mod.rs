//! Makes puzzles. Every choice follows from the seed: none from the clock, and none from which
//! solution the engine happens to find first.

mod fill;
mod symmetry;

use std::fmt;

use sudoku_kit::{Cell, Puzzle, Shape};
pub use symmetry::Symmetry;

use crate::Difficulty;
use crate::random::Random;
use crate::rating::rate_unique;
use crate::strategy::Strategy;

/// Up to this size, deciding whether a puzzle is unique is always quick.
const LARGEST_EXACT_SIZE: usize = 9;
/// On larger grids, a given stays unless so short a search proves that it can go.
const UNDOS_FOR_A_PROOF: u64 = 30;

/// A numbered, endless series of puzzles. A seed gives the same series on every machine.
///
/// ```
/// use sudoku_solver::{Difficulty, Generator, Shape, Symmetry, count};
///
/// let series = Generator::new(Shape::NINE, 7).difficulty(Difficulty::Medium);
/// let puzzle = series.symmetry(Symmetry::HalfTurn).generate(0).unwrap();
/// assert_eq!(count(&puzzle, 2), 1);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Generator {
    shape: Shape,
    seed: u64,
    difficulty: Option<Difficulty>,
    symmetry: Symmetry,
    attempts: u32,
}

impl Generator {
    /// Puzzles of any difficulty, with no symmetry.
    pub fn new(shape: Shape, seed: u64) -> Self {
        let attempts = match shape.size() {
            ..=9 => 5000,
            10..=16 => 200,
            _ => 30,
        };
        Self { shape, seed, difficulty: None, symmetry: Symmetry::None, attempts }
    }

    /// Only puzzles that [`rate`](crate::rate) calls `difficulty`.
    #[must_use]
    pub fn difficulty(self, difficulty: Difficulty) -> Self {
        Self { difficulty: Some(difficulty), ..self }
    }

    /// Only puzzles whose givens keep to `symmetry`.
    #[must_use]
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// How many solved grids to try for each puzzle: by default 5,000 up to 9x9, 200 up to 16x16
    /// and 30 beyond.
    #[must_use]
    pub fn attempts(self, attempts: u32) -> Self {
        Self { attempts, ..self }
    }

    /// Puzzle `number` of the series. It has exactly one solution.
    ///
    /// # Errors
    /// If the attempts run out. Small grids have no puzzles of the higher difficulties.
    pub fn generate(&self, number: u64) -> Result<Puzzle, NotGenerated> {
        let mut random = Random::new(self.seed, number);
        (0..self.attempts).find_map(|_| self.attempt(&mut random)).ok_or(self.failure())
    }

    /// Puzzle `number` of a quicker series, with `givens` givens or as many as fit. No given is
    /// repeated, but there may be any number of solutions. Difficulty and symmetry play no part.
    ///
    /// # Errors
    /// If the attempts run out before a grid is filled.
    pub fn scatter(&self, givens: usize, number: u64) -> Result<Puzzle, NotGenerated> {
        let mut random = Random::new(self.seed, number);
        let found =
            (0..self.attempts).find_map(|_| fill::scattered(self.shape, givens, &mut random));
        found.ok_or(NotGenerated { difficulty: None, ..self.failure() })
    }

    fn failure(&self) -> NotGenerated {
        NotGenerated { shape: self.shape, difficulty: self.difficulty, attempts: self.attempts }
    }

    /// Removes all the givens that can go, then puts some back while the puzzle is too hard.
    fn attempt(&self, random: &mut Random) -> Option<Puzzle> {
        let solution = fill::solved_grid(self.shape, random)?;
        let mut groups = self.symmetry.groups(self.shape);
        random.shuffle(&mut groups);
        let restore = |puzzle: &mut Puzzle, group: &[Cell]| {
            for &cell in group {
                puzzle.set(cell, solution.given(cell));
            }
        };

        let mut puzzle = solution.clone();
        let mut removed = Vec::new();
        for group in groups {
            for &cell in &group {
                puzzle.set(cell, None);
            }
            if is_surely_unique(&puzzle) {
                removed.push(group);
            } else {
                restore(&mut puzzle, &group);
            }
        }

        let Some(wanted) = self.difficulty else { return Some(puzzle) };
        loop {
            let difficulty = rate_unique(&puzzle, &solution).difficulty;
            if difficulty <= wanted {
                return (difficulty == wanted).then_some(puzzle);
            }
            restore(&mut puzzle, &removed.pop()?);
        }
    }
}

fn is_surely_unique(puzzle: &Puzzle) -> bool {
    if puzzle.shape().size() <= LARGEST_EXACT_SIZE {
        return crate::count(puzzle, 2) == 1;
    }
    // The engine could take hours over a sparse 25x25, and a deadline would make the puzzle depend
    // on the machine. A budget of moves does not.
    let run = Strategy::CourseRules.run(puzzle, 2, fill::within(UNDOS_FOR_A_PROOF));
    run.count == 1 && !run.interrupted
}

/// A [`Generator`] used up its attempts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NotGenerated {
    shape: Shape,
    difficulty: Option<Difficulty>,
    attempts: u32,
}

impl fmt::Display for NotGenerated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { shape, difficulty, attempts } = self;
        let difficulty = difficulty.map(|difficulty| format!("{difficulty} ")).unwrap_or_default();
        let plural = if *attempts == 1 { "" } else { "s" };
        write!(f, "found no {difficulty}{shape} puzzle in {attempts} attempt{plural}")
    }
}

impl std::error::Error for NotGenerated {}
