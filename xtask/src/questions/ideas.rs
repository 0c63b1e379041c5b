//! `labs/quiz.toml`: questions about the ideas, with answers to choose from.

use anyhow::Result;
use fastrand::Rng;
use serde::Deserialize;

use super::answer::form;
use super::question::{Kind, Question};
use crate::load::TomlFile;
use crate::model::Course;

/// Where they are. A course need not have any.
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
    let mut rng = Rng::with_seed(seed);
    let question = |QuestionTable { checkpoint, text, right, wrong, why }| {
        let (mut choices, place) = (Vec::from(wrong), rng.u8(..3));
        choices.insert(place.into(), right.clone());
        let line = |(letter, choice)| format!("{letter}) {choice}\n");
        let letter = char::from(b'a' + place);
        Question {
            listing: ('a'..).zip(choices).map(line).collect(),
            answer: format!("{letter}) {right}"),
            why,
            form: form::LETTER.into(),
            accepted: vec![letter.into(), right],
            ..Question::new(&checkpoint, Kind::Idea, text)
        }
    };
    let table: QuizTable = TomlFile::read(&course.root, QUIZ_FILE)?.parse(1)?;
    Ok(table.question.into_iter().map(question).collect())
}
