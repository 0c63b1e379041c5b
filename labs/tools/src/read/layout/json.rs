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
use crate::read::recognise::{Line, Source, Token, cells, record};
use crate::read::{Column, ReadError, Result};

const MOST_LINES: usize = 500_000;
const DEEPEST_BOARD: usize = 16;
/// Boards are looked for down to this depth, so that one that is too deep gives an error.
const DEEPEST_VALUE: usize = 32;
/// No board has this many cells, and no string of a board has this many bytes.
const LONGEST_ROW: usize = 20_000;

/// What came of reading some lines as JSON.
pub enum Attempt {
    Boards(Drafts),
    /// Why the lines are no JSON document with boards. They are left for the other layouts.
    NotJson(ReadError),
}

/// Reads the document that begins at byte `start` of the next line.
pub fn read(source: &mut Source, start: usize, wanted: Option<&Column>) -> Result<Attempt> {
    let first = source.ahead[0].number;
    let mut feed = Feed { source, text: String::new(), lines: 0, sent: start };
    let parsed = Deserializer::from_reader(&mut feed).into_iter::<Box<RawValue>>().next();
    let last = first + feed.lines - 1;
    let line = Line::new(first, feed.text);
    let not_json = |why: &str| {
        let message = format!("this JSON cannot be read at line {last}: {why}");
        Ok(Attempt::NotJson(ReadError::on_line(last, message)))
    };
    let length = match parsed {
        None => 0,
        Some(Ok(value)) => value.get().len(),
        // If the document were read as plain text, a solution in it could be taken for a puzzle.
        Some(Err(cause)) if cause.is_io() => return Err(ReadError::on_line(first, JSON_TOO_LARGE)),
        Some(Err(cause)) => {
            if cause.is_eof()
                && let Some(failure) = source.failure.take()
            {
                return Err(failure);
            }
            return not_json(cause.to_string().split(" at line").next().unwrap_or(""));
        }
    };
    let (json, rest) = line.text[start..].split_at(length);
    if !rest.chars().all(cells::is_gap) {
        return not_json("more follows it on its line");
    }
    let boards = Document::new(&line, wanted).boards(json, 0)?;
    if boards.is_empty() {
        return not_json("it has no array or string that is a board");
    }
    source.skip_through(last);
    let drafts = boards.into_iter().map(move |board| board.into_draft(&line));
    Ok(Attempt::Boards(Box::new(drafts)))
}

/// Where a board is in its document. Its cells take much more memory, so they are not kept.
struct Board {
    bytes: Range<usize>,
    line: usize,
    name: Option<Arc<str>>,
    mention: Option<Mention>,
}

impl Board {
    fn cells(&self, line: &Arc<Line>) -> Vec<Token> {
        let document = Document::new(line, None);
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
    /// The byte at which the last board began.
    last_board_start: usize,
    /// The number of the file's line that holds that byte.
    last_board_line: usize,
}

impl<'a> Document<'a> {
    fn new(line: &'a Arc<Line>, wanted: Option<&'a Column>) -> Self {
        Self { line, wanted, last_board_start: 0, last_board_line: line.number }
    }

    fn error(&self, json: &str, message: String) -> ReadError {
        self.line.error(cells::offset(&self.line.text, json), message)
    }

