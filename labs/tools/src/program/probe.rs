//! How `cargo xtask quiz` calls one function of a lab, and learns what it did.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;

use sudoku_kit::message;
use sudoku_kit::steps::{Event, Observation, observe};
use sudoku_kit::{Cell, Grid, Guesses, Puzzle, Shape, Unit, Value};

use super::grids::known_cells;

/// A call is repeated, so that an answer which depends on a `HashSet`'s order is noticed.
const RUNS: usize = 10;
const GUESSES: u64 = 30;

/// The kinds of message in a reply.
const RETURNED: &str = "returned";
const GRID: &str = "grid";
const GUESS: &str = "guess";

/// Everything that a function might be given.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "a call takes those that it needs")]
pub struct ProbeRequest {
    pub grid: Grid,
    pub cell: Cell,
    pub value: Value,
    pub unit: Unit,
}

/// What a function did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProbeReply {
    /// What it returned, as `{:?}` shows that.
    pub returned: String,
    /// The grid afterwards.
    pub grid: Grid,
    /// Each guess, with the grid in which it was made.
    pub guesses: Vec<(Grid, Cell, Value)>,
}

/// Calls a function, and returns its result as `{:?}` shows it.
pub type Probe = fn(&mut ProbeRequest, &mut Guesses) -> String;

impl ProbeRequest {
    /// The grid's known cells, as givens.
    pub fn puzzle(&self) -> Puzzle {
        known_cells(&self.grid)
    }

    /// The text that makes [`serve`] run the probe at `index` on this request.
    pub fn encode(&self, index: usize) -> String {
        let shape = self.grid.shape();
        let unit = shape.units().position(|unit| unit == self.unit).unwrap_or_default();
        let grid = encode_grid(&self.grid, Some((self.cell, self.value)));
        format!("{index} {} {unit} {grid}", shape.size())
    }

    /// Reads what [`encode`](Self::encode) wrote: the index of a probe, and the request.
    fn decode(text: &str) -> Option<(usize, Self)> {
        let mut words = text.splitn(4, ' ');
        let index = words.next()?.parse().ok()?;
        let shape = Shape::for_size(words.next()?.parse().ok()?)?;
        let unit = shape.units().nth(words.next()?.parse().ok()?)?;
        let event = Event::parse(words.next()?, shape)?;
        let (cell, value) = event.guess?;
        Some((index, Self { grid: grid_of(&event, shape), cell, value, unit }))
    }
}

impl ProbeReply {
    /// Reads what [`serve`] printed. There is no reply if the call failed, or if its runs differed.
    pub fn parse(printed: &str, shape: Shape) -> Option<Self> {
        let mut returned = None;
        let mut grid = None;
        let mut guesses = Vec::new();
        for message in message::separate(printed, &[RETURNED, GRID, GUESS]).messages {
            if message.kind == RETURNED {
                returned = Some(message.body.to_owned());
                continue;
            }
            let event = Event::parse(message.body, shape)?;
            if message.kind == GRID {
                grid = Some(grid_of(&event, shape));
            } else {
                let (cell, value) = event.guess?;
                guesses.push((grid_of(&event, shape), cell, value));
            }
        }
        Some(Self { returned: returned?, grid: grid?, guesses })
    }
}

/// The `main` of a program that runs one of `probes`, as standard input asks.
pub fn serve(probes: &[Probe]) {
    // The grader's clock for a sleeping solver starts at the first line of output.
    message::send("begin", &"");
    let text = io::read_to_string(io::stdin()).unwrap_or_default();
    let Some((index, request)) = ProbeRequest::decode(&text) else { return };
    let reply = run(probes[index], request.clone());
    if (1..RUNS).all(|_| run(probes[index], request.clone()) == reply) {
        print!("{reply}");
    }
}

/// Runs `probe` once, and returns the messages of its reply.
fn run(probe: Probe, mut request: ProbeRequest) -> String {
    let guesses = Rc::new(RefCell::new(String::new()));
    let log = Rc::clone(&guesses);
    let log_guess = move |Observation { grid, guess }: Observation<'_>| {
        if guess.is_some() {
            *log.borrow_mut() += &message::encode(GUESS, &encode_grid(grid, guess));
        }
    };
    let returned = observe(log_guess, || probe(&mut request, &mut Guesses::with_budget(GUESSES)));

    let mut reply = message::encode(RETURNED, &returned);
    reply += &message::encode(GRID, &encode_grid(&request.grid, None));
    reply + &guesses.take()
}

/// A whole grid as the event that builds it from an empty one.
fn encode_grid(grid: &Grid, guess: Option<(Cell, Value)>) -> String {
    let event = Event::since(&mut Grid::empty(grid.shape()), Observation { grid, guess });
    event.map_or(String::new(), |event| event.to_string())
}

fn grid_of(event: &Event, shape: Shape) -> Grid {
    let mut grid = Grid::empty(shape);
    event.apply(&mut grid);
    grid
}
