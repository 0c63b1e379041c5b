//! `next_blank`.

use sudoku_kit::board::{Board, Flags, Order};
use sudoku_kit::{Cell, Puzzle};

use super::boards::{Boards, flags_of, free, holder, is_a_board};
use super::puzzles::{with_a_close_second, with_only_dead_ends};
use crate::check::Call;
use crate::diagnose::{Answer, BuiltOn, Condition, Evidence, Mutant, Output, Samples, Task, Trial};
use crate::inputs::{Generator, Input};
use crate::reference::Masks;
use crate::reference::masks::{bit, full};
use crate::runtime::{Failure, Pattern};
use crate::tasks::common::conditions::OF_A_SHAPE;
use crate::tasks::common::gaps;

/// The task `next_blank`.
pub struct NextBlank {
    /// The student's function.
    pub function: fn(&Board, Order) -> Option<Cell>,
    /// How boxes are numbered.
    pub boards: Boards,
    /// The tasks that it usually calls.
    pub built_on: BuiltOn,
}

impl NextBlank {
    /// A call on the board that holds `puzzle`.
    pub fn on(&self, puzzle: &Puzzle, order: Order) -> Call<'_, Option<Cell>> {
        Call::new(self, Input { order, ..Input::of_puzzle(puzzle) })
    }
}

impl Task for NextBlank {
    fn signature(&self) -> &'static str {
        "next_blank(board, $order)"
    }

    fn call(&self, input: &Input) -> Output {
        let board = self.boards.numbering(input.grid.shape).board(&input.grid);
        Output::answering(input, (self.function)(&board, input.order))
    }

    fn check(&self, input: &Input, output: &Output) -> Option<Failure> {
        if let Answer::Cell(Some(chosen)) = output.answer {
            return wrong_blank(&input.grid, input.order, chosen);
        }
        let &cell = input.grid.open_cells().first()?;
        Some(Failure::new(format!("But {cell} is blank.")).focus([cell]))
    }

    fn generate(&self, source: &mut Generator) -> Input {
        let mut input = source.begin();
        let kind = source.kind(12);
        input.order = if matches!(kind, 1 | 5) { Order::Plain } else { Order::FewestOptions };
        match kind {
            0 | 1 => {
                // Only the last cell or so is blank.
                input.grid = source.solution();
                for _ in 0..source.below(3) {
                    input.grid[source.cell()] = full(source.shape);
                }
            }
            2 | 5 => input.grid = source.puzzle(),
            3 if source.chance(50) => input.grid[input.cell] = bit(input.value),
            3 => {}
            4 if source.chance(30) => input.grid = with_only_dead_ends(source),
            8.. => input.grid = with_a_close_second(source),
            _ => input.grid = with_wrong_values(source),
        }
        input
    }

    fn accepts(&self, input: &Input) -> bool {
        is_a_board(&input.grid)
    }

    fn samples(&self) -> Samples {
        Samples { four: 180, six: 72, medium: 12, large: 24 }
    }

    fn built_on(&self) -> BuiltOn {
        self.built_on
    }

    /// A search works with any blank.
    fn is_harmful(&self, trial: &Trial) -> bool {
        !matches!(trial.output.answer, Answer::Cell(Some(cell)) if trial.input.grid.open_cells().contains(&cell))
    }

    fn mutants(&self) -> Vec<Mutant> {
        let mut mutants = mutants();
        mutants.extend(gaps::along(gaps::OVER_CELLS, |scope, it| {
            let rank = |blank: Blank| {
                let count = if it.order == Order::Plain { 0 } else { blank.count() };
                scope.has_cell(it.grid.shape, blank.cell).then_some(count)
            };
            best(it, &rank)
        }));
        mutants
    }

    /// Of blanks that tie for the fewest options, any is fine.
    fn agrees(&self, trial: &Trial, output: &Output) -> Option<bool> {
        let Input { grid, order, .. } = &trial.input;
        match (&trial.output.answer, &output.answer) {
            (&Answer::Cell(Some(one)), &Answer::Cell(Some(other)))
                if one != other && *order == Order::FewestOptions =>
            {
                let flags = flags_of(grid);
                let count = |cell| free(&flags, grid.shape, cell).count_ones();
                Some(grid.open_cells().contains(&one) && count(one) == count(other))
            }
            (one, other) => Some(one == other),
        }
    }

    fn symptom(&self, seen: &Evidence<'_>) -> Option<Pattern> {
        let is_second_best = |trial: &Trial| {
            let blanks = blanks(&trial.input);
            let fewest = blanks.iter().map(|blank| blank.count()).min();
            let chosen = blanks.iter().find(|blank| trial.says(Some(blank.cell)));
            trial.input.order == Order::FewestOptions
                && chosen.is_some_and(|blank| Some(blank.count() - 1) == fewest)
        };
        let text = "Whenever $f is wrong, its blank has just one option more than the best. Does it \
                    stop looking too soon? Or is a tie-break added to the count, so that it can \
                    outweigh an option? To break ties, compare a pair: `(count, tie_break)`.";
        seen.all_wrong(&is_second_best).then(|| Pattern::new("second-best", text))
    }

    fn conditions(&self) -> &'static [&'static [Condition]] {
        &[OF_THE_BLANKS, OF_A_SHAPE]
    }
}

