//! What the harness's profiler said of a case that ran out of time.
//! `labs/harness/src/runtime/sampler.rs` writes it, in messages that lab code could forge. So it can
//! choose a message or win more time, but it never earns a mark.
//!
//! ```text
//! stuck|moving|unknown SIZE FUNCTION<tab>COUNT LINE FILE ...
//! ```

use std::collections::BTreeMap;

use sudoku_kit::message::{self, Message};

use crate::model::{Outline, is_item_name};

/// Whether the code was getting anywhere.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Progress {
    Stuck,
    Moving,
    /// Right code for this task may work for long with nothing to show.
    #[default]
    Unknown,
}

/// The profiler's last report.
#[derive(Debug, Default)]
pub(super) struct Samples<'a> {
    pub(super) progress: Progress,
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
        let progress = match message.kind {
            "stuck" => Progress::Stuck,
            "moving" => Progress::Moving,
            _ => Progress::Unknown,
        };
        let (head, places) = message.body.split_once('\t').unwrap_or((message.body, ""));
        let mut words = head.split(' ');
        let size = words.next().and_then(|size| size.parse().ok()).filter(|&size| size > 0);
        let function = words.next().filter(|name| is_item_name(name));
        Self { progress, function, size, places }
    }

    /// The function that had the most samples, and its file. `source` gives a lab's file.
    pub(super) fn busiest(
        &self,
        source: &dyn Fn(&str) -> Option<String>,
    ) -> Option<(String, String)> {
        let sample = |field: &str| {
            let mut words = field.splitn(3, ' ');
            let count: u32 = words.next()?.parse().ok()?;
            let line = words.next()?.parse().ok()?;
            let file = words.next()?.replace('\\', "/");
            let outline = Outline::of(source(&file)?.as_bytes());
            let function = outline.function_at(line)?.name.clone();
            Some(((function, file), count))
        };
        let mut totals = BTreeMap::new();
        for (function, count) in self.places.split('\t').filter_map(sample) {
            *totals.entry(function).or_insert(0) += u64::from(count);
        }
        totals.into_iter().max_by_key(|&(_, count)| count).map(|(function, _)| function)
    }
}

#[test]
fn samples_add_up_by_function() {
    let source =
        "pub fn one() {\n    fn inner() {}\n    a();\n    b();\n}\nfn two() {\n    c();\n}";
    let (prints, samples) = split("a\u{1e}stuck 0 \nb\u{1e}moving 9 three\t4 7 f\t3 3 f\t3 4 f\nc");
    assert_eq!(prints, "abc");
    assert_eq!(
        (samples.progress, samples.function, samples.size),
        (Progress::Moving, Some("three"), Some(9))
    );
    assert_eq!(samples.busiest(&|_| Some(source.into())), Some(("one".into(), "f".into())));
}
