//! Follows the moves of a search on a board. Checkpoint 6's searches are followed in the same way.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use sudoku_kit::board::{Board, Moves};
use sudoku_kit::text::wrap;
use sudoku_kit::{Cell, Value};

use super::boards::{BOARD_AFTERWARDS, difference, holder, values_of};
use crate::diagnose::{Clue, Output};
use crate::inputs::Input;
use crate::reference::masks::bit;
use crate::reference::{Masks, exact_cover, rules};
use crate::runtime::{Failure, spell};

/// Far more moves than one search of the suite takes, in any order.
pub const PLENTY: u64 = 20_000;

/// Checking a move costs more than making it. After this many, only the result is checked.
const MOVES_CHECKED: usize = 12_000;

/// The `Moves` for a call on `input`. It allows `plenty` more moves, if `input` has no budget.
pub fn counter(input: &Input, plenty: u64) -> Moves {
    let mut moves = Moves::with_budget(input.earlier_moves + input.budget.unwrap_or(plenty));
    let board = Board::blank(input.grid.shape);
    for _ in 0..input.earlier_moves {
        moves.record(&board, Cell::new(0, 0), 1).expect("the budget covers the earlier moves");
    }
    moves
}

/// How many moves the call on `input` has recorded.
pub fn made(input: &Input, moves: &Moves) -> u64 {
    moves.count().saturating_sub(input.earlier_moves)
}

/// Says so if the call's `Moves` was not new, since no picture shows that.
pub fn with_earlier_moves(earlier_moves: u64, failure: Failure) -> Failure {
    if earlier_moves == 0 {
        return failure;
    }
    failure.adding(format!("Before this call, `moves.count()` was {earlier_moves} already."))
}

/// One recorded move, with the values on the board before it.
pub struct Move {
    pub before: Masks,
    pub cell: Cell,
    pub value: Value,
}

/// What a search has done so far.
pub struct Trail {
    start: Masks,
    count: usize,
    /// For each cell, the values that have been recorded there.
    recorded: Masks,
    /// The different solutions that its moves have completed. Only so many are kept.
    pub solutions: Vec<Masks>,
    solutions_kept: usize,
    /// Whether a move was made on a board with no more values than that of the move before.
    pub has_gone_back: bool,
    last_count_of_values: usize,
}

/// A rule for moves that only some searches have. It sees the trail before the move is added.
pub type MoreRules = Box<dyn FnMut(&Trail, &Board, &Move) -> Option<Failure>>;

/// A [`Trail`] that a `Moves` adds to.
pub struct Follower(Rc<RefCell<Trail>>);

impl Follower {
    pub fn new(start: &Masks, solutions_kept: usize) -> Self {
        Self(Rc::new(RefCell::new(Trail {
            start: start.clone(),
            count: 0,
            recorded: Masks::filled(start.shape, 0),
            solutions: Vec::new(),
            solutions_kept,
            has_gone_back: false,
            last_count_of_values: 0,
        })))
    }

    /// Makes `moves` stop the search at its first wrong move.
    pub fn following(&self, moves: Moves, mut more_rules: MoreRules) -> Moves {
        let trail = Rc::clone(&self.0);
        let earlier_moves = moves.count();
        moves.watched_by(move |board, cell, value| {
            if trail.borrow().count >= MOVES_CHECKED {
                trail.borrow_mut().add_unchecked(cell, value);
                return;
            }
            let made = Move { before: values_of(board), cell, value };
            let fault = {
                let trail = trail.borrow();
                trail.fault(&made).or_else(|| more_rules(&trail, board, &made))
            };
            if let Some(failure) = fault {
                let opening =
                    format!("Move {} puts {} in {cell}.", trail.borrow().count + 1, spell(value));
                let caption = "The board that your function recorded with that move";
                with_earlier_moves(earlier_moves, failure)
                    .beginning_with(&opening)
                    .showing_values(caption, &made.before.to_grid())
                    .raise();
            }
            trail.borrow_mut().add(&made);
        })
    }

    pub fn trail(&self) -> Ref<'_, Trail> {
        self.0.borrow()
    }
}

