//! "What does your function return, or change?"

use sudoku_kit::steps::only_candidate;
use sudoku_kit::{Cell, Value};
use sudoku_tools::program::probe::{Input, Output};

use super::answer::form::{CELL_OR_NONE, CELLS, CHANGE, NUMBER_OR_NONE, VALUE_OR_NONE, YES_OR_NO};
use super::grids::list;
use super::question::{Figure, Kind, Question};

/// A call of a function that students write.
pub(super) struct Call {
    pub(super) checkpoint: &'static str,
    /// As Rust. `cell`, `value` and `unit` are filled in when it is shown.
    pub(super) code: &'static str,
    /// What to type.
    form: &'static str,
    /// Whether this input makes a question worth asking.
    pub(super) suits: fn(&Input) -> bool,
    /// What there is to see in the grid, whatever the function made of it.
    facts: fn(&Input) -> String,
}

#[rustfmt::skip]
pub(super) const CALLS: [Call; 10] = [
    Call { checkpoint: "1-grid", code: "known_value(&grid, cell)", form: VALUE_OR_NONE, suits: |_| true, facts: candidates },
    Call { checkpoint: "1-grid", code: "has_repeat(&grid, unit)", form: YES_OR_NO, suits: |it| has_open(it, it.unit.cells()), facts: known_in_unit },
    Call { checkpoint: "1-grid", code: "is_solved(&grid)", form: YES_OR_NO, suits: |it| open_cells(it).count() < 2, facts: what_is_unsolved },
    Call { checkpoint: "2-propagation", code: "peers(grid.shape(), cell)", form: CELLS, suits: |_| true, facts: units_of_cell },
    Call { checkpoint: "2-propagation", code: "eliminate(&mut grid, cell, value)", form: CHANGE, suits: |it| has_open(it, it.unit.cells()), facts: candidates },
    Call { checkpoint: "2-propagation", code: "clear_peers(&mut grid, cell)", form: CHANGE, suits: |it| (1..4).contains(&peers_with_its_value(it).len()), facts: peers_that_allow },
    Call { checkpoint: "3-hidden-singles", code: "places(&grid, unit, value)", form: CELLS, suits: |it| places(it).len() > 1, facts: places_in_unit },
    Call { checkpoint: "3-hidden-singles", code: "place_single(&mut grid, unit, value)", form: CHANGE, suits: |it| has_open(it, places(it).into_iter()), facts: places_in_unit },
    Call { checkpoint: "4-backtracking", code: "choose_cell(&grid)", form: CELL_OR_NONE, suits: |it| open_cells(it).count() > 4, facts: fewest },
    Call { checkpoint: "5-bitsets", code: "load(&puzzle).map(|board| options(&board, cell))", form: NUMBER_OR_NONE, suits: |it| has_open(it, [it.cell].into_iter()), facts: taken },
];

impl Call {
    /// The functions that it names.
    pub(super) fn functions(&self) -> impl Iterator<Item = &'static str> {
        let names = self.code.split('(').filter_map(|before| before.rsplit([' ', ')']).next());
        names.filter(|name| !name.is_empty() && !name.contains('.'))
    }

    pub(super) fn question(&self, input: &Input, output: &Output) -> Question {
        let shown = (self.code.replace(", cell", &format!(", {}", input.cell)))
            .replace(", unit", &format!(", {}", input.unit))
            .replace(", value", &format!(", {}", input.value));
        let mut text = format!("What does your `{shown}` return");
        let (mut answer, returned) = (output.returned.clone(), &output.returned);
        let mut accepted = vec![returned.clone()];
        if self.code.contains("&mut") && returned.starts_with("Err") {
            // After an error, the contract leaves the grid open.
            accepted.push("Err".into());
        } else if self.code.contains("&mut") {
            let differs =
                |&cell: &Cell| input.grid.candidates(cell) != output.grid.candidates(cell);
            let changed: Vec<Cell> = input.grid.shape().cells().filter(differs).collect();
            let now = |&cell: &Cell| {
                format!("{cell} is left with {}", list(output.grid.candidates(cell)))
            };
            let changes: Vec<String> = changed.iter().map(now).collect();
            answer += &format!(
                "; {}",
                if changed.is_empty() { "no cell changes".into() } else { changes.join("; ") }
            );
            accepted = vec![format!("{returned} {}", list(&changed))];
            accepted.extend(changed.is_empty().then(|| returned.clone()));
        } else if ["[]", "{}"].contains(&returned.as_str()) {
            answer = "none".into();
            accepted = vec![answer.clone()];
        }
        text += if self.code.contains("&mut") { ", and which cells change?" } else { "?" };
        if self.code.contains("puzzle") {
            text += " The puzzle's givens are the cells that have one candidate.";
        }
        let marked: Vec<Cell> = match (self.code.contains(", unit"), self.code.contains(", cell")) {
            (true, _) => input.unit.cells().collect(),
            (_, has_cell) => has_cell.then_some(input.cell).into_iter().collect(),
        };
        Question {
            figure: Some(Figure::new(&input.grid, marked)),
            why: (self.facts)(input),
            form: self.form.into(),
            answer,
            accepted,
            ..Question::new(self.checkpoint, Kind::Function, text)
        }
    }
}

