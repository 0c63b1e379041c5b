//! `load`.

use sudoku_kit::Puzzle;
use sudoku_kit::board::Board;

use super::boards::{Boards, difference, flags_of, free, leaving};
use super::puzzles::{with_a_hidden_fault, with_some_groups_blank};
use crate::check::Call;
use crate::diagnose::{Answer, BuiltOn, Condition, Evidence, Mutant, Output, Samples, Task, Trial};
use crate::inputs::setup::broken_only_in;
use crate::inputs::{Generator, Input};
use crate::reference::masks::{bit, full};
use crate::reference::scope::{Axis, Scope};
use crate::reference::{Masks, rules};
use crate::runtime::{Failure, Pattern};
use crate::tasks::common::conditions::OF_A_SHAPE;
use crate::tasks::common::gaps;

const SOME: Answer = Answer::Written("Some(board)");
const NONE: Answer = Answer::Written("None");

/// The task `load`.
pub struct Load {
    /// The student's function.
    pub function: fn(&Puzzle) -> Option<Board>,
    /// How boxes are numbered.
    pub boards: Boards,
    /// The tasks that it usually calls.
    pub built_on: BuiltOn,
}

impl Load {
    /// A call with this argument. `Some(())` stands for the board that holds the puzzle.
    pub fn on(&self, puzzle: &Puzzle) -> Call<'_, Option<()>> {
        Call::new(self, Input::of_puzzle(puzzle))
    }
}

impl From<Option<()>> for Answer {
    fn from(board: Option<()>) -> Self {
        board.map_or(NONE, |()| SOME)
    }
}

impl Task for Load {
    fn signature(&self) -> &'static str {
        "load(puzzle)"
    }

    fn call(&self, input: &Input) -> Output {
        match (self.function)(&input.grid.to_puzzle()) {
            Some(board) => self.boards.numbering(board.shape()).output(SOME, &board),
            None => Output::answering(input, NONE),
        }
    }

    fn check(&self, input: &Input, output: &Output) -> Option<Failure> {
        match (output.answer == SOME, rules::repeat(&input.grid)) {
            (true, None) => difference(output, &input.grid),
            (false, Some(_)) => None,
            (false, None) => Some(Failure::new("But no given is repeated in a unit.")),
            (true, Some((unit, [one, other]))) => {
                let sentence = format!(
                    "It should return None, because {one} and {other} in {unit} have the same given."
                );
                Some(Failure::new(sentence).focus([one, other]))
            }
        }
    }

    fn generate(&self, source: &mut Generator) -> Input {
        let mut input = source.begin();
        let kind = source.kind(10);
        match kind {
            0 | 3 => input.grid = source.puzzle(),
            2 => input.grid = source.solution(),
            4 => input.grid = source.easy_puzzle(),
            6 => input.grid = with_a_hidden_fault(source),
            7 => {
                let solution = source.solution().to_puzzle();
                input.grid = Masks::of(&broken_only_in(&solution, input.unit.kind()));
            }
            8 => input.grid = with_some_groups_blank(source),
            _ => {}
        }
        // Repeats may cancel each other, so a value may come many times, and so may a second.
        let repeats = match kind {
            1 | 3 | 5 => 1,
            9 => 2,
            _ => 0,
        };
        for _ in 0..repeats {
            let value = source.value();
            for _ in 0..source.pick(&[2, 2, 3, 4, 5]) {
                input.grid[source.member(input.unit)] = bit(value);
            }
        }
        input
    }

    fn samples(&self) -> Samples {
        Samples { four: 200, six: 200, medium: 20, large: 10 }
    }

    fn built_on(&self) -> BuiltOn {
        self.built_on
    }

    fn mutants(&self) -> Vec<Mutant> {
        let mut mutants = vec![
            Mutant::new(
                "repeat-placed",
                "$f never returns None. A flag cannot count to two, so look at the options before you place a given.",
                |it| loading_if(it, true),
            ),
            Mutant::new(
                "checks-after-placing",
                "$f returns None for every puzzle with a given. Is the test made after the given is placed, or is it reversed?",
                |it| loading_if(it, it.grid.known_count() == 0),
            ),
            Mutant::new(
                "looks-too-far",
                "$f returns None if a blank has no option. Only a repeated given makes it None.",
                |it @ Input { grid, .. }| {
                    let flags = flags_of(grid);
                    let has_options =
                        grid.open_cells().iter().all(|&cell| free(&flags, grid.shape, cell) != 0);
                    loading_if(it, has_options && rules::repeat(grid).is_none())
                },
            ),
        ];
        let checking: gaps::Within = |scope, it| loading_if(it, !scope.has_repeat(&it.grid));
        mutants.extend(gaps::of_kinds(checking));
        mutants.extend(gaps::along(&[Axis::Units, Axis::UnitNumbers, Axis::Values], checking));
        mutants.extend(gaps::along(gaps::OVER_CELLS, part_of_the_givens));
        mutants
    }

    /// A board with a repeat has no right flags.
    fn agrees(&self, trial: &Trial, output: &Output) -> Option<bool> {
        let has_repeat = rules::repeat(&output.grid).is_some();
        Some(trial.output == *output || has_repeat && trial.output.answer == output.answer)
    }

    fn symptom(&self, seen: &Evidence<'_>) -> Option<Pattern> {
        let has_repeat = |it: &Trial| rules::repeat(&it.input.grid).is_some();
        let (name, text) = if seen
            .all_wrong(&|it| it.says(SOME) && !has_repeat(it) && it.is_unchanged())
        {
            (
                "flags-out-of-step",
                "$f writes the right values, but not their flags. `set_value` changes no flag, so use `place`.",
            )
        } else if seen.all_wrong(&|it| it.says(SOME) && has_repeat(it)) {
            (
                "repeat-missed",
                "$f finds some repeats, but not all. Test each given's flag against `options`, before you place it.",
            )
        } else if seen.all_wrong(&|it| it.says(NONE)) {
            (
                "false-repeat",
                "$f returns None for some puzzles that have no repeat. Test each given's flag against `options`, before you place it.",
            )
        } else {
            return None;
        };
        Some(Pattern::new(name, text))
    }

    fn conditions(&self) -> &'static [&'static [Condition]] {
        &[OF_A_SHAPE]
    }
}

fn loading_if(input: &Input, is_loaded: bool) -> Output {
    if is_loaded { leaving(SOME, input.grid.clone()) } else { Output::answering(input, NONE) }
}

fn part_of_the_givens(scope: Scope, input: &Input) -> Output {
    let shape = input.grid.shape;
    let part = Masks::from_fn(shape, &|cell| {
        if scope.has_cell(shape, cell) { input.grid[cell] } else { full(shape) }
    });
    if rules::repeat(&part).is_some() {
        Output::answering(input, NONE)
    } else {
        leaving(SOME, part)
    }
}
