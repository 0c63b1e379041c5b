//! What a failing case says.

use std::fmt;

use sudoku_kit::text::wrap;
use sudoku_kit::{Cell, Drawing, Grid, Value, symbol};

/// A cause that has been recognised. In its text, `$f` stands for the function's name.
///
/// The text first says what was seen, so that it is true whatever the student wrote.
#[derive(Clone, Debug, PartialEq)]
pub struct Pattern {
    pub name: &'static str,
    pub text: String,
}

impl Pattern {
    pub fn new(name: &'static str, text: &str) -> Self {
        Self { name, text: text.to_owned() }
    }

    /// This pattern, said of `function`.
    pub fn of(self, function: &str) -> Self {
        Self { text: self.text.replace("$f", &format!("`{function}`")), ..self }
    }
}

#[derive(Clone, Debug, PartialEq)]
struct Picture {
    caption: String,
    grid: Grid,
    /// Whether a cell with no candidates is a blank of a puzzle, and not a contradiction.
    has_blanks: bool,
}

/// What a failing case says: what is wrong, the grid that it is about, and the cause.
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Failure {
    sentence: String,
    quotation: String,
    steps: Vec<String>,
    picture: Option<Picture>,
    focus: Vec<Cell>,
    evidence: Vec<Cell>,
    paragraphs: Vec<String>,
    /// The name of the pattern that this one failure suggests. Several must agree on it.
    pub(crate) clue: Option<&'static str>,
    pub(crate) pattern: Option<Pattern>,
    /// The function to fix, if it is not the one that the case tests.
    pub(crate) blamed: Option<&'static str>,
    pub(crate) is_loop: bool,
    pub(crate) is_panic: bool,
}

impl Failure {
    /// A failure that says what is wrong.
    pub fn new(sentence: impl Into<String>) -> Self {
        Self { sentence: sentence.into(), ..Self::default() }
    }

    /// Draws `grid`. The caption says whose grid it is.
    pub fn showing(self, caption: &str, grid: &Grid) -> Self {
        let picture = Picture { caption: caption.into(), grid: grid.clone(), has_blanks: false };
        Self { picture: Some(picture), ..self }
    }

    /// Draws the known cells of `grid`, with a dot for every other cell.
    pub(crate) fn showing_values(self, caption: &str, grid: &Grid) -> Self {
        let mut values = Grid::empty(grid.shape());
        for cell in grid.shape().cells() {
            if grid.candidates(cell).len() == 1 {
                values.set(cell, grid.candidates(cell).clone());
            }
        }
        let picture = Picture { caption: caption.into(), grid: values, has_blanks: true };
        Self { picture: Some(picture), ..self }
    }

    pub(crate) fn has_picture(&self) -> bool {
        self.picture.is_some()
    }

    /// Marks the cells that are wrong.
    pub fn focus(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { focus: cells.into_iter().collect(), ..self }
    }

    /// Marks the cells that show why.
    pub fn evidence(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { evidence: cells.into_iter().collect(), ..self }
    }

    /// Puts `sentence` before the rest.
    pub(crate) fn beginning_with(self, sentence: &str) -> Self {
        Self { sentence: format!("{sentence} {}", self.sentence), ..self }
    }

    /// Adds `text` under the sentence, with its lines as they are.
    pub(crate) fn quoting(self, text: &str) -> Self {
        Self { quotation: text.trim_end().to_owned(), ..self }
    }

    /// Lists the steps that led here.
    pub(crate) fn after(self, steps: Vec<String>) -> Self {
        Self { steps, ..self }
    }

    /// Adds a paragraph under the picture, with its lines as they are.
    pub(crate) fn adding(mut self, paragraph: String) -> Self {
        self.paragraphs.push(paragraph);
        self
    }

    pub(crate) fn suggesting(self, clue: &'static str) -> Self {
        Self { clue: Some(clue), ..self }
    }

    /// Names a cause that this one failure is enough to show.
    pub(crate) fn caused_by(self, name: &'static str, text: &str) -> Self {
        Self { pattern: Some(Pattern::new(name, text)), ..self }
    }

    fn draw(&self, picture: &Picture) -> String {
        let is_inside = |cell: &&Cell| picture.grid.shape().contains(**cell);
        let focus: Vec<Cell> = self.focus.iter().filter(is_inside).copied().collect();
        let evidence: Vec<Cell> = self.evidence.iter().filter(is_inside).copied().collect();
        let legend = match (focus.is_empty(), evidence.is_empty()) {
            (false, false) => ", with [the fault] and (the reason)",
            (false, true) => ", with [where to look]",
            (true, false) => ", with (the reason)",
            (true, true) => "",
        };
        let caption = wrap(&format!("{}{legend}:", picture.caption), "");
        let drawing = Drawing::of(&picture.grid).focus(focus).evidence(evidence).excerpt();
        let mut drawing = drawing.to_string();
        if picture.has_blanks {
            drawing = drawing.replace('!', ".");
        }
        format!("{caption}\n{drawing}")
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut paragraphs = vec![wrap(&self.sentence, ""), self.quotation.clone()];
        if !self.steps.is_empty() {
            let mut list = "The steps that led to it:".to_owned();
            for step in &self.steps {
                list += &format!("\n  {}", wrap(step, "     "));
            }
            paragraphs.push(list);
        }
        if let Some(picture) = &self.picture {
            paragraphs.push(self.draw(picture));
        }
        paragraphs.extend_from_slice(&self.paragraphs);
        if let Some(Pattern { name, text }) = &self.pattern {
            paragraphs.push(wrap(&format!("Pattern ({name}): {text}"), ""));
        }
        paragraphs.retain(|paragraph| !paragraph.is_empty());
        f.write_str(&paragraphs.join("\n\n"))
    }
}

/// A value as code and as drawn, where those differ: `5`, or `11 (B)`.
pub fn spell(value: Value) -> String {
    match value {
        10..=25 => format!("{value} ({})", symbol(value)),
        _ => value.to_string(),
    }
}
