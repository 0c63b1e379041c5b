//! Each check-off key, held against a run that is made from the printed question alone.

use crate::catalogue::Catalogue;
use sudoku_kit::{Cell, Grid, Puzzle, Value};
use xtask::model::{Checkpoint, Submission};
use xtask::questions::{Kind, Question};

use crate::questions::ask;
use crate::support::{COURSE, grader, lab, solutions};

const HELPERS: &str = r#"
use sudoku_kit::*;
fn set_up(size: usize, cells: &[&[Value]]) -> (Shape, Grid, Puzzle) {
    let shape = Shape::for_size(size).unwrap();
    let (mut grid, mut puzzle) = (Grid::empty(shape), Puzzle::blank(shape));
    for (cell, values) in shape.cells().zip(cells) {
        grid.set(cell, values.iter().copied().collect());
        puzzle.set(cell, (values.len() == 1).then(|| values[0]));
    }
    (shape, grid, puzzle)
}
fn candidates(grid: &Grid) -> Vec<Vec<Value>> {
    grid.shape().cells().map(|cell| grid.candidates(cell).iter().copied().collect()).collect()
}
fn print_changes(before: &Grid, after: &Grid) {
    let changed = before.shape().cells().filter(|&cell| before.candidates(cell) != after.candidates(cell));
    changed.for_each(|cell| print!(" {cell}"));
}
fn print_search(grid: Grid, search: fn(Grid, &mut Guesses) -> Result<Option<Grid>, GaveUp>) {
    let note = |seen: steps::Observation<'_>| {
        seen.guess.into_iter().for_each(|(cell, value)| print!("@{cell} {value} in {:?}", candidates(seen.grid)));
    };
    let result = steps::observe(note, || search(grid, &mut Guesses::with_budget(99)));
    print!("@{:?}", result.map(|solution| solution.as_ref().map(candidates)));
}
"#;

type Candidates = Vec<Vec<Value>>;

/// The first words in backticks: a call, or a puzzle.
fn quoted(question: &Question) -> &str {
    question.text.split('`').nth(1).unwrap()
}

fn shown(question: &Question) -> Candidates {
    question.figure.as_ref().unwrap().rows.concat()
}

fn unworked(puzzle: &Puzzle) -> Candidates {
    let shape = puzzle.shape();
    let of = |cell| puzzle.given(cell).map_or(shape.values().collect(), |given| vec![given]);
    shape.cells().map(of).collect()
}

/// Rust that does what a question says. It prints each thing that it sees after an `@`.
fn as_rust(question: &Question) -> String {
    let size = question.figure.as_ref().unwrap().rows.len();
    let (start, statements) = match question.kind {
        Kind::Function => {
            let call = call_in(question);
            (
                shown(question),
                format!(
                    "let before = grid.clone(); print!(\"@{{:?}}\", {call}); print_changes(&before, &grid);"
                ),
            )
        }
        Kind::Stall => {
            let statements = "let outcome = propagate(&mut grid); print!(\"@{outcome:?}@{:?}\", candidates(&grid));";
            (unworked(&quoted(question).parse().unwrap()), statements.to_owned())
        }
        _ => {
            (unworked(&quoted(question).parse().unwrap()), "print_search(grid, search);".to_owned())
        }
    };
    let cells = format!("{start:?}").replace('[', "&[");
    format!("{{ let (shape, mut grid, puzzle) = set_up({size}, {cells}); {statements} }}")
}

/// The printed call, with a lookup in place of the name of each cell and unit.
fn call_in(question: &Question) -> String {
    let mut parts = Vec::from_iter(quoted(question).split(", ").map(String::from));
    for part in &mut parts[1..] {
        let name = part.trim_end_matches(')');
        if !name.starts_with(['&', 'g']) && name.parse::<u8>().is_err() {
            let all = if name.contains(' ') { "units" } else { "cells" };
            *part = part.replace(
                name,
                &format!("shape.{all}().find(|it| it.to_string() == {name:?}).unwrap()"),
            );
        }
    }
    parts.join(", ")
}

/// The first way to finish `grid`, by trying every value in every cell.
fn finish(grid: &Grid, placed: &mut Vec<(Cell, Value)>) -> Option<Candidates> {
    let shape = grid.shape();
    let Some(cell) = shape.cells().nth(placed.len()) else {
        return Some(placed.iter().map(|&(_, value)| vec![value]).collect());
    };
    grid.candidates(cell).iter().find_map(|&value| {
        if placed.iter().any(|&(other, same)| same == value && are_peers(grid, cell, other)) {
            return None;
        }
        placed.push((cell, value));
        let found = finish(grid, placed);
        placed.pop();
        found
    })
}

fn are_peers(grid: &Grid, one: Cell, other: Cell) -> bool {
    one != other && grid.shape().units_of(one).any(|unit| unit.contains(other))
}