fn open_cells(input: &Input) -> impl Iterator<Item = Cell> {
    input.grid.shape().cells().filter(|&cell| input.grid.candidates(cell).len() > 1)
}

fn has_open(input: &Input, mut cells: impl Iterator<Item = Cell>) -> bool {
    cells.any(|cell| input.grid.candidates(cell).len() > 1)
}

fn places(input: &Input) -> Vec<Cell> {
    input.unit.cells().filter(|&cell| input.grid.candidates(cell).contains(&input.value)).collect()
}

fn peers_that(input: &Input, holds: impl Fn(Cell) -> bool) -> Vec<Cell> {
    let shape = input.grid.shape();
    let is_peer =
        |other| other != input.cell && shape.units_of(input.cell).any(|it| it.contains(other));
    shape.cells().filter(|&other| is_peer(other) && holds(other)).collect()
}

fn peers_with_its_value(input: &Input) -> Vec<Cell> {
    let value = only_candidate(&input.grid, input.cell);
    peers_that(input, |peer| {
        value.is_some_and(|value| input.grid.candidates(peer).contains(&value))
    })
}

fn candidates(input: &Input) -> String {
    format!("The candidates of {} are: {}.", input.cell, list(input.grid.candidates(input.cell)))
}

fn known_in_unit(input: &Input) -> String {
    let known = input.unit.cells().filter_map(|cell| only_candidate(&input.grid, cell));
    format!("The known values of {} are: {}. Open cells do not count.", input.unit, list(known))
}

fn what_is_unsolved(input: &Input) -> String {
    let value = only_candidate(&input.grid, input.cell);
    let twins =
        peers_that(input, |peer| value.is_some() && only_candidate(&input.grid, peer) == value);
    match (open_cells(input).next(), twins.first()) {
        (Some(open), _) => format!("{open} is still open."),
        (None, Some(twin)) => format!("{} and {twin} share a unit and a value.", input.cell),
        (None, None) => "Every cell is known, and no unit has a repeat.".into(),
    }
}

fn units_of_cell(input: &Input) -> String {
    let units = list(input.grid.shape().units_of(input.cell));
    format!("{} is in {units}. It is not its own peer.", input.cell)
}

fn peers_that_allow(input: &Input) -> String {
    format!(
        "{} The peers that still allow that value are: {}.",
        candidates(input),
        list(peers_with_its_value(input))
    )
}

fn places_in_unit(input: &Input) -> String {
    format!("The cells of {} that allow {} are: {}.", input.unit, input.value, list(places(input)))
}

fn fewest(input: &Input) -> String {
    let count = |cell: &Cell| input.grid.candidates(*cell).len();
    let fewest = open_cells(input).map(|cell| count(&cell)).min().unwrap_or_default();
    let tied = list(open_cells(input).filter(|cell| count(cell) == fewest));
    format!(
        "The open cells with the fewest candidates are: {tied}. Your own code chooses among them."
    )
}

fn taken(input: &Input) -> String {
    let is_taken = |&value: &Value| {
        !peers_that(input, |peer| only_candidate(&input.grid, peer) == Some(value)).is_empty()
    };
    let taken = list(input.grid.shape().values().filter(is_taken));
    format!(
        "The peers of {} hold: {taken}. The flags of 1, 2, 3 and 4 are 1, 2, 4 and 8.",
        input.cell
    )
}
