//! The record in which the harness reports how a case ended. `labs/harness/src/record.rs` writes it.
//!
//! ```text
//! TOKEN STATUS
//! MESSAGE
//! TOKEN<tab>format=2<tab>pattern=NAME<tab>function=NAME<tab>file=PATH
//! ```
//!
//! A record with the field `interim` stands only if the case is cut short before it writes another:
//! a pass before a stress test, a failure before its cause is looked for, or the words for running
//! out of time, which have the pattern `out-of-time`.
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
    pub(super) is_interim: bool,
}

impl Record<'_> {
    /// Whether it was written ahead, only to say what running out of time would mean.
    pub(super) fn is_for_a_timeout(&self) -> bool {
        self.is_interim && (self.status == Status::Passed || self.pattern == Some("out-of-time"))
    }
}

/// What a program printed after its case began, if one did.
pub(super) fn after_begin(output: &str) -> Option<&str> {
    Some(output.split_once(BEGIN).or_else(|| output.split_once(BEGIN_OF_FORMAT_1))?.1)
}

/// The student's prints, and the record that stands, if the harness lived to write one.
///
/// That is the last, except that nothing takes a failure back.
pub(super) fn split<'a>(output: &'a str, token: &str) -> Result<(String, Option<Record<'a>>)> {
    let (mut prints, mut standing, mut rest) = (String::new(), None::<Record<'a>>, output);
    let signed = |text: &'a str| {
        let (before, rest) = text.split_once(&format!("\n{token} "))?;
        let (body, rest) = rest.split_once(&format!("\n{token}"))?;
        Some((before, body.split_once('\n')?, rest.split_once('\n').unwrap_or((rest, ""))))
    };
    while let Some((before, (status, message), (fields, after))) = signed(rest) {
        let record = parse(status, message, fields)?;
        let has_failed = standing.as_ref().is_some_and(|it| !it.is_for_a_timeout());
        let is_final = !record.is_interim;
        if !has_failed || record.status != Status::Passed {
            standing = Some(record);
        }
        prints += before;
        rest = if is_final { "" } else { after };
    }
    Ok((prints + rest, standing))
}

fn parse<'a>(status: &str, message: &'a str, fields: &'a str) -> Result<Record<'a>> {
    let field =
        |key: &str| fields.split('\t').find_map(|field| field.strip_prefix(key)?.strip_prefix('='));
    let known = [Status::Passed, Status::Todo, Status::Failed, Status::Timeout];
    let status = known.into_iter().find(|known| known.to_string() == status);
    let (Some(status), Ok(format @ 1..=FORMAT)) =
        (status, field("format").map_or(Ok(1), str::parse))
    else {
        bail!(
            "this course's harness is newer than this grader; use the course's own `cargo xtask`"
        );
    };
    let (pattern, function, file) = (field("pattern"), field("function"), field("file"));
    Ok(Record {
        format,
        status,
        message,
        pattern,
        function,
        file,
        is_interim: field("interim").is_some(),
    })
}

#[test]
fn only_fields_are_believed_and_only_known_formats() {
    let read = |text| split(text, "T").map(|(_, record)| record.map(|it| (it.format, it.pattern)));
    assert_eq!(read("\nT failed\nPattern (a): x\nT\n").unwrap(), Some((1, None)));
    assert_eq!(read("\nT failed\nx\nT\tformat=2\tpattern=b\n").unwrap(), Some((2, Some("b"))));
    assert_eq!(read("\nT passed\n").unwrap(), None);
    assert!(read("\nT passed\n\nT\tformat=3\n").is_err());
}

#[test]
fn the_last_record_stands_unless_it_takes_a_failure_back() {
    let status = |first: &str, second: &str| {
        let text = format!("a\nT {first}\n\nT\tinterim=1\nb\nT {second}\n\nT\nlibtest");
        let (prints, record) = split(&text, "T").unwrap();
        assert_eq!(prints, "ab");
        record.unwrap().status
    };
    assert_eq!(status("passed", "failed"), Status::Failed);
    assert_eq!(status("failed", "passed"), Status::Failed);
    assert_eq!(status("passed", "passed"), Status::Passed);

    let text = "\nT timeout\n\nT\tpattern=out-of-time\tinterim=1\n\nT passed\n\nT\n";
    assert_eq!(split(text, "T").unwrap().1.unwrap().status, Status::Passed);
}