fn check(question: &Question, seen: &[&str], context: &str) {
    let key = Vec::from_iter(question.accepted[0].split(' '));
    let grid = question.figure.as_ref().unwrap().grid().unwrap();
    let named = || {
        let cell = grid.shape().cells().find(|cell| cell.to_string() == key[0]).unwrap();
        (cell, key[1].parse::<Value>().unwrap())
    };
    match question.kind {
        Kind::Stall => {
            assert_eq!(seen, ["Stalled", &format!("{:?}", shown(question))], "{context}");
            let (cell, value) = named();
            let others = || grid.shape().cells().filter(|&other| are_peers(&grid, cell, other));
            let allows = |other: Cell| grid.candidates(other).contains(&value);
            let is_justified = if question.answer.contains("should lose") {
                others().any(|peer| allows(peer) && grid.candidates(peer).len() == 1)
            } else {
                grid.shape()
                    .units_of(cell)
                    .any(|unit| unit.cells().filter(|&other| allows(other)).eq([cell]))
            };
            assert!(allows(cell) && is_justified, "{context}");
        }
        Kind::Search => {
            let (cell, value) = named();
            assert_eq!(seen[0], format!("{cell} {value} in {:?}", shown(question)), "{context}");
            let mut puzzle = Grid::empty(grid.shape());
            for (cell, values) in
                grid.shape().cells().zip(unworked(&quoted(question).parse().unwrap()))
            {
                puzzle.set(cell, values.into_iter().collect());
            }
            let solution = finish(&puzzle, &mut Vec::new()).unwrap();
            assert_ne!(solution[grid.shape().index_of(cell)], [value], "{context}");
            let next = if key[2] != "none" {
                format!("{} {} in ", key[2], key[3])
            } else if question.answer.contains("no solution") {
                "Ok(None)".to_owned()
            } else {
                format!("Ok(Some({solution:?}))")
            };
            assert!(seen[1].starts_with(&next), "{context}");
            let is_same_grid = seen[1].ends_with(&format!(" in {:?}", shown(question)));
            assert_eq!(
                is_same_grid,
                question.answer.contains("exactly as it is shown"),
                "{context}"
            );
        }
        _ if seen[0].starts_with("Err") => assert!(question.accepts("Err"), "{context}"),
        _ => assert!(
            question.accepts(&seen[0].replace("[]", "none").replace("{}", "none")),
            "{context}"
        ),
    }
    assert!(!question.accepts("r9c9 7") && question.accepts(&question.answer), "{context}");
    assert!(!question.can_read("no idea"), "{context}");
}

/// Checks each question about `work`, and returns their kinds.
fn check_keys(name: &str, work: &Submission, lab: &Checkpoint, seed: u64) -> Vec<Kind> {
    let asked = ask(work, lab, seed);
    if asked.is_empty() {
        return Vec::new();
    }
    let arms = asked
        .iter()
        .enumerate()
        .map(|(index, question)| format!("\"{index}\" => {}\n", as_rust(question)));
    let main = format!(
        "{HELPERS} use {}::*; fn main() {{ println!(); match &*std::io::read_to_string(std::io::stdin()).unwrap() {{ {} _ => {{}} }} }}",
        lab.crate_name(),
        String::from_iter(arms)
    );
    let mut grader = grader();
    let program = grader.build_program(work, &[lab], &main).unwrap().unwrap();
    for (index, question) in asked.iter().enumerate() {
        let printed = grader.run_program(&program, &index.to_string()).unwrap().unwrap();
        let seen = Vec::from_iter(printed.split('@').skip(1).map(str::trim));
        check(question, &seen, &format!("{} {name}: {printed}\n{question:#?}", lab.name));
    }
    asked.iter().map(|question| question.kind).collect()
}

/// `answers` gives the name and the text of each answer to check.
fn check_catalogue(answers: impl Fn(Catalogue) -> Vec<(String, String)>) {
    let mut kinds = Vec::new();
    for lab in (1..=5).map(lab) {
        for (seed, (name, text)) in (1..).zip(answers(Catalogue::read(&COURSE, lab).unwrap())) {
            kinds.extend(check_keys(&name, &solutions().with_lib(lab, &text), lab, seed));
        }
    }
    assert!([Kind::Function, Kind::Stall, Kind::Search].iter().all(|kind| kinds.contains(kind)));
}

#[test]
fn every_key_about_the_solutions_is_true() {
    for lab in (1..=5).map(lab) {
        assert!(!check_keys("the solution", &solutions(), lab, lab.number.into()).is_empty());
    }
}

#[test]
#[ignore = "it builds every answer of the catalogue, so .ci/checks/54-check-off.sh runs it"]
fn every_key_about_a_right_answer_is_true() {
    check_catalogue(|all| all.right_answers.into_iter().map(|it| (it.name, it.text)).collect());
}

#[test]
#[ignore = "it builds every answer of the catalogue, so .ci/checks/54-check-off.sh runs it"]
fn every_key_about_a_wrong_answer_is_true() {
    check_catalogue(|all| all.mistakes.into_iter().map(|it| (it.name, it.text)).collect());
}
