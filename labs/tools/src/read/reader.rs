//! Walks through a file, and hands each line to the heading or to a layout.

use std::io::Read;
use std::iter::FusedIterator;
use std::mem;
use std::sync::Arc;

use super::entry::{Entries, Entry};
use super::heading::{self, Heading};
use super::layout::document::Documents;
use super::layout::list::{self, List};
use super::layout::table::Columns;
use super::layout::{Context, Draft, Drafts, Found};
use super::mention::{Mention, Place};
use super::recognise::{Kind, Line, Lookahead, Source};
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
    walk: Walk,
    ended: bool,
}

impl<R: Read> Reader<R> {
    /// A reader of `input`, which needs no buffer of its own.
    pub fn new(input: R, options: Options) -> Self {
        let walk = Walk { options, ..Walk::default() };
        Self { source: Lookahead::new(decode::stream(input)), walk, ended: false }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        let next = self.walk.next(&mut self.source).transpose();
        self.ended = !matches!(next, Some(Ok(_)));
        next
    }
}

impl<R: Read> FusedIterator for Reader<R> {}

#[derive(Default)]
struct Walk {
    options: Options,
    heading: Heading,
    entries: Entries,
    columns: Columns,
    documents: Documents,
    /// The puzzles of a document that are still to come.
    drafts: Option<Drafts>,
    list: Option<List>,
    /// The error for a title within a list, should the puzzles after it lack titles of their own.
    doubt: Option<ReadError>,
    /// The size of the last puzzle, if it was a grid.
    last_grid: Option<usize>,
    /// How many rows of a player's saved progress are still to be passed over.
    saved_rows: usize,
    in_markup: bool,
}

impl Walk {
    fn next(&mut self, source: &mut Source) -> Result<Option<Entry>> {
        if let Some(list) = self.list.as_mut().filter(|_| self.entries.mention.is_none())
            && let Some(puzzle) = list.plain_nine(source, &self.options)
        {
            self.entries.count += 1;
            let (line, alphabet) = (source.lines.number, Alphabet::Digits);
            return Ok(Some(Entry { name: None, line, puzzle, alphabet, note: None }));
        }
        for _ in 0..LONGEST_WAIT {
            if let Some(draft) = self.drafts.as_mut().and_then(Iterator::next) {
                (self.list, self.last_grid) = (None, None);
                return self
                    .entries
                    .make(&draft, mem::take(&mut self.heading), &self.options)
                    .map(Some);
            }
            let Some(line) = source.peek(0) else {
                let end = source.failure.take().map_or_else(|| self.finish(), Err);
                return end.map(|()| None).map_err(|error| self.documents.explain(error));
            };
            self.drafts = self.documents.read(source, &line, self.options.column.as_ref())?;
            match self.drafts.is_none().then(|| self.take(source, &line)) {
                Some(Err(error)) => {
                    return Err(source.failure.take().unwrap_or(self.documents.explain(error)));
                }
                Some(Ok(Some(entry))) => return Ok(Some(entry)),
                _ => source.skip_through(line.number),
            }
        }
        let message = "100,000 lines have passed with no puzzle; is this the right file?";
        Err(ReadError::on_line(source.lines.number, message))
    }

    /// The puzzle that begins with `line`. Any other line is added to the heading, or passed over.
    fn take(&mut self, source: &mut Source, line: &Arc<Line>) -> Result<Option<Entry>> {
        if self.saved_rows > 0 && !heading::title_in(&line.text).starts_with('[') {
            self.saved_rows -= usize::from(!matches!(line.kind(), Kind::Gap | Kind::Comment));
            return Ok(None);
        }
        self.saved_rows = 0;
        match line.kind() {
            Kind::Markup => (self.list, self.in_markup) = (None, true),
            Kind::Comment => self.heading.add_comment(line)?,
            _ if self.last_grid == Some(9) && heading::is_saved_move(&line.text) => {}
            Kind::Text | Kind::Number(_) if self.in_markup => {}
            Kind::Text if self.last_grid.is_some() && heading::is_saved_section(&line.text) => {
                self.saved_rows = self.last_grid.unwrap_or(0);
            }
            Kind::Record(found) => {
                self.heading.add_comment(line)?;
                let draft = self.columns.read(line, found, &self.options)?;
                return self.accept(source, &draft).map(Some);
            }
            _ => return self.cells(source, line),
        }
        Ok(None)
    }

