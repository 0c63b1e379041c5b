//! Joins a draft to its heading, and gives it its values.

use sudoku_kit::{Puzzle, Shape};

use super::heading::{Heading, LoneNumber};
use super::layout::Draft;
use super::mention::Mention;
use super::spelling::{AlphabetHistory, Evidence};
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
    /// The line that says how many puzzles there are.
    announced_count: Option<LoneNumber>,
    alphabets: AlphabetHistory,
}

impl Entries {
    pub fn make(&mut self, draft: &Draft, heading: Heading, options: &Options) -> Result<Entry> {
        let first_row = &draft.rows[0];
        let size = draft.size().ok_or_else(|| first_row.wrong_length(None))?;
        let mut options = options.or(&heading.flags);
        let mut note = None;
        if !options.classic {
            variant::refuse_cells(&Vec::from_iter(draft.symbols()), draft.line)?;
            note = self.apply_variant(draft, &heading, &mut options)?;
        }
        let fail = |message| first_row.error(message);
        let shape = options.shape(size, draft.boxes).map_err(fail)?;
        let alphabet = match options.alphabet {
            Some(alphabet) => alphabet,
            None => {
                let evidence = Evidence::of(draft.symbols(), size);
                self.alphabets.decide(evidence, size, draft.line).map_err(fail)?
            }
        };
        let puzzle = draft.puzzle(alphabet, shape)?;
        self.count += 1;
        if let Some(number) = heading.number {
            self.check_number(number, shape)?;
        }
        let name = draft.name.as_ref().or(heading.name.as_ref());
        let name = name.map(|name| name.replace(char::is_control, " "));
        Ok(Entry { name, line: draft.line, puzzle, alphabet, note })
    }

    /// Follows the variant that the file names for this puzzle, and returns any note for the user.
    fn apply_variant(
        &mut self,
        draft: &Draft,
        heading: &Heading,
        options: &mut Options,
    ) -> Result<Option<String>> {
        // A new title may or may not end the variant that was named above it.
        let earlier =
            self.mention.map(|earlier| Mention { is_sure: heading.name.is_none(), ..earlier });
        let mut note = None;
        if let Some(mention) = draft.mention.or(heading.mention).or(earlier)
            && (mention.is_unsupported() || !options.diagonals)
        {
            let text = mention.note()?;
            if self.mention != Some(mention) {
                note = Some(text);
            }
            options.diagonals |= mention.is_sure;
        }
        let lasts = |mention: &Mention| mention.is_sure && mention.line < draft.line;
        self.mention = heading.mention.or(earlier).filter(lasts);
        Ok(note)
    }

    /// A number above a puzzle is its size or its index. Above the first, it may count the puzzles.
    fn check_number(&mut self, number: LoneNumber, shape: Shape) -> Result<()> {
        if [shape.size(), self.count, self.count - 1].contains(&number.value) {
            return Ok(());
        }
        if self.count > 1 {
            let message = format!("this line says {}, but a {shape} follows; fix it", number.value);
            return Err(ReadError::on_line(number.line, message));
        }
        self.announced_count = Some(number);
        Ok(())
    }

    pub fn finish(&self) -> Result<()> {
        let found = self.count;
        if found == 0 {
            let message = "there is no puzzle here; write one row a line, with . for a blank";
            return Err(ReadError::on_line(1, message));
        }
        if let Some(LoneNumber { line, value }) = self.announced_count
            && value != found
        {
            let message = format!(
                "{value} is neither the size of the puzzle below nor the number of puzzles, which \
                 is {found}; fix or remove it"
            );
            return Err(ReadError::on_line(line, message));
        }
        Ok(())
    }
}