impl Trail {
    fn add(&mut self, made: &Move) {
        let count_of_values = made.before.known_count();
        self.has_gone_back |= self.count > 0 && count_of_values <= self.last_count_of_values;
        self.last_count_of_values = count_of_values;
        self.count += 1;
        self.recorded[made.cell] |= bit(made.value);
        if count_of_values + 1 == made.before.words.len()
            && self.solutions.len() < self.solutions_kept
        {
            let solution = made.before.with(made.cell, bit(made.value));
            if !self.solutions.contains(&solution) {
                self.solutions.push(solution);
            }
        }
    }

    fn add_unchecked(&mut self, cell: Cell, value: Value) {
        if self.start.shape.contains(cell) {
            self.recorded[cell] |= bit(value);
        }
    }

    fn fault(&self, &Move { ref before, cell, value }: &Move) -> Option<Failure> {
        let shape = self.start.shape;
        if before.shape != shape || !shape.contains(cell) || !shape.values().contains(&value) {
            let failure = Failure::new(format!("But that does not fit this {shape} board."));
            return Some(failure.suggesting(if value == 0 {
                "values-from-zero"
            } else {
                "not-an-option"
            }));
        }
        if let Some(held) = before.known(cell) {
            let failure =
                Failure::new(format!("But that cell holds {} already.", spell(held))).focus([cell]);
            return Some(match self.recorded.allows(cell, held) {
                false if held == value => failure.suggesting("recorded-late"),
                true if held != value => failure.suggesting("move-not-erased"),
                _ => failure,
            });
        }
        if let Some((other, unit)) = holder(before, cell, value) {
            let sentence = format!("But {other} in its {} has that value.", unit.kind());
            return Some(
                Failure::new(sentence).focus([cell]).evidence([other]).suggesting("not-an-option"),
            );
        }
        self.unexplained(before)
    }

    /// A cell of the board with these `values` that neither the start nor a recorded move explains.
    fn unexplained(&self, values: &Masks) -> Option<Failure> {
        for (index, &mask) in values.words.iter().enumerate() {
            let start = self.start.words[index];
            if mask == start || !start.is_power_of_two() && self.recorded.words[index] & mask != 0 {
                continue;
            }
            let cell = Cell::new(index / values.shape.size(), index % values.shape.size());
            let (clue, sentence) = match (self.start.known(cell), values.known(cell)) {
                (Some(given), _) => (
                    "given-changed",
                    format!("But the given {} in {cell} has been erased or changed.", spell(given)),
                ),
                (None, value) => (
                    if self.count == 0 { "moves-unrecorded" } else { "some-unrecorded" },
                    format!(
                        "But {cell} holds {}, and that move was not recorded in `moves`.",
                        spell(value?)
                    ),
                ),
            };
            return Some(Failure::new(sentence).focus([cell]).suggesting(clue));
        }
        None
    }

    /// What is wrong with the board of a search that says that it has `found` a solution, or none.
    pub fn wrong_board(&self, found: bool, output: &Output) -> Option<Failure> {
        if found {
            let failure = not_a_solution(&output.grid).or_else(|| self.unexplained(&output.grid));
            let failure =
                failure.map(|it| it.showing_values(BOARD_AFTERWARDS, &output.grid.to_grid()));
            return failure.or_else(|| difference(output, &output.grid));
        }
        if exact_cover::solutions(&self.start, 1).is_empty() {
            return not_restored(&self.start, output);
        }
        let clue = match (self.solutions.is_empty(), self.has_gone_back) {
            (false, _) => "solution-dropped",
            _ if self.count == 0 => "gives-up-at-once",
            (true, false) if !self.is_at_a_dead_end() => "options-lost",
            (true, false) => "first-option-only",
            (true, true) => "options-skipped",
        };
        let failure = Failure::new("But this board has a solution.").suggesting(clue);
        if self.count < MOVES_CHECKED {
            return Some(failure);
        }
        let question = "This search was a long one. Does your code stop after a fixed number of \
                        moves, dead ends or new starts? Only `moves` says when to give up.";
        Some(failure.adding(wrap(question, "")))
    }

    /// Whether the moves of a search that has not gone back leave a blank with no option.
    fn is_at_a_dead_end(&self) -> bool {
        let shape = self.start.shape;
        let values = Masks::from_fn(shape, &|cell| match self.recorded[cell] {
            0 => self.start[cell],
            moved => moved,
        });
        let has_no_option = |cell| shape.values().all(|it| holder(&values, cell, it).is_some());
        values.open_cells().into_iter().any(has_no_option)
    }
}

