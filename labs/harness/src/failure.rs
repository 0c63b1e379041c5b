use std::fmt;

use sudoku_kit::text::wrap;
use sudoku_kit::{Cell, Drawing, Grid, Value, symbol};

use crate::panics::{self, Caught};

thread_local! {
    static NAMES_PATTERNS: std::cell::Cell<bool> = const { std::cell::Cell::new(true) };
}

/// For the rest of a case whose grids are too bare to tell one mistake from another.
pub(crate) fn name_no_patterns() {
    NAMES_PATTERNS.set(false);
}

/// What a failing case says: one sentence, the grid that it is about, and any pattern in the mistake.
#[derive(Clone, Debug)]
#[must_use]
pub struct Failure {
    sentence: String,
    quotation: String,
    lead_up: Vec<String>,
    picture: Option<(String, Grid)>,
    focus: Vec<Cell>,
    evidence: Vec<Cell>,
    pattern: Option<(&'static str, String)>,
    is_loop: bool,
}

impl Failure {
    /// A failure that says what is wrong.
    pub fn new(sentence: impl Into<String>) -> Self {
        let sentence = sentence.into();
        Self {
            sentence,
            quotation: String::new(),
            lead_up: Vec::new(),
            picture: None,
            focus: Vec::new(),
            evidence: Vec::new(),
            pattern: None,
            is_loop: false,
        }
    }

    pub(crate) fn endless_loop() -> Self {
        let sentence = "Endless loop: your code kept running without making progress, so it was stopped. For each loop, ask what ends it, and whether that is sure to happen.";
        Self { is_loop: true, ..Self::new(sentence) }
    }

    pub(crate) fn is_loop(&self) -> bool {
        self.is_loop
    }

    /// Draws `grid` under a caption such as "Your grid".
    pub fn showing(self, caption: &str, grid: &Grid) -> Self {
        Self { picture: Some((caption.to_owned(), grid.clone())), ..self }
    }

    /// Marks the cells that are wrong.
    pub fn focus(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { focus: cells.into_iter().collect(), ..self }
    }

    /// Marks the cells that show why.
    pub fn evidence(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { evidence: cells.into_iter().collect(), ..self }
    }

    /// Adds `text` under the sentence, with its lines as they are.
    pub(crate) fn quoting(self, text: &str) -> Self {
        Self { quotation: format!("\n\n{}", text.trim_end()), ..self }
    }

    /// Lists the steps that led here.
    pub fn after(self, steps: impl IntoIterator<Item = String>) -> Self {
        Self { lead_up: steps.into_iter().collect(), ..self }
    }

    /// Names a known mistake's pattern if it was `seen`. The first one seen stands.
    ///
    /// `text` must state what was observed, so that it is true whatever the cause.
    pub fn pattern(self, seen: bool, name: &'static str, text: impl Into<String>) -> Self {
        let seen = seen && NAMES_PATTERNS.get();
        let pattern = self.pattern.or_else(|| seen.then(|| (name, text.into())));
        Self { pattern, ..self }
    }

    /// Fails the case.
    pub fn raise(self) -> ! {
        panic!("{self}")
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Here, and not in `raise`, because a failure may also be the message of an assertion.
        panics::note(self.pattern.as_ref().map(|&(name, _)| name), self.is_loop);
        f.write_str(&wrap(&self.sentence, ""))?;
        f.write_str(&self.quotation)?;
        if !self.lead_up.is_empty() {
            f.write_str("\n\nThe steps that led to it:")?;
            self.lead_up.iter().try_for_each(|step| write!(f, "\n  {}", wrap(step, "     ")))?;
        }
        if let Some((caption, grid)) = &self.picture {
            let legend = match (self.focus.is_empty(), self.evidence.is_empty()) {
                (false, false) => ", with [the fault] and (the reason)",
                (false, true) => ", with [where to look]",
                (true, false) => ", with (the reason)",
                (true, true) => "",
            };
            let drawing = Drawing::of(grid)
                .focus(self.focus.clone())
                .evidence(self.evidence.clone())
                .excerpt();
            write!(f, "\n\n{}\n{drawing}", wrap(&format!("{caption}{legend}:"), ""))?;
        }
        if let Some((name, text)) = &self.pattern {
            write!(f, "\n\n{}", pattern_paragraph(name, text))?;
        }
        Ok(())
    }
}

pub(crate) fn pattern_paragraph(name: &str, text: &str) -> String {
    wrap(&format!("Pattern ({name}): {text}"), "")
}

impl From<&Caught> for Failure {
    fn from(caught: &Caught) -> Self {
        if caught.is_loop { Self::endless_loop() } else { Self::new(caught.message.clone()) }
    }
}

/// A value as code and as drawn, where those differ: `5`, or `11 (B)`.
pub(crate) fn spell(value: Value) -> String {
    match value {
        10..=25 => format!("{value} ({})", symbol(value)),
        _ => value.to_string(),
    }
}
