//! What `solve` prints of one attempt, animated or not.

use crate::input::Sourced;
use crate::options::Printer;
use crate::solver::Attempt;
use crate::verdict::Verdict;
use crate::words;

pub fn write_answer(out: &mut Vec<u8>, printer: Printer, puzzle: &Sourced<'_>, attempt: &Attempt) {
    match &attempt.answer {
        Ok(solution) => printer.solution(out, puzzle.name(), solution, puzzle.entry.alphabet),
        Err(verdict) => printer.words(out, puzzle.name(), verdict.as_str()),
    }
}

/// What more there is to say about a puzzle that was not solved.
pub fn reason(puzzle: &Sourced<'_>, attempt: &Attempt) -> Option<String> {
    match attempt.answer {
        Err(Verdict::NoSolution) => puzzle.conflict(),
        Err(Verdict::GaveUp) => Some(format!(
            "{puzzle}: gave up after {} without an answer; allow more with --timeout",
            words::time(attempt.time)
        )),
        _ => None,
    }
}
