//! Walks through a file, and hands each line to the heading or to a layout.

use std::io::Read;
use std::iter::FusedIterator;
use std::mem;
use std::sync::Arc;

use super::entry::{Entries, Entry};
use super::heading::{self, Heading, LoneNumber};
use super::layout::document::Documents;
use super::layout::list::{self, List};
use super::layout::table::Columns;
use super::layout::{Context, Draft, Drafts, Found};
use super::mention::{Mention, Place};
use super::recognise::{Line, LineKind, Lookahead, Source};
use super::{Options, ReadError, Result, decode, variant};
use crate::Alphabet;

/// How many lines may pass with no puzzle, so that endless text is refused.
const LONGEST_WAIT: usize = 100_000;

/// The puzzles of a file or a stream, in order and in bounded memory.
///
/// It yields each puzzle as soon as its lines leave no doubt, and ends after its first error.
/// Input with no puzzle in it is an error.
pub struct Reader<R> {
    source: Lookahead<decode::Stream<R>>,
    parser: Parser,
    ended: bool,
}

impl<R: Read> Reader<R> {
    /// A reader of `input`, which needs no buffer of its own.
    pub fn new(input: R, options: Options) -> Self {
        let parser = Parser { options, ..Parser::default() };
        Self { source: Lookahead::new(decode::stream(input)), parser, ended: false }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        let next = self.parser.next(&mut self.source).transpose();
        self.ended = !matches!(next, Some(Ok(_)));
        next
    }
}

impl<R: Read> FusedIterator for Reader<R> {}

/// What the reader remembers of the lines so far.
#[derive(Default)]
struct Parser {
    options: Options,
    heading: Heading,
    entries: Entries,
    columns: Columns,
    documents: Documents,
    /// The puzzles of a document that are still to come.
    drafts: Option<Drafts>,
    list: Option<List>,
    /// The error for a title within a list. It is raised if the puzzles after it have no titles.
    pending_error: Option<ReadError>,
    /// The size of the last puzzle, if it was a grid.
    last_grid: Option<usize>,
    /// How many rows of a player's saved progress are still to be passed over.
    saved_rows: usize,
    in_markup: bool,
}

impl Parser {
    fn next(&mut self, source: &mut Source) -> Result<Option<Entry>> {
        if self.entries.mention.is_none()
            && let Some(list) = &mut self.list
            && let Some(puzzle) = list.plain_nine(source, &self.options)
        {
            self.entries.count += 1;
            let line = source.lines.number;
            return Ok(Some(Entry {
                name: None,
                line,
                puzzle,
                alphabet: Alphabet::Digits,
                note: None,
            }));
        }
        for _ in 0..LONGEST_WAIT {
            if let Some(draft) = self.drafts.as_mut().and_then(Iterator::next) {
                self.list = None;
                self.last_grid = None;
                let heading = mem::take(&mut self.heading);
                return self.entries.make(&draft, heading, &self.options).map(Some);
            }
            let Some(line) = source.peek(0) else {
                self.finish(source).map_err(|error| self.documents.explain(error))?;
                return Ok(None);
            };
            self.drafts = self.documents.read(source, &line, self.options.column.as_ref())?;
            if self.drafts.is_none() {
                match self.take(source, &line) {
                    Ok(Some(entry)) => return Ok(Some(entry)),
                    Ok(None) => {}
                    // Input that could not be read is the cause of any error that follows from it.
                    Err(error) => {
                        return Err(source.failure.take().unwrap_or(self.documents.explain(error)));
                    }
                }
            }
            source.skip_through(line.number);
        }
        let message = "100,000 lines have passed with no puzzle; is this the right file?";
        Err(ReadError::on_line(source.lines.number, message))
    }

    /// The puzzle that begins with `line`. Any other line is added to the heading, or passed over.
    fn take(&mut self, source: &mut Source, line: &Arc<Line>) -> Result<Option<Entry>> {
        if self.saved_rows > 0 && !heading::title_in(&line.text).starts_with('[') {
            if !matches!(line.kind(), LineKind::Gap | LineKind::Comment) {
                self.saved_rows -= 1;
            }
            return Ok(None);
        }
        self.saved_rows = 0;
        match line.kind() {
            LineKind::Markup => {
                self.list = None;
                self.in_markup = true;
            }
            LineKind::Comment => self.heading.add_comment(line)?,
            _ if self.last_grid == Some(9) && heading::is_saved_move(&line.text) => {}
            LineKind::Text | LineKind::Number(_) if self.in_markup => {}
            LineKind::Text if self.last_grid.is_some() && heading::is_saved_section(&line.text) => {
                self.saved_rows = self.last_grid.unwrap_or(0);
            }
            LineKind::Record(found) => {
                self.heading.add_comment(line)?;
                let draft = self.columns.read(line, found, &self.options)?;
                return self.accept(source, &draft).map(Some);
            }
            _ => return self.take_by_layout(source, line),
        }
        Ok(None)
    }

