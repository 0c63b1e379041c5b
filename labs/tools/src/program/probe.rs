//! How `cargo xtask quiz` calls one function of a lab, and learns what it did.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;

use sudoku_kit::steps::{Event, Observation, observe};
use sudoku_kit::{Cell, Grid, Guesses, Puzzle, Shape, Unit, Value};

/// Sets our lines apart from the student's own prints.
const MARK: char = '\u{1e}';
/// A call is repeated, so that an answer which depends on a `HashSet`'s order is noticed.
const RUNS: usize = 10;
const GUESSES: u64 = 30;

/// Everything that a function might be given.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "a call takes those that it needs")]
pub struct Input {
    pub grid: Grid,
    pub cell: Cell,
    pub value: Value,
    pub unit: Unit,
}

/// What a function did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Output {
    /// What it returned, as `{:?}` shows that.
    pub returned: String,
    /// The grid afterwards.
    pub grid: Grid,
    /// Each guess, with the grid in which it was made.
    pub guesses: Vec<(Grid, Cell, Value)>,
}

/// Calls a function, and shows what it returned.
pub type Call = fn(&mut Input, &mut Guesses) -> String;

impl Input {
    /// The grid's known cells, as givens.
    pub fn puzzle(&self) -> Puzzle {
        let mut puzzle = Puzzle::blank(self.grid.shape());
        for cell in self.grid.shape().cells().filter(|&cell| self.grid.candidates(cell).len() == 1)
        {
            puzzle.set(cell, self.grid.candidates(cell).first().copied());
        }
        puzzle
    }

    /// What [`serve`] reads, to make its call number `call` on this.
    pub fn request(&self, call: usize) -> String {
        let shape = self.grid.shape();
        let unit = shape.units().position(|unit| unit == self.unit).unwrap_or_default();
        format!(
            "{call} {} {unit} {}",
            shape.size(),
            write(&self.grid, Some((self.cell, self.value)))
        )
    }

    fn parse(request: &str) -> Option<(usize, Self)> {
        let mut words = request.splitn(4, ' ');
        let mut number = || words.next()?.parse().ok();
        let (call, shape) = (number()?, Shape::for_size(number()?)?);
        let unit = shape.units().nth(number()?)?;
        let (grid, (cell, value)) =
            read(words.next()?, shape).and_then(|it| Some((it.0, it.1?)))?;
        Some((call, Self { grid, cell, value, unit }))
    }
}

impl Output {
    /// Reads what [`serve`] printed. There is none if the call failed, or did not always do the same.
    pub fn parse(printed: &str, shape: Shape) -> Option<Self> {
        let mut lines = printed.lines().filter_map(|line| Some(line.split_once(MARK)?.1));
        let (returned, grid) = (lines.next()?.to_owned(), read(lines.next()?, shape)?.0);
        let guess = |line| read(line, shape).and_then(|(grid, it)| Some((grid, it?.0, it?.1)));
        Some(Self { returned, grid, guesses: lines.map(guess).collect::<Option<_>>()? })
    }
}

/// The `main` of a program that makes one of `calls`, as standard input asks.
pub fn serve(calls: &[Call]) {
    // The grader's clock for a sleeping solver starts at the first line.
    println!("begin");
    let request = io::read_to_string(io::stdin()).unwrap_or_default();
    let Some((call, input)) = Input::parse(&request) else { return };
    let first = run(calls[call], input.clone());
    if (1..RUNS).all(|_| run(calls[call], input.clone()) == first) {
        first.iter().for_each(|line| println!("\n{MARK}{line}"));
    }
}

fn run(call: Call, mut input: Input) -> Vec<String> {
    let guesses = Rc::new(RefCell::new(Vec::new()));
    let log = Rc::clone(&guesses);
    let keep = move |Observation { grid, guess }: Observation<'_>| {
        log.borrow_mut().extend(guess.map(|_| write(grid, guess)));
    };
    let returned = observe(keep, || call(&mut input, &mut Guesses::with_budget(GUESSES)));
    [vec![returned, write(&input.grid, None)], guesses.take()].concat()
}

fn write(grid: &Grid, guess: Option<(Cell, Value)>) -> String {
    let event = Event::since(&mut Grid::empty(grid.shape()), Observation { grid, guess });
    event.map_or(String::new(), |event| event.to_string())
}

fn read(line: &str, shape: Shape) -> Option<(Grid, Option<(Cell, Value)>)> {
    let (event, mut grid) = (Event::parse(line, shape)?, Grid::empty(shape));
    event.apply(&mut grid);
    Some((grid, event.guess))
}
