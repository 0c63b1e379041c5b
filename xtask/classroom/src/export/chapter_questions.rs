//! The questions that end each chapter, with the answers from the instructor's part of the book.

use std::fs;

use pulldown_cmark::{Event, Parser, Tag, TagEnd};
use xtask::model::{Checkpoint, Course};
use xtask::questions::{Kind, Question};

/// There are none if the course has no book, or if the two lists differ in length.
pub fn of(course: &Course, lab: &Checkpoint) -> Vec<Question> {
    let list = |page: &str, heading: &str| {
        let text = fs::read_to_string(course.root.join("book/src").join(page));
        list_below(&text.unwrap_or_default(), heading)
    };
    let texts = list(&format!("labs/{}.md", lab.name), "Questions for check-off");
    let answers = list("instructors/check-off-answers.md", &format!("Checkpoint {}", lab.number));
    if texts.len() != answers.len() {
        return Vec::new();
    }
    let mut questions = Vec::new();
    for (text, answer) in texts.into_iter().zip(answers) {
        // Only the book's build can fill in what stands in braces.
        if !text.contains("{{#") && !answer.contains("{{#") {
            questions.push(Question { answer, ..Question::new(&lab.name, Kind::Idea, text) });
        }
    }
    questions
}

/// The text of each item of the first list below `heading`.
fn list_below(markdown: &str, heading: &str) -> Vec<String> {
    let events = Vec::from_iter(Parser::new(markdown));
    let is_heading = |pair: &[Event<'_>]| matches!(pair, [Event::Start(Tag::Heading { .. }), Event::Text(text)] if **text == *heading);
    let start = events.windows(2).position(is_heading).map_or(events.len(), |at| at + 1);
    let mut items: Vec<String> = Vec::new();
    let mut depth = 0;
    for event in &events[start..] {
        match (event, items.last_mut()) {
            (Event::Start(Tag::Heading { .. }), _) => break,
            (Event::End(TagEnd::List(_)), _) if depth == 1 => break,
            (Event::Start(Tag::List(_)), _) => depth += 1,
            (Event::End(TagEnd::List(_)), _) => depth -= 1,
            (Event::Start(Tag::Item), _) if depth == 1 => items.push(String::new()),
            (Event::Text(text), Some(item)) => item.push_str(text),
            (Event::Code(code), Some(item)) => item.push_str(&format!("`{code}`")),
            (Event::SoftBreak | Event::End(TagEnd::Paragraph | TagEnd::Item), Some(item)) => {
                item.push(' ')
            }
            _ => {}
        }
    }
    items.iter().map(|item| item.trim().to_owned()).collect()
}

#[test]
fn every_chapter_has_questions_with_answers() {
    let course =
        Course::load(&std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")).unwrap();
    for lab in &course.checkpoints {
        assert!(of(&course, lab).len() >= 3, "{}", lab.name);
    }
    let page =
        "## A\n1. no\n\n## B\nSee [this](x).\n\n1. **One** `f`\n   more\n2. Two\n\nText\n\n- no";
    assert_eq!(list_below(page, "B"), ["One `f` more", "Two"]);
}
