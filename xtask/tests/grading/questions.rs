//! Questions about a student's own program, and their keys.

use xtask::model::{CaseReport, Checkpoint, CheckpointReport, Report, Status, Submission};
use xtask::questions::{self, Kind, Question};

use crate::support::{COURSE, Work, assert_says, grader, lab, solutions, starters, with_code};

/// The questions about one lab, as if it had passed every case.
pub fn ask(work: &Submission, lab: &Checkpoint, seed: u64) -> Vec<Question> {
    let cases = lab.cases.iter().map(|case| CaseReport::new(case, Status::Passed, String::new()));
    let report = Report::new(1, vec![CheckpointReport::new(lab, cases.collect())]);
    questions::from_program(&mut grader(), work, &report, seed).unwrap()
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

#[test]
fn a_search_that_returns_an_unsolved_grid_is_not_said_to_deduce_the_solution() {
    let guess_and_return = "if let Some(cell) = choose_cell(&grid) { guesses.record(&grid, cell, *grid.candidates(cell).first().unwrap())?; return Ok(Some(grid)); }";
    let work = with_code(4, "search", guess_and_return);
    let kinds = Vec::from_iter(ask(&work, lab(4), 1).into_iter().map(|question| question.kind));
    assert_eq!(kinds, [Kind::Function]);
}

#[test]
fn no_question_is_made_on_the_courses_own_earlier_labs() {
    let work = solutions().with_lib(lab(1), "fn unfinished(");
    let mut grader = grader();
    // This is the report that the fallback gives.
    let report = grader.grade(&solutions(), &[lab(2)], 1).unwrap();
    assert!(report.checkpoints[0].passed());
    assert_eq!(questions::from_program(&mut grader, &work, &report, 1).unwrap(), []);
}

#[test]
fn a_failures_grid_is_shown_whole_or_not_at_all() {
    let shown = |rows: usize| {
        let message = format!("r9c9 is wrong.\n\n{}last row", "| 1 |\n".repeat(rows));
        let case = CaseReport::new(&lab(1).cases[0], Status::Failed, message);
        let report = Report::new(1, vec![CheckpointReport::new(lab(1), vec![case])]);
        questions::about_failure(&COURSE, &solutions(), &report).unwrap().listing
    };
    assert!(shown(25).ends_with("last row"));
    assert!(shown(50).starts_with("r9c9 is wrong.") && !shown(50).contains('|'));
}
