//! Judges for checkpoint 5's small functions. Its search is judged in [`moves`](super::moves).

use sudoku_kit::board::{Board, Flags, Order};
use sudoku_kit::{Cell, Puzzle, Shape, Unit, Value};

use crate::Failure;
use crate::boards::{bit, board, fail, free, holder, picture, with_given, word};
use crate::failure::spell;
use crate::panics::holds;

/// Expects `place` to put `value` in `cell` of the board that holds the rest of `puzzle`.
pub fn placing(place: fn(&mut Board, Cell, Value), puzzle: &Puzzle, cell: Cell, value: Value) {
    let before = board(&with_given(puzzle, cell, None));
    let expected = board(&with_given(puzzle, cell, Some(value)));
    let mut after = before.clone();
    place(&mut after, cell, value);
    let lead = format!("After `place` put {} in {cell}", spell(value));
    let Some(failure) = difference(&lead, &after, &expected) else { return };
    let units = || puzzle.shape().units_of(cell);
    let every = |test: &dyn Fn(Flags, Flags) -> bool| {
        units().all(|unit| test(word(&before, unit), word(&after, unit)))
    };
    let wrong: Vec<Unit> =
        units().filter(|&unit| word(&after, unit) != word(&expected, unit)).collect();
    let skipped = wrong
        .first()
        .filter(|&&unit| wrong.len() == 1 && word(&after, unit) == word(&before, unit));
    let kind = skipped.map_or(String::new(), |unit| unit.kind().to_string());
    fail(
        failure
            .pattern(
                !wrong.is_empty() && every(&|_, now| now == bit(value)),
                "flags-overwritten",
                "each of the three words holds the new value alone. `|=` keeps what was there.",
            )
            .pattern(
                every(&|was, now| now == was | bit(value) << 1),
                "bit-too-high",
                "the bit above the right one was set. The value 1 is bit 0, as in `flag`.",
            )
            .pattern(skipped.is_some(), "unit-skipped", format!("two of the three words are right, and the word of the cell's {kind} did not change.")),
    )
}

/// Expects `erase` to blank `cell` of the board that holds `puzzle`.
pub fn erasing(erase: fn(&mut Board, Cell), puzzle: &Puzzle, cell: Cell) {
    let (before, expected) = (board(puzzle), board(&with_given(puzzle, cell, None)));
    let mut after = before.clone();
    erase(&mut after, cell);
    let held = puzzle.given(cell);
    let lead =
        format!("After `erase` on {cell}, which held {}", held.map_or("nothing".into(), spell));
    let Some(failure) = difference(&lead, &after, &expected) else { return };
    let units = || puzzle.shape().units_of(cell);
    fail(
        failure
            .pattern(
                held.is_some_and(|value| units().all(|unit| word(&after, unit) == bit(value))),
                "mask-not-inverted",
                "each word kept the erased value and lost the rest. `& !flag` does the opposite.",
            )
            .pattern(
                held.is_some() && units().all(|unit| word(&after, unit) == word(&before, unit)),
                "flags-kept",
                "no flag changed, so the value still counts as taken.",
            ),
    )
}

/// Expects the options of `cell`, on the board that holds the rest of `puzzle`.
pub fn options(options: fn(&Board, Cell) -> Flags, puzzle: &Puzzle, cell: Cell) {
    let (shape, puzzle) = (puzzle.shape(), with_given(puzzle, cell, None));
    let start = board(&puzzle);
    let (answer, expected) = (options(&start, cell), free(&start, cell));
    if answer == expected {
        return;
    }
    let value = (answer ^ expected).trailing_zeros() as Value + 1;
    let clash = holder(&puzzle, cell, value);
    let reason = match clash {
        Some((other, unit)) => format!("{other} in its {} is {}", unit.kind(), spell(value)),
        None if shape.values().contains(&value) => format!("nothing forbids {}", spell(value)),
        None => format!("a {shape} board has no value {value}"),
    };
    let every_value = free(&Board::blank(shape), cell);
    let sentence = format!(
        "The options of {cell} are {}, but `options` returned {}: {reason}.",
        in_binary(expected, shape),
        in_binary(answer, shape)
    );
    fail(
        picture(Failure::new(sentence), "The board", &puzzle)
            .focus([cell])
            .evidence(clash.map(|(other, _)| other))
            .pattern(
                answer == expected | !every_value,
                "no-mask",
                "every bit above the largest value is set. `!` flips all 32 of them.",
            )
            .pattern(
                holds(|| options(&Board::blank(shape), cell) == bit(*shape.values().end())),
                "mask-of-one-bit",
                "on a blank board, only the largest value is an option. `1 << size - 1` subtracts first, and `(1 << size) - 1` does not.",
            )
            .pattern(
                answer == (expected | !every_value) & 0x1ff,
                "nine-values",
                "that would be right if the values were always 1 to 9.",
            )
            .pattern(
                expected != 0 && expected != every_value && answer == every_value & !expected,
                "taken-not-free",
                "those are exactly the values that are taken.",
            ),
    )
}

