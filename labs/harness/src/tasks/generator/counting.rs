//! `count_solutions` and `is_unique`.

use sudoku_kit::board::{Board, Moves};
use sudoku_kit::{GaveUp, Puzzle, Shape};

use crate::check::Call;
use crate::diagnose::{Answer, BuiltOn, Clue, Condition, Output, Samples, Task};
use crate::inputs::setup::two_solutions;
use crate::inputs::{Example, Generator, Input};
use crate::reference::masks::bit;
use crate::reference::rules::{self, Deduction};
use crate::reference::{Masks, exact_cover};
use crate::runtime::Failure;
use crate::tasks::bitsets::Boards;
use crate::tasks::bitsets::moves::{
    self, Follower, MoreRules, PLENTY, Trail, counter, made, not_restored, with_earlier_moves,
    wrong_budget,
};
use crate::tasks::bitsets::search::{
    OF_A_SEARCH, SAMPLES, is_a_quick_board, is_quick_to_search, to_search,
};
use crate::tasks::common::conditions::OF_A_SHAPE;

/// The task `count_solutions`.
pub struct CountSolutions {
    /// The student's function.
    pub function: fn(&mut Board, usize, &mut Moves) -> Result<usize, GaveUp>,
    /// How boxes are numbered.
    pub boards: Boards,
}

/// The task `is_unique`.
pub struct IsUnique {
    /// The student's function.
    pub function: fn(&Puzzle, &mut Moves) -> Result<bool, GaveUp>,
    /// The tasks that it usually calls.
    pub built_on: BuiltOn,
}

impl CountSolutions {
    /// A call on the board that holds `puzzle`, with plenty of moves.
    pub fn on(&self, puzzle: &Puzzle, limit: usize) -> Call<'_, Result<usize, GaveUp>> {
        Call::new(self, Input { limit, ..Input::of_puzzle(puzzle) })
    }
}

impl IsUnique {
    /// A call on this puzzle, with plenty of moves.
    pub fn on(&self, puzzle: &Puzzle) -> Call<'_, Result<bool, GaveUp>> {
        Call::new(self, Input::of_puzzle(puzzle))
    }
}

impl Task for CountSolutions {
    fn signature(&self) -> &'static str {
        "count_solutions(board, $limit, moves)"
    }

    fn call(&self, input: &Input) -> Output {
        let numbering = self.boards.numbering(input.grid.shape);
        let mut board = numbering.board(&input.grid);
        let follower = Follower::new(&input.grid, input.limit);
        let mut moves = follower.following(counter(input, PLENTY), no_move_after(input.limit));
        let answer = (self.function)(&mut board, input.limit, &mut moves);

        let output = numbering.output(answer, &board);
        if output.grid.shape != input.grid.shape {
            return output;
        }
        let breach = wrong_budget(input, answer.is_err(), &moves).or_else(|| {
            let count = answer.ok()?;
            not_restored(&input.grid, &output)
                .or_else(|| wrong_count(input, count, &follower.trail()))
                .or_else(|| too_few_moves(&input.grid, count, made(input, &moves)))
        });
        output.with_breach(breach.map(|it| with_earlier_moves(input.earlier_moves, it)))
    }

    /// A search is checked as it is called, because that is when its moves are known.
    fn check(&self, _: &Input, _: &Output) -> Option<Failure> {
        None
    }

    fn generate(&self, source: &mut Generator) -> Input {
        let input = Input { limit: source.pick(&[1, 1, 2, 2, 3, 4, 7, 30]), ..to_count(source) };
        if source.kind(7) == 6 && source.shape == Shape::SIX {
            // Boards that differ and have the same flags hardly ever come up by chance.
            let grid = source.shuffled(&Masks::of_puzzle(&Example::named("lookalikes-6x6").puzzle));
            return Input { grid, limit: 30, ..input };
        }
        input
    }

    fn accepts(&self, input: &Input) -> bool {
        is_a_quick_board(input)
    }

    fn samples(&self) -> Samples {
        SAMPLES
    }

    fn clues(&self) -> Vec<Clue> {
        let own = [
            (
                "past-the-limit",
                "$f goes on after it has found `limit` solutions. Stop as soon as you have enough, at every depth. A deeper call may look only for those that are still missing.",
            ),
            (
                "count-too-high",
                "$f counts more solutions than there are. Is a dead end counted as a solution, or is a solution added twice? Does a short cut, or a remembered count, answer for blanks that were never filled?",
            ),
            (
                "count-too-low",
                "$f counts fewer solutions than its moves complete. Add up the counts of all the options. A full board counts as 1.",
            ),
            (
                "stops-at-one",
                "$f stops after its first solution. Go on to the other options, and add up.",
            ),
            (
                "narrow-integer",
                "$f stops too soon when `limit` is very large. Is the limit kept in a narrow integer, such as `u8` or `i32`? Keep it in a `usize`.",
            ),
            (
                "stops-early",
                "On some boards, $f counts too few solutions and has not tried every option. Check the test that ends the loop, and the limit that a deeper call gets. If you remember counts, can two different boards have the same key?",
            ),
        ];
        [moves::CLUES, &own].concat()
    }

    fn conditions(&self) -> &'static [&'static [Condition]] {
        &[OF_A_SEARCH, OF_A_SHAPE]
    }
}

