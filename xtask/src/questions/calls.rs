//! "What does your function return, or change?"

use sudoku_kit::steps::only_candidate;
use sudoku_kit::{Cell, Value};
use sudoku_tools::program::probe::{ProbeReply, ProbeRequest};

use super::answer::form::{CELL_OR_NONE, CELLS, CHANGE, NUMBER_OR_NONE, VALUE_OR_NONE, YES_OR_NO};
use super::grids::list;
use super::question::{Figure, Kind, Question};

/// A call of a function that students write.
pub(super) struct Call {
    pub(super) checkpoint: &'static str,
    /// The call in Rust. `cell`, `value` and `unit` are filled in when it is shown.
    pub(super) code: &'static str,
    /// What to type.
    form: &'static str,
    /// Whether this request makes a question worth asking.
    pub(super) suits: fn(&ProbeRequest) -> bool,
    /// What there is to see in the grid, whatever the function made of it.
    facts: fn(&ProbeRequest) -> String,
}

pub(super) const CALLS: [Call; 10] = [
    Call {
        checkpoint: "1-grid",
        code: "known_value(&grid, cell)",
        form: VALUE_OR_NONE,
        suits: |_| true,
        facts: candidates,
    },
    Call {
        checkpoint: "1-grid",
        code: "has_repeat(&grid, unit)",
        form: YES_OR_NO,
        suits: |request| has_open(request, request.unit.cells()),
        facts: known_in_unit,
    },
    Call {
        checkpoint: "1-grid",
        code: "is_solved(&grid)",
        form: YES_OR_NO,
        suits: |request| open_cells(request).count() < 2,
        facts: what_is_unsolved,
    },
    Call {
        checkpoint: "2-propagation",
        code: "peers(grid.shape(), cell)",
        form: CELLS,
        suits: |_| true,
        facts: units_of_cell,
    },
    Call {
        checkpoint: "2-propagation",
        code: "eliminate(&mut grid, cell, value)",
        form: CHANGE,
        suits: |request| has_open(request, request.unit.cells()),
        facts: candidates,
    },
    Call {
        checkpoint: "2-propagation",
        code: "clear_peers(&mut grid, cell)",
        form: CHANGE,
        suits: |request| (1..4).contains(&peers_with_its_value(request).len()),
        facts: peers_that_allow,
    },
    Call {
        checkpoint: "3-hidden-singles",
        code: "places(&grid, unit, value)",
        form: CELLS,
        suits: |request| places(request).len() > 1,
        facts: places_in_unit,
    },
    Call {
        checkpoint: "3-hidden-singles",
        code: "place_single(&mut grid, unit, value)",
        form: CHANGE,
        suits: |request| has_open(request, places(request).into_iter()),
        facts: places_in_unit,
    },
    Call {
        checkpoint: "4-backtracking",
        code: "choose_cell(&grid)",
        form: CELL_OR_NONE,
        suits: |request| open_cells(request).count() > 4,
        facts: fewest,
    },
    Call {
        checkpoint: "5-bitsets",
        code: "load(&puzzle).map(|board| options(&board, cell))",
        form: NUMBER_OR_NONE,
        suits: |request| has_open(request, [request.cell].into_iter()),
        facts: taken,
    },
];

impl Call {
    /// The functions that it names.
    pub(super) fn functions(&self) -> impl Iterator<Item = &'static str> {
        let names = self.code.split('(').filter_map(|before| before.rsplit([' ', ')']).next());
        names.filter(|name| !name.is_empty() && !name.contains('.'))
    }

    pub(super) fn question(&self, request: &ProbeRequest, reply: &ProbeReply) -> Question {
        let Key { answer, accepted } = self.key(request, reply);
        Question {
            figure: Some(Figure::new(&request.grid, self.named_cells(request))),
            why: (self.facts)(request),
            form: self.form.into(),
            answer,
            accepted,
            ..Question::new(self.checkpoint, Kind::Function, self.text(request))
        }
    }

    fn may_change_grid(&self) -> bool {
        self.code.contains("&mut")
    }

    fn text(&self, request: &ProbeRequest) -> String {
        let shown = self
            .code
            .replace(", cell", &format!(", {}", request.cell))
            .replace(", unit", &format!(", {}", request.unit))
            .replace(", value", &format!(", {}", request.value));
        let mut text = format!("What does your `{shown}` return");
        text += if self.may_change_grid() { ", and which cells change?" } else { "?" };
        if self.code.contains("puzzle") {
            text += " The puzzle's givens are the cells that have one candidate.";
        }
        text
    }

    /// The cells of the unit or the cell that the call is given.
    fn named_cells(&self, request: &ProbeRequest) -> Vec<Cell> {
        if self.code.contains(", unit") {
            request.unit.cells().collect()
        } else if self.code.contains(", cell") {
            vec![request.cell]
        } else {
            Vec::new()
        }
    }

    fn key(&self, request: &ProbeRequest, reply: &ProbeReply) -> Key {
        let returned = reply.returned.clone();
        if !self.may_change_grid() {
            let is_empty = returned == "[]" || returned == "{}";
            let answer = if is_empty { "none".into() } else { returned };
            return Key { accepted: vec![answer.clone()], answer };
        }
        if returned.starts_with("Err") {
            // The contract does not say what the grid holds after an error.
            return Key { accepted: vec![returned.clone(), "Err".into()], answer: returned };
        }
        let differs = |&cell: &Cell| request.grid.candidates(cell) != reply.grid.candidates(cell);
        let changed: Vec<Cell> = request.grid.shape().cells().filter(differs).collect();
        let mut answer = returned.clone();
        for &cell in &changed {
            answer += &format!("; {cell} is left with {}", list(reply.grid.candidates(cell)));
        }
        let mut accepted = vec![format!("{returned} {}", list(&changed))];
        if changed.is_empty() {
            answer += "; no cell changes";
            accepted.push(returned);
        }
        Key { answer, accepted }
    }
}

