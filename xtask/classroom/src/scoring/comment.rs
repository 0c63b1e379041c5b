//! The line that goes in a gradebook's column of comments.

use crate::model::{Grade, GradebookEntry};

/// Every comment of ours begins like this.
const START: &str = "Sudoku Labs:";
/// This takes the place of our comment when an import puts a person's grade back.
pub const RESTORED: &str = "Sudoku Labs: This grade was set by the course staff.";

pub fn comment(grade: &Grade) -> String {
    let mut sentences = vec![START.to_owned()];
    let graded = grade.outcome.graded();
    for lab in graded.into_iter().flat_map(|graded| &graded.checkpoints) {
        sentences.push(format!("{} earned {} of {}.", lab.name, lab.score, lab.max_score));
    }
    sentences.extend(grade.manual.iter().map(|mark| mark.in_words() + "."));
    sentences.extend(grade.workings.clone());
    match graded.and_then(|graded| graded.first_failure.as_ref()) {
        Some((lab, Some(function))) => sentences.push(format!("Start with {function} in {lab}.")),
        Some((lab, None)) => {
            sentences.push(format!("Start with {lab}, which is missing or did not compile."));
        }
        None => {}
    }
    // A group shares one feedback file, so words for one member can only go here.
    if grade.student.feedback_path.is_none() || grade.student.group.is_some() {
        sentences.extend(grade.manual.iter().flat_map(|mark| mark.comments.clone()));
        sentences.extend(grade.note.clone());
    }
    sentences.join(" ")
}

/// Whether two entries are known to have the same comment. An export changes white space and HTML
/// escapes.
pub fn is_same(one: &GradebookEntry, other: &GradebookEntry) -> bool {
    let (Some(one), Some(other)) = (&one.comment, &other.comment) else { return false };
    letters(one) == letters(other)
}

fn letters(comment: &str) -> String {
    let mut text = comment.to_owned();
    for escape in ["&amp;", "&lt;", "&gt;", "&quot;", "&nbsp;", "&#92;", "<p>", "</p>"] {
        text = text.replace(escape, "");
    }
    text.retain(char::is_alphanumeric);
    text
}
