//! The puzzles of `examples.txt`.

use sudoku_kit::{Grid, Puzzle, Symmetry};

use super::setup::{pencil_marks, unworked};
use crate::runtime::Exam;

const EXAMPLES: &str = include_str!("../../examples.txt");

impl Exam {
    /// The named example of `examples.txt`, shuffled from the seed.
    pub fn example(&self, name: &str) -> Example {
        Example::shuffled(name, self.number())
    }
}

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

    fn shuffled(name: &str, seed: u64) -> Self {
        let original =
            stored(name, "puzzle").unwrap_or_else(|| panic!("examples.txt has no `{name}`"));
        let symmetry = Symmetry::from_seed(original.shape(), seed);
        Self { puzzle: symmetry.puzzle(&original), name: name.to_owned(), symmetry }
    }

    /// Its name in `examples.txt`.
    pub fn name(&self) -> &str {
        &self.name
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

#[cfg(test)]
mod tests {
    use super::Example;
    use crate::reference::rules::{Deduction, closure, has_solution};
    use crate::reference::{Masks, exact_cover};

    #[test]
    fn the_rules_agree_with_the_stored_answers() {
        for name in ["chain-9x9", "hidden-9x9", "several-25x25"] {
            let example = Example::named(name);
            let end = closure(&Masks::of(&example.start()), Deduction::Propagation);
            assert_eq!(end.unwrap().to_grid(), example.propagated());
        }
        let wall = Example::named("wall-9x9");
        let start = Masks::of(&wall.start());
        assert_eq!(closure(&start, Deduction::Both).unwrap().to_grid(), wall.deduced());
        assert!(has_solution(&start));
        assert!(!has_solution(&Masks::of(&Example::named("hopeless-9x9").start())));
    }

    #[test]
    fn exact_cover_agrees_with_the_stored_answers() {
        let solutions = |example: &Example| exact_cover::solutions(&Masks::of(&example.start()), 2);
        for example in ["wall-6x6", "wall-9x9", "gentle-16x16"].map(Example::named) {
            assert_eq!(solutions(&example), [Masks::of_puzzle(&example.solution())]);
        }
        assert_eq!(solutions(&Example::named("hopeless-6x6")), []);
    }
}
