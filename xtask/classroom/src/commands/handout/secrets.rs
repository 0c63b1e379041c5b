//! Proves that a handout gives nothing away, by looking for the secrets' own words in it.
//!
//! Only letters and digits are compared, so new indentation or a listing in HTML hides nothing.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use anyhow::{Result, bail};
use xtask::model::Course;

use crate::bundle::Bundle;

/// This many words in a row are no coincidence.
const RUN: usize = 24;
/// A whole answer is looked for even if it is shorter than that, down to this.
const SHORTEST_ANSWER: usize = 10;

pub fn check(handout: &Bundle, course: &Course) -> Result<()> {
    let secrets = phrases(course)?;
    let lengths: BTreeSet<usize> = secrets.keys().map(|phrase| phrase.split(' ').count()).collect();
    let openings: BTreeSet<&str> =
        secrets.keys().filter_map(|phrase| phrase.split(' ').next()).collect();
    for (path, bytes) in handout.files.iter().filter(|(path, _)| !path.starts_with("vendor/")) {
        if ["solutions", "private", "xtask/classroom"]
            .iter()
            .any(|folder| Path::new(path).starts_with(folder))
        {
            bail!("the handout would hold {path}, so it was not written");
        }
        let Ok(text) = str::from_utf8(bytes) else { continue };
        let text = if path.starts_with("book/") {
            without_markup(text, path.ends_with(".html"))
        } else {
            text.to_owned()
        };
        let words = words(&text);
        let starts = (0..words.len()).filter(|&start| openings.contains(words[start]));
        let runs = starts.flat_map(|start| lengths.iter().map(move |length| start..start + length));
        for phrase in runs.filter_map(|run| Some(words.get(run)?.join(" "))) {
            if let Some(source) = secrets.get(&phrase) {
                bail!(
                    "{path} holds text from {source}, so no handout was written. Remove it. Its words are: {phrase}"
                );
            }
        }
    }
    Ok(())
}

/// Each run of words that only a secret has, with the file that it is from.
fn phrases(course: &Course) -> Result<HashMap<String, String>> {
    let (mut phrases, mut secret, mut public) = (HashMap::new(), Bundle::default(), Vec::new());
    for folder in ["solutions/mistakes", "solutions/own-project/src", "private"]
        .into_iter()
        .filter(|folder| course.root.join(folder).is_dir())
    {
        secret.add_folder(&course.root, folder)?;
    }
    for checkpoint in &course.checkpoints {
        let (solution, file) = (course.solution(checkpoint)?, checkpoint.solution_file());
        let answers = solution
            .split("// lab:begin")
            .skip(1)
            .filter_map(|rest| Some(words(rest.split_once('\n')?.1.split_once("// lab:end")?.0)));
        for answer in answers.filter(|answer| answer.len() >= SHORTEST_ANSWER) {
            phrases.extend(
                answer.windows(RUN.min(answer.len())).map(|run| (run.join(" "), file.clone())),
            );
        }
        public.extend([course.starter(checkpoint)?, checkpoint.suite.clone()]);
    }
    for (file, bytes) in &secret.files {
        phrases.extend(
            words(&String::from_utf8_lossy(bytes))
                .windows(RUN)
                .map(|run| (run.join(" "), file.clone())),
        );
    }
    // A right answer repeats its starter's signatures, and a private suite the public one's imports.
    // That excuses nothing of a solution's.
    for text in &public {
        for phrase in words(text).windows(RUN).map(|run| run.join(" ")) {
            if phrases.get(&phrase).is_some_and(|file| secret.files.contains_key(file)) {
                phrases.remove(&phrase);
            }
        }
    }
    Ok(phrases)
}

fn words(text: &str) -> Vec<&str> {
    let is_gap = |letter: char| !letter.is_alphanumeric() && letter != '_';
    text.split(is_gap).filter(|word| !word.is_empty()).collect()
}

/// The book's pages escape code with entities, and its search index with backslashes too.
fn without_markup(text: &str, has_tags: bool) -> String {
    let mut text = match has_tags {
        true => text
            .split('<')
            .map(|piece| piece.split_once('>').map_or(piece, |(_, after)| after))
            .collect(),
        false => text.to_owned(),
    };
    for escape in ["&amp;", "&lt;", "&gt;", "&quot;", "&#39;", "&#x27;", "\\n"] {
        text = text.replace(escape, " ");
    }
    text
}
