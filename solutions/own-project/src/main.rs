//! The command line: the arguments, the file, the output and the exit status.

use std::error::Error;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use my_sudoku::grid::Grid;
use my_sudoku::read::read_puzzles;
use my_sudoku::solve::{Solutions, solve};

const USAGE: &str = "give a command and a file: show FILE, or solve FILE";

fn main() -> ExitCode {
    match run() {
        Ok(status) => status,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}

fn run() -> Result<ExitCode, Box<dyn Error>> {
    // `env::args` would panic on a file name that is not Unicode.
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let [command, file] = arguments.as_slice() else {
        return Err(USAGE.into());
    };
    let print = match command.to_str() {
        Some("show") => print_grids,
        Some("solve") => print_solutions,
        _ => return Err(USAGE.into()),
    };
    let puzzles = load(Path::new(file))?;
    Ok(print(&puzzles)?)
}

fn load(path: &Path) -> Result<Vec<Grid>, String> {
    let name = path.display();
    let text = fs::read_to_string(path).map_err(|error| format!("cannot read {name}: {error}"))?;
    let puzzles = read_puzzles(&text).map_err(|error| format!("{name}, {error}"))?;
    if puzzles.is_empty() {
        return Err(format!("{name} has no puzzle"));
    }
    Ok(puzzles)
}

fn print_grids(puzzles: &[Grid]) -> io::Result<ExitCode> {
    let drawings: Vec<String> = puzzles.iter().map(Grid::to_string).collect();
    // `print!` would panic if the output were closed. `write!` returns an error.
    write!(io::stdout(), "{}", drawings.join("\n"))?;
    Ok(ExitCode::SUCCESS)
}

fn print_solutions(puzzles: &[Grid]) -> io::Result<ExitCode> {
    let mut status = ExitCode::SUCCESS;
    for puzzle in puzzles {
        let solutions = solve(puzzle);
        if !matches!(solutions, Solutions::One(_)) {
            status = ExitCode::FAILURE;
        }
        let line = match solutions {
            Solutions::Zero => "no solution".to_string(),
            Solutions::One(grid) => grid.to_line(),
            Solutions::Many => "more than one solution".to_string(),
        };
        writeln!(io::stdout(), "{line}")?;
    }
    Ok(status)
}
