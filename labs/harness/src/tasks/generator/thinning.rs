//! `remove_clues` and `generate`. Both return a minimal puzzle with one solution.

use std::cell::RefCell;
use std::rc::Rc;

use sudoku_kit::board::Moves;
use sudoku_kit::generating::Random;
use sudoku_kit::{Cell, GaveUp, Puzzle, Shape};

use super::counting::solution_count;
use super::seeds;
use crate::check::{Call, fail_with};
use crate::diagnose::{Answer, BuiltOn, Clue, Output, Samples, Task};
use crate::inputs::{Generator, Input};
use crate::reference::masks::{cells, full};
use crate::reference::{Masks, exact_cover};
use crate::runtime::{Failure, spell};
use crate::tasks::bitsets::moves::{self, wrong_budget};
use crate::tasks::bitsets::puzzles::any_solution;

/// For work that is many searches.
const PLENTY: u64 = 1_000_000;
/// Above a 6x6, a minimal puzzle takes long. So those get this budget, and usually give up.
const BUDGET_WHEN_LARGE: u64 = 700;
/// The chance that some cell of a 4x4 is blank in this many random puzzles is below 1 in 10^12.
const MANY_SEEDS: u64 = 100;
/// Each seed has an even chance, or a far better one, to begin in the lower half of a grid.
const SEEDS_WHEN_LARGE: u64 = 12;
const SAMPLES: Samples = Samples { four: 48, six: 4, medium: 1, large: 1 };

/// The task `remove_clues`.
pub struct RemoveClues {
    /// The student's function.
    pub function: fn(Puzzle, &mut Random, &mut Moves) -> Result<Puzzle, GaveUp>,
    /// The tasks that it usually calls.
    pub built_on: BuiltOn,
}

/// The task `generate`.
pub struct Generate {
    /// The student's function.
    pub function: fn(Shape, u64, &mut Moves) -> Result<Puzzle, GaveUp>,
    /// The tasks that it usually calls.
    pub built_on: BuiltOn,
}

/// The two kinds of answer from a function that makes a puzzle.
#[derive(Clone, Copy)]
pub enum Made {
    /// `Ok(puzzle)`, with one solution and no clue to spare.
    AMinimalPuzzle,
    /// `Err(GaveUp)`
    GaveUp,
}

impl From<Made> for Answer {
    fn from(made: Made) -> Self {
        Self::Written(match made {
            Made::AMinimalPuzzle => "Ok(puzzle)",
            Made::GaveUp => "Err(GaveUp)",
        })
    }
}

impl RemoveClues {
    /// A call on this puzzle, with plenty of moves.
    pub fn on(&self, puzzle: &Puzzle, seed: u64) -> Call<'_, Made> {
        Call::new(self, Input { seed, ..Input::of_puzzle(puzzle) })
    }

    /// Expects the same clues from the same seed, and any clue of a full `puzzle` from some seed.
    pub fn expect_the_seed_to_decide(&self, puzzle: &Puzzle) {
        let input = Input::of_puzzle(puzzle);
        seeds::expect_repeatable(self, &input);
        seeds::expect_variety(self, &input, "puzzle", |puzzle| puzzle);
        expect_clues_anywhere(self, &input);
    }

    /// Expects the clues that it takes first from a full `puzzle` to lie anywhere in the grid.
    ///
    /// A large puzzle takes too long to finish, so the boards of the first moves have to show that.
    pub fn expect_any_clue_to_be_tried(&self, puzzle: &Puzzle) {
        let shape = puzzle.shape();
        let last_blank = Rc::new(RefCell::new(None));
        for seed in 0..SEEDS_WHEN_LARGE {
            self.on(puzzle, seed).with_budget(BUDGET_WHEN_LARGE).keeps_its_contract();
            let noted = Rc::clone(&last_blank);
            let mut moves = Moves::with_budget(BUDGET_WHEN_LARGE).watched_by(move |_, cell, _| {
                noted.replace_with(|last| Some(cell).max(*last));
            });
            let _ = (self.function)(puzzle.clone(), &mut Random::from_seed(seed), &mut moves);
            if last_blank.borrow().is_some_and(|cell: Cell| 2 * cell.row >= shape.size()) {
                return;
            }
        }
        let sentence = format!(
            "`remove_clues` began on a full {shape} from {SEEDS_WHEN_LARGE} different seeds, and never tried a clue in the lower half of it."
        );
        let text = "Any clue must have its chance to come first. Are the clues not shuffled? Or are \
                    only some of them listed, by a fixed number or by an index in a `u8`?";
        fail_with(self, Failure::new(sentence).caused_by("clues-untried", text));
    }
}

impl Generate {
    /// A call with these arguments, and plenty of moves.
    pub fn on(&self, shape: Shape, seed: u64) -> Call<'_, Made> {
        Call::new(self, Input { seed, ..Input::new(Masks::open(shape)) })
    }

    /// Expects the seed alone to decide both the solution and the clues.
    pub fn expect_the_seed_to_decide(&self, shape: Shape) {
        let input = Input::new(Masks::open(shape));
        seeds::expect_repeatable(self, &input);
        seeds::expect_variety(self, &input, "solution", |puzzle| {
            exact_cover::solutions(&puzzle, 1).remove(0)
        });
        expect_clues_anywhere(self, &input);
    }
}

