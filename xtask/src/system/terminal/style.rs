use std::io;

use anstream::{AutoStream, ColorChoice};
use anstyle::AnsiColor;

/// Whether text is coloured.
#[derive(Clone, Copy)]
pub struct Style {
    colour: bool,
}

impl Style {
    /// No colour.
    pub const PLAIN: Self = Self { colour: false };

    /// The style for results.
    pub fn for_stdout() -> Self {
        Self { colour: AutoStream::auto(io::stdout()).current_choice() != ColorChoice::Never }
    }

    /// The style for progress and errors.
    pub fn for_stderr() -> Self {
        Self { colour: AutoStream::auto(io::stderr()).current_choice() != ColorChoice::Never }
    }

    /// Something that went well.
    pub fn good(self, text: &str) -> String {
        self.paint(AnsiColor::Green.on_default(), text)
    }

    /// Something that went wrong.
    pub fn bad(self, text: &str) -> String {
        self.paint(AnsiColor::BrightRed.on_default(), text)
    }

    /// A heading, or a command to type.
    pub fn strong(self, text: &str) -> String {
        self.paint(anstyle::Style::new().bold(), text)
    }

    fn paint(self, style: anstyle::Style, text: &str) -> String {
        if self.colour { format!("{style}{text}{style:#}") } else { text.to_owned() }
    }
}
