//! `place` and `erase`. Each changes one value and three words.

use sudoku_kit::board::{Board, Flags};
use sudoku_kit::{Cell, Puzzle, UnitKind, Value};

use super::boards::{
    Boards, difference, every_flag, flag, flags_of, holder, is_a_board, leaving, position,
};
use crate::check::Call;
use crate::diagnose::{Answer, Condition, Evidence, Mutant, Output, Task, Trial};
use crate::inputs::{Generator, Input};
use crate::reference::Masks;
use crate::reference::masks::{bit, full};
use crate::runtime::{Failure, Pattern};
use crate::tasks::common::conditions::{OF_A_CELL, OF_A_SHAPE};
use crate::tasks::common::gaps::{self, ALL_KINDS, SOME_KINDS};

/// The task `place`.
pub struct Place {
    /// The student's function.
    pub function: fn(&mut Board, Cell, Value),
    /// How boxes are numbered.
    pub boards: Boards,
}

/// The task `erase`.
pub struct Erase {
    /// The student's function.
    pub function: fn(&mut Board, Cell),
    /// How boxes are numbered.
    pub boards: Boards,
}

impl Place {
    /// A call on the board that holds `puzzle`.
    pub fn on(&self, puzzle: &Puzzle, cell: Cell, value: Value) -> Call<'_, ()> {
        Call::new(self, Input { cell, value, ..Input::of_puzzle(puzzle) })
    }
}

impl Erase {
    /// A call on the board that holds `puzzle`.
    pub fn on(&self, puzzle: &Puzzle, cell: Cell) -> Call<'_, ()> {
        Call::new(self, Input { cell, ..Input::of_puzzle(puzzle) })
    }
}

impl Task for Place {
    fn signature(&self) -> &'static str {
        "place(board, $cell, $value)"
    }

    fn call(&self, input: &Input) -> Output {
        call(self.boards, input, &|board| (self.function)(board, input.cell, input.value))
    }

    fn check(&self, input: &Input, output: &Output) -> Option<Failure> {
        difference(output, &placed(input))
    }

    fn generate(&self, source: &mut Generator) -> Input {
        let mut input = with_a_value(source);
        input.grid[input.cell] = full(source.shape);
        input
    }

    fn accepts(&self, &Input { ref grid, cell, value, .. }: &Input) -> bool {
        is_a_board(grid) && grid.known(cell).is_none() && holder(grid, cell, value).is_none()
    }

    fn mutants(&self) -> Vec<Mutant> {
        let mut mutants = vec![Mutant::new(
            "value-not-written",
            "$f sets the flags, but does not write the value in the cell. Call `set_value` too.",
            |it| Output { grid: it.grid.clone(), ..leaving(Answer::Nothing, placed(it)) },
        )];
        let mistakes: [Mistake; 6] = [
            (
                "unit-skipped",
                "leaves the word unchanged",
                "Each of the three words must get the flag.",
                |word, _| word,
            ),
            (
                "flags-overwritten",
                "replaces the word with the new flag",
                "`|=` keeps what was there.",
                |_, value| flag(value),
            ),
            (
                "bit-too-high",
                "sets the bit above the right one",
                "The value 1 is bit 0, as in `flag`.",
                |word, value| word | flag(value) << 1,
            ),
            (
                "value-for-flag",
                "adds the value itself and not its flag",
                "Use `flag(value)`.",
                |word, value| word | Flags::from(value),
            ),
            (
                "and-for-or",
                "clears the word",
                "`&=` keeps only what both have. Use `|=`.",
                |_, _| 0,
            ),
            ("fixed-size", "loses values above 16", "A flag needs a `u32`.", |word, value| {
                word | flag(value) & 0xffff
            }),
        ];
        mutants.extend(word_mutants(&mistakes, placed, |it| Some(it.value)));
        mutants
    }

    fn symptom(&self, seen: &Evidence<'_>) -> Option<Pattern> {
        wrong_word(seen, placed)
    }

    fn conditions(&self) -> &'static [&'static [Condition]] {
        &[OF_A_CELL, OF_A_SHAPE]
    }
}