    fn cells(&mut self, source: &mut Source, line: &Arc<Line>) -> Result<Option<Entry>> {
        let is_text = matches!(line.kind(), Kind::Text);
        if !is_text {
            self.heading.add_comment(line)?;
        }
        let size = self.options.or(&self.heading.flags).side();
        let number = self.heading.number.map(|(_, number)| number).or(self.in_markup.then_some(4));
        let context = Context { size, number, list: self.list, is_first: self.entries.count == 0 };
        match context.read(source, line)? {
            Found::Puzzle(draft) => return self.accept(source, &draft).map(Some),
            Found::Number(number) => {
                self.interrupt_list(line)?;
                self.heading.add_number(line.number, number)?;
            }
            Found::Nothing if is_text => self.text(line)?,
            Found::Nothing => self.doubt = self.list.take().map_or(self.doubt.take(), |_| None),
        }
        Ok(None)
    }

    fn text(&mut self, line: &Line) -> Result<()> {
        heading::refuse_verdict(line)?;
        let before = mem::replace(&mut self.columns, Columns::headed(&line.text));
        let repeats = self.columns.headings == before.headings;
        if heading::is_plainly_title(&line.text) {
            (self.columns, self.doubt) = (Columns::default(), None);
        } else if before.would_hold(&self.columns) {
            return Err(list::stranger(line));
        } else if self.columns.is_table() && (repeats || self.list.is_none()) {
            let mention = Mention::find(&line.text, line.number, Place::Name);
            (self.heading.name, self.heading.mention) = (None, self.heading.mention.or(mention));
            return Ok(());
        } else {
            self.interrupt_list(line)?;
        }
        self.list = None;
        self.heading.add_title(line)
    }

    /// Right after a one-line puzzle, a line is a title only if every puzzle there has one.
    fn interrupt_list(&mut self, line: &Line) -> Result<()> {
        match self.list {
            Some(list) if list.untitled > 0 => return Err(list::stranger(line)),
            Some(_) => self.doubt = Some(list::stranger(line)),
            None => {}
        }
        Ok(())
    }

    /// Takes the lines of `draft`, and makes its entry.
    fn accept(&mut self, source: &mut Source, draft: &Draft) -> Result<Entry> {
        let (heading, list) = (mem::take(&mut self.heading), self.list.take());
        let (size, count) = (draft.size().unwrap_or(0), self.entries.count);
        let is_grid = draft.rows.len() > 1;
        // A number at the top may count the puzzles, and then it is not this one's title.
        let is_own = |(_, number)| count > 0 || number == size || number <= 1;
        let titled = heading.name.is_some() || heading.number.is_some_and(is_own);
        let doubt = self.doubt.take_if(|_| is_grid || !titled);
        doubt.filter(|_| !is_grid && list.is_some()).map_or(Ok(()), Err)?;

        source.skip_through(draft.rows[draft.rows.len() - 1].line.number);
        if list.is_none_or(|list| list.untitled == 0) && !self.options.or(&heading.flags).classic {
            variant::refuse_sequel(source.arrived(), size)?;
        }
        let entry = self.entries.make(draft, heading, &self.options)?;
        self.last_grid = is_grid.then_some(size);
        if !is_grid {
            self.list = Some(List::after(list, &draft.rows[0], &entry.puzzle, titled, count)?);
        }
        Ok(entry)
    }

    fn finish(&self) -> Result<()> {
        self.heading.finish()?;
        let were_rules_stated =
            self.options.classic || self.options.diagonals || self.entries.mention.is_some();
        if self.entries.count > 0 && !were_rules_stated {
            self.heading.refuse_footer()?;
        }
        let doubt = self.doubt.clone().filter(|_| self.heading.name.is_some());
        doubt.map_or_else(|| self.entries.finish(), Err)
    }
}