    /// Every puzzle in `json`, which is a value of the document at this `depth`.
    fn boards(&mut self, json: &str, depth: usize) -> Result<Vec<Board>> {
        let tokens = self.board(json)?;
        if depth > DEEPEST_VALUE || (depth > DEEPEST_BOARD && tokens.is_some()) {
            let message = format!(
                "this JSON is more than {DEEPEST_BOARD} levels deep here; move the puzzles nearer to its top"
            );
            return Err(self.error(json, message));
        }
        if let Some(tokens) = tokens {
            let start = tokens[0].start;
            self.last_board_line +=
                self.line.text[self.last_board_start..start].matches('\n').count();
            self.last_board_start = start;
            let offset = cells::offset(&self.line.text, json);
            let bytes = offset..offset + json.len();
            return Ok(vec![Board {
                bytes,
                line: self.last_board_line,
                name: None,
                mention: None,
            }]);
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
    fn board(&self, json: &str) -> Result<Option<Vec<Token>>> {
        if let Some(tokens) = self.board_of_rows(json)? {
            return Ok(Some(tokens));
        }
        let looks_like_cells = |tokens: &[Token]| {
            if json.starts_with('"') { record::looks_truncated(json) } else { mostly_cells(tokens) }
        };
        let Some(tokens) = self.row(json) else { return Ok(None) };
        if tokens.len() > LONGEST_ROW && looks_like_cells(&tokens) {
            let message = format!(
                "this JSON array has more than {LONGEST_ROW} cells; give each puzzle an array of its own"
            );
            return Err(self.error(json, message));
        }
        let is_board = cells::is_whole(&tokens)
            || (tokens.len() > Shape::MAX_SIZE && looks_like_cells(&tokens));
        Ok(is_board.then_some(tokens))
    }

    /// The cells, if every member of `json` is a row.
    fn board_of_rows(&self, json: &str) -> Result<Option<Vec<Token>>> {
        let mut lengths = Vec::new();
        let mut tokens = Vec::new();
        let mut has_a_true_row = false;
        let mut are_all_puzzles = true;
        for (_, member) in Members::of(json) {
            let could_be_row =
                |row: &Vec<Token>| row.len() <= Shape::MAX_SIZE + 1 && mostly_cells(row);
            let Some(row) = self.row(member).filter(could_be_row) else { return Ok(None) };
            has_a_true_row |= cells::is_row(&row);
            are_all_puzzles &= cells::is_whole(&row);
            lengths.push(row.len());
            if tokens.len() < LONGEST_ROW {
                tokens.extend(row);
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
            return Ok(Some(tokens));
        };
        let message = format!(
            "this JSON board has {size} rows, but this one has {length} cells; a board is square"
        );
        Err(self.error(odd, message))
    }

    /// The cells of a string, or of an array that holds no array.
    fn row(&self, json: &str) -> Option<Vec<Token>> {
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
        if !json.starts_with('[') {
            return None;
        }
        Members::of(json).take(LONGEST_ROW + 1).map(|(_, item)| self.cell(item)).collect()
    }

    /// The cell that `item` of an array stands for: a plain value, or an object with a `value`.
    fn cell(&self, item: &str) -> Option<Token> {
        let mut value = item;
        if item.starts_with('{') {
            let members = Members::of(item);
            value = members.get(&["value", "given"]).unwrap_or(item);
            // A value that a player has entered is read as a blank.
            if members.get(&["given", "isgiven", "fixed", "isfixed"]) == Some("false") {
                value = &value[..0];
            }
        }
        let value = value.trim_matches(cells::is_padding);
        if value.starts_with(['[', '{']) {
            return None;
        }
        Some(Token::new(&self.line.text, value))
    }

    /// Of the boards in one object, keeps those that are puzzles. It always keeps at least one.
    fn keep_puzzles(&self, found: &mut Vec<(Arc<str>, Board)>, members: &Members) {
        if found.len() < 2 {
            return;
        }
        // Boards are compared with each other only if there are just two.
        let mut pair = Vec::new();
        if found.len() == 2 {
            pair.extend(found.iter().map(|(_, board)| board.cells(self.line)));
        }
        let is_solution = |board: &Board| {
            pair.iter().any(|other| {
                let tokens = board.cells(self.line);
                solves(&tokens, other) && !solves(other, &tokens)
            })
        };
        let wanted = self.wanted_key(members);
        prefer(found, &|key, _| wanted.as_deref() == Some(key));
        prefer(found, &|key, _| PUZZLE_HEADINGS.contains(&key) || key == "givens");
        prefer(found, &|key, _| !names_progress(key));
        prefer(found, &|key, _| !names_identifier(key));
        prefer(found, &|_, board| !is_solution(board));
    }

    /// The key that `--column` picks among `members`.
    fn wanted_key(&self, members: &Members) -> Option<String> {
        match self.wanted? {
            Column::Named(name) => Some(name.to_lowercase()),
            Column::Number(number) => {
                let (key, _) = members.clone().nth(number.checked_sub(1)?)?;
                Some(key)
            }
        }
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
        Ok(json_rules::variant(members, self.last_board_line))
    }
}

/// Keeps only the boards that pass `test`, unless none does.
fn prefer(found: &mut Vec<(Arc<str>, Board)>, test: &dyn Fn(&str, &Board) -> bool) {
    if found.iter().any(|(key, board)| test(key, board)) {
        found.retain(|(key, board)| test(key, board));
    }
}

/// Whether `key` holds a solution, or a player's progress.
fn names_progress(key: &str) -> bool {
    let words = ["solution", "solved", "answer", "saved", "current", "mask"];
    !key.contains("unsolved") && words.iter().any(|word| key.contains(word))
}

fn names_identifier(key: &str) -> bool {
    !key.ends_with("grid") && ["id", "hash", "seed"].iter().any(|name| key.ends_with(name))
}

fn mostly_cells(tokens: &[Token]) -> bool {
    2 * tokens.iter().filter(|token| token.is_foreign()).count() < tokens.len()
}
