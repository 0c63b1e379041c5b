//! Proves that a handout gives nothing away, by looking for the secrets' own words in it.
//!
//! Only letters and digits are compared, so new indentation or a listing in HTML hides nothing.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Error, Result, anyhow, bail};
use xtask::model::Course;

use crate::bundle::Bundle;

/// This many words in a row are no coincidence.
const PHRASE_WORDS: usize = 24;
/// A shorter answer is looked for as a whole, if it has at least this many words.
const SHORTEST_ANSWER: usize = 10;
/// Phrases are looked up by this many of their first words, since hashing them whole is slow.
const KEY_WORDS: usize = 3;
/// No file of a handout may be in one of these.
const INSTRUCTORS_FOLDERS: [&str; 3] = ["solutions", "private", "xtask/classroom"];
/// Every file in these is secret. In a lab's solution, only the answers are.
const SECRET_FOLDERS: [&str; 3] = ["solutions/mistakes", "solutions/own-project/src", "private"];

/// A file of the course, or one answer in it.
struct Text {
    file: String,
    text: String,
}

/// Every phrase of some texts.
#[derive(Default)]
struct PhraseIndex<'a> {
    by_first_words: HashMap<&'a [&'a str], Vec<Phrase<'a>>>,
}

struct Phrase<'a> {
    words: &'a [&'a str],
    file: &'a str,
}

pub fn check(handout: &Bundle, course: &Course) -> Result<()> {
    let answers = read_answers(course)?;
    let answers = split_into_words(&answers);
    let answers = PhraseIndex::new(&answers, SHORTEST_ANSWER);
    let secret_files = read_secret_files(course)?;
    let secret_files = split_into_words(&secret_files);
    let secret_files = PhraseIndex::new(&secret_files, PHRASE_WORDS);
    let public_files = read_public_files(course)?;
    let public_files = split_into_words(&public_files);
    let public_files = PhraseIndex::new(&public_files, PHRASE_WORDS);

    for (path, bytes) in &handout.files {
        if path.starts_with("vendor/") {
            continue;
        }
        if INSTRUCTORS_FOLDERS.iter().any(|folder| Path::new(path).starts_with(folder)) {
            bail!("the handout would hold {path}, so it was not written");
        }
        let Ok(text) = str::from_utf8(bytes) else { continue };
        let text = without_markup(path, text);
        let words = words(&text);
        for start in 0..words.len() {
            let rest = &words[start..];
            if let Some(phrase) = answers.phrase_that_begins(rest) {
                return Err(leak(path, phrase));
            }
            // A right answer in the catalogue repeats its starter's signatures, and a private suite
            // repeats the public one's imports.
            if let Some(phrase) = secret_files.phrase_that_begins(rest)
                && public_files.phrase_that_begins(rest).is_none()
            {
                return Err(leak(path, phrase));
            }
        }
    }
    Ok(())
}

fn leak(path: &str, Phrase { words, file }: &Phrase<'_>) -> Error {
    let words = words.join(" ");
    anyhow!(
        "{path} holds text from {file}, so no handout was written. Remove it. Its words are: {words}"
    )
}

impl<'a> PhraseIndex<'a> {
    /// A text with fewer words than a phrase is one phrase, unless it has fewer than `shortest`.
    fn new(texts: &'a [(&'a str, Vec<&'a str>)], shortest: usize) -> Self {
        let mut index = Self::default();
        for (file, all_words) in texts {
            for words in all_words.windows(all_words.len().clamp(shortest, PHRASE_WORDS)) {
                let phrases = index.by_first_words.entry(&words[..KEY_WORDS]).or_default();
                phrases.push(Phrase { words, file });
            }
        }
        index
    }

    fn phrase_that_begins(&self, words: &'a [&'a str]) -> Option<&Phrase<'a>> {
        let phrases = self.by_first_words.get(words.get(..KEY_WORDS)?)?;
        phrases.iter().find(|phrase| words.starts_with(phrase.words))
    }
}

/// The body of each function that students write.
fn read_answers(course: &Course) -> Result<Vec<Text>> {
    let mut answers = Vec::new();
    for checkpoint in &course.checkpoints {
        let solution = course.solution(checkpoint)?;
        for after_marker in solution.split("// lab:begin").skip(1) {
            if let Some((_, below_marker)) = after_marker.split_once('\n')
                && let Some((answer, _)) = below_marker.split_once("// lab:end")
            {
                answers.push(Text { file: checkpoint.solution_file(), text: answer.to_owned() });
            }
        }
    }
    Ok(answers)
}

fn read_secret_files(course: &Course) -> Result<Vec<Text>> {
    let mut bundle = Bundle::default();
    for folder in SECRET_FOLDERS {
        if course.root.join(folder).is_dir() {
            bundle.add_folder(&course.root, folder)?;
        }
    }
    let mut texts = Vec::new();
    for (file, bytes) in bundle.files {
        texts.push(Text { file, text: String::from_utf8_lossy(&bytes).into_owned() });
    }
    Ok(texts)
}

/// The starters and the public suites.
fn read_public_files(course: &Course) -> Result<Vec<Text>> {
    let mut texts = Vec::new();
    for checkpoint in &course.checkpoints {
        texts.push(Text { file: checkpoint.lab_file(), text: course.starter(checkpoint)? });
        let file = format!("labs/{}/tests/suite.rs", checkpoint.name);
        texts.push(Text { file, text: checkpoint.suite.clone() });
    }
    Ok(texts)
}

/// The file and the words of each text.
fn split_into_words(texts: &[Text]) -> Vec<(&str, Vec<&str>)> {
    texts.iter().map(|Text { file, text }| (file.as_str(), words(text))).collect()
}

fn words(text: &str) -> Vec<&str> {
    let is_gap = |letter: char| !letter.is_alphanumeric() && letter != '_';
    text.split(is_gap).filter(|word| !word.is_empty()).collect()
}

/// The book's pages escape code with entities, and its search index with backslashes too.
fn without_markup(path: &str, text: &str) -> String {
    if !path.starts_with("book/") {
        return text.to_owned();
    }
    let mut text = if path.ends_with(".html") { without_tags(text) } else { text.to_owned() };
    for escape in ["&amp;", "&lt;", "&gt;", "&quot;", "&#39;", "&#x27;", "\\n"] {
        text = text.replace(escape, " ");
    }
    text
}

fn without_tags(html: &str) -> String {
    let pieces = html.split('<');
    pieces.map(|piece| piece.split_once('>').map_or(piece, |(_, after_tag)| after_tag)).collect()
}
