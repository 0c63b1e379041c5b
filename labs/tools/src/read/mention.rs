//! Finds the variant of Sudoku that a title, a comment or a list of rules names.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::{ReadError, Result};

const DIAGONAL: &str = "diagonal";
/// Stands for the name of a variant that is not in variants.txt.
const UNKNOWN: &str = "another kind of";
/// The words that begin a line such as `Rules: anti-knight`.
const RULE_LABELS: [&str; 7] =
    ["rule", "rules", "variant", "variants", "constraint", "constraints", "type"];
/// The name of a classic rule, or of a level of difficulty, contains one of these.
const CLASSIC_NAMES: &str = "standard classic normal regular default basic vanilla plain ordinary \
    traditional original none row col box block square cell given unique mini easy medium hard expert";
/// A longer text is a sentence about the rules, and not the name of one.
const MOST_WORDS_IN_A_NAME: usize = 3;

/// A variant that the file names.
#[derive(Clone, Copy, PartialEq)]
pub struct Mention {
    pub variant: &'static str,
    pub line: usize,
    /// Whether the file surely means this variant. If not, the user only gets a note.
    pub is_sure: bool,
}

/// Where a text stands, which says how far to believe it.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Title,
    Comment,
    /// After `Puzzle:` or in a table, where any name will do.
    Name,
    /// Where the file states its rules.
    Rules,
    /// Below the last puzzle, where a web page also advertises its other puzzles.
    Footer,
}

impl Mention {
    /// The variant that `text` names.
    pub fn find(text: &str, line: usize, place: Place) -> Option<Self> {
        let Some((label, rules)) = split_rule_label(text) else {
            return Self::among(&words_of(text), line, place);
        };
        if label.starts_with("variant") {
            return Self::of_rule(rules, line);
        }
        Self::among(&words_of(rules), line, Place::Rules)
    }

    /// The variant that one item in a list of rules stands for. An unknown name is a variant too.
    pub fn of_rule(name: &str, line: usize) -> Option<Self> {
        let mut words = words_of(name);
        if let Some(mention) = Self::among(&words, line, Place::Rules) {
            return Some(mention);
        }
        words.retain(|word| word != "sudoku" && !word.starts_with(char::is_numeric));
        let is_name = (1..=MOST_WORDS_IN_A_NAME).contains(&words.len());
        let name = words.concat();
        let is_classic = CLASSIC_NAMES.split(' ').any(|classic| name.contains(classic));
        (is_name && !is_classic).then_some(Self { variant: UNKNOWN, line, is_sure: true })
    }

    /// The strongest variant that any of `words` names.
    fn among(words: &[String], line: usize, place: Place) -> Option<Self> {
        let is_whole_rule = place == Place::Rules && words.len() == 1;
        let mut mentions = Vec::new();
        for (at, word) in words.iter().enumerate() {
            let around = &words[at.saturating_sub(1)..words.len().min(at + 2)];
            let is_beside_sudoku = around.iter().any(|word| word == "sudoku");
            let variant = match KEYWORDS.get(word.as_str()) {
                Some(keyword) if is_beside_sudoku || keyword.counts_alone(at, place) => {
                    keyword.variant
                }
                // An X is also a blank, and the sign in `9 x 9`.
                None if word == "x" && (is_beside_sudoku || is_whole_rule) => DIAGONAL,
                _ => continue,
            };
            if is_denied(words, at) || (variant == DIAGONAL && is_about_symmetry(words)) {
                continue;
            }
            let is_sure = match place {
                Place::Title | Place::Rules => true,
                Place::Comment => is_beside_sudoku && at <= 2,
                Place::Name => is_beside_sudoku,
                Place::Footer => is_beside_sudoku && at <= 1,
            };
            mentions.push(Self { variant, line, is_sure });
        }
        Self::strongest(mentions)
    }

    /// The one that decides: a sure one if there is any, and then one that is not supported.
    pub fn strongest(mentions: impl IntoIterator<Item = Self>) -> Option<Self> {
        mentions.into_iter().min_by_key(|mention| (!mention.is_sure, !mention.is_unsupported()))
    }