impl Task for IsUnique {
    fn signature(&self) -> &'static str {
        "is_unique(puzzle, moves)"
    }

    fn call(&self, input: &Input) -> Output {
        let follower = Follower::new(&input.grid, 2);
        let mut moves = follower.following(counter(input, PLENTY), no_move_after(2));
        let answer = (self.function)(&input.grid.to_puzzle(), &mut moves);
        let breach = wrong_budget(input, answer.is_err(), &moves).or_else(|| {
            let is_unique = answer.ok()?;
            let wrong = wrong_uniqueness(&input.grid, is_unique, &follower.trail());
            if made(input, &moves) > 0 {
                return wrong;
            }
            without_a_move(&input.grid, is_unique, wrong)
        });
        let breach = breach.map(|it| with_earlier_moves(input.earlier_moves, it));
        Output::answering(input, Answer::Decision(answer)).with_breach(breach)
    }

    /// A search is checked as it is called, because that is when its moves are known.
    fn check(&self, _: &Input, _: &Output) -> Option<Failure> {
        None
    }

    fn generate(&self, source: &mut Generator) -> Input {
        let mut input = to_count(source);
        if source.kind(7) == 4 && source.shape == Shape::SIX {
            // Few givens and one solution hardly ever come together by chance.
            input.grid = source.shuffled(&Masks::of_puzzle(&Example::named("wall-6x6").puzzle));
        }
        if source.kind(7) == 2 {
            input.grid = if source.chance(50) { source.solution() } else { input.grid };
            for _ in 0..2 {
                input.grid[source.member(input.unit)] = bit(input.value);
            }
        }
        input
    }

    fn accepts(&self, input: &Input) -> bool {
        is_quick_to_search(input)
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
                "past-the-limit",
                "$f goes on after its second solution. Two solutions answer the question, so count with a limit of 2.",
            ),
            (
                "short-cut",
                "$f gives a wrong answer before `moves` has counted any move. Does a short cut, such as a count of the givens or a test for empty lines, decide? What is true of a 9x9 need not be true of other shapes. Let `count_solutions` decide, with the same `moves`.",
            ),
            (
                "none-is-unique",
                "$f calls a puzzle with no solution unique. Unique means exactly one solution, so compare the count with `== 1`.",
            ),
            (
                "repeat-is-unique",
                "$f calls a puzzle with a repeated given unique. When `load` returns None, there is no solution, so return Ok(false).",
            ),
            (
                "stops-at-one",
                "$f calls a puzzle unique before its moves have looked for a second solution. Count with a limit of 2, whatever the puzzle.",
            ),
            (
                "several-is-unique",
                "$f finds two solutions, and still calls the puzzle unique. Compare the count with `== 1`.",
            ),
            (
                "unique-refused",
                "$f returns Ok(false) for a puzzle with exactly one solution. Count with a limit of 2, and compare the count with `== 1`.",
            ),
        ];
        [moves::CLUES, &own].concat()
    }

    fn conditions(&self) -> &'static [&'static [Condition]] {
        &[OF_A_SEARCH, OF_A_SHAPE]
    }
}

