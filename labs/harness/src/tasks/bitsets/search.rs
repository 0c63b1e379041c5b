//! Checkpoint 5's `search`.

use sudoku_kit::board::{Board, Moves, Order};
use sudoku_kit::{Cell, GaveUp, Puzzle, Value};

use super::boards::{Boards, difference, holder, is_a_board};
use super::moves::{self, Follower, MoreRules, PLENTY, counter, with_earlier_moves, wrong_budget};
use super::next_blank::wrong_blank;
use super::puzzles::{with_a_hidden_fault, with_some_groups_blank};
use crate::check::Call;
use crate::diagnose::{BuiltOn, Clue, Condition, Output, Samples, Task};
use crate::inputs::{Generator, Input};
use crate::reference::masks::{bit, full};
use crate::reference::{Masks, exact_cover};
use crate::runtime::{Failure, allocator, monitor, panics};
use crate::tasks::common::conditions::OF_A_SHAPE;

/// On a large board with many blanks, a search gets only this many moves.
const BUDGET_WHEN_LARGE: u64 = 250;

/// The task `search`, with each of its moves checked.
pub struct BoardSearch {
    /// The student's function.
    pub function: fn(&mut Board, Order, &mut Moves) -> Result<bool, GaveUp>,
    /// The student's `next_blank`. A search that follows it is not blamed for its order.
    pub next_blank: fn(&Board, Order) -> Option<Cell>,
    /// How boxes are numbered.
    pub boards: Boards,
    /// The tasks that it usually calls.
    pub built_on: BuiltOn,
}

/// The task `search`, with its allocations counted too.
pub struct SearchWithoutHeap(pub &'static BoardSearch);

impl BoardSearch {
    /// A call on the board that holds `puzzle`, with plenty of moves.
    pub fn on(&self, puzzle: &Puzzle, order: Order) -> Call<'_, Result<bool, GaveUp>> {
        Call::new(self, Input { order, ..Input::of_puzzle(puzzle) })
    }

    /// Each move must be in the next blank, and new on its board.
    fn rules(&self, input: &Input) -> MoreRules {
        let next_blank = self.next_blank;
        let order = input.order;
        let numbering = self.boards.numbering(input.grid.shape);
        // The moves made on each board along the present branch, with that board's number of values.
        let mut tried: Vec<(usize, Cell, Value)> = Vec::new();
        Box::new(move |_, board, made| {
            if let Some(failure) = difference(&numbering.output(true, board), &made.before) {
                return Some(failure);
            }
            if let Some(failure) = wrong_blank(&made.before, order, made.cell) {
                let own_choice = panics::catch(|| next_blank(board, order));
                monitor::leave_lab();
                if own_choice != Ok(Some(made.cell)) {
                    return Some(failure.suggesting("order-ignored"));
                }
            }
            let depth = made.before.known_count();
            tried.retain(|&(earlier, ..)| earlier <= depth);
            if tried.contains(&(depth, made.cell, made.value)) {
                let failure =
                    Failure::new("But that move has been tried before, on a board just as full.");
                return Some(failure.focus([made.cell]).suggesting("same-value-again"));
            }
            tried.push((depth, made.cell, made.value));
            None
        })
    }
}

impl SearchWithoutHeap {
    /// A call on the board that holds `puzzle`, with plenty of moves.
    pub fn on(&self, puzzle: &Puzzle, order: Order) -> Call<'_, Result<bool, GaveUp>> {
        Call::new(self, Input { order, ..Input::of_puzzle(puzzle) })
    }

    /// Searches with nobody following, since following allocates.
    fn allocations(&self, input: &Input) -> u64 {
        let mut board = self.0.boards.numbering(input.grid.shape).board(&input.grid);
        let mut moves = counter(input, PLENTY);
        // Printing allocates too.
        let _muted = monitor::mute();
        let search = || (self.0.function)(&mut board, input.order, &mut moves);
        allocator::count_allocations(search).0
    }
}

impl Task for BoardSearch {
    fn signature(&self) -> &'static str {
        "search(board, $order, moves)"
    }

    fn call(&self, input: &Input) -> Output {
        let numbering = self.boards.numbering(input.grid.shape);
        let mut board = numbering.board(&input.grid);
        let follower = Follower::new(&input.grid, 1);
        let mut moves = follower.following(counter(input, PLENTY), self.rules(input));
        let answer = (self.function)(&mut board, input.order, &mut moves);

        let output = numbering.output(answer, &board);
        if output.grid.shape != input.grid.shape {
            return output;
        }
        let breach = wrong_budget(input, answer.is_err(), &moves)
            .or_else(|| follower.trail().wrong_board(answer.ok()?, &output));
        output.with_breach(breach.map(|it| with_earlier_moves(input.earlier_moves, it)))
    }

    /// A search is checked as it is called, because that is when its moves are known.
    fn check(&self, _: &Input, _: &Output) -> Option<Failure> {
        None
    }

    fn generate(&self, source: &mut Generator) -> Input {
        let mut input = to_search(source);
        input.order = source.pick(&[Order::Plain, Order::FewestOptions]);
        input
    }

    fn accepts(&self, input: &Input) -> bool {
        is_a_quick_board(input)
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
                "same-value-again",
                "$f keeps a value among the options of its cell after it has failed. Remove its flag before you remember the untried options.",
            ),
            (
                "order-ignored",
                "$f does not fill the blank that `next_blank` gives. Pass `order` on, and ask again after every move.",
            ),
        ];
        [moves::CLUES, &own].concat()
    }

    fn conditions(&self) -> &'static [&'static [Condition]] {
        &[OF_A_SEARCH, OF_A_SHAPE]
    }
}

