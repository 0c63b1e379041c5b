//! JSON: every board in a document, wherever it is, but not the solutions beside them.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use serde_json::value::RawValue;
use serde_json::{Deserializer, from_str};

use super::draft::{Draft, Row};
use super::table::{PUZZLE_HEADINGS, solves};
use crate::Shape;
use crate::read::error::quote;
use crate::read::recognise::{Line, Mark, Source, cells, record};
use crate::read::variant::{Mention, Place};
use crate::read::{Column, ReadError, Result};

const LARGEST: usize = 8 << 20;
const MOST_LINES: usize = 500_000;
const DEEPEST: usize = 16;
/// A key with one of these in it holds a solution, or a player's progress.
const NOT_GIVENS: [&str; 6] = ["solution", "solved", "answer", "saved", "current", "mask"];

/// The boards of the document that begins at byte `start` of the next line. The outer error says
/// why there is no such document, and leaves its lines in `source`.
pub fn read(
    source: &mut Source,
    start: usize,
    wanted: Option<&Column>,
) -> Result<Result<Vec<Draft>>> {
    let first = source.ahead[0].number;
    let mut feed = Feed { source, text: String::new(), lines: 0, sent: start };
    let parsed = Deserializer::from_reader(&mut feed).into_iter::<Box<RawValue>>().next();
    let (last, line) = (first + feed.lines - 1, Line::new(first, feed.text));
    let fail = |why: &str| {
        ReadError::on_line(last, format!("this JSON cannot be read at line {last}: {why}"))
    };
    let parsed = parsed
        .transpose()
        .map_err(|cause| fail(cause.to_string().split(" at line").next().unwrap_or("")))?;
    let (json, rest) = line.text[start..].split_at(parsed.map_or(0, |value| value.get().len()));
    if !rest.chars().all(cells::is_gap) {
        return Err(fail("more follows it on its line"));
    }
    match (Document { line: &line, wanted, counted: (0, first) }).boards(json, 0) {
        Ok(drafts) if drafts.is_empty() => Err(fail("it has no array or string that is a board")),
        drafts => Ok(drafts.inspect(|_| source.skip_through(last))),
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
        if self.text.len() > LARGEST || self.lines > MOST_LINES {
            return Err(io::Error::other("it is over 8 MB or 500,000 lines; split it"));
        }
        (&self.text.as_bytes()[self.sent..]).read(buffer).inspect(|count| self.sent += count)
    }
}

/// The members of an array or an object in order, each with its key, in lower case, and its text.
type Members<'a> = Vec<(String, &'a str)>;

fn members(json: &str) -> Members<'_> {
    let items =
        from_str::<Vec<&RawValue>>(json).into_iter().flatten().map(|item| (String::new(), item));
    let entries = from_str::<BTreeMap<String, &RawValue>>(json).into_iter().flatten();
    let mut members: Members =
        items.chain(entries).map(|(key, value)| (key.to_lowercase(), value.get())).collect();
    members.sort_by_key(|(_, value)| value.as_ptr());
    members
}

