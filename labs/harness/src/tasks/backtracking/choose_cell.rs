//! `choose_cell`.

use sudoku_kit::{Cell, Grid, Shape, Value};

use crate::check::Call;
use crate::diagnose::{Answer, Condition, Evidence, Mutant, Output, Task, Trial};
use crate::inputs::{Generator, Input, plain_solution};
use crate::reference::masks::{bit, cells, full, peers, values};
use crate::reference::{Masks, rules};
use crate::runtime::{Failure, Pattern};
use crate::tasks::common::conditions::OF_A_GRID;
use crate::tasks::common::gaps;

/// The task `choose_cell`.
pub struct ChooseCell {
    /// The student's function.
    pub function: fn(&Grid) -> Option<Cell>,
}

impl ChooseCell {
    /// A call with this argument.
    pub fn on(&self, grid: &Grid) -> Call<'_, Option<Cell>> {
        Call::new(self, Input::of_grid(grid))
    }
}

impl Task for ChooseCell {
    fn signature(&self) -> &'static str {
        "choose_cell(grid)"
    }

    fn call(&self, input: &Input) -> Output {
        Output::answering(input, (self.function)(&input.grid.to_grid()))
    }

    fn check(&self, input: &Input, output: &Output) -> Option<Failure> {
        if let Answer::Cell(Some(chosen)) = output.answer {
            return wrong_choice(&input.grid, chosen);
        }
        let &cell = rules::narrowest(&input.grid).first()?;
        Some(Failure::new(format!("But {cell} is open.")).focus([cell]))
    }

    fn generate(&self, source: &mut Generator) -> Input {
        let mut input = source.begin();
        let kind = source.kind(6);
        match kind {
            0 | 1 => {}
            2 | 3 => input.grid = source.solution(),
            _ => input.grid = source.arbitrary(),
        }
        for _ in 0..source.below(5) {
            let cell = source.cell();
            input.grid[cell] = match kind {
                1 => full(source.shape) & !bit(source.value()),
                _ => source.candidates(60),
            };
        }
        if source.chance(15) {
            input.grid[source.cell()] = 0;
        }
        input
    }

    /// A search works with any open cell.
    fn is_harmful(&self, trial: &Trial) -> bool {
        let grid = &trial.input.grid;
        let is_open = matches!(trial.output.answer, Answer::Cell(Some(cell)) if grid.open_cells().contains(&cell));
        !is_open && !grid.has_empty_cell()
    }

    fn mutants(&self) -> Vec<Mutant> {
        let mut mutants = mutants();
        mutants.extend(gaps::along(gaps::OVER_CELLS, |scope, it| {
            let open =
                scope.cells(it.grid.shape).into_iter().filter(|&cell| it.grid.count(cell) > 1);
            Output::answering(it, open.min_by_key(|&cell| it.grid.count(cell)))
        }));
        mutants
    }

    /// Of cells that tie, any is fine.
    fn agrees(&self, trial: &Trial, output: &Output) -> Option<bool> {
        let grid = &trial.input.grid;
        match (&trial.output.answer, &output.answer) {
            (&Answer::Cell(Some(one)), &Answer::Cell(Some(other))) => {
                Some(grid.shape.contains(one) && grid.count(one) == grid.count(other))
            }
            (one, other) => Some(one == other),
        }
    }

    fn symptom(&self, seen: &Evidence<'_>) -> Option<Pattern> {
        let text = "$f panics only when no cell is open. The answer there is `None`.";
        let fits = seen
            .all_wrong(&|it| it.panic_text().is_some() && it.input.grid.open_cells().is_empty());
        fits.then(|| Pattern::new("none-panics", text))
    }

    fn conditions(&self) -> &'static [&'static [Condition]] {
        &[OF_A_CHOICE, OF_A_GRID]
    }
}

/// A grid in which the peers of `cell` are known, and so is `cell`. The rest allow every value.
pub fn known_around(shape: Shape, cell: Cell) -> Grid {
    let solution = plain_solution(shape);
    let mut grid = Masks::open(shape);
    for known in peers(shape, cell).into_iter().chain([cell]) {
        grid[known] = solution[known];
    }
    grid.to_grid()
}

/// Why `chosen` is not an open cell with the fewest candidates.
pub fn wrong_choice(grid: &Masks, chosen: Cell) -> Option<Failure> {
    let best = rules::narrowest(grid);
    let why = match best.first() {
        _ if best.contains(&chosen) => return None,
        _ if !grid.shape.contains(chosen) => "is outside the grid".into(),
        Some(&better) if grid.count(chosen) > 1 => {
            format!(
                "has {} candidates, and {better} has only {}",
                grid.count(chosen),
                grid.count(better)
            )
        }
        _ if grid[chosen] == 0 => "has no candidates, so it is not open".into(),
        _ => "is known, so it is not open".into(),
    };
    Some(
        Failure::new(format!("But {chosen} {why}."))
            .focus([chosen])
            .evidence(best.first().copied()),
    )
}