fn to_count(source: &mut Generator) -> Input {
    let mut input = to_search(source);
    if source.shape.size() > 6 && source.kind(10) == 1 {
        input.grid = Masks::of_puzzle(&two_solutions(source.shape));
    }
    input
}

fn no_move_after(limit: usize) -> MoreRules {
    Box::new(move |trail, _, _| {
        let has_enough = trail.solutions.len() == limit;
        has_enough.then(|| {
            let sentence = format!("But its earlier moves have completed enough solutions already: {limit}. It should have stopped then.");
            Failure::new(sentence).suggesting("past-the-limit")
        })
    })
}

fn wrong_count(input: &Input, count: usize, trail: &Trail) -> Option<Failure> {
    let right = exact_cover::solutions(&input.grid, input.limit).len();
    if count == right {
        return None;
    }
    let completed = trail.solutions.len().max(usize::from(input.grid.is_full()));
    let clue = match completed {
        _ if count > right => "count-too-high",
        _ if count < completed => "count-too-low",
        0 if input.limit > i32::MAX as usize && !trail.has_gone_back => "narrow-integer",
        0 if !trail.has_gone_back => "first-option-only",
        _ if input.limit > 255 && count == input.limit % 256 => "narrow-integer",
        1 => "stops-at-one",
        _ => "stops-early",
    };
    let more = if right == input.limit { " or more" } else { "" };
    let sentence =
        format!("The number of solutions here is {right}{more}, so it should return Ok({right}).");
    Some(Failure::new(sentence).suggesting(clue))
}

/// To reach a solution, every blank but the last must have been filled.
fn too_few_moves(start: &Masks, solutions: usize, moves: u64) -> Option<Failure> {
    let blanks = start.open_cells().len();
    if solutions == 0 || moves as usize + 1 >= blanks {
        return None;
    }
    let sentence = format!(
        "The board has {blanks} blanks, but the number of moves that `moves` counted is {moves}."
    );
    Some(Failure::new(sentence).suggesting(if moves == 0 {
        "moves-unrecorded"
    } else {
        "some-unrecorded"
    }))
}

fn wrong_uniqueness(puzzle: &Masks, is_unique: bool, trail: &Trail) -> Option<Failure> {
    let found = exact_cover::solutions(puzzle, 2);
    if is_unique == (found.len() == 1) {
        return None;
    }
    let clue = match found.len() {
        0 if rules::repeat(puzzle).is_some() => "repeat-is-unique",
        0 => "none-is-unique",
        1 => "unique-refused",
        _ if trail.solutions.len() < 2 => "stops-at-one",
        _ => "several-is-unique",
    };
    Some(solution_count("But this puzzle", &found).suggesting(clue))
}

/// What is wrong with an answer for which no move was made. `wrong` says whether it is false.
fn without_a_move(puzzle: &Masks, is_unique: bool, wrong: Option<Failure>) -> Option<Failure> {
    // Rules of deduction make no moves, and they may be enough.
    let needs_a_search = rules::closure(puzzle, Deduction::Both).is_some_and(|end| !end.is_full());
    if let Some(failure) = wrong {
        let is_a_short_cut = needs_a_search || !is_unique && !puzzle.is_full();
        return Some(if is_a_short_cut { failure.suggesting("short-cut") } else { failure });
    }
    // There are sound short cuts to "no", such as two values that no given holds.
    if !is_unique || !needs_a_search {
        return None;
    }
    let failure = Failure::new("But `moves` counted no move, and this puzzle needs a search.");
    Some(failure.suggesting("moves-unrecorded"))
}

/// Says how many solutions were `found` for `subject`, and where two of them differ.
pub fn solution_count(subject: &str, found: &[Masks]) -> Failure {
    match found {
        [] => Failure::new(format!("{subject} has no solution.")),
        [_] => Failure::new(format!("{subject} has exactly one solution.")),
        [one, other, ..] => {
            let sentence =
                format!("{subject} has several solutions. Two of them differ in the marked cells.");
            Failure::new(sentence).focus(one.cells_where(&|cell| one[cell] != other[cell]))
        }
    }
}
