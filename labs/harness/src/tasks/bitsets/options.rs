//! `options`.

use sudoku_kit::board::{Board, Flags};
use sudoku_kit::{Cell, Puzzle, Shape, Value};

use super::boards::{Boards, every_flag, flags_of, free, holder, in_binary, is_a_board, words_of};
use crate::check::Call;
use crate::diagnose::{Answer, Condition, Evidence, Mutant, Output, Task, Trial};
use crate::inputs::{Generator, Input};
use crate::reference::masks::full;
use crate::runtime::{Failure, Pattern, spell};
use crate::tasks::common::conditions::{OF_A_CELL, OF_A_SHAPE};
use crate::tasks::common::gaps;

/// The task `options`.
pub struct Options {
    /// The student's function.
    pub function: fn(&Board, Cell) -> Flags,
    /// How boxes are numbered.
    pub boards: Boards,
}

impl Options {
    /// A call on the board that holds `puzzle`.
    pub fn on(&self, puzzle: &Puzzle, cell: Cell) -> Call<'_, Flags> {
        Call::new(self, Input { cell, ..Input::of_puzzle(puzzle) })
    }
}

impl Task for Options {
    fn signature(&self) -> &'static str {
        "options(board, $cell)"
    }

    fn call(&self, input: &Input) -> Output {
        let board = self.boards.numbering(input.grid.shape).board(&input.grid);
        Output::answering(input, (self.function)(&board, input.cell))
    }

    fn check(&self, &Input { ref grid, cell, .. }: &Input, output: &Output) -> Option<Failure> {
        let Answer::Flags(answer) = output.answer else { return None };
        let shape = grid.shape;
        let right = free(&flags_of(grid), shape, cell);
        if answer == right {
            return None;
        }
        let value = (answer ^ right).trailing_zeros() as Value + 1;
        let holder = holder(grid, cell, value);
        let reason = match holder {
            Some((other, unit)) => format!("{other} in its {} is {}", unit.kind(), spell(value)),
            None if shape.values().contains(&value) => format!("nothing forbids {}", spell(value)),
            None => format!("this {shape} board has no value {value}"),
        };
        let sentence = format!("It should return {}, because {reason}.", in_binary(right, shape));
        Some(Failure::new(sentence).focus([cell]).evidence(holder.map(|(other, _)| other)))
    }

    fn generate(&self, source: &mut Generator) -> Input {
        let mut input = Input { grid: source.puzzle(), ..source.begin() };
        if source.chance(20) {
            // A wrong value can leave a blank with no option.
            input.grid = source.easy_puzzle();
            input.cell = input.grid.open_cells().pop().unwrap_or(input.cell);
        }
        input.grid[input.cell] = full(source.shape);
        input
    }

    fn accepts(&self, input: &Input) -> bool {
        is_a_board(&input.grid)
    }

    fn mutants(&self) -> Vec<Mutant> {
        let mut mutants = mutants();
        mutants.extend(gaps::of_kinds(|scope, &Input { ref grid, cell, .. }| {
            let units = grid.shape.units_of(cell).filter(|&unit| scope.has_unit(grid.shape, unit));
            let taken = units.fold(0, |all, unit| all | grid.known_in(unit));
            Output::new((full(grid.shape) & !taken) >> 1, grid.clone())
        }));
        mutants
    }

    fn symptom(&self, seen: &Evidence<'_>) -> Option<Pattern> {
        let reads_some_word_for = |trial: &Trial, kind: usize| {
            let Answer::Flags(answer) = trial.output.answer else { return false };
            let shape = trial.shape();
            let flags = flags_of(&trial.input.grid);
            let mut words = words_of(&flags, shape, trial.input.cell);
            let choices = flags[kind * shape.size()..][..shape.size()].iter().chain([&0]);
            choices.into_iter().any(|&word| {
                words[kind] = word;
                answer == every_flag(shape) & !(words[0] | words[1] | words[2])
            })
        };
        let (name, text) = if seen.all_wrong(&|it| reads_some_word_for(it, 2)) {
            (
                "box-index",
                "$f is right about the row and the column, but it reads the word of another box. Use `board.box_index(cell)`, which also works where boxes are not square.",
            )
        } else if (0..2).any(|line| seen.all_wrong(&|it| reads_some_word_for(it, line))) {
            (
                "rows-and-columns-swapped",
                "$f reads the word of another row or column. Use `cell.row` for `rows`, and `cell.column` for `columns`.",
            )
        } else {
            return None;
        };
        Some(Pattern::new(name, text))
    }

    fn conditions(&self) -> &'static [&'static [Condition]] {
        &[OF_A_CELL, OF_A_SHAPE]
    }
}

