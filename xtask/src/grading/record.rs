//! The record in which the harness reports how a case ended. `labs/harness/src/runtime/record.rs`
//! writes it.
//!
//! ```text
//! TOKEN STATUS
//! MESSAGE
//! TOKEN<tab>format=2<tab>pattern=NAME<tab>function=NAME<tab>file=PATH
//! ```
//!
//! A record with the field `interim` is a failure whose cause is still being looked for. It counts
//! only if the case is stopped before it writes another.

use anyhow::{Result, bail};

use crate::model::Status;

/// The format that this grader reads.
pub(super) const FORMAT: u32 = 2;
/// The line that a case prints before any lab code runs.
const BEGIN: &str = "\nsudoku-labs: begin\n";
const OTHER_HARNESS: &str =
    "this course's harness does not match this grader; use the course's own `cargo xtask`";

#[derive(Debug, PartialEq)]
pub(super) struct Record<'a> {
    pub(super) status: Status,
    pub(super) message: &'a str,
    /// The known mistake that the harness recognised.
    pub(super) pattern: Option<&'a str>,
    pub(super) blame: Option<Blame>,
    pub(super) is_interim: bool,
}

/// The function, type or `Type::method` that is at fault, and its file.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Blame {
    pub(super) item: String,
    pub(super) file: String,
}

/// A record's three parts, with what was printed around it.
struct RawRecord<'a> {
    before: &'a str,
    status: &'a str,
    message: &'a str,
    fields: &'a str,
    after: &'a str,
}

/// What a program printed after its case began, if one did.
pub(super) fn after_begin(output: &str) -> Option<&str> {
    Some(output.split_once(BEGIN)?.1)
}

/// The student's prints, and the record that counts, if the harness wrote one.
pub(super) fn split<'a>(output: &'a str, token: &str) -> Result<(String, Option<Record<'a>>)> {
    let mut prints = String::new();
    let mut interim = None;
    let mut rest = output;
    while let Some(raw) = next_record(rest, token) {
        prints += raw.before;
        let record = parse(&raw)?;
        if !record.is_interim {
            return Ok((prints, Some(record)));
        }
        // Only a case that has run to its end can pass.
        if record.status != Status::Passed {
            interim = Some(record);
        }
        rest = raw.after;
    }
    Ok((prints + rest, interim))
}

fn next_record<'a>(text: &'a str, token: &str) -> Option<RawRecord<'a>> {
    let (before, rest) = text.split_once(&format!("\n{token} "))?;
    let (body, rest) = rest.split_once(&format!("\n{token}"))?;
    let (status, message) = body.split_once('\n')?;
    let (fields, after) = rest.split_once('\n').unwrap_or((rest, ""));
    Some(RawRecord { before, status, message, fields, after })
}

fn parse<'a>(raw: &RawRecord<'a>) -> Result<Record<'a>> {
    let field = |key: &str| {
        raw.fields.split('\t').find_map(|field| field.strip_prefix(key)?.strip_prefix('='))
    };
    let known = [Status::Passed, Status::Todo, Status::Failed, Status::Timeout];
    let status = known.into_iter().find(|known| known.to_string() == raw.status);
    let Some(status) = status else { bail!(OTHER_HARNESS) };
    if field("format") != Some(&FORMAT.to_string()) {
        bail!(OTHER_HARNESS);
    }
    let blame = match (field("function"), field("file")) {
        (Some(item), Some(file)) => Some(Blame { item: item.to_owned(), file: file.to_owned() }),
        _ => None,
    };
    Ok(Record {
        status,
        message: raw.message,
        pattern: field("pattern"),
        blame,
        is_interim: field("interim").is_some(),
    })
}

#[test]
fn only_fields_are_believed_and_only_the_known_format() {
    let pattern = |text| split(text, "T").map(|(_, record)| record.map(|it| it.pattern));
    assert_eq!(pattern("\nT failed\nPattern (a): x\nT\tformat=2\n").unwrap(), Some(None));
    assert_eq!(pattern("\nT failed\nx\nT\tformat=2\tpattern=b\n").unwrap(), Some(Some("b")));
    assert_eq!(pattern("\nT passed\n").unwrap(), None);
    assert!(pattern("\nT passed\n\nT\n").is_err());
    assert!(pattern("\nT passed\n\nT\tformat=3\n").is_err());
}

#[test]
fn an_interim_record_counts_only_as_a_failure_with_nothing_after_it() {
    let status = |text: &str| split(text, "T").unwrap().1.map(|record| record.status);
    let interim = |status: &str| format!("a\nT {status}\n\nT\tformat=2\tinterim=1\nb");
    assert_eq!(status(&interim("failed")), Some(Status::Failed));
    assert_eq!(status(&interim("passed")), None);
    let then_final = interim("timeout") + "\nT failed\n\nT\tformat=2\nlibtest";
    assert_eq!(status(&then_final), Some(Status::Failed));
    assert_eq!(split(&then_final, "T").unwrap().0, "ab");
}