/// A mutant that takes the first cell of the lowest `rank`, given its number of candidates and the
/// grid's size. `None` rules a cell out.
fn ranking(name: &'static str, text: &str, rank: fn(i64, i64) -> Option<i64>) -> Mutant {
    Mutant::new(name, text, move |it| {
        let size = it.grid.shape.size() as i64;
        let ranked = |cell| Some((rank(it.grid.count(cell).into(), size)?, cell));
        let best = cells(it.grid.shape).into_iter().filter_map(ranked).min();
        Output::answering(it, best.map(|(_, cell)| cell))
    })
}

fn among(count: i64, counts: std::ops::Range<i64>) -> Option<i64> {
    counts.contains(&count).then_some(count)
}

fn mutants() -> Vec<Mutant> {
    const BEST_SO_FAR: &str = "$f never chooses a cell with many candidates, even if no cell has \
        fewer. Does your best count so far begin at a fixed number? A cell may have 25 candidates.";
    vec![
        ranking(
            "first-open-cell",
            "$f always takes the first open cell in reading order, however many candidates it has.",
            |count, _| (count > 1).then_some(0),
        ),
        Mutant::new(
            "last-open-cell",
            "$f always takes the last open cell in reading order. Is the best count so far never updated?",
            |it| Output::answering(it, it.grid.open_cells().pop()),
        ),
        ranking(
            "most-candidates",
            "$f always takes a cell with the most candidates, not the fewest.",
            |count, _| (count > 1).then_some(-count),
        ),
        ranking(
            "known-cell-chosen",
            "$f does not leave out known cells. One candidate is the fewest, but it leaves nothing to guess.",
            |count, _| among(count, 1..99),
        ),
        ranking(
            "known-cell-chosen",
            "$f does not leave out known and empty cells. An open cell has two candidates or more.",
            |count, _| Some(count),
        ),
        ranking(
            "empty-cell-chosen",
            "$f treats a cell with no candidates as open. An open cell has two candidates or more.",
            |count, _| (count != 1).then_some(count),
        ),
        Mutant::new(
            "sets-compared",
            "$f takes the cell whose candidates come first in sorted order. Compare how many there are, with `len()`, and not the sets themselves.",
            |it| {
                let sorted = |&cell: &Cell| values(it.grid[cell]).collect::<Vec<Value>>();
                Output::answering(it, it.grid.open_cells().into_iter().min_by_key(sorted))
            },
        ),
        ranking(
            "pairs-skipped",
            "$f never chooses a cell with two candidates. Such a cell is open.",
            |count, _| among(count, 3..99),
        ),
        ranking(
            "pairs-only",
            "$f only ever chooses a cell with exactly two candidates. The fewest may be more than two.",
            |count, _| among(count, 2..3),
        ),
        ranking(
            "pairs-only",
            "If no cell has two candidates, $f takes the first open cell. The fewest may be more than two.",
            |count, _| (count > 1).then_some(count.min(3)),
        ),
        ranking(
            "settles-too-soon",
            "$f takes the first cell with three candidates or fewer, although a later one may have two.",
            |count, _| (count > 1).then_some(count.max(3)),
        ),
        ranking(
            "full-cell-skipped",
            "$f never chooses a cell that still has every value. Does your best count so far begin at the size, with `<` to beat it?",
            |count, size| among(count, 2..size),
        ),
        ranking("nine-values", BEST_SO_FAR, |count, _| among(count, 2..10)),
        ranking("nine-values", BEST_SO_FAR, |count, _| among(count, 2..9)),
        ranking("fixed-size", BEST_SO_FAR, |count, _| among(count, 2..17)),
        ranking("fixed-size", BEST_SO_FAR, |count, _| among(count, 2..25)),
    ]
}

const OF_A_CHOICE: &[Condition] = &[
    ("no cell is open", |it| it.grid.open_cells().is_empty()),
    ("just one cell is open", |it| it.grid.open_cells().len() == 1),
    ("every open cell has three candidates or more", |it| {
        rules::narrowest(&it.grid).first().is_some_and(|&cell| it.grid.count(cell) > 2)
    }),
    ("the first cell is not open", |it| it.grid.words[0].count_ones() < 2),
    ("several cells tie for the fewest", |it| rules::narrowest(&it.grid).len() > 1),
    ("the first open cell is not among the best", |it| {
        it.grid.open_cells().first() != rules::narrowest(&it.grid).first()
    }),
];