/// A board with no repeat, on which some blanks may have no option.
fn with_wrong_values(source: &mut Generator) -> Masks {
    let mut grid = source.blurred(55, 100);
    for cell in grid.open_cells() {
        let value = source.below(source.shape.size()) as u8 + 1;
        if source.chance(40) && holder(&grid, cell, value).is_none() {
            grid[cell] = bit(value);
        }
    }
    grid
}

/// Why `chosen` is not the next blank of the board with these `values`.
pub fn wrong_blank(values: &Masks, order: Order, chosen: Cell) -> Option<Failure> {
    let failure = |why: String| Failure::new(format!("But {why}.")).focus([chosen]);
    if !values.shape.contains(chosen) || values.known(chosen).is_some() {
        return Some(failure(format!("{chosen} is not a blank of this board")));
    }
    let blanks = values.open_cells();
    if order == Order::Plain {
        let first = blanks[0];
        return (first != chosen).then(|| {
            failure(format!("{first} is blank, and comes before {chosen}")).evidence([first])
        });
    }
    let flags = flags_of(values);
    let count = |cell| free(&flags, values.shape, cell).count_ones();
    let better = blanks
        .into_iter()
        .min_by_key(|&cell| count(cell))
        .filter(|&best| count(best) < count(chosen))?;
    let why = format!(
        "the number of options is {} in {chosen}, and only {} in {better}",
        count(chosen),
        count(better)
    );
    Some(failure(why).evidence([better]))
}

#[derive(Clone, Copy)]
struct Blank {
    cell: Cell,
    options: Flags,
    size: i64,
}

impl Blank {
    fn count(self) -> i64 {
        self.options.count_ones().into()
    }

    fn count_below(self, bound: i64) -> Option<i64> {
        (self.count() < bound).then_some(self.count())
    }
}

fn blanks(Input { grid, .. }: &Input) -> Vec<Blank> {
    let flags = flags_of(grid);
    let blank = |cell| Blank {
        cell,
        options: free(&flags, grid.shape, cell),
        size: grid.shape.size() as i64,
    };
    grid.open_cells().into_iter().map(blank).collect()
}

/// The first blank of the lowest `rank`. `None` rules a blank out.
fn best(input: &Input, rank: &dyn Fn(Blank) -> Option<i64>) -> Output {
    let ranked = blanks(input).into_iter().filter_map(|blank| Some((rank(blank)?, blank.cell)));
    Output::answering(input, ranked.min().map(|(_, cell)| cell))
}

type Rank = fn(Blank) -> Option<i64>;

const PLAIN: Rank = |_| Some(0);
const FEWEST: Rank = |blank| Some(blank.count());

