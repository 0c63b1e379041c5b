//! What the harness's profiler said of a case that ran out of time. `labs/harness/src/sampler.rs`
//! writes it, in lines that lab code could forge, so it chooses the message and nothing else.
//!
//! ```text
//! MARK stuck|moving <tab>COUNT LINE FILE ...
//! ```

use std::collections::BTreeMap;

const MARK: char = '\u{1e}';

/// The output without the profiler's lines, and the last of those.
pub(super) fn split(output: &str) -> (String, Option<&str>) {
    let mut pieces = output.split(MARK);
    let (mut prints, mut last) = (pieces.next().unwrap_or_default().to_owned(), None);
    for piece in pieces {
        match piece.split_once('\n') {
            Some((line, rest)) if line.starts_with("stuck") || line.starts_with("moving") => {
                last = Some(line);
                prints += rest;
            }
            _ => prints += &format!("{MARK}{piece}"),
        }
    }
    (prints, last)
}

/// Whether the code was still getting somewhere.
pub(super) fn was_moving(line: &str) -> bool {
    line.starts_with("moving")
}

/// The function that had the most samples, and its file. `source` gives a lab's file.
pub(super) fn busiest(
    line: &str,
    source: &dyn Fn(&str) -> Option<String>,
) -> Option<(String, String)> {
    let sample = |field: &str| {
        let mut words = field.splitn(3, ' ');
        let (count, line) = (words.next()?.parse::<u32>().ok()?, words.next()?.parse().ok()?);
        let file = words.next()?.replace('\\', "/");
        Some(((function_at(&source(&file)?, line)?, file), count))
    };
    let mut totals = BTreeMap::new();
    for (function, count) in line.split('\t').filter_map(sample) {
        *totals.entry(function).or_insert(0) += u64::from(count);
    }
    totals.into_iter().max_by_key(|&(_, count)| count).map(|(function, _)| function)
}

/// The last function that begins on or before `line`, and is not indented as far as that line.
fn function_at(source: &str, line: usize) -> Option<String> {
    let indent = |text: &str| text.len() - text.trim_start().len();
    let lines: Vec<&str> = source.lines().take(line).collect();
    let (own, above) = lines.split_last()?;
    let around = above.iter().rev().filter(|text| indent(text) < indent(own) || indent(text) == 0);
    [own].into_iter().chain(around).find_map(|text| {
        let mut words =
            text.split("//").next()?.split_whitespace().skip_while(|&word| word != "fn");
        let name = words.nth(1)?.split(['(', '<']).next()?;
        Some(name.to_owned())
    })
}

#[test]
fn samples_add_up_by_function() {
    let source =
        "pub fn one() {\n    fn inner() {}\n    a();\n    b();\n}\nfn two() {\n    c();\n}";
    let (prints, line) = split("a\u{1e}stuck\nb\u{1e}moving\t4 7 f\t3 3 f\t3 4 f\nc");
    assert_eq!(prints, "abc");
    let found = busiest(line.unwrap(), &|_| Some(source.into()));
    assert_eq!(found, Some(("one".into(), "f".into())));
}
