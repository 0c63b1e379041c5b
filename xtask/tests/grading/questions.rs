//! Questions about a student's own program, and their keys.

use sudoku_kit::{Cell, Grid};
use xtask::model::{CaseReport, Checkpoint, CheckpointReport, Report, Status, Submission};
use xtask::questions::{self, Kind, Question};
use xtask::verify::catalogue;

use crate::support::{COURSE, Work, assert_says, grader, lab, solutions, starters, with_code};

/// The questions about one lab, as if it had passed every case.
fn ask(work: &Submission, lab: &Checkpoint, seed: u64) -> Vec<Question> {
    let cases = lab.cases.iter().map(|case| CaseReport::new(case, Status::Passed, String::new()));
    let report = Report::new(1, vec![CheckpointReport::new(lab, cases.collect())]);
    questions::from_program(&mut grader(), work, &report, seed).unwrap()
}

/// Rust that does what a question says, from its printed words and grid alone.
fn as_rust(question: &Question) -> String {
    let figure = question.figure.as_ref().unwrap();
    let call = match question.kind {
        Kind::Stall => "propagate(&mut grid)",
        Kind::Search => "first_guesses(&grid, |grid, guesses| search(grid, guesses).is_ok())",
        _ => question.text.split('`').nth(1).unwrap(),
    };
    let argument = |text: &str| {
        let name = text.trim_end_matches(')');
        let lookup = match name {
            _ if name.starts_with(['&', 'g']) || name.parse::<u8>().is_ok() => {
                return text.to_owned();
            }
            _ if name.contains(' ') => "units",
            _ => "cells",
        };
        text.replace(
            name,
            &format!("shape.{lookup}().find(|it| it.to_string() == {name:?}).unwrap()"),
        )
    };
    let mut parts = call.split(", ").map(String::from).collect::<Vec<_>>();
    if question.kind == Kind::Function {
        parts[1..].iter_mut().for_each(|part| *part = argument(part));
    }
    let rows = format!("{:?}", figure.rows.concat()).replace('[', "&[");
    format!(
        "{{ let (shape, mut grid, puzzle) = set_up({}, {rows}); let before = grid.clone();
        print!(\"@{{:?}}\", {}); changes(&before, &grid); }}\n",
        figure.rows.len(),
        parts.join(", ")
    )
}

const HELPERS: &str = r#"
use sudoku_kit::*;
fn set_up(size: usize, cells: &[&[Value]]) -> (Shape, Grid, Puzzle) {
    let shape = Shape::for_size(size).unwrap();
    let (mut grid, mut puzzle) = (Grid::empty(shape), Puzzle::blank(shape));
    for (cell, values) in shape.cells().zip(cells) {
        grid.set(cell, values.iter().copied().collect());
        puzzle.set(cell, Some(values[0]).filter(|_| values.len() == 1));
    }
    (shape, grid, puzzle)
}
fn changes(before: &Grid, after: &Grid) {
    let changed = before.shape().cells().filter(|&cell| before.candidates(cell) != after.candidates(cell));
    changed.for_each(|cell| print!(" {cell}"));
    println!();
}
fn first_guesses(grid: &Grid, search: fn(Grid, &mut Guesses) -> bool) -> Vec<String> {
    let (log, seen) = std::sync::mpsc::channel();
    let note = move |it: steps::Observation<'_>| it.guess.into_iter().for_each(|(cell, value)| log.send(format!("{cell} {value}")).unwrap());
    steps::observe(note, || search(grid.clone(), &mut Guesses::with_budget(99)));
    seen.try_iter().collect()
}
"#;

fn can_be_finished(grid: &Grid, placed: &mut Vec<(Cell, u8)>) -> bool {
    let shape = grid.shape();
    let Some(cell) = shape.cells().nth(placed.len()) else { return true };
    grid.candidates(cell).iter().any(|&value| {
        let clashes = |&(other, same): &(Cell, u8)| {
            same == value && shape.units_of(cell).any(|unit| unit.contains(other))
        };
        !placed.iter().any(clashes) && {
            placed.push((cell, value));
            let found = can_be_finished(grid, placed);
            placed.pop();
            found
        }
    })
}

fn can_hold(question: &Question, cell: &str, value: u8) -> bool {
    let mut grid = question.figure.as_ref().unwrap().grid().unwrap();
    let cell = grid.shape().cells().find(|it| it.to_string() == cell).unwrap();
    grid.set(cell, [value].into());
    can_be_finished(&grid, &mut Vec::new())
}

#[test]
fn every_key_agrees_with_a_run_made_from_the_printed_question() {
    let (mut seed, mut kinds) = (0, Vec::new());
    for lab in (1..=5).map(lab) {
        let answers = catalogue::right_answers(&COURSE, lab).unwrap();
        let works = answers.iter().map(|it| (&*it.name, solutions().with_lib(lab, &it.text)));
        for (name, work) in works.chain([("the solution", solutions())]) {
            seed += 1;
            let asked = ask(&work, lab, seed);
            assert!(!asked.is_empty(), "{name}");
            let calls: String = asked.iter().map(as_rust).collect();
            let main = format!("{HELPERS} use {}::*; fn main() {{ {calls} }}", lab.crate_name());
            let mut grader = grader();
            let program = grader.build_program(&work, &[lab], &main).unwrap().unwrap();
            let printed = grader.run_program(&program, "").unwrap().unwrap();
            let results: Vec<&str> = printed.split('@').skip(1).map(str::trim).collect();
            assert_eq!(results.len(), asked.len());
            for (question, result) in asked.iter().zip(results) {
                let context = format!("{} {name}: {result}\n{question:#?}", lab.name);
                let key: Vec<&str> = question.accepted[0].split(' ').collect();
                match question.kind {
                    Kind::Stall => {
                        assert_eq!(result, "Stalled", "{context}");
                        let mut others = (1..=6).filter(|value| value.to_string() != key[1]);
                        assert!(can_hold(question, key[0], key[1].parse().unwrap()), "{context}");
                        assert!(
                            !others.any(|value| can_hold(question, key[0], value)),
                            "{context}"
                        );
                    }
                    Kind::Search => {
                        assert!(
                            result.starts_with(&format!("[\"{} {}\"", key[0], key[1])),
                            "{context}"
                        );
                        assert!(!can_hold(question, key[0], key[1].parse().unwrap()), "{context}");
                        let is_next = result.contains(&format!(", \"{}\"", key[2..].join(" ")));
                        assert!(is_next || key[2] == "none", "{context}");
                    }
                    _ if result.starts_with("Err") => assert!(question.accepts("Err"), "{context}"),
                    _ => assert!(
                        question.accepts(&result.replace("[]", "none").replace("{}", "none")),
                        "{context}"
                    ),
                }
                assert!(!question.accepts("r9c9 7"), "{context}");
                assert!(question.accepts(&question.answer), "{context}");
                assert!(!question.can_read("no idea"), "{context}");
                kinds.push(question.kind);
            }
        }
    }
    assert!([Kind::Function, Kind::Stall, Kind::Search].iter().all(|kind| kinds.contains(kind)));
}

#[test]
fn the_key_is_what_their_code_does_even_when_that_is_wrong() {
    let work = with_code(2, "propagate", "if true { return Outcome::Stalled; }");
    let stall = ask(&work, lab(2), 1).into_iter().find(|it| it.kind == Kind::Stall).unwrap();
    assert_says(&stall.text, "but a move is left");
}

#[test]
fn the_quiz_marks_an_answer_and_says_why() {
    let quiz = |work: &Submission, typed: &str| {
        Work::holding(work).run_with_input("quiz 1 --seed 3", typed).stdout
    };
    let asked = ask(&solutions(), lab(1), 3);
    let said = quiz(&solutions(), "no idea\n\nq\n");
    assert_eq!(said.matches("cannot read that answer").count(), 2, "{said}");
    assert_says(&said, "You got 0 of 0 right.");
    let first = asked.iter().filter_map(|it| Some((said.find(it.text.split('`').nth(1)?)?, it)));
    let (_, first) = first.min_by_key(|&(at, _)| at).unwrap();
    let wrong = ["true", "false", "Some(9)"]
        .into_iter()
        .find(|it| first.can_read(it) && !first.accepts(it))
        .unwrap();
    let said = quiz(&solutions(), &format!("what?\n{wrong}\nq\n"));
    assert_says(&said, "Not right. The answer is:");
    assert_says(&said, &first.why);
    assert_says(&said, "You got 0 of 1 right.");
    assert_says(&quiz(&solutions(), &first.answer.to_uppercase()), "You got 1 of 1 right.");
    assert_says(&quiz(&starters(), ""), "Type a, b or c");
}

#[test]
fn a_choice_may_be_typed_as_its_letter_or_as_it_is_printed() {
    for question in questions::ideas(&COURSE, 1).unwrap() {
        for choice in question.listing.lines() {
            for typed in [choice, &choice[..1]] {
                assert!(question.can_read(typed), "{typed}");
                assert_eq!(question.accepts(typed), choice == question.answer, "{typed}");
            }
        }
        assert!(!question.can_read("d"));
    }
}

#[test]
fn written_answers_are_handed_in() {
    let work = Work::holding(&starters().with_answers(lab(1), b"Sets."));
    work.run("submit").expect(0, &["The zip includes labs/1-grid/ANSWERS.md"]);
    let handed_in = Submission::read(&work.path("submission.zip"), &COURSE).unwrap();
    assert_eq!(handed_in.answers(lab(1)), Some(&b"Sets."[..]));
}
