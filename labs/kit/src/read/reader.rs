//! Walks through a file, one puzzle at a time.

use std::io::Read;
use std::iter::FusedIterator;
use std::mem;

use super::heading::{self, Heading};
use super::kind::Kind;
use super::list::{self, List};
use super::row::{self, Mark};
use super::scan::{Backlog, Line, Scanner};
use super::spelling::{Evidence, Habits};
use super::table::Columns;
use super::{Entry, Options, ReadError, Result, grid, sheet};
use crate::{Puzzle, Shape, text};

/// How many lines may pass with no puzzle, so that endless text is refused.
const LONGEST_WAIT: usize = 100_000;

/// The puzzles of a file or a stream, in order and in bounded memory.
///
/// It yields each puzzle as soon as its lines leave no doubt, and ends after its first error.
/// Input with no puzzle in it is an error.
pub struct Reader<R> {
    input: text::Stream<R>,
    backlog: Backlog,
    progress: Progress,
    ended: bool,
}

impl<R: Read> Reader<R> {
    /// A reader of `input`, which needs no buffer of its own.
    pub fn new(input: R, options: Options) -> Self {
        let progress = Progress { options, ..Progress::default() };
        Self { input: text::stream(input), backlog: Backlog::default(), progress, ended: false }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        if let Progress { list: Some(list), options, count, .. } = &mut self.progress
            && list.untitled > 0
            && self.backlog.ahead.is_empty()
            && let Some(entry) = list.plain_nine(&mut self.backlog.lines, options)
        {
            *count += 1;
            return Some(Ok(entry));
        }
        let mut scanner = Scanner { backlog: &mut self.backlog, input: &mut self.input };
        let next = self.progress.next(&mut scanner).transpose();
        self.ended = !matches!(next, Some(Ok(_)));
        next
    }
}

impl<R: Read> FusedIterator for Reader<R> {}

#[derive(Default)]
struct Progress {
    options: Options,
    heading: Heading,
    columns: Columns,
    habits: Habits,
    /// How many puzzles have been read.
    count: usize,
    /// The line that says how many puzzles there are, and that number.
    announced: Option<(usize, usize)>,
    list: Option<List>,
    /// The error for a title within a list, should the puzzles after it lack titles of their own.
    doubt: Option<ReadError>,
    /// The size of the last puzzle, if it was a grid.
    last_grid: Option<usize>,
    in_markup: bool,
}

impl Progress {
    fn next(&mut self, scanner: &mut Scanner) -> Result<Option<Entry>> {
        for _ in 0..LONGEST_WAIT {
            let Some(line) = scanner.peek(0)? else { return self.finish().map(|()| None) };
            let mut passed = 1;
            match &line.kind {
                Kind::Gap if self.list.is_some() => (self.list, self.doubt) = (None, None),
                Kind::Gap => {}
                Kind::Markup => (self.list, self.in_markup) = (None, true),
                Kind::Comment => self.heading.add_comment(line)?,
                _ if self.last_grid == Some(9) && heading::is_saved_move(&line.text) => {}
                Kind::Text | Kind::Number(_) if self.in_markup => {}
                Kind::Text if self.last_grid.is_some() && heading::is_saved_section(&line.text) => {
                    passed = heading::section_length(scanner, self.last_grid.unwrap_or(0))?;
                }
                Kind::Text => self.text(line)?,
                &Kind::Number(number) => {
                    self.interrupt_list(line)?;
                    self.heading.add_number(line.number, number)?;
                }
                Kind::Table(found) => {
                    self.heading.add_comment(line)?;
                    let found = self.columns.choose(line, found, self.options.column.as_ref())?;
                    let entry = self.one_line(line, &found.marks)?;
                    scanner.skip(1);
                    return Ok(Some(entry));
                }
                Kind::Cells(_) => {
                    if let Some(entry) = self.cells(scanner)? {
                        return Ok(Some(entry));
                    }
                }
            }
            scanner.skip(passed);
        }
        let message = "100,000 lines have passed with no puzzle; is this the right file?";
        Err(ReadError::on_line(scanner.backlog.lines.number, message))
    }

    fn finish(&self) -> Result<()> {
        self.heading.finish()?;
        if let (Some(doubt), Some(_)) = (&self.doubt, &self.heading.name) {
            return Err(doubt.clone());
        }
        match self.announced {
            _ if self.count == 0 => Err(ReadError::on_line(
                1,
                "there is no puzzle here; write one row a line, with . for a blank",
            )),
            Some((line, count)) if count != self.count => Err(ReadError::on_line(
                line,
                format!(
                    "{count} is neither the size of the puzzle below nor the number of puzzles, \
                     which is {}; mend or remove it",
                    self.count
                ),
            )),
            _ => Ok(()),
        }
    }

