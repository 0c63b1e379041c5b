//! Joins a draft to its heading, and gives it its values.

use sudoku_kit::Puzzle;

use super::heading::Heading;
use super::layout::Draft;
use super::mention::Mention;
use super::spelling::{Evidence, Habits, Symbol};
use super::{Options, ReadError, Result, variant};
use crate::Alphabet;

/// A puzzle as found in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// Its title, if it has one.
    pub name: Option<String>,
    /// The line on which its cells begin, from 1.
    pub line: usize,
    /// The puzzle itself.
    pub puzzle: Puzzle,
    /// How the file spells its values.
    pub alphabet: Alphabet,
    /// What the user should be told, such as that the puzzle's title gave it diagonals.
    pub note: Option<String>,
}

/// What the entries of a file so far mean for those to come.
#[derive(Default)]
pub struct Entries {
    pub count: usize,
    /// The variant that was named above the last puzzle, which holds for those that follow it.
    pub mention: Option<Mention>,
    /// The line that says how many puzzles there are, and that number.
    announced: Option<(usize, usize)>,
    habits: Habits,
}

impl Entries {
    pub fn make(&mut self, draft: &Draft, heading: Heading, options: &Options) -> Result<Entry> {
        let (first, line, mut options) = (&draft.rows[0], draft.line, options.or(&heading.flags));
        let fail = |message| first.error(message);
        let size = draft.size().ok_or_else(|| first.wrong_length(None))?;
        let symbols: Vec<Symbol> = draft.symbols().collect();
        let mut note = None;
        if !options.classic {
            variant::refuse_cells(&symbols, line)?;
            // A new title may or may not end the variant that was named above it.
            let earlier = self.mention.map(|it| Mention { is_sure: heading.name.is_none(), ..it });
            let now = draft.mention.or(heading.mention).or(earlier);
            if let Some(now) = now.filter(|now| now.is_unsupported() || !options.diagonals) {
                note = Some(now.note()?).filter(|_| self.mention != Some(now));
                options.diagonals |= now.is_sure;
            }
            self.mention = heading.mention.or(earlier).filter(|it| it.is_sure && it.line < line);
        }
        let shape = options.shape(size, draft.boxes).map_err(fail)?;
        let decide = || self.habits.decide(Evidence::of(symbols.into_iter(), size), size, line);
        let alphabet = options.alphabet.map_or_else(decide, Ok).map_err(fail)?;
        let puzzle = draft.puzzle(alphabet, shape)?;
        self.count += 1;
        // A number that is neither the puzzle's size nor its place can only count the puzzles.
        let places = [size, self.count, self.count - 1];
        match heading.number.filter(|(_, number)| !places.contains(number)) {
            Some((line, number)) if self.count > 1 => {
                let message = format!("this line says {number}, but a {shape} follows; fix it");
                return Err(ReadError::on_line(line, message));
            }
            number => self.announced = number.or(self.announced),
        }
        let name = draft.name.as_ref().or(heading.name.as_ref());
        let name = name.map(|name| name.replace(char::is_control, " "));
        Ok(Entry { name, line, puzzle, alphabet, note })
    }

    pub fn finish(&self) -> Result<()> {
        let (found, (line, count)) = (self.count, self.announced.unwrap_or((1, self.count)));
        let message = match found {
            0 => "there is no puzzle here; write one row a line, with . for a blank".into(),
            _ if found == count => return Ok(()),
            _ => format!(
                "{count} is neither the size of the puzzle below nor the number of puzzles, which \
                 is {found}; fix or remove it"
            ),
        };
        Err(ReadError::on_line(line, message))
    }
}