impl Task for RemoveClues {
    fn signature(&self) -> &'static str {
        "remove_clues(puzzle, random, moves)"
    }

    fn call(&self, input: &Input) -> Output {
        let mut moves = Moves::with_budget(input.budget.unwrap_or(PLENTY));
        let mut random = Random::from_seed(input.seed);
        let answer = (self.function)(input.grid.to_puzzle(), &mut random, &mut moves);
        let breach = wrong_budget(input, answer.is_err(), &moves).or_else(|| {
            let failure =
                Failure::new("But `moves` counted no move, and this work needs a search.");
            // With few clues, rules of deduction and short cuts may decide every one.
            let has_many_clues = 2 * input.grid.known_count() > input.grid.words.len();
            (has_many_clues && answer.is_ok() && moves.count() == 0)
                .then(|| failure.suggesting("moves-unrecorded"))
        });
        output(self, input, answer, breach)
    }

    fn check(&self, input: &Input, output: &Output) -> Option<Failure> {
        if output.answer != Made::AMinimalPuzzle.into() {
            return None;
        }
        let made = &output.grid;
        let is_new = |cell| made.known(cell).is_some() && made[cell] != input.grid[cell];
        let Some(&cell) = made.cells_where(&is_new).first() else { return not_proper(made) };
        let sentence = format!(
            "It may only take clues away, but it put {} in {cell}.",
            spell(made.known(cell)?)
        );
        Some(on_made(Failure::new(sentence), made).focus([cell]).suggesting("clue-added"))
    }

    fn generate(&self, source: &mut Generator) -> Input {
        let mut input = Input { grid: source.solution(), ..with_any_budget(source) };
        if source.shape.size() > 6 {
            return input;
        }
        match source.kind(4) {
            1 => {
                let tries = source.below(2 * source.shape.size());
                let cells = (0..tries).map(|_| source.cell()).collect();
                input.grid = thinned(input.grid, cells);
            }
            3 => input.grid = nearly_minimal(source),
            _ => {}
        }
        input
    }

    fn accepts(&self, input: &Input) -> bool {
        let is_quick = input.grid.shape.size() <= 6 || input.grid.is_full();
        is_quick && has_one_solution(&input.grid)
    }

    fn samples(&self) -> Samples {
        SAMPLES
    }

    fn built_on(&self) -> BuiltOn {
        self.built_on
    }

    fn clues(&self) -> Vec<Clue> {
        let own = [
            (
                "clue-added",
                "$f puts a value where the puzzle had none, or had another. Put back only the clue that you have just taken out.",
            ),
            (
                "several-solutions",
                "$f removes a clue that is needed. Test the puzzle as it is after each removal, with all the earlier removals in it, and put the clue back if it is not unique.",
            ),
            (
                "nothing-removed",
                "$f removes no clue at all. Is the test reversed, or are the removals made in a copy?",
            ),
            (
                "clues-to-spare",
                "$f keeps a clue that is not needed. Does it stop early, skip some clues, or take several away together? Try every clue, one at a time.",
            ),
        ];
        [moves::CLUES, &own].concat()
    }
}

impl Task for Generate {
    fn signature(&self) -> &'static str {
        "generate($shape, $seed, moves)"
    }

    fn call(&self, input: &Input) -> Output {
        let shape = input.grid.shape;
        let blanks = Rc::new(RefCell::new(Vec::new()));
        let log = Rc::clone(&blanks);
        let mut moves =
            Moves::with_budget(input.budget.unwrap_or(PLENTY)).watched_by(move |board, _, _| {
                log.borrow_mut()
                    .push(board.to_puzzle().as_cells().iter().filter(|&&value| value == 0).count());
            });
        let answer = (self.function)(shape, input.seed, &mut moves);
        let breach = wrong_budget(input, answer.is_err(), &moves)
            .or_else(|| answer.is_ok().then(|| uncounted(shape, &blanks.borrow()))?);
        output(self, input, answer, breach)
    }

    fn check(&self, _: &Input, output: &Output) -> Option<Failure> {
        (output.answer == Made::AMinimalPuzzle.into()).then(|| not_proper(&output.grid))?
    }

    fn generate(&self, source: &mut Generator) -> Input {
        with_any_budget(source)
    }

    fn samples(&self) -> Samples {
        SAMPLES
    }

    fn built_on(&self) -> BuiltOn {
        self.built_on
    }

    fn clues(&self) -> Vec<Clue> {
        let own = [
            (
                "several-solutions",
                "$f returns a puzzle with several solutions. Fill the whole board first, and leave the removing to `remove_clues`.",
            ),
            (
                "nothing-removed",
                "$f returns the full grid. Return what `remove_clues` makes of it.",
            ),
            (
                "clues-to-spare",
                "$f returns a puzzle that is not minimal. Return what `remove_clues` makes of the full grid, with no clue put back.",
            ),
        ];
        [moves::CLUES, &own].concat()
    }
}

