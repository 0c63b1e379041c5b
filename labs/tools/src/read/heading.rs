//! What a file says before a puzzle: its title, its size or number, and flags in a comment.

use super::error::{ReadError, Result, quote};
use super::mention::{Mention, Place};
use super::options::Options;
use super::recognise::{Line, cells};

/// The version of puzzles.txt that this reader knows.
const FORMAT: u32 = 1;

/// What a solver prints in place of a grid.
const VERDICTS: [&str; 4] = ["no solution", "gave up", "several solutions", "multiple solutions"];

/// The parts of a `.sdk` file that hold a player's progress.
const SAVED_SECTIONS: [&str; 5] =
    ["[state]", "[pencilmarks]", "[colours]", "[colors]", "[solution]"];

#[derive(Default)]
pub struct Heading {
    pub name: Option<String>,
    /// The line of a title such as `Grid 07`, which a puzzle must follow.
    promise: Option<(usize, &'static str)>,
    /// A number on a line of its own, and that line.
    pub number: Option<(usize, usize)>,
    pub flags: Options,
    pub mention: Option<Mention>,
    /// The variant that these lines name, should they turn out to be the last of the file.
    footer: Option<Mention>,
    /// The width of the last lines of text, and how many in a row have had it.
    block: (usize, usize),
}

impl Heading {
    /// Takes the flags from a comment such as `# --box 3x2 --diagonals`.
    pub fn add_comment(&mut self, line: &Line) -> Result<()> {
        let Some((_, comment)) = line.text.split_once('#') else { return Ok(()) };
        let comment = comment.trim();
        if !comment.starts_with("--") {
            self.add_mention(Mention::find(comment, line.number, Place::Comment));
        }
        let fail = |message| line.error(cells::offset(&line.text, comment), message);
        if let Some(format) = format_in(comment).filter(|&format| format > FORMAT) {
            return Err(fail(format!(
                "this file is in format {format}, and this program reads format {FORMAT}; \
                 get a newer Sudoku Labs"
            )));
        }
        let mut words = cells::words(comment);
        while let Some(flag) = words.next()
            && self.flags.set(flag, || words.next().map(String::from)).map_err(fail)?
        {}
        Ok(())
    }

    pub fn add_title(&mut self, line: &Line) -> Result<()> {
        self.refuse_block(line)?;
        let text = title_in(&line.text);
        let promise = promise_in(text);
        let place = if promise == Some("puzzle:") { Place::Name } else { Place::Title };
        self.add_mention(Mention::find(text, line.number, place));
        let footer = Mention::find(text, line.number, Place::Footer);
        self.footer = self.footer.or(footer.filter(|footer| footer.is_sure));
        match (self.promise, promise) {
            (Some((earlier, kind)), Some(same)) if kind == same => return Err(missing(earlier)),
            (Some(_), None) => return Ok(()),
            _ => {}
        }
        self.promise = promise.map(|kind| (line.number, kind));
        let name = if promise == Some("puzzle:") { text["puzzle:".len()..].trim() } else { text };
        self.name = (!name.is_empty() && promise != Some("[puzzle]")).then(|| name.into());
        Ok(())
    }

    fn add_mention(&mut self, mention: Option<Mention>) {
        self.mention = Mention::strongest(self.mention.into_iter().chain(mention));
    }

    /// Lines as wide as each other and as a grid, with digits, are a grid in unknown symbols.
    fn refuse_block(&mut self, line: &Line) -> Result<()> {
        let width = cells::split(&line.text, &line.text).len();
        let is_like_row = cells::is_size(width) && line.text.contains(|c: char| c.is_ascii_digit());
        let before = if width == self.block.0 { self.block.1 } else { 0 };
        self.block = (width, if is_like_row { before + 1 } else { 0 });
        if self.block.1 < 4 {
            return Ok(());
        }
        let message = "this line and those above it look like a grid, but not all their symbols \
                       are values; write . for a blank, or start each with # if they are a comment";
        Err(line.error(0, message))
    }

    pub fn add_number(&mut self, line: usize, number: usize) -> Result<()> {
        self.number.replace((line, number)).map_or(Ok(()), |(earlier, _)| Err(missing(earlier)))
    }

    /// A variant that is named below the last puzzle most likely describes it.
    pub fn refuse_footer(&self) -> Result<()> {
        let Some(Mention { variant, line, .. }) = self.footer else { return Ok(()) };
        let message = format!(
            "this line names {variant} Sudoku, but the puzzle above it was read as a classic one; \
             move the line above the puzzle, or pass --classic"
        );
        Err(ReadError::on_line(line, message))
    }

    /// At the end of the file, nothing may be waiting for a puzzle.
    pub fn finish(&self) -> Result<()> {
        let waiting = self.promise.map(|(line, _)| line).or(self.number.map(|(line, _)| line));
        waiting.map_or(Ok(()), |line| Err(missing(line)))
    }
}

fn missing(line: usize) -> ReadError {
    ReadError::on_line(line, "a puzzle should follow this line; write its rows, with . for a blank")
}

/// The N of `format N` or of `The Sudoku Labs puzzles, format N`.
fn format_in(comment: &str) -> Option<u32> {
    let (before, after) = comment.split_once("format ")?;
    let digits = after.split(|character: char| !character.is_ascii_digit()).next()?;
    digits.parse().ok().filter(|_| before.is_empty() || before.contains("Sudoku Labs"))
}

/// Without the quotes and empty fields that a spreadsheet puts around it.
pub fn title_in(text: &str) -> &str {
    text.trim_matches(|character: char| character.is_whitespace() || ",;\"".contains(character))
}

/// How a title begins, if it leaves no doubt that a puzzle follows.
fn promise_in(title: &str) -> Option<&'static str> {
    ["puzzle:", "[puzzle]", "puzzle", "grid"].into_iter().find(|start| {
        title.split_at_checked(start.len()).is_some_and(|(begins, rest)| {
            let numbered = rest.trim_start_matches([' ', '#']).starts_with(char::is_numeric);
            begins.eq_ignore_ascii_case(start) && (numbered || start.ends_with([':', ']']))
        })
    })
}

/// Whether the text is a title even in the middle of a list.
pub fn is_plainly_title(text: &str) -> bool {
    let title = title_in(text);
    let fields = title.contains([',', ';', '\t']) && !title.contains(':');
    promise_in(title).is_some() && !fields || title.ends_with(':')
}

/// A verdict stands where a grid would. To pass over it would pair later lines with wrong puzzles.
pub fn refuse_verdict(line: &Line) -> Result<()> {
    let text = title_in(&line.text).to_lowercase();
    let Some(verdict) = VERDICTS.iter().find(|verdict| text.starts_with(*verdict)) else {
        return Ok(());
    };
    let message =
        format!("{} is a solver's verdict, not a puzzle; remove the line", quote(verdict));
    Err(line.error(0, message))
}

pub fn is_saved_section(text: &str) -> bool {
    SAVED_SECTIONS.iter().any(|section| title_in(text).eq_ignore_ascii_case(section))
}

/// A move after the grid of a `.ss` file, such as `I388` or `E78007`.
pub fn is_saved_move(text: &str) -> bool {
    match title_in(text).as_bytes() {
        // X is left out, because X123 is a row.
        [b'E'..=b'W' | b'e'..=b'w', digits @ ..] => {
            (3..=6).contains(&digits.len()) && digits.iter().all(u8::is_ascii_digit)
        }
        _ => false,
    }
}
