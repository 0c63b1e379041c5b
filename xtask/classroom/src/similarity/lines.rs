//! Two students' versions of a lab, line by line, with the lines that match marked.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use xtask::model::{Checkpoint, Submission};

use super::tokens::{Tokens, hash};

const LINES_SHOWN: usize = 200;
const LONGEST_LINE: usize = 200;
/// A line with fewer tokens, such as a closing brace, matches everywhere.
const FEWEST_TOKENS: usize = 4;

#[derive(Serialize, Deserialize)]
pub struct Line {
    pub text: String,
    /// Whether the other student has it too, apart from its names, and the starter does not.
    pub is_match: bool,
}

pub fn side_by_side(works: [&Submission; 2], lab: &Checkpoint, starter: &str) -> [Vec<Line>; 2] {
    let texts = works.map(|work| own_lines(work, lab, starter));
    let mut matching = &line_hashes(&texts[0]) & &line_hashes(&texts[1]);
    for given in starter.lines().filter_map(line_hash) {
        matching.remove(&given);
    }
    let mark = |text: String| {
        let is_match = line_hash(&text).is_some_and(|hash| matching.contains(&hash));
        Line { text, is_match }
    };
    texts.map(|lines| lines.into_iter().take(LINES_SHOWN).map(mark).collect())
}

fn line_hashes(lines: &[String]) -> BTreeSet<u64> {
    lines.iter().filter_map(|line| line_hash(line)).collect()
}

/// The lines of a lab, without the comments that came with its starter.
fn own_lines(work: &Submission, lab: &Checkpoint, starter: &str) -> Vec<String> {
    let given =
        BTreeSet::from_iter(starter.lines().map(str::trim).filter(|line| line.starts_with("//")));
    let files = work.sources(lab).into_iter().flat_map(|sources| sources.values());
    let text = Vec::from_iter(files.map(|bytes| sudoku_tools::text::decode(bytes))).join("\n");
    let lines = text
        .lines()
        .filter(|line| !given.contains(line.trim()))
        .skip_while(|line| line.trim().is_empty());
    lines.map(|line| line.chars().take(LONGEST_LINE).collect()).collect()
}

/// A hash of a line's code without its names, or else of its comment.
fn line_hash(line: &str) -> Option<u64> {
    let mut tokens = Tokens::default();
    tokens.add(line, &[]);
    let code = tokens.items.concat();
    if code.len() >= FEWEST_TOKENS {
        return Some(hash(code));
    }
    let comment = tokens.comments.concat();
    (!comment.is_empty()).then(|| hash(comment))
}