impl Task for Erase {
    fn signature(&self) -> &'static str {
        "erase(board, $cell)"
    }

    fn call(&self, input: &Input) -> Output {
        call(self.boards, input, &|board| (self.function)(board, input.cell))
    }

    fn check(&self, input: &Input, output: &Output) -> Option<Failure> {
        difference(output, &erased(input))
    }

    fn generate(&self, source: &mut Generator) -> Input {
        let mut input = with_a_value(source);
        if source.kind(4) == 1 {
            input.grid[input.cell] = full(source.shape);
        }
        input
    }

    fn accepts(&self, input: &Input) -> bool {
        is_a_board(&input.grid)
    }

    fn mutants(&self) -> Vec<Mutant> {
        let mut mutants = vec![Mutant::new(
            "value-kept",
            "$f clears the flags, but leaves the value in the cell. Call `set_value` with `None` too.",
            |it| Output { grid: it.grid.clone(), ..leaving(Answer::Nothing, erased(it)) },
        )];
        let mistakes: [Mistake; 6] = [
            (
                "flags-kept",
                "leaves the word unchanged",
                "The value then still counts as taken. Read the value before you blank the cell, and clear it in all three words.",
                |word, _| word,
            ),
            (
                "mask-not-inverted",
                "keeps the erased value and loses the rest",
                "`& !flag` does the opposite.",
                |_, value| flag(value),
            ),
            (
                "word-cleared",
                "clears the whole word",
                "Keep the other values, with `& !flag`.",
                |_, _| 0,
            ),
            (
                "bit-too-high",
                "clears the bit above the right one",
                "The value 1 is bit 0, as in `flag`.",
                |word, value| word & !(flag(value) << 1),
            ),
            (
                "value-for-flag",
                "clears the bits of the value itself and not its flag",
                "Use `flag(value)`.",
                |word, value| word & !Flags::from(value),
            ),
            (
                "fixed-size",
                "also clears the values above 16",
                "A mask needs a `u32`.",
                |word, value| word & !flag(value) & 0xffff,
            ),
        ];
        mutants.extend(word_mutants(&mistakes, erased, |it| it.grid.known(it.cell)));
        mutants
    }

    fn symptom(&self, seen: &Evidence<'_>) -> Option<Pattern> {
        if seen.all_wrong(&|it| it.input.grid.known(it.input.cell).is_none()) {
            let text = "$f is wrong only when the cell is blank already. It must change nothing \
                        then, so return early when `board.value` gives `None`.";
            return Some(Pattern::new("blank-not-handled", text));
        }
        wrong_word(seen, erased)
    }

    fn conditions(&self) -> &'static [&'static [Condition]] {
        &[OF_A_CELL, OF_A_SHAPE]
    }
}

fn call(boards: Boards, input: &Input, function: &dyn Fn(&mut Board)) -> Output {
    let numbering = boards.numbering(input.grid.shape);
    let mut board = numbering.board(&input.grid);
    function(&mut board);
    numbering.output(Answer::Nothing, &board)
}

/// A board with no repeat, on which the input's cell holds the input's value.
fn with_a_value(source: &mut Generator) -> Input {
    let input = source.begin();
    let solution = source.solution();
    let own = solution.known(input.cell).expect("a solution has no blank");
    let swapped = |value| match value {
        _ if value == own => input.value,
        _ if value == input.value => own,
        _ => value,
    };
    let mut grid = solution.renamed(&swapped);
    let blanks = source.pick(&[0, 30, 60, 90]);
    for cell in source.shape.cells().filter(|&cell| cell != input.cell) {
        if source.chance(blanks) {
            grid[cell] = full(source.shape);
        }
    }
    Input { grid, ..input }
}

fn placed(input: &Input) -> Masks {
    input.grid.with(input.cell, bit(input.value))
}

fn erased(input: &Input) -> Masks {
    input.grid.with(input.cell, full(input.grid.shape))
}

/// A pattern's name, what the function does, what to do instead, and the word that it makes.
type Mistake = (&'static str, &'static str, &'static str, fn(Flags, Value) -> Flags);

/// A mutant for each mistake in each choice of the three words.
fn word_mutants(
    mistakes: &[Mistake],
    right: fn(&Input) -> Masks,
    value_of: fn(&Input) -> Option<Value>,
) -> Vec<Mutant> {
    let mut mutants = Vec::new();
    for &(name, what, advice, change) in mistakes {
        for kinds in [ALL_KINDS].into_iter().chain(SOME_KINDS) {
            let text = format!("For {}, $f {what}. {advice}", gaps::list(kinds, " and "));
            mutants.push(Mutant::new(name, &text, move |it| {
                let shape = it.grid.shape;
                let mut output = leaving(Answer::Nothing, right(it));
                let Some(value) = value_of(it) else { return output };
                let before = flags_of(&it.grid);
                for unit in shape.units_of(it.cell).filter(|unit| kinds.contains(&unit.kind())) {
                    let position = position(unit, shape);
                    output.flags[position] = change(before[position], value);
                }
                output
            }));
        }
    }
    mutants
}

/// The value is right, and the wrong words all belong to one kind of unit, or to the two lines.
fn wrong_word(seen: &Evidence<'_>, right: fn(&Input) -> Masks) -> Option<Pattern> {
    let is_right_for = |trial: &Trial, kind: UnitKind| {
        let size = trial.shape().size();
        let words = kind as usize * size..(kind as usize + 1) * size;
        trial.output.flags[words.clone()] == flags_of(&right(&trial.input))[words]
    };
    if !seen.all_wrong(&|it| it.has_returned() && it.output.grid == right(&it.input)) {
        return None;
    }
    let is_right = |kind| seen.all_wrong(&|trial| is_right_for(trial, kind));
    let has_stray_bits =
        |it: &Trial| it.output.flags.iter().any(|word| word & !every_flag(it.shape()) != 0);
    let (name, text) = match [UnitKind::Row, UnitKind::Column, UnitKind::Box].map(is_right) {
        _ if seen.all_wrong(&has_stray_bits) => (
            "stray-bits",
            "$f sets bits above the largest value. Check the operator, and where the `!` stands.",
        ),
        [true, true, false] => (
            "box-index",
            "$f is right for rows and columns, but it changes another word than the box's own. The contract numbers boxes by `board.box_index(cell)`, which also works where boxes are not square.",
        ),
        [false, _, true] | [_, false, true] => (
            "rows-and-columns-swapped",
            "$f is right for boxes, but it changes another word than the row's or the column's own. Use `cell.row` for `rows`, and `cell.column` for `columns`.",
        ),
        _ => return None,
    };
    Some(Pattern::new(name, text))
}
