//! The record in which the harness reports how a case ended. `labs/harness/src/record.rs` writes it.
//!
//! ```text
//! TOKEN STATUS
//! MESSAGE
//! TOKEN<tab>format=2<tab>pattern=NAME<tab>function=NAME<tab>file=PATH
//! ```
//!
//! Format 1 has no fields, and its message ends with the command that runs the case again.

use anyhow::{Result, bail};

use crate::model::Status;

/// The newest format that this grader reads.
pub(super) const FORMAT: u32 = 2;
/// The line that a case prints before any lab code runs.
const BEGIN: &str = "\nsudoku-labs: begin\n";
/// A harness of format 1 prints none, so there it is libtest's.
const BEGIN_OF_FORMAT_1: &str = "running 1 test\n";

#[derive(Debug, PartialEq)]
pub(super) struct Record<'a> {
    pub(super) format: u32,
    pub(super) status: Status,
    pub(super) message: &'a str,
    /// The known mistake that a judge recognised.
    pub(super) pattern: Option<&'a str>,
    /// The function that is at fault, and its file.
    pub(super) function: Option<&'a str>,
    pub(super) file: Option<&'a str>,
}

/// What a program printed after its case began, if one did.
pub(super) fn after_begin(output: &str) -> Option<&str> {
    Some(output.split_once(BEGIN).or_else(|| output.split_once(BEGIN_OF_FORMAT_1))?.1)
}

/// The student's prints, and the record if the harness lived to write it.
pub(super) fn split<'a>(output: &'a str, token: &str) -> Result<(&'a str, Option<Record<'a>>)> {
    let signed = || {
        let (prints, rest) = output.split_once(&format!("\n{token} "))?;
        let (body, fields) = rest.split_once(&format!("\n{token}"))?;
        Some((prints, body.split_once('\n')?, fields.lines().next().unwrap_or_default()))
    };
    let Some((prints, (status, message), fields)) = signed() else { return Ok((output, None)) };
    let field =
        |key: &str| fields.split('\t').find_map(|field| field.strip_prefix(key)?.strip_prefix('='));
    let known = [Status::Passed, Status::Todo, Status::Failed];
    let status = known.into_iter().find(|known| known.to_string() == status);
    let (Some(status), Ok(format @ 1..=FORMAT)) =
        (status, field("format").map_or(Ok(1), str::parse))
    else {
        bail!(
            "this course's harness is newer than this grader; use the course's own `cargo xtask`"
        );
    };
    let (pattern, function, file) = (field("pattern"), field("function"), field("file"));
    Ok((prints, Some(Record { format, status, message, pattern, function, file })))
}

#[test]
fn only_fields_are_believed_and_only_known_formats() {
    let read = |text| split(text, "T").map(|(_, record)| record.map(|it| (it.format, it.pattern)));
    assert_eq!(read("\nT failed\nPattern (a): x\nT\n").unwrap(), Some((1, None)));
    assert_eq!(read("\nT failed\nx\nT\tformat=2\tpattern=b\n").unwrap(), Some((2, Some("b"))));
    assert_eq!(read("\nT passed\n").unwrap(), None);
    assert!(read("\nT passed\n\nT\tformat=3\n").is_err());
}