fn mutants() -> Vec<Mutant> {
    // Each is right, except for the mask of all values.
    let masked = |name, text, mask: fn(Shape) -> Flags| {
        Mutant::new(name, text, move |it| {
            let [row, column, own_box] = words_of(&flags_of(&it.grid), it.grid.shape, it.cell);
            Output::answering(it, mask(it.grid.shape) & !(row | column | own_box))
        })
    };
    // Each is right, except for how it joins the three words.
    let joined = |name, text, free: fn(Flags, Flags, Flags) -> Flags| {
        Mutant::new(name, text, move |it| {
            let [row, column, own_box] = words_of(&flags_of(&it.grid), it.grid.shape, it.cell);
            Output::answering(it, every_flag(it.grid.shape) & free(row, column, own_box))
        })
    };
    vec![
        masked(
            "no-mask",
            "$f sets every bit above the largest value. `!` flips all 32 bits, so keep only the lowest `size` of them.",
            |_| !0,
        ),
        masked(
            "mask-of-one-bit",
            "$f only ever allows the largest value. `1 << size - 1` subtracts first, and `(1 << size) - 1` does not.",
            |shape| 1 << (shape.size() - 1),
        ),
        masked(
            "nine-values",
            "$f would be right if the values were always 1 to 9. Make the mask from the shape's size.",
            |_| 0x1ff,
        ),
        masked(
            "fixed-size",
            "$f never allows a value above 9. Is a mask or a loop fixed at 9?",
            |shape| every_flag(shape) & 0x1ff,
        ),
        masked(
            "fixed-size",
            "$f never allows a value above 16. Is a mask held in a `u16`? 25 values need a `u32`.",
            |shape| every_flag(shape) & 0xffff,
        ),
        masked(
            "fixed-size",
            "$f would be right if the values were always 1 to 25. Make the mask from the shape's size.",
            |_| every_flag(Shape::TWENTY_FIVE),
        ),
        masked(
            "mask-too-wide",
            "$f allows one value more than the board has. The mask is `(1 << size) - 1`.",
            |shape| every_flag(shape) << 1 | 1,
        ),
        masked(
            "last-value-missing",
            "$f never allows the largest value. The mask is `(1 << size) - 1`, and a loop must include `size`.",
            |shape| every_flag(shape) >> 1,
        ),
        masked(
            "bit-too-high",
            "The mask of $f is one bit too high. The value 1 is bit 0, as in `flag`.",
            full,
        ),
        masked(
            "size-from-a-box",
            "$f takes the size to be the square of one side of a box. Use `shape.size()`.",
            |shape| (1 << shape.box_width().pow(2).min(31)) - 1,
        ),
        masked(
            "size-from-a-box",
            "$f takes the size to be the square of one side of a box. Use `shape.size()`.",
            |shape| (1 << shape.box_height().pow(2).min(31)) - 1,
        ),
        joined(
            "taken-not-free",
            "$f returns exactly the values that are taken. The options are the others.",
            |a, b, c| a | b | c,
        ),
        joined(
            "words-joined-wrongly",
            "$f counts a value as taken only if all three units hold it. One is enough, so join the words with `|`.",
            |a, b, c| !(a & b & c),
        ),
        joined(
            "words-joined-wrongly",
            "$f counts a value as free if two of the units hold it. `^` cancels it, so join the words with `|`.",
            |a, b, c| !(a ^ b ^ c),
        ),
        joined(
            "words-joined-wrongly",
            "$f adds the words, so a value that two units hold becomes another. Join them with `|`.",
            |a, b, c| !(a + b + c),
        ),
        joined(
            "not-without-brackets",
            "$f applies `!` to the row's word alone. Put brackets around all three words.",
            |a, b, c| !a | b | c,
        ),
        Mutant::new(
            "rows-and-columns-swapped",
            "$f reads `rows` with the cell's column, and `columns` with its row.",
            |it @ &Input { ref grid, cell, .. }| {
                let flags = flags_of(grid);
                let [row, column, _] =
                    words_of(&flags, grid.shape, Cell::new(cell.column, cell.row));
                let [.., own_box] = words_of(&flags, grid.shape, cell);
                Output::answering(it, every_flag(grid.shape) & !(row | column | own_box))
            },
        ),
    ]
}
