//! JSON: every board in a document, wherever it is, but not the solutions beside them.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use serde_json::value::RawValue;
use serde_json::{Deserializer, from_str};

use sudoku_kit::Shape;

use super::draft::{Draft, Drafts, Row};
use super::json_members::Members;
use super::json_rules;
use super::table::{PUZZLE_HEADINGS, solves};
use crate::read::decode::{JSON_TOO_LARGE, LARGEST_JSON};
use crate::read::error::quote;
use crate::read::mention::Mention;
use crate::read::recognise::{Line, Mark, Source, cells, record};
use crate::read::{Column, ReadError, Result};

const MOST_LINES: usize = 500_000;
const DEEPEST_BOARD: usize = 16;
/// Deeper boards are looked for down to here, so that none is left out with no error.
const DEEPEST_VALUE: usize = 32;
/// No board has this many cells, and no string of a board has this many bytes.
const LONGEST_ROW: usize = 20_000;
/// A key with one of these in it holds a solution, or a player's progress.
const NOT_GIVENS: [&str; 6] = ["solution", "solved", "answer", "saved", "current", "mask"];

/// The boards of the document that begins at byte `start` of the next line. The outer error says
/// why there is no such document, and leaves its lines in `source`.
pub fn read(source: &mut Source, start: usize, wanted: Option<&Column>) -> Result<Result<Drafts>> {
    let first = source.ahead[0].number;
    let mut feed = Feed { source, text: String::new(), lines: 0, sent: start };
    let parsed = Deserializer::from_reader(&mut feed).into_iter::<Box<RawValue>>().next();
    let last = first + feed.lines - 1;
    let line = Line::new(first, feed.text);
    let fail = |why: &str| {
        ReadError::on_line(last, format!("this JSON cannot be read at line {last}: {why}"))
    };
    let length = match parsed.transpose() {
        Ok(value) => value.map_or(0, |value| value.get().len()),
        // Read as plain text, a solution in it could be taken for a puzzle.
        Err(cause) if cause.is_io() => return Ok(Err(ReadError::on_line(first, JSON_TOO_LARGE))),
        Err(cause) => match source.failure.take_if(|_| cause.is_eof()) {
            Some(failure) => return Ok(Err(failure)),
            None => return Err(fail(cause.to_string().split(" at line").next().unwrap_or(""))),
        },
    };
    let (json, rest) = line.text[start..].split_at(length);
    if !rest.chars().all(cells::is_gap) {
        return Err(fail("more follows it on its line"));
    }
    let boards = match (Document { line: &line, wanted, counted: (0, first) }).boards(json, 0) {
        Ok(boards) if boards.is_empty() => {
            return Err(fail("it has no array or string that is a board"));
        }
        Ok(boards) => boards,
        Err(error) => return Ok(Err(error)),
    };
    source.skip_through(last);
    Ok(Ok(Box::new(boards.into_iter().map(move |board| board.into_draft(&line)))))
}

/// Where a board is in its document. Its cells take much more memory, so they are not kept.
struct Board {
    bytes: Range<usize>,
    line: usize,
    name: Option<Arc<str>>,
    mention: Option<Mention>,
}

impl Board {
    fn cells(&self, line: &Arc<Line>) -> Vec<Mark> {
        let document = Document { line, wanted: None, counted: (0, 0) };
        document.board(&line.text[self.bytes.clone()]).ok().flatten().unwrap_or_default()
    }

    fn into_draft(self, line: &Arc<Line>) -> Draft {
        Draft {
            line: self.line,
            name: self.name.as_deref().map(str::to_owned),
            mention: self.mention,
            ..Draft::new(vec![Row::new(line, self.cells(line))])
        }
    }
}

/// Gives the parser one more line each time that it runs out, and keeps them all.
struct Feed<'a, 'b> {
    source: &'a mut Source<'b>,
    text: String,
    lines: usize,
    sent: usize,
}