    pub fn is_unsupported(&self) -> bool {
        self.variant != DIAGONAL
    }

    /// What to tell the user about a puzzle under this mention, unless it must be refused.
    pub fn note(self) -> Result<String> {
        let Self { variant, line, is_sure } = self;
        let what = match (is_sure, self.is_unsupported()) {
            (true, true) => return Err(unsupported(line, variant, "this line names")),
            (true, false) => "so this is read with --diagonals; if that is wrong, pass --classic",
            (false, true) => "which is not supported; this is read as a classic puzzle",
            (false, false) => {
                "but this is read as a classic puzzle; if it is not, pass --diagonals"
            }
        };
        Ok(format!("line {line} seems to name {variant} Sudoku, {what}"))
    }
}

/// The error for a variant that is not supported. `sign` says how it was recognised.
pub fn unsupported(line: usize, variant: &str, sign: &str) -> ReadError {
    let cure = "if it is an ordinary puzzle after all, pass --classic";
    ReadError::on_line(line, format!("{sign} {variant} Sudoku, which is not supported; {cure}"))
}

/// Whether `text` begins as `Cages:` or `Rules:` does, and so may belong to the puzzle above it.
pub fn begins_extra_rules(text: &str) -> bool {
    let words = words_of(text);
    let first = words.first().and_then(|word| KEYWORDS.get(word.as_str()));
    first.is_some_and(|keyword| keyword.heads_data) || split_rule_label(text).is_some()
}

/// The label, in lower case, and the rest of a line such as `Rules: anti-knight`.
fn split_rule_label(text: &str) -> Option<(String, &str)> {
    let (label, rules) = text.split_once([':', '='])?;
    let label = label.trim_matches(|character: char| !character.is_alphabetic()).to_lowercase();
    RULE_LABELS.contains(&label.as_str()).then_some((label, rules))
}

/// The words of `text` in lower case. Two that together name a variant are joined.
fn words_of(text: &str) -> Vec<String> {
    let text = text.to_lowercase().replace(['\'', '’'], "");
    let text = text.replace("sudoku", " sudoku ").replace("x-wing", "");
    let mut words: Vec<String> = Vec::new();
    for word in text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
        match words.last_mut() {
            Some(last) if KEYWORDS.contains_key([last, word].concat().as_str()) => *last += word,
            _ => words.push(word.to_owned()),
        }
    }
    words
}

/// Whether the word at `at` stands in a phrase such as `no diagonals` or `not a killer`.
fn is_denied(words: &[String], at: usize) -> bool {
    let before = &words[at.saturating_sub(2)..at];
    before.last().is_some_and(|word| word == "no" || word == "non")
        || before.iter().any(|word| word == "not" || word == "without")
}

/// The givens of a classic puzzle may be symmetric about a diagonal.
fn is_about_symmetry(words: &[String]) -> bool {
    words.iter().any(|word| word.starts_with("symmetr"))
}

/// A word of variants.txt.
#[derive(Default)]
struct Keyword {
    variant: &'static str,
    has_no_other_meaning: bool,
    is_everyday_word: bool,
    heads_data: bool,
}

impl Keyword {
    /// Whether it names its variant as word number `at` of a text, with no "Sudoku" beside it.
    fn counts_alone(&self, at: usize, place: Place) -> bool {
        self.has_no_other_meaning
            || (self.is_everyday_word && place == Place::Rules)
            || (self.heads_data && at == 0)
    }
}

static KEYWORDS: LazyLock<HashMap<&str, Keyword>> = LazyLock::new(|| {
    let mut keywords: HashMap<&str, Keyword> = HashMap::new();
    for line in include_str!("variants.txt").lines().filter(|line| !line.starts_with('#')) {
        let mut columns = line.split('|').map(str::trim);
        let variant = columns.next().unwrap_or_default();
        for (column, words) in columns.enumerate() {
            for word in words.split_whitespace() {
                let keyword = keywords.entry(word).or_default();
                keyword.variant = variant;
                match column {
                    0 => keyword.has_no_other_meaning = true,
                    1 => keyword.is_everyday_word = true,
                    _ => keyword.heads_data = true,
                }
            }
        }
    }
    keywords
});
