//! A page, and the kinds of paragraph on it.

use super::picture;

/// What a paragraph is. That decides how soon it is cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    /// That a checkpoint passes.
    Passed,
    /// What else there is to say of a checkpoint that passes.
    Remarks,
    /// The name of the case that fails.
    Heading,
    Prints,
    /// The words that say what is wrong.
    Cause,
    /// The grid in which the fault is highlighted.
    Picture,
    OtherPicture,
    /// The compiler's first error.
    Error,
    LaterError,
    /// A warning of the compiler's about the function at fault.
    Warning,
    /// The command that runs one case again.
    Rerun,
    /// How many cases pass.
    Tally,
    /// The place to look at.
    Next,
    /// The chapter, and the command for a hint.
    Help,
    EarlierHint,
    Hint,
}

#[derive(Clone)]
pub(super) struct Paragraph {
    pub(super) part: Part,
    pub(super) text: String,
}

#[derive(Clone, Default)]
pub(crate) struct Page {
    pub(super) paragraphs: Vec<Paragraph>,
}

impl Page {
    pub(crate) fn add(&mut self, part: Part, text: impl Into<String>) {
        let text = text.into().trim_matches('\n').to_owned();
        if !text.is_empty() {
            self.paragraphs.push(Paragraph { part, text });
        }
    }

    /// Adds the message of a case that ran. Of its grids, the first one with a highlight matters most.
    pub(crate) fn add_message(&mut self, message: &str) {
        let texts: Vec<&str> = message.split("\n\n").collect();
        let highlighted = texts.iter().position(|text| picture::has_highlight(text));
        let main = highlighted.or_else(|| texts.iter().position(|text| picture::is_picture(text)));
        for (index, text) in texts.into_iter().enumerate() {
            if Some(index) == main {
                let (words, drawing) = picture::split_off_words(text);
                self.add(Part::Cause, words);
                self.add(Part::Picture, drawing);
            } else if picture::is_picture(text) {
                self.add(Part::OtherPicture, text);
            } else if text.starts_with("Run this case again") {
                self.add(Part::Rerun, text);
            } else {
                self.add(Part::Cause, text);
            }
        }
    }

    /// All of it.
    pub(crate) fn text(&self) -> String {
        join(&self.paragraphs, true)
    }
}

/// The paragraphs, one below another. The directions at the end always stand together.
pub(super) fn join(paragraphs: &[Paragraph], is_spaced: bool) -> String {
    let is_direction = |part| matches!(part, Part::Tally | Part::Next | Part::Help);
    let mut text = String::new();
    let mut previous = None;
    for paragraph in paragraphs {
        if let Some(previous) = previous {
            let stand_together = is_direction(previous) && is_direction(paragraph.part);
            text += if is_spaced && !stand_together { "\n\n" } else { "\n" };
        }
        text += &paragraph.text;
        previous = Some(paragraph.part);
    }
    text
}