    /// Like [`take`](Self::take), for a line that may begin a grid or a line of a list.
    fn take_by_layout(&mut self, source: &mut Source, line: &Arc<Line>) -> Result<Option<Entry>> {
        let is_text = matches!(line.kind(), LineKind::Text);
        if !is_text {
            self.heading.add_comment(line)?;
        }
        let size = self.options.or(&self.heading.flags).side();
        let mut number = self.heading.number.map(|number| number.value);
        if number.is_none() && self.in_markup {
            // XML has one puzzle to an element, so 16 cells are a 4x4 and not a row.
            number = Some(4);
        }
        let context = Context { size, number, list: self.list, is_first: self.entries.count == 0 };
        match context.read(source, line)? {
            Found::Puzzle(draft) => return self.accept(source, &draft).map(Some),
            Found::Number(number) => {
                self.interrupt_list(line)?;
                self.heading.add_number(line.number, number)?;
            }
            Found::Nothing if is_text => self.take_text(line)?,
            Found::Nothing => {
                // An empty line or a border ends a list, so a title may follow it.
                if self.list.take().is_some() {
                    self.pending_error = None;
                }
            }
        }
        Ok(None)
    }

    /// Takes a line of words as a title, or as the headings of a table.
    fn take_text(&mut self, line: &Line) -> Result<()> {
        heading::refuse_verdict(line)?;
        let before = mem::replace(&mut self.columns, Columns::headed(&line.text));
        let repeats_headings = self.columns.headings == before.headings;
        if heading::is_plainly_title(&line.text) {
            self.columns = Columns::default();
            self.pending_error = None;
        } else if before.would_hold(&self.columns) {
            return Err(list::not_a_puzzle(line));
        } else if self.columns.is_table() && (repeats_headings || self.list.is_none()) {
            let mention = Mention::find(&line.text, line.number, Place::Name);
            self.heading.name = None;
            self.heading.mention = self.heading.mention.or(mention);
            return Ok(());
        } else {
            self.interrupt_list(line)?;
        }
        self.list = None;
        self.heading.add_title(line)
    }

    /// Right after a one-line puzzle, a line is a title only if every puzzle there has one.
    fn interrupt_list(&mut self, line: &Line) -> Result<()> {
        let Some(list) = self.list else { return Ok(()) };
        if list.untitled > 0 {
            return Err(list::not_a_puzzle(line));
        }
        self.pending_error = Some(list::not_a_puzzle(line));
        Ok(())
    }

    /// Takes the lines of `draft`, and makes its entry.
    fn accept(&mut self, source: &mut Source, draft: &Draft) -> Result<Entry> {
        let heading = mem::take(&mut self.heading);
        let list = self.list.take();
        let size = draft.size().unwrap_or(0);
        let count_before = self.entries.count;
        let is_grid = draft.rows.len() > 1;
        // A number at the top may count the puzzles, and then it is not this one's title.
        let is_title =
            |number: LoneNumber| count_before > 0 || number.value == size || number.value <= 1;
        let is_titled = heading.name.is_some() || heading.number.is_some_and(is_title);
        if is_grid {
            self.pending_error = None;
        } else if !is_titled
            && let Some(error) = self.pending_error.take()
            && list.is_some()
        {
            return Err(error);
        }

        source.skip_through(draft.last_line());
        let is_in_plain_list = list.is_some_and(|list| list.untitled > 0);
        if !is_in_plain_list && !self.options.or(&heading.flags).classic {
            variant::refuse_rules_below(source.arrived(), size)?;
        }
        let entry = self.entries.make(draft, heading, &self.options)?;
        if is_grid {
            self.last_grid = Some(size);
        } else {
            self.last_grid = None;
            self.list =
                Some(List::after(list, &draft.rows[0], &entry.puzzle, is_titled, count_before)?);
        }
        Ok(entry)
    }

    /// Checks that the file has ended well.
    fn finish(&self, source: &mut Source) -> Result<()> {
        if let Some(failure) = source.failure.take() {
            return Err(failure);
        }
        self.heading.finish()?;
        let were_rules_stated =
            self.options.classic || self.options.diagonals || self.entries.mention.is_some();
        if self.entries.count > 0 && !were_rules_stated {
            self.heading.refuse_footer()?;
        }
        if self.heading.name.is_some()
            && let Some(error) = &self.pending_error
        {
            return Err(error.clone());
        }
        self.entries.finish()
    }
}