    fn text(&mut self, line: &Line) -> Result<()> {
        heading::refuse_verdict(line)?;
        let before = mem::replace(&mut self.columns, Columns::headed(&line.text));
        if heading::is_plainly_title(&line.text) {
            (self.columns, self.doubt) = (Columns::default(), None);
        } else if before.would_hold(&self.columns) {
            return Err(list::stranger(line));
        } else if self.columns.is_table() && (self.columns.repeats(&before) || self.list.is_none())
        {
            self.heading.name = None;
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

    /// The puzzle that begins with the cells of the next line, unless they are something else.
    fn cells(&mut self, scanner: &mut Scanner) -> Result<Option<Entry>> {
        self.heading.add_comment(scanner.line(0))?;
        let size = self.options.or(&self.heading.flags).side();
        if self.is_whole(scanner, size)? {
            let line = scanner.line(0);
            let entry = self.one_line(line, line.marks())?;
            scanner.skip(1);
            return Ok(Some(entry));
        }
        if let Some(count) = self.long_count(scanner)? {
            self.heading.add_number(scanner.line(0).number, count)?;
            return Ok(None);
        }
        let rows = match (grid::gather(scanner, size), self.list.take()) {
            (Ok(Some(rows)), _) => rows,
            (Ok(None), _) => return Ok(None),
            // What is wrong is that it is not as long as the lines above it.
            (Err(error), Some(list)) if error.line == scanner.line(0).number && list.size != 4 => {
                return Err(grid::wrong_length(scanner.line(0), Some(list.size)));
            }
            (Err(error), _) => return Err(error),
        };
        let lines: Vec<_> =
            rows.iter().map(|row| (scanner.line(row.index), &row.marks[..])).collect();
        let entry = self.entry(&lines, rows.len(), grid::drawn_shape(scanner, &rows))?;
        scanner.skip(rows[rows.len() - 1].index + 1);
        (self.last_grid, self.doubt) = (Some(rows.len()), None);
        Ok(Some(entry))
    }

    /// Whether the next line holds a whole puzzle.
    fn is_whole(&self, scanner: &mut Scanner, size: Option<usize>) -> Result<bool> {
        let marks = scanner.line(0).marks();
        let Some(side) = row::side_of(marks.len()) else { return Ok(false) };
        let list = self.list.filter(|list| list.size == side);
        if sheet::is_doubtful(marks) {
            return Ok(list.is_some_and(|list| list.blank == Some(marks[0].symbol)));
        }
        match (size, self.heading.number) {
            _ if side != 4 || self.in_markup => Ok(true),
            (Some(size), _) => Ok(size == 4),
            (None, Some((_, 16))) => Ok(false),
            (None, Some((_, 4))) => Ok(row::fits(marks, 4)),
            _ if list.is_some() => Ok(true),
            _ => grid::is_whole_four(scanner),
        }
    }

    /// A count such as 1465 looks like a row, but it heads a list.
    fn long_count(&self, scanner: &mut Scanner) -> Result<Option<usize>> {
        let text = scanner.line(0).text.trim();
        let Some(count) = text.parse().ok().filter(|_| self.count == 0 && text.len() < 9) else {
            return Ok(None);
        };
        let is_list = |line: &Line| row::side_of(line.marks().len()).is_some();
        Ok(scanner.peek(1)?.is_some_and(is_list).then_some(count))
    }

    fn one_line(&mut self, line: &Line, marks: &[Mark]) -> Result<Entry> {
        let size = marks.len().isqrt();
        // A number at the top may count the puzzles, and then it is not this one's title.
        let is_own = |(_, number)| self.count > 0 || number == size || number <= 1;
        let titled = self.heading.name.is_some() || self.heading.number.is_some_and(is_own);
        if let Some(doubt) = self.doubt.take_if(|_| !titled).filter(|_| self.list.is_some()) {
            return Err(doubt);
        }
        let entry = self.entry(&[(line, marks)], size, None)?;
        // A file that has mixed its sizes before may do so again.
        if let Some(list) = self.list.filter(|list| list.untitled + 1 == self.count) {
            list.refuse_stump(line, &entry.puzzle)?;
        }
        let before = self.list.filter(|list| list.size == size).map_or(0, |list| list.untitled);
        let untitled = if titled { 0 } else { before + 1 };
        let blank = entry.puzzle.as_cells().iter().position(|&value| value == 0);
        self.list = Some(List { size, untitled, blank: blank.map(|at| marks[at].symbol) });
        self.last_grid = None;
        Ok(entry)
    }

    /// Makes the puzzle whose cells are on `lines`, and uses up its heading.
    fn entry(
        &mut self,
        lines: &[(&Line, &[Mark])],
        size: usize,
        drawn: Option<Shape>,
    ) -> Result<Entry> {
        let Heading { name, number, flags, .. } = mem::take(&mut self.heading);
        let (first, start) = (lines[0].0, lines[0].1[0].start);
        let fail = |message| first.error(start, message);
        let options = self.options.or(&flags);
        let shape = options.shape(size, drawn).map_err(fail)?;
        let symbols = lines.iter().flat_map(|(_, marks)| *marks).map(|mark| mark.symbol);
        let alphabet = match options.alphabet {
            Some(alphabet) => alphabet,
            None => {
                self.habits.decide(Evidence::of(symbols, size), size, first.number).map_err(fail)?
            }
        };
        let mut cells = Vec::with_capacity(size * size);
        for (line, marks) in lines {
            for mark in *marks {
                cells.push(mark.symbol.value(alphabet, size).ok_or_else(|| {
                    let (low, high) = (alphabet.spell(1), alphabet.spell(size as u8));
                    let what = format!("a value of this {shape}, which has {low} to {high}");
                    grid::not_a_value(line, mark, &what)
                })?);
            }
        }
        self.count += 1;
        if let Some((line, number)) = number
            && ![size, self.count, self.count - 1].contains(&number)
        {
            // It is neither the puzzle's size nor its place, so it can only count the puzzles.
            if self.count > 1 {
                let message =
                    format!("this line says {number}, but a {shape} follows; mend or remove it");
                return Err(ReadError::on_line(line, message));
            }
            self.announced = Some((line, number));
        }
        let puzzle = Puzzle::from_cells(shape, cells)
            .ok_or_else(|| grid::wrong_length(first, Some(size)))?;
        Ok(Entry { name, line: first.number, puzzle, alphabet })
    }
}