impl Task for SearchWithoutHeap {
    fn signature(&self) -> &'static str {
        self.0.signature()
    }

    fn call(&self, input: &Input) -> Output {
        // This comes first, because a `Vec` that is kept between calls grows only once.
        let allocations = panics::catch(|| self.allocations(input)).unwrap_or(0);
        let output = self.0.call(input);
        if output.breach.is_some() {
            return output;
        }
        let text = "`search`, or a function that it calls, uses the heap. Look for a `Vec`, a `Box`, \
                    a `BTreeSet`, `collect` or `format!`. Under `cargo test`, a print counts too.";
        let failure =
            Failure::new(format!("Its count of allocations was {allocations}, and should be 0."));
        let failure = with_earlier_moves(input.earlier_moves, failure);
        output.with_breach((allocations > 0).then(|| failure.caused_by("heap-used", text)))
    }

    fn check(&self, _: &Input, _: &Output) -> Option<Failure> {
        None
    }

    fn generate(&self, source: &mut Generator) -> Input {
        self.0.generate(source)
    }

    fn accepts(&self, input: &Input) -> bool {
        self.0.accepts(input)
    }

    fn samples(&self) -> Samples {
        SAMPLES
    }

    fn built_on(&self) -> BuiltOn {
        self.0.built_on
    }

    fn clues(&self) -> Vec<Clue> {
        self.0.clues()
    }
}

pub const SAMPLES: Samples = Samples { four: 100, six: 60, medium: 6, large: 3 };

/// A board with no repeat that any search finishes quickly. It may come with a small budget.
pub fn to_search(source: &mut Generator) -> Input {
    let mut input = Input { grid: source.easy_puzzle(), ..source.begin() };
    if source.chance(25) {
        input.earlier_moves = source.pick(&[1, 100, 1000]);
    }
    let is_large = source.shape.size() > 6;
    match source.kind(10) {
        3 | 6 | 8 => {
            input.grid = with_some_groups_blank(source);
            input.budget = is_large.then_some(BUDGET_WHEN_LARGE);
        }
        4 => input.grid = with_a_hidden_fault(source),
        2 if is_large => {
            // A search has to go back here, in the last cells and with the largest values.
            input.grid = source.solution();
            let first_blank = source.shape.cell_count() - 3 * source.shape.size();
            input.grid.words[first_blank..].fill(full(source.shape));
            input.budget = Some(BUDGET_WHEN_LARGE);
        }
        0 => {}
        _ if is_large => {}
        5 => {
            input.grid = with_dead_ends(source);
            input.budget = Some(source.below(2 * input.grid.open_cells().len() + 1) as u64);
        }
        _ => input.grid = with_dead_ends(source),
    }
    input
}

/// A small board on which a search often has to go back, and may find no solution.
fn with_dead_ends(source: &mut Generator) -> Masks {
    let mut grid = source.blurred(if source.shape.size() == 4 { 20 } else { 35 }, 100);
    let cell = source.cell();
    let value = source.value();
    if source.chance(50) && holder(&grid, cell, value).is_none() {
        grid[cell] = bit(value);
    }
    grid
}

/// A board with many blanks may take a right search very long.
pub fn is_quick_to_search(input: &Input) -> bool {
    input.grid.open_cells().len() <= 28 || input.budget.is_some()
}

pub fn is_a_quick_board(input: &Input) -> bool {
    is_a_board(&input.grid) && is_quick_to_search(input)
}

pub const OF_A_SEARCH: &[Condition] = &[
    ("the board is full from the start", |it| it.grid.is_full()),
    ("just one cell is blank", |it| it.grid.open_cells().len() == 1),
    ("there is no solution", |it| exact_cover::solutions(&it.grid, 1).is_empty()),
    ("there are several solutions", |it| exact_cover::solutions(&it.grid, 2).len() == 2),
    ("the budget is small", |it| it.budget.is_some()),
    ("`moves` has counted some moves before the call", |it| it.earlier_moves > 0),
];
