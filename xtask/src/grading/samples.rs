//! What the harness's profiler said of a case that ran out of time.
//! `labs/harness/src/runtime/sampler.rs` writes it, in messages that lab code could forge. So it can
//! choose a message or win more time, but it never earns a mark.
//!
//! ```text
//! stuck|moving|unknown SIZE FUNCTION<tab>COUNT LINE FILE ...
//! ```

use std::collections::BTreeMap;

use sudoku_kit::message::{self, Message};

use super::record::Blame;
use crate::model::{Outline, Submission, is_item_name};

/// Whether the code was making progress.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Activity {
    Stuck,
    Moving,
    /// Right code for this task may run for long with no sign of progress.
    #[default]
    Unknown,
}

/// The profiler's last report.
#[derive(Debug, Default)]
pub(super) struct Samples<'a> {
    pub(super) activity: Activity,
    /// The task that was running, and the side of its grid, where those are known.
    pub(super) function: Option<&'a str>,
    pub(super) size: Option<usize>,
    places: &'a str,
}

/// The output without the profiler's lines, and the last of those.
pub(super) fn split(output: &str) -> (String, Samples<'_>) {
    let separated = message::separate(output, &["stuck", "moving", "unknown"]);
    let last = separated.messages.last().map(Samples::parse);
    (separated.prints, last.unwrap_or_default())
}

impl<'a> Samples<'a> {
    fn parse(message: &Message<'a>) -> Self {
        let activity = match message.kind {
            "stuck" => Activity::Stuck,
            "moving" => Activity::Moving,
            _ => Activity::Unknown,
        };
        let (head, places) = message.body.split_once('\t').unwrap_or((message.body, ""));
        let mut words = head.split(' ');
        let size = words.next().and_then(|size| size.parse().ok()).filter(|&size| size > 0);
        let function = words.next().filter(|name| is_item_name(name));
        Self { activity, function, size, places }
    }

    /// The function of `work` that had the most samples.
    pub(super) fn busiest(&self, work: &Submission) -> Option<Blame> {
        let mut totals = BTreeMap::new();
        for place in self.places.split('\t') {
            let Some((count, place)) = place.split_once(' ') else { continue };
            if let Ok(count) = count.parse::<u32>()
                && let Some(function) = function_at(place, work)
            {
                *totals.entry(function).or_insert(0) += u64::from(count);
            }
        }
        let (function, _) = totals.into_iter().max_by_key(|&(_, count)| count)?;
        Some(function)
    }
}

/// The function that holds `place`, which is a line's number, a space, and a file.
fn function_at(place: &str, work: &Submission) -> Option<Blame> {
    let (line, file) = place.split_once(' ')?;
    let file = file.replace('\\', "/");
    let (_, source) = work.files().find(|(path, _)| *path == file)?;
    let item = Outline::of(source).function_at(line.parse().ok()?)?.name.clone();
    Some(Blame { item, file })
}

#[test]
fn samples_add_up_by_function() {
    let source =
        "pub fn one() {\n    fn inner() {}\n    a();\n    b();\n}\nfn two() {\n    c();\n}";
    let file = "labs/1-grid/src/lib.rs";
    let places = format!("4 7 {file}\t3 3 {file}\t3 4 {file}");
    let output = ["a\u{1e}stuck 0 \nb\u{1e}moving 9 three\t", &places, "\nc"].concat();
    let (prints, samples) = split(&output);
    assert_eq!(prints, "abc");
    assert_eq!(samples.activity, Activity::Moving);
    assert_eq!(samples.function, Some("three"));
    assert_eq!(samples.size, Some(9));
    let mut work = Submission::default();
    work.labs.insert("1-grid".into(), [("lib.rs".into(), source.into())].into());
    assert_eq!(samples.busiest(&work), Some(Blame { item: "one".into(), file: file.into() }));
}