fn not_a_solution(values: &Masks) -> Option<Failure> {
    if let Some(&cell) = values.open_cells().first() {
        let failure = Failure::new(format!("But {cell} is blank, so the board holds no solution."));
        return Some(failure.focus([cell]).suggesting("unsolved-left"));
    }
    let (unit, pair) = rules::repeat(values)?;
    Some(
        Failure::new(format!("But {unit} holds a value twice."))
            .focus(pair)
            .suggesting("not-an-option"),
    )
}

/// How the board of `output` differs from the board at the `start`.
pub fn not_restored(start: &Masks, output: &Output) -> Option<Failure> {
    let failure =
        difference(output, start)?.beginning_with("It must leave the board as it found it.");
    if !output.grid.is_within(start) {
        return Some(failure.suggesting("given-changed"));
    }
    Some(if output.grid != *start { failure.suggesting("move-not-erased") } else { failure })
}

/// What is wrong with the use of `moves` by a search that has returned.
pub fn wrong_budget(input: &Input, gave_up: bool, moves: &Moves) -> Option<Failure> {
    match (gave_up, moves.ran_out()) {
        (true, false) => Some(
            Failure::new("But `moves` had not refused any move.").suggesting("gives-up-unasked"),
        ),
        (false, true) => {
            let sentence = format!(
                "A move was refused after {}, so it should return Err(GaveUp).",
                made(input, moves)
            );
            Some(Failure::new(sentence).suggesting("refusal-ignored"))
        }
        (true, true) if input.budget.is_none() => {
            let sentence =
                format!("It made {} moves, on work that needs far fewer.", made(input, moves));
            Some(Failure::new(sentence).suggesting("too-many-moves"))
        }
        _ => None,
    }
}

/// The clues that any search on a board may give.
pub const CLUES: &[Clue] = &[
    (
        "values-from-zero",
        "$f tries the value 0. If that comes from `trailing_zeros`, remember that bit 0 stands for 1.",
    ),
    (
        "recorded-late",
        "The value is on the board already when $f records its move. Record first, and then place.",
    ),
    (
        "moves-unrecorded",
        "$f does work that the `moves` it was given does not count. Call `moves.record` before each `place`, and pass the same `moves` to whatever you call.",
    ),
    (
        "some-unrecorded",
        "$f records only some of its moves in the `moves` that it was given. Record every value that you place, forced or not, and pass the same `moves` to deeper calls.",
    ),
    (
        "given-changed",
        "$f erases or changes a value that was on the board at the start. Erase only the cells that you have filled.",
    ),
    (
        "flags-out-of-step",
        "$f leaves flags that do not belong to the values. Change a cell only with `place` and `erase`, and erase a value before you place another.",
    ),
    (
        "move-not-erased",
        "$f leaves a value that it has tried on the board. Erase a move whenever you take it back, and also before you return early.",
    ),
    (
        "not-an-option",
        "$f tries a value that is not an option of its cell. Ask for the options again after the board has changed.",
    ),
    (
        "refusal-ignored",
        "$f does not return an Err from `record`, or from a function that calls it. Use `?`. Giving up is not an answer.",
    ),
    (
        "gives-up-unasked",
        "$f gives up by itself, or uses a `Moves` of its own. Only the `moves` that it is given says when to give up.",
    ),
    (
        "solution-dropped",
        "$f completes a solution, and still says that there is none. When no blank is left, return Ok(true) at once, from every depth.",
    ),
    (
        "unsolved-left",
        "$f says that it has a solution, but the board has blanks. Is a dead end taken for a full board, or is the solution erased or left in a copy?",
    ),
    (
        "first-option-only",
        "In the calls that go wrong, $f meets a dead end and tries no other option. When a move fails, erase it and try the cell's next option. Are the untried options lost, or does a short cut leave them out?",
    ),
    (
        "options-lost",
        "$f says that there is no solution, though every blank still had an option after its last move. Are some options lost, as they are in an integer that is narrower than `Flags`?",
    ),
    (
        "options-skipped",
        "$f goes back, but it stops before it has tried every option. It may have to take back many moves in a row, as far as the first. If a short cut leaves options out, is it right on every board?",
    ),
    (
        "gives-up-at-once",
        "$f says that there is no solution before it has made any move. Check what it does with a full board, and with its first blank.",
    ),
];
