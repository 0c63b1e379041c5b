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

/// A number on a line of its own.
#[derive(Clone, Copy)]
pub struct LoneNumber {
    pub line: usize,
    pub value: usize,
}

/// A title such as `Grid 07`, which a puzzle must follow.
#[derive(Clone, Copy)]
struct PuzzleTitle {
    line: usize,
    prefix: &'static str,
}

#[derive(Default)]
pub struct Heading {
    pub name: Option<String>,
    puzzle_title: Option<PuzzleTitle>,
    pub number: Option<LoneNumber>,
    pub flags: Options,
    pub mention: Option<Mention>,
    /// The variant that these lines name, if they turn out to be the last of the file.
    footer: Option<Mention>,
    /// The width of the last line of text.
    last_width: usize,
    /// How many lines in a row have had that width, and have looked like rows of a grid.
    lines_like_rows: usize,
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
        if let Some(format) = format_in(comment)
            && format > FORMAT
        {
            return Err(fail(format!(
                "this file is in format {format}, and this program reads format {FORMAT}; \
                 get a newer Sudoku Labs"
            )));
        }
        let mut words = cells::words(comment);
        while let Some(flag) = words.next() {
            let is_known = self.flags.set(flag, || words.next().map(String::from)).map_err(fail)?;
            if !is_known {
                break;
            }
        }
        Ok(())
    }

    pub fn add_title(&mut self, line: &Line) -> Result<()> {
        self.refuse_unknown_symbols(line)?;
        let text = title_in(&line.text);
        let prefix = puzzle_prefix(text);
        let place = if prefix == Some("puzzle:") { Place::Name } else { Place::Title };
        self.add_mention(Mention::find(text, line.number, place));
        let footer = Mention::find(text, line.number, Place::Footer);
        self.footer = self.footer.or(footer.filter(|footer| footer.is_sure));
        if let Some(earlier) = self.puzzle_title {
            if prefix == Some(earlier.prefix) {
                return Err(missing_puzzle(earlier.line));
            }
            // Other text does not replace such a title.
            if prefix.is_none() {
                return Ok(());
            }
        }
        self.puzzle_title = prefix.map(|prefix| PuzzleTitle { line: line.number, prefix });
        let name = match prefix {
            Some("puzzle:") => text["puzzle:".len()..].trim(),
            Some("[puzzle]") => "",
            _ => text,
        };
        self.name = if name.is_empty() { None } else { Some(name.into()) };
        Ok(())
    }

    fn add_mention(&mut self, mention: Option<Mention>) {
        self.mention = Mention::strongest(self.mention.into_iter().chain(mention));
    }

    /// Lines as wide as each other and as a grid, with digits, are a grid in unknown symbols.
    fn refuse_unknown_symbols(&mut self, line: &Line) -> Result<()> {
        let width = cells::split(&line.text, &line.text).len();
        let is_like_row = cells::is_size(width) && line.text.contains(|c: char| c.is_ascii_digit());
        if width != self.last_width || !is_like_row {
            self.lines_like_rows = 0;
        }
        if is_like_row {
            self.lines_like_rows += 1;
        }
        self.last_width = width;
        if self.lines_like_rows < 4 {
            return Ok(());
        }
        let message = "this line and those above it look like a grid, but not all their symbols \
                       are values; write . for a blank, or start each with # if they are a comment";
        Err(line.error(0, message))
    }

    pub fn add_number(&mut self, line: usize, value: usize) -> Result<()> {
        if let Some(earlier) = self.number {
            return Err(missing_puzzle(earlier.line));
        }
        self.number = Some(LoneNumber { line, value });
        Ok(())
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
        if let Some(title) = self.puzzle_title {
            return Err(missing_puzzle(title.line));
        }
        if let Some(number) = self.number {
            return Err(missing_puzzle(number.line));
        }
        Ok(())
    }
}

fn missing_puzzle(line: usize) -> ReadError {
    ReadError::on_line(line, "a puzzle should follow this line; write its rows, with . for a blank")
}

/// The N of `format N` or of `The Sudoku Labs puzzles, format N`.
fn format_in(comment: &str) -> Option<u32> {
    let (before, after) = comment.split_once("format ")?;
    if !before.is_empty() && !before.contains("Sudoku Labs") {
        return None;
    }
    let digits = after.split(|character: char| !character.is_ascii_digit()).next()?;
    digits.parse().ok()
}

/// `text` without the quotes and empty fields that a spreadsheet puts around it.
pub fn title_in(text: &str) -> &str {
    text.trim_matches(|character: char| character.is_whitespace() || ",;\"".contains(character))
}

/// How a title begins, if it leaves no doubt that a puzzle follows.
fn puzzle_prefix(title: &str) -> Option<&'static str> {
    ["puzzle:", "[puzzle]", "puzzle", "grid"].into_iter().find(|prefix| {
        let Some((start, rest)) = title.split_at_checked(prefix.len()) else { return false };
        let is_numbered = rest.trim_start_matches([' ', '#']).starts_with(char::is_numeric);
        start.eq_ignore_ascii_case(prefix) && (is_numbered || prefix.ends_with([':', ']']))
    })
}

/// Whether the text is a title even in the middle of a list.
pub fn is_plainly_title(text: &str) -> bool {
    let title = title_in(text);
    let has_fields = title.contains([',', ';', '\t']) && !title.contains(':');
    (puzzle_prefix(title).is_some() && !has_fields) || title.ends_with(':')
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