/// Expects the board of `puzzle`, or `None` if it repeats a given.
pub fn loading(puzzle: &Puzzle, answer: Option<Board>) {
    let repeat =
        puzzle.givens().find_map(|(cell, value)| Some((cell, holder(puzzle, cell, value)?)));
    let failure = |sentence: String| picture(Failure::new(sentence), "The puzzle", puzzle);
    match (answer, repeat) {
        (None, Some(_)) => {}
        (None, None) => fail(failure("`load` returned None, but no given is repeated.".into())),
        (Some(answer), Some((cell, (other, unit)))) => fail(
            failure(format!(
                "{cell} and {other} in {unit} have the same given, so `load` should return None."
            ))
            .focus([cell, other])
            .pattern(
                answer == board(puzzle),
                "repeat-placed",
                "both were placed. Flags cannot count to two, so look before you place.",
            ),
        ),
        (Some(answer), None) => {
            if let Some(failure) = difference("After `load`", &answer, &board(puzzle)) {
                fail(failure);
            }
        }
    }
}

/// Expects the blank of `puzzle` that comes next in `order`.
pub fn choice(next_blank: fn(&Board, Order) -> Option<Cell>, puzzle: &Puzzle, order: Order) {
    let start = board(puzzle);
    let answer = next_blank(&start, order);
    let Some(failure) = wrong_blank("`next_blank` chose", &start, order, answer) else { return };
    let counts = || blanks(&start).map(|cell| free(&start, cell).count_ones());
    let chosen = answer.filter(|&cell| blanks(&start).any(|blank| blank == cell));
    let skips_dead_ends = order == Order::FewestOptions
        && counts().any(|count| count == 0)
        && chosen.is_some_and(|cell| {
            Some(free(&start, cell).count_ones()) == counts().filter(|&count| count > 0).min()
        });
    fail(failure.pattern(
        skips_dead_ends,
        "dead-end-skipped",
        "that is the best of the blanks that have an option. One with none is better still: it ends a hopeless branch at once.",
    ))
}

pub(super) fn blanks(board: &Board) -> impl Iterator<Item = Cell> {
    board.shape().cells().filter(|&cell| board.value(cell).is_none())
}

/// Why `answer` is not the next blank of `board`, whose flags are in step.
pub(super) fn wrong_blank(
    who_chose: &str,
    board: &Board,
    order: Order,
    answer: Option<Cell>,
) -> Option<Failure> {
    let failure = |why: String| {
        let chosen = answer.map_or("no cell".into(), |cell| cell.to_string());
        let sentence = format!("With Order::{order:?}, {who_chose} {chosen}, {why}.");
        picture(Failure::new(sentence), "The board", &board.to_puzzle()).focus(answer)
    };
    let Some(chosen) = answer else {
        return blanks(board)
            .next()
            .map(|cell| failure(format!("but {cell} is blank")).focus([cell]));
    };
    if !board.shape().contains(chosen) || board.value(chosen).is_some() {
        return Some(failure("which is not a blank of this board".into()));
    }
    let count = |cell| free(board, cell).count_ones();
    let (better, why) = match order {
        Order::Plain => {
            let first = blanks(board).next().filter(|&first| first != chosen)?;
            (first, format!("but {first} is blank and comes before it"))
        }
        Order::FewestOptions => {
            let best = blanks(board).min_by_key(|&cell| count(cell));
            let best = best.filter(|&best| count(best) < count(chosen))?;
            (
                best,
                format!(
                    "where the number of options is {}, but in {best} it is {}",
                    count(chosen),
                    count(best)
                ),
            )
        }
    };
    Some(failure(why).evidence([better]))
}

/// The first way in which `answer` is not `expected`, in a sentence that begins with `lead`.
pub(super) fn difference(lead: &str, answer: &Board, expected: &Board) -> Option<Failure> {
    if answer == expected {
        return None;
    }
    let shape = expected.shape();
    let failure = |what: String| {
        picture(Failure::new(format!("{lead}, {what}.")), "Your board", &answer.to_puzzle())
    };
    if answer.shape() != shape {
        return Some(failure(format!("the board is {} instead of {shape}", answer.shape())));
    }
    if let Some(cell) = shape.cells().find(|&cell| answer.value(cell) != expected.value(cell)) {
        let [is, should] =
            [answer, expected].map(|board| board.value(cell).map_or("blank".into(), spell));
        return Some(failure(format!("{cell} should be {should}, but it is {is}")).focus([cell]));
    }
    let Some(unit) = shape.units().find(|&unit| word(answer, unit) != word(expected, unit)) else {
        return Some(failure(format!(
            "a flag is set for a unit that a {shape} board does not have"
        )));
    };
    let [is, should] = [answer, expected].map(|board| in_binary(word(board, unit), shape));
    Some(
        failure(format!("the flags of {unit} should be {should}, but they are {is}"))
            .focus(unit.cells()),
    )
}

/// Such as `0b0101 {1,3}`.
fn in_binary(flags: Flags, shape: Shape) -> String {
    let size = shape.size();
    let values: Vec<String> = shape
        .values()
        .filter(|&value| flags & bit(value) != 0)
        .map(|value| value.to_string())
        .collect();
    let beyond = if flags >> size == 0 { "" } else { " and more" };
    format!("0b{flags:0size$b} {{{}}}{beyond}", values.join(","))
}