fn with_any_budget(source: &mut Generator) -> Input {
    let mut input = source.begin();
    if source.shape.size() > 6 {
        input.budget = Some(BUDGET_WHEN_LARGE);
    } else if source.kind(3) == 2 {
        input.budget = Some(source.below(6 * source.shape.cell_count()) as u64);
    }
    input
}

/// `puzzle` without each of these `cells` in turn, if it then still has one solution.
fn thinned(mut puzzle: Masks, cells: Vec<Cell>) -> Masks {
    for cell in cells {
        let fewer = puzzle.with(cell, full(puzzle.shape));
        if has_one_solution(&fewer) {
            puzzle = fewer;
        }
    }
    puzzle
}

/// A minimal puzzle, with up to two clues put back.
fn nearly_minimal(source: &mut Generator) -> Masks {
    let solution = any_solution(source);
    let mut cells = cells(source.shape);
    cells.sort_by_cached_key(|_| source.below(1000));
    let mut puzzle = thinned(solution.clone(), cells);
    for _ in 0..source.below(3) {
        let cell = source.cell();
        puzzle[cell] = solution[cell];
    }
    puzzle
}

/// A wrong puzzle says more than a wrong count of moves, so only a refusal comes before it.
fn output(
    task: &dyn Task,
    input: &Input,
    answer: Result<Puzzle, GaveUp>,
    breach: Option<Failure>,
) -> Output {
    let output = match answer {
        Ok(puzzle) => Output::new(Made::AMinimalPuzzle, Masks::of_puzzle(&puzzle)),
        Err(GaveUp) => Output::answering(input, Made::GaveUp),
    };
    let is_about_counting = breach.as_ref().is_some_and(|it| it.clue == Some("moves-unrecorded"));
    if is_about_counting
        && (output.grid.shape != input.grid.shape || task.check(input, &output).is_some())
    {
        return output;
    }
    output.with_breach(breach)
}

/// Whether `moves` missed the filling or the removing, given the number of blanks at each move.
fn uncounted(shape: Shape, blanks: &[usize]) -> Option<Failure> {
    let first_solution = blanks.iter().position(|&blanks| blanks == 1);
    let part = if blanks.first().is_none_or(|&blanks| blanks < shape.cell_count() / 2) {
        "filled the blank board"
    } else if first_solution == Some(blanks.len() - 1) {
        "took the clues away"
    } else {
        return None;
    };
    let sentence =
        format!("But the `moves` that it was given did not count the moves that {part}.");
    Some(Failure::new(sentence).suggesting("moves-unrecorded"))
}

fn has_one_solution(puzzle: &Masks) -> bool {
    exact_cover::solutions(puzzle, 2).len() == 1
}

fn on_made(failure: Failure, made: &Masks) -> Failure {
    failure.showing_values("The puzzle that your function returned", &made.to_grid())
}

/// Why `puzzle` does not have one solution and no clue to spare.
fn not_proper(puzzle: &Masks) -> Option<Failure> {
    let found = exact_cover::solutions(puzzle, 2);
    if found.len() != 1 {
        return Some(
            on_made(solution_count("But that puzzle", &found), puzzle)
                .suggesting("several-solutions"),
        );
    }
    let is_spare = |&cell: &Cell| {
        puzzle.known(cell).is_some() && has_one_solution(&puzzle.with(cell, full(puzzle.shape)))
    };
    let cell = puzzle.shape.cells().find(is_spare)?;
    let sentence =
        format!("But that puzzle is not minimal: without {cell}, it still has one solution.");
    let clue = if puzzle.is_full() { "nothing-removed" } else { "clues-to-spare" };
    Some(on_made(Failure::new(sentence), puzzle).focus([cell]).suggesting(clue))
}

/// Expects that any cell can end up with a clue. In a fixed order, the first never does.
fn expect_clues_anywhere(task: &dyn Task, input: &Input) {
    let shape = input.grid.shape;
    let mut never_a_clue: Vec<Cell> = shape.cells().collect();
    for seed in 0..MANY_SEEDS {
        let puzzle = seeds::made_from(task, input, seed);
        never_a_clue.retain(|&cell| puzzle.known(cell).is_none());
        if never_a_clue.is_empty() {
            return;
        }
    }
    let sentence = format!(
        "`{}` ran from {MANY_SEEDS} different seeds, and never returned a puzzle with a clue in the marked cells.",
        task.name()
    );
    let text = "The clues are tried in the same order every time. Shuffle them with the `Random` \
                that comes from the caller's seed.";
    let failure =
        Failure::new(sentence).showing_values("A blank grid", &Masks::open(shape).to_grid());
    fail_with(task, failure.focus(never_a_clue).caused_by("seed-ignored", text));
}
