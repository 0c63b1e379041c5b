//! Given: `cargo run -p lab9-types` solves one example of each model with your search, and
//! `cargo run -p lab9-types puzzles.txt` solves each puzzle of a file.

#[path = "program/drawing.rs"]
mod drawing;
#[path = "program/examples.rs"]
mod examples;

use std::cell::Cell;
use std::io::{self, Write};
use std::process::ExitCode;
use std::rc::Rc;

use drawing::draw;
use examples::{
    CLASSIC_BOXES, COLOURS, EXAMS, JIGSAW_REGIONS, KILLER_CAGES, KILLER_TOTALS, MAP, ORDER,
    STUDENTS,
};
use lab9_types::{AllDifferent, Conflict, Constraint, Problem, Value, Values, classic};
use sudoku_kit::Puzzle;
use sudoku_tools::program::extension::{self, Arguments, Done, heading};

const USAGE: &str = "\
Usage: cargo run -p lab9-types -- [FILE] [--budget N]

Solves and draws one example of each of the five models, all with your one search.
With a FILE, it solves each Sudoku of that file instead.

  --budget N  give up on a puzzle of FILE after N rounds of propagation (1,000)";

/// Counting stops here.
const MANY: usize = 1000;

pub(crate) fn main() -> ExitCode {
    extension::run(USAGE, &["--budget"], |arguments| {
        if arguments.has_file() {
            return solve_file(arguments);
        }
        if arguments.number("--budget").is_some() || arguments.has_reading_options() {
            return Err("those options are for a file; add one, such as puzzles.txt".into());
        }
        show_sudokus()?;
        show_map()?;
        show_timetable()
    })
}

/// Says how many solutions `problem` has, and gives the first. This knows nothing of any model.
fn solve(title: &str, problem: &Problem) -> io::Result<Option<Vec<Value>>> {
    let mut solutions = problem.solutions();
    let first = solutions.next();
    let count = match first.iter().count() + solutions.take(MANY - 1).count() {
        0 => "no solution".to_owned(),
        1 => "1 solution".to_owned(),
        MANY => format!("{MANY} solutions or more"),
        count => format!("{count} solutions"),
    };
    writeln!(io::stdout(), "{title}: {count}")?;
    Ok(first)
}

fn show_sudokus() -> Done {
    let show = |title: &str, problem: Problem, picture: &str, totals: &[u32]| {
        let Some(values) = solve(title, &problem)? else { return writeln!(io::stdout()) };
        writeln!(io::stdout(), "{}", draw(picture, totals, |cell| values[cell].to_string()))
    };
    show("Classic Sudoku", examples::classic_problem(), CLASSIC_BOXES, &[])?;
    show("Jigsaw Sudoku", examples::jigsaw_problem(), JIGSAW_REGIONS, &[])?;
    let title = "Killer Sudoku, with each total above its cage";
    Ok(show(title, examples::killer_problem(), KILLER_CAGES, &KILLER_TOTALS)?)
}

fn show_map() -> Done {
    solve("A map in 3 colours", &examples::map_problem(3))?;
    let title = format!("The map in {}", COLOURS.join(", "));
    let Some(colours) = solve(&title, &examples::map_problem(4))? else { return Ok(()) };
    let countries = examples::regions(MAP);
    let initial = |cell: usize| {
        let name = COLOURS.get(usize::from(colours[countries[cell]]).wrapping_sub(1));
        name.map_or("?".to_owned(), |name| name[..1].to_uppercase())
    };
    Ok(writeln!(io::stdout(), "{}", draw(MAP, &[], initial))?)
}

fn show_timetable() -> Done {
    let problem = examples::timetable_problem()?;
    let Some(days) = solve("A timetable", &problem)? else { return Ok(()) };
    let mut out = io::stdout();
    writeln!(out, "             day 1 2 3 4  possible days")?;
    for (exam, possible) in problem.domains().iter().enumerate() {
        let marks = [1, 2, 3, 4].map(|day| if day == days[exam] { "X" } else { "." });
        writeln!(out, "  {:<15}{}  {possible}", EXAMS[exam].0, marks.join(" "))?;
    }
    for exams in STUDENTS {
        writeln!(out, "One student takes {}.", exams.map(|exam| EXAMS[exam].0).join(", "))?;
    }
    for (first, second) in ORDER {
        writeln!(out, "{} comes before {}.", EXAMS[first].0, EXAMS[second].0)?;
    }
    Ok(())
}

fn solve_file(arguments: &Arguments) -> Done {
    let budget = arguments.number("--budget").unwrap_or(1000);
    let mut out = io::stdout();
    for (number, entry) in (1..).zip(&arguments.puzzles()?) {
        writeln!(out, "{}: {}", heading(number, entry), solve_puzzle(&entry.puzzle, budget))?;
    }
    writeln!(out, "\nIn one round, `propagate` calls each constraint once.")?;
    writeln!(out, "To go on for longer, add --budget 100000, and use `cargo run --release`.")?;
    Ok(writeln!(out, "To see all five models: cargo run -p lab9-types")?)
}

fn solve_puzzle(puzzle: &Puzzle, budget: u64) -> String {
    let shape = puzzle.shape();
    let givens: Vec<Option<Value>> = shape.cells().map(|cell| puzzle.given(cell)).collect();
    let mut problem = classic(shape.box_height(), shape.box_width(), &givens);
    if shape.has_diagonals() {
        let size = shape.size();
        problem.require(AllDifferent::new((0..size).map(|row| row * size + row).collect()));
        problem.require(AllDifferent::new((1..=size).map(|row| row * size - row).collect()));
    }
    let rounds = Rc::new(Cell::new(0));
    problem.require(Budget { rounds: Rc::clone(&rounds), most: budget });
    let count = problem.solutions().take(2).count();
    match (count, rounds.get() > budget) {
        (0, false) => "no solution".into(),
        (1, false) => "1 solution".into(),
        (0, true) => format!("gave up after {budget} rounds"),
        (1, true) => "solved, but gave up looking for a second solution".into(),
        _ => "2 solutions or more".into(),
    }
}

/// Ends a long search, by calling every branch a conflict once the budget is spent. The problem
/// owns this constraint, so an `Rc` shares the count with the code that reads it afterwards.
#[derive(Clone, Debug)]
struct Budget {
    rounds: Rc<Cell<u64>>,
    most: u64,
}

impl Constraint for Budget {
    fn narrow(&self, _domains: &mut [Values]) -> Result<(), Conflict> {
        self.rounds.set(self.rounds.get() + 1);
        if self.rounds.get() > self.most { Err(Conflict) } else { Ok(()) }
    }
}