fn member<'a>(members: &Members<'a>, keys: &[&str]) -> Option<&'a str> {
    keys.iter().find_map(|wanted| Some(members.iter().find(|(key, _)| key == wanted)?.1))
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

    fn boards(&mut self, json: &str, depth: usize) -> Result<Vec<Draft>> {
        let (members, mut found) = (members(json), Vec::new());
        if let Some(marks) = self.board(json, &members)? {
            let (start, (before, line)) = (marks[0].start, self.counted);
            self.counted = (start, line + self.line.text[before..start].matches('\n').count());
            return Ok(vec![Draft {
                line: self.counted.1,
                ..Draft::new(vec![Row::new(self.line, marks)])
            }]);
        }
        for (key, value) in members.iter().filter(|_| depth < DEEPEST) {
            found.extend(
                self.boards(value, depth + 1)?.into_iter().map(|draft| (key.as_str(), draft)),
            );
        }
        if json.starts_with('{') {
            self.keep_puzzles(&mut found, &members);
            let mention = self.variant(&members)?;
            let name: Option<String> =
                member(&members, &["title", "name"]).and_then(|name| from_str(name).ok());
            for (_, draft) in &mut found {
                (draft.name, draft.mention) =
                    (draft.name.take().or(name.clone()), draft.mention.or(mention));
            }
        }
        Ok(found.into_iter().map(|(_, draft)| draft).collect())
    }

    /// The cells, if `json` is a board or what is left of one.
    fn board(&self, json: &str, members: &Members) -> Result<Option<Vec<Mark>>> {
        let mostly_cells = |marks: &[Mark]| {
            2 * marks.iter().filter(|mark| mark.is_foreign()).count() < marks.len()
        };
        let could_be_row = |row: &Vec<Mark>| row.len() <= Shape::MAX_SIZE + 1 && mostly_cells(row);
        let rows: Vec<_> =
            members.iter().map_while(|(_, row)| self.row(row).filter(could_be_row)).collect();
        let size = rows.len();
        let are_fours = size != 16 && rows.iter().all(|row| cells::is_whole(row));
        if size == members.len()
            && size >= cells::SMALLEST
            && !are_fours
            && rows.iter().any(|row| cells::is_row(row))
        {
            let Some(odd) = rows.iter().position(|row| row.len() != size) else {
                return Ok(Some(rows.concat()));
            };
            let message = format!(
                "this JSON board has {size} rows, but this one has {} cells",
                rows[odd].len()
            );
            return Err(self.error(members[odd].1, message + "; a board is square"));
        }
        let is_stump = |marks: &[Mark]| {
            if json.starts_with('"') { record::is_stump(json) } else { mostly_cells(marks) }
        };
        Ok(self.row(json).filter(|marks| {
            cells::is_whole(marks) || marks.len() > Shape::MAX_SIZE && is_stump(marks)
        }))
    }

    /// The cells of a string, or of an array that holds no array.
    fn row(&self, json: &str) -> Option<Vec<Mark>> {
        let text = &self.line.text;
        if let Some(string) = json.strip_prefix('"') {
            let lines = string[..string.len() - 1].split("\\n");
            return Some(
                lines.flat_map(|line| cells::split(text, line.trim_end_matches("\\r"))).collect(),
            );
        }
        let cell = |(_, item): &(String, &str)| {
            let inner = if item.starts_with('{') { members(item) } else { Vec::new() };
            let value = member(&inner, &["value", "given"]).unwrap_or(item);
            let is_entered =
                member(&inner, &["given", "isgiven", "fixed", "isfixed"]) == Some("false");
            let value =
                if is_entered { &value[..0] } else { value.trim_matches(cells::is_padding) };
            (!value.starts_with(['[', '{'])).then(|| Mark::new(text, value))
        };
        json.starts_with('[').then(|| members(json).iter().map(cell).collect())?
    }

    /// Of the boards in one object, leaves those that are puzzles. No test leaves none.
    fn keep_puzzles(&self, found: &mut Vec<(&str, Draft)>, members: &Members) {
        let marks = |(_, draft): &(&str, Draft)| draft.rows[0].marks.clone();
        let pair: Vec<Vec<Mark>> = found.iter().filter(|_| found.len() == 2).map(marks).collect();
        let wanted = self.wanted.and_then(|wanted| match wanted {
            Column::Number(number) => Some(members.get(number.checked_sub(1)?)?.0.clone()),
            Column::Named(name) => Some(name.to_lowercase()),
        });
        let mut keep = |test: &dyn Fn(&str, &[Mark]) -> bool| {
            let passes = |(key, draft): &(&str, Draft)| test(key, &draft.rows[0].marks);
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
        keep(&|_, marks| !pair.iter().any(|other| solves(marks, other) && !solves(other, marks)));
    }

    /// The variant that an object names in a value, or by a key such as `cages`.
    fn variant(&self, members: &Members) -> Result<Option<Mention>> {
        let kinds = member(members, &["kind"]).unwrap_or_default();
        for kind in kinds.split(['"', '#']).filter(|kind| kind.contains("ipuz.org")) {
            let name = kind.rsplit('/').next().unwrap_or(kind);
            if !["sudoku", "diagonalsudoku", "wordoku"].contains(&name) {
                return Err(
                    self.error(kind, format!("the ipuz kind {} is not supported", quote(name)))
                );
            }
        }
        let mentions = members.iter().filter_map(|(key, value)| {
            let label = match (key.as_str(), *value) {
                ("kind" | "type" | "variant" | "title" | "name", _) => value,
                ("boxes", "false") => "irregular",
                ("zones", _) if kinds.contains("diagonal") => "",
                (key, "true") => key.trim_start_matches("is"),
                (key, _)
                    if value.starts_with(['[', '{']) && cells::words(value).next().is_some() =>
                {
                    key
                }
                _ => "",
            };
            Mention::find(label, self.counted.1, Place::Title)
        });
        Ok(mentions.max_by_key(Mention::is_unsupported))
    }
}
