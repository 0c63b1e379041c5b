//! Colours, and the removal of every control code that is not one of them.

use std::io;
use std::sync::LazyLock;

use anstream::{AutoStream, ColorChoice};
use anstyle::AnsiColor;

use crate::system::text::printable;

/// Stands before each of our own colour codes. It differs in every run, so no file name or message
/// of a student's can hold it. It has the form of a code that terminals ignore.
static SEAL: LazyLock<String> =
    LazyLock::new(|| format!("\u{1b}_{:016x}\u{1b}\\", fastrand::u64(..)));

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
        if self.colour { format!("{0}{style}{text}{0}{style:#}", *SEAL) } else { text.to_owned() }
    }
}

/// `text` with no control codes but the colours that a [`Style`] gave it.
pub(super) fn cleaned(text: &str) -> String {
    let mut pieces = text.split(&*SEAL);
    let mut cleaned = printable(pieces.next().unwrap_or_default());
    for piece in pieces {
        let (colour, rest) = piece.split_at(piece.find('m').map_or(0, |end| end + 1));
        cleaned += colour;
        cleaned += &printable(rest);
    }
    cleaned
}

/// How many columns a line takes on the screen.
pub fn width(line: &str) -> usize {
    let shown = anstream::adapter::strip_str(&cleaned(line)).to_string();
    shown.chars().map(|character| if character == '\t' { 8 } else { 1 }).sum()
}

#[test]
fn only_our_own_colours_stay() {
    let bold = Style { colour: true }.strong("a\u{1b}[0m\u{9b}b");
    assert_eq!(cleaned(&bold), "\u{1b}[1ma\u{fffd}[0m\u{fffd}b\u{1b}[0m");
    assert_eq!(width(&bold), 7);
}