fn mutants() -> Vec<Mutant> {
    const DEAD_END: &str = "$f skips a blank that has no option. That blank has the fewest options of \
        all, and choosing it ends a hopeless branch at once.";
    const BEST_SO_FAR: &str = "$f never chooses a blank with many options, even if no blank has fewer. \
        Does your best count so far begin too low? A blank may have all 25 values.";
    let mutant = |name, text, plain: Rank, fewest: Rank| {
        Mutant::new(name, text, move |it| {
            best(it, &if it.order == Order::Plain { plain } else { fewest })
        })
    };
    let with_an_option: Rank = |blank| (blank.options != 0).then_some(blank.count());
    vec![
        mutant("order-ignored", "$f takes the first blank in both orders.", PLAIN, PLAIN),
        mutant(
            "order-ignored",
            "$f takes a blank with the fewest options in both orders.",
            FEWEST,
            FEWEST,
        ),
        mutant("orders-swapped", "In $f, the two orders have changed places.", FEWEST, PLAIN),
        mutant("dead-end-skipped", DEAD_END, PLAIN, with_an_option),
        mutant(
            "dead-end-skipped",
            DEAD_END,
            |blank| (blank.options != 0).then_some(0),
            with_an_option,
        ),
        mutant("dead-end-skipped", DEAD_END, PLAIN, |blank| {
            Some(if blank.options == 0 { 99 } else { blank.count() })
        }),
        mutant(
            "settles-too-soon",
            "$f takes the first blank with one option, although a later one may have none. None is fewer.",
            PLAIN,
            |blank| Some(blank.count().max(1)),
        ),
        mutant(
            "settles-too-soon",
            "$f takes the first blank with two options or fewer, although a later one may have fewer still.",
            PLAIN,
            |blank| Some(blank.count().max(2)),
        ),
        mutant(
            "most-options",
            "$f takes a blank with the most options, not the fewest.",
            PLAIN,
            |blank| Some(-blank.count()),
        ),
        mutant(
            "flags-compared",
            "$f compares the flags as numbers. Compare how many are set, with `count_ones`.",
            PLAIN,
            |blank| Some(blank.options.into()),
        ),
        mutant(
            "columns-first",
            "In plain order, $f goes down the columns. Reading order goes along the rows, as `shape.cells()` does.",
            |blank| Some(blank.cell.column as i64),
            FEWEST,
        ),
        mutant(
            "last-blank",
            "In plain order, $f takes the last blank and not the first.",
            |blank| Some(-(blank.cell.row as i64 * blank.size + blank.cell.column as i64)),
            FEWEST,
        ),
        mutant(
            "best-not-updated",
            "For the fewest options, $f takes the last blank. Is the best count so far never updated?",
            PLAIN,
            |blank| Some(-(blank.cell.row as i64 * blank.size + blank.cell.column as i64)),
        ),
        mutant("best-begins-too-low", BEST_SO_FAR, PLAIN, |blank| blank.count_below(blank.size)),
        mutant("best-begins-too-low", BEST_SO_FAR, PLAIN, |blank| blank.count_below(9)),
        mutant("best-begins-too-low", BEST_SO_FAR, PLAIN, |blank| blank.count_below(10)),
        mutant("best-begins-too-low", BEST_SO_FAR, PLAIN, |blank| blank.count_below(17)),
        mutant("best-begins-too-low", BEST_SO_FAR, PLAIN, |blank| blank.count_below(25)),
    ]
}

const OF_THE_BLANKS: &[Condition] = &[
    ("the board is full", |it| it.grid.is_full()),
    ("the board has no value at all", |it| it.grid.known_count() == 0),
    ("the order is FewestOptions, and a blank has no option", |it| {
        it.order == Order::FewestOptions && blanks(it).iter().any(|blank| blank.options == 0)
    }),
    ("a blank has no option", |it| blanks(it).iter().any(|blank| blank.options == 0)),
    ("the order is FewestOptions, and every blank has several options", |it| {
        it.order == Order::FewestOptions
            && !it.grid.is_full()
            && blanks(it).iter().all(|blank| blank.count() > 1)
    }),
    ("the order is FewestOptions, and the first blank is not among the best", |it| {
        let blanks = blanks(it);
        it.order == Order::FewestOptions
            && blanks.iter().any(|blank| blank.count() < blanks[0].count())
    }),
    ("the order is Plain", |it| it.order == Order::Plain && !it.grid.is_full()),
];
