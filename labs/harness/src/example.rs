use sudoku_kit::{Grid, Puzzle, Symmetry};

use crate::setup::{pencil_marks, unworked};

const EXAMPLES: &str = include_str!("../examples.txt");

/// A puzzle of `examples.txt`, shuffled, with its stored answers moved along.
#[derive(Clone, Debug)]
pub struct Example {
    /// The shuffled puzzle.
    pub puzzle: Puzzle,
    name: String,
    symmetry: Symmetry,
}

impl Example {
    /// The example of this name, in `count` shuffles that are the same on every seed.
    pub fn fixed(name: &str, count: u64) -> Vec<Self> {
        (0..count).map(|seed| Self::shuffled(name, seed)).collect()
    }

    /// The first of those.
    pub fn named(name: &str) -> Self {
        Self::shuffled(name, 0)
    }

    pub(crate) fn shuffled(name: &str, seed: u64) -> Self {
        let original =
            stored(name, "puzzle").unwrap_or_else(|| panic!("examples.txt has no `{name}`"));
        let symmetry = Symmetry::from_seed(original.shape(), seed);
        Self { puzzle: symmetry.puzzle(&original), name: name.to_owned(), symmetry }
    }

    pub(crate) fn twin(&self) -> Self {
        let symmetry = self.symmetry.with_values_reversed();
        let twin = Self { symmetry, ..self.clone() };
        Self { puzzle: twin.stage("puzzle").expect("it was there for the first shuffle"), ..twin }
    }

    /// The grid before any work.
    pub fn start(&self) -> Grid {
        unworked(&self.puzzle)
    }

    /// The grid where propagation ends.
    pub fn propagated(&self) -> Grid {
        self.stall("propagated")
    }

    /// The grid where propagation and hidden singles end.
    pub fn deduced(&self) -> Grid {
        self.stall("deduced")
    }

    /// The only solution, with every cell given.
    pub fn solution(&self) -> Puzzle {
        self.stage("solution")
            .unwrap_or_else(|| panic!("examples.txt has no solution of `{}`", self.name))
    }

    /// A stage that is not stored is one at which the puzzle is solved.
    fn stall(&self, stage: &str) -> Grid {
        self.stage(stage).map_or_else(|| unworked(&self.solution()), |known| pencil_marks(&known))
    }

    fn stage(&self, stage: &str) -> Option<Puzzle> {
        stored(&self.name, stage).map(|known| self.symmetry.puzzle(&known))
    }
}

fn stored(name: &str, stage: &str) -> Option<Puzzle> {
    let label = format!("{name} {stage} ");
    EXAMPLES.lines().find_map(|line| line.strip_prefix(&label))?.parse().ok()
}