impl io::Read for Feed<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.sent >= self.text.len()
            && let Some(line) = self.source.peek(self.lines)
        {
            self.text.extend([&line.text, "\n"]);
            self.lines += 1;
        }
        // The last line end is no part of the document.
        if self.text.len() > LARGEST_JSON + 1 || self.lines > MOST_LINES {
            return Err(io::Error::other(JSON_TOO_LARGE));
        }
        (&self.text.as_bytes()[self.sent..]).read(buffer).inspect(|count| self.sent += count)
    }
}

struct Document<'a> {
    line: &'a Arc<Line>,
    wanted: Option<&'a Column>,
    /// The byte and the line at which the last board began.
    counted: (usize, usize),
}

impl Document<'_> {
    fn error(&self, json: &str, message: String) -> ReadError {
        self.line.error(cells::offset(&self.line.text, json), message)
    }

    fn boards(&mut self, json: &str, depth: usize) -> Result<Vec<Board>> {
        let marks = self.board(json)?;
        if depth > DEEPEST_VALUE || depth > DEEPEST_BOARD && marks.is_some() {
            let message = format!(
                "this JSON is more than {DEEPEST_BOARD} levels deep here; move the puzzles nearer to its top"
            );
            return Err(self.error(json, message));
        }
        if let Some(marks) = marks {
            let start = marks[0].start;
            let (before, line) = self.counted;
            self.counted = (start, line + self.line.text[before..start].matches('\n').count());
            let offset = cells::offset(&self.line.text, json);
            let bytes = offset..offset + json.len();
            return Ok(vec![Board { bytes, line: self.counted.1, name: None, mention: None }]);
        }
        let members = Members::of(json);
        let mut found = Vec::new();
        for (key, value) in members.clone() {
            let key: Arc<str> = key.into();
            let boards = self.boards(value, depth + 1)?;
            found.extend(boards.into_iter().map(|board| (Arc::clone(&key), board)));
        }
        if json.starts_with('{') {
            self.keep_puzzles(&mut found, &members);
            let mention = self.variant(&members)?;
            let name =
                members.get(&["title", "name"]).and_then(|name| from_str::<String>(name).ok());
            let name: Option<Arc<str>> = name.map(Arc::from);
            for (_, board) in &mut found {
                board.name = board.name.take().or(name.clone());
                board.mention = Mention::strongest(board.mention.into_iter().chain(mention));
            }
        }
        Ok(found.into_iter().map(|(_, board)| board).collect())
    }

    /// The cells, if `json` is a board or what is left of one.
    fn board(&self, json: &str) -> Result<Option<Vec<Mark>>> {
        if let Some(marks) = self.board_of_rows(json)? {
            return Ok(Some(marks));
        }
        let is_stump = |marks: &[Mark]| {
            if json.starts_with('"') { record::is_stump(json) } else { mostly_cells(marks) }
        };
        let Some(marks) = self.row(json) else { return Ok(None) };
        if marks.len() > LONGEST_ROW && is_stump(&marks) {
            let message = format!(
                "this JSON array has more than {LONGEST_ROW} cells; give each puzzle an array of its own"
            );
            return Err(self.error(json, message));
        }
        let is_board = cells::is_whole(&marks) || marks.len() > Shape::MAX_SIZE && is_stump(&marks);
        Ok(is_board.then_some(marks))
    }

    /// The cells, if every member of `json` is a row.
    fn board_of_rows(&self, json: &str) -> Result<Option<Vec<Mark>>> {
        let mut lengths = Vec::new();
        let mut marks = Vec::new();
        let mut has_a_true_row = false;
        let mut are_all_puzzles = true;
        for (_, member) in Members::of(json) {
            let could_be_row =
                |row: &Vec<Mark>| row.len() <= Shape::MAX_SIZE + 1 && mostly_cells(row);
            let Some(row) = self.row(member).filter(could_be_row) else { return Ok(None) };
            has_a_true_row |= cells::is_row(&row);
            are_all_puzzles &= cells::is_whole(&row);
            lengths.push(row.len());
            if marks.len() < LONGEST_ROW {
                marks.extend(row);
            }
        }
        let size = lengths.len();
        // A row of a 16x16 is as long as a whole 4x4.
        let is_list_of_fours = are_all_puzzles && size != 16;
        if size < cells::SMALLEST || is_list_of_fours || !has_a_true_row {
            return Ok(None);
        }
        let mut rows = Members::of(json).zip(lengths);
        let Some(((_, odd), length)) = rows.find(|(_, length)| *length != size) else {
            return Ok(Some(marks));
        };
        let message = format!(
            "this JSON board has {size} rows, but this one has {length} cells; a board is square"
        );
        Err(self.error(odd, message))
    }

    /// The cells of a string, or of an array that holds no array.
    fn row(&self, json: &str) -> Option<Vec<Mark>> {
        let text = &self.line.text;
        if let Some(string) = json.strip_prefix('"') {
            if string.len() > LONGEST_ROW {
                return None;
            }
            let lines = string[..string.len() - 1].split("\\n");
            return Some(
                lines.flat_map(|line| cells::split(text, line.trim_end_matches("\\r"))).collect(),
            );
        }
        let cell = |(_, item): (String, &str)| {
            let inner = Members::of(if item.starts_with('{') { item } else { "" });
            let value = inner.get(&["value", "given"]).unwrap_or(item);
            let is_entered = inner.get(&["given", "isgiven", "fixed", "isfixed"]) == Some("false");
            let value =
                if is_entered { &value[..0] } else { value.trim_matches(cells::is_padding) };
            (!value.starts_with(['[', '{'])).then(|| Mark::new(text, value))
        };
        json.starts_with('[')
            .then(|| Members::of(json).take(LONGEST_ROW + 1).map(cell).collect())?
    }

    /// Of the boards in one object, leaves those that are puzzles. No test leaves none.
    fn keep_puzzles(&self, found: &mut Vec<(Arc<str>, Board)>, members: &Members) {
        if found.len() < 2 {
            return;
        }
        let marks = |(_, board): &(Arc<str>, Board)| board.cells(self.line);
        let pair: Vec<Vec<Mark>> = found.iter().filter(|_| found.len() == 2).map(marks).collect();
        let wanted = self.wanted.and_then(|wanted| match wanted {
            Column::Number(number) => Some(members.clone().nth(number.checked_sub(1)?)?.0),
            Column::Named(name) => Some(name.to_lowercase()),
        });
        let mut keep = |test: &dyn Fn(&str, &Board) -> bool| {
            let passes = |(key, board): &(Arc<str>, Board)| test(key, board);
            let any_passes = found.iter().any(passes);
            found.retain(|board| passes(board) || !any_passes);
        };
        keep(&|key, _| wanted.as_deref() == Some(key));
        keep(&|key, _| PUZZLE_HEADINGS.contains(&key) || key == "givens");
        keep(&|key, _| {
            key.contains("unsolved") || !NOT_GIVENS.iter().any(|word| key.contains(word))
        });
        keep(&|key, _| {
            !["id", "hash", "seed"].iter().any(|name| key.ends_with(name) && !key.ends_with("grid"))
        });
        keep(&|_, board| {
            !pair.iter().any(|other| {
                let marks = board.cells(self.line);
                solves(&marks, other) && !solves(other, &marks)
            })
        });
    }

    /// The variant that an object names. An ipuz kind that is no Sudoku is an error.
    fn variant(&self, members: &Members) -> Result<Option<Mention>> {
        let kinds = members.get(&["kind"]).unwrap_or_default();
        for kind in kinds.split(['"', '#']).filter(|kind| kind.contains("ipuz.org")) {
            let name = kind.rsplit('/').next().unwrap_or(kind);
            if !["sudoku", "diagonalsudoku", "wordoku"].contains(&name) {
                return Err(
                    self.error(kind, format!("the ipuz kind {} is not supported", quote(name)))
                );
            }
        }
        Ok(json_rules::variant(members, self.counted.1))
    }
}

fn mostly_cells(marks: &[Mark]) -> bool {
    2 * marks.iter().filter(|mark| mark.is_foreign()).count() < marks.len()
}
