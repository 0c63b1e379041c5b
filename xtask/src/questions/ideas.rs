//! `labs/quiz.toml`: questions about the ideas, with answers to choose from.

use anyhow::Result;
use fastrand::Rng;
use serde::Deserialize;

use super::answer::form;
use super::question::{Kind, Question};
use crate::load::TomlFile;
use crate::model::Course;

/// The file of these questions. A course need not have one.
pub const QUIZ_FILE: &str = "labs/quiz.toml";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct QuizTable {
    #[serde(rename = "format")]
    _format: u32,
    #[serde(default)]
    question: Vec<QuestionTable>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct QuestionTable {
    checkpoint: String,
    text: String,
    right: String,
    wrong: [String; 2],
    why: String,
}

/// Every question of the file, with its answers in an order that `seed` picks.
pub fn ideas(course: &Course, seed: u64) -> Result<Vec<Question>> {
    if !course.root.join(QUIZ_FILE).exists() {
        return Ok(Vec::new());
    }
    let table: QuizTable = TomlFile::read(&course.root, QUIZ_FILE)?.parse(1)?;
    let mut rng = Rng::with_seed(seed);
    Ok(table.question.into_iter().map(|question| multiple_choice(question, &mut rng)).collect())
}

fn multiple_choice(table: QuestionTable, rng: &mut Rng) -> Question {
    let QuestionTable { checkpoint, text, right, wrong, why } = table;
    let right_index = rng.u8(..3);
    let right_letter = char::from(b'a' + right_index);
    let mut choices = Vec::from(wrong);
    choices.insert(right_index.into(), right.clone());
    let mut listing = String::new();
    for (letter, choice) in ('a'..).zip(choices) {
        listing += &format!("{letter}) {choice}\n");
    }
    Question {
        listing,
        answer: format!("{right_letter}) {right}"),
        why,
        form: form::LETTER.into(),
        accepted: vec![right_letter.into(), right],
        ..Question::new(&checkpoint, Kind::Idea, text)
    }
}