/// The right answer in words, and the ways to type it.
struct Key {
    answer: String,
    accepted: Vec<String>,
}

fn open_cells(request: &ProbeRequest) -> impl Iterator<Item = Cell> {
    request.grid.shape().cells().filter(|&cell| request.grid.candidates(cell).len() > 1)
}

fn has_open(request: &ProbeRequest, mut cells: impl Iterator<Item = Cell>) -> bool {
    cells.any(|cell| request.grid.candidates(cell).len() > 1)
}

fn places(request: &ProbeRequest) -> Vec<Cell> {
    request
        .unit
        .cells()
        .filter(|&cell| request.grid.candidates(cell).contains(&request.value))
        .collect()
}

fn peers_that(request: &ProbeRequest, holds: impl Fn(Cell) -> bool) -> Vec<Cell> {
    let shape = request.grid.shape();
    let is_peer = |other| {
        other != request.cell && shape.units_of(request.cell).any(|unit| unit.contains(other))
    };
    shape.cells().filter(|&other| is_peer(other) && holds(other)).collect()
}

fn peers_with_its_value(request: &ProbeRequest) -> Vec<Cell> {
    let value = only_candidate(&request.grid, request.cell);
    peers_that(request, |peer| {
        value.is_some_and(|value| request.grid.candidates(peer).contains(&value))
    })
}

fn candidates(request: &ProbeRequest) -> String {
    format!(
        "The candidates of {} are: {}.",
        request.cell,
        list(request.grid.candidates(request.cell))
    )
}

fn known_in_unit(request: &ProbeRequest) -> String {
    let known = request.unit.cells().filter_map(|cell| only_candidate(&request.grid, cell));
    format!("The known values of {} are: {}. Open cells do not count.", request.unit, list(known))
}

fn what_is_unsolved(request: &ProbeRequest) -> String {
    let value = only_candidate(&request.grid, request.cell);
    let twins =
        peers_that(request, |peer| value.is_some() && only_candidate(&request.grid, peer) == value);
    match (open_cells(request).next(), twins.first()) {
        (Some(open), _) => format!("{open} is still open."),
        (None, Some(twin)) => format!("{} and {twin} share a unit and a value.", request.cell),
        (None, None) => "Every cell is known, and no unit has a repeat.".into(),
    }
}

fn units_of_cell(request: &ProbeRequest) -> String {
    let units = list(request.grid.shape().units_of(request.cell));
    format!("{} is in {units}. It is not its own peer.", request.cell)
}

fn peers_that_allow(request: &ProbeRequest) -> String {
    format!(
        "{} The peers that still allow that value are: {}.",
        candidates(request),
        list(peers_with_its_value(request))
    )
}

fn places_in_unit(request: &ProbeRequest) -> String {
    format!(
        "The cells of {} that allow {} are: {}.",
        request.unit,
        request.value,
        list(places(request))
    )
}

fn fewest(request: &ProbeRequest) -> String {
    let count = |cell: &Cell| request.grid.candidates(*cell).len();
    let fewest = open_cells(request).map(|cell| count(&cell)).min().unwrap_or_default();
    let tied = list(open_cells(request).filter(|cell| count(cell) == fewest));
    format!(
        "The open cells with the fewest candidates are: {tied}. Your own code chooses among them."
    )
}

fn taken(request: &ProbeRequest) -> String {
    let is_taken = |&value: &Value| {
        !peers_that(request, |peer| only_candidate(&request.grid, peer) == Some(value)).is_empty()
    };
    let taken = list(request.grid.shape().values().filter(is_taken));
    format!(
        "The peers of {} hold: {taken}. The flags of 1, 2, 3 and 4 are 1, 2, 4 and 8.",
        request.cell
    )
}
