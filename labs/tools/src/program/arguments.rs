//! The command line of a lab's program.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use lexopt::{Arg, Parser};

use crate::read::{Entry, Options, read_all_with};

/// These options take no value. `--only` takes a name, and a program's other options take a number.
const SWITCHES: [&str; 2] = ["--record", "--brief"];

/// The end of every program's help.
pub(super) const READING_HELP: &str = "\
For a file that does not say, or that could be read in two ways:

  --size N         the side length, such as 4 or 16
  --box HxW        the rows and columns of a box, such as 3x2
  --alphabet NAME  digits (1-9, A-P), hex (from 0), letters (A-Y) or numbers (1-25)
  --column N|NAME  the column of a table that holds the puzzles
  --diagonals      the two diagonals are units too; labs 5 and 6 refuse this
  --classic        a title such as \"Killer\" or \"Diagonal\" does not change the rules";

/// What was typed after the program's name: a file at most, and options.
#[derive(Default)]
pub struct Arguments {
    usage: &'static str,
    file: Option<PathBuf>,
    switches: BTreeSet<String>,
    numbers: BTreeMap<String, u64>,
    pub(super) only: Option<String>,
    reading: Options,
}

impl Arguments {
    /// The number that followed `option`, if it was given.
    pub fn number(&self, option: &str) -> Option<u64> {
        self.numbers.get(option).copied()
    }

    /// Whether a file was named.
    pub fn has_file(&self) -> bool {
        self.file.is_some()
    }

    /// The puzzles of the named file, or of standard input.
    ///
    /// # Errors
    /// A full message, if there are none or they cannot be read.
    pub fn puzzles(&self) -> Result<Vec<Entry>, String> {
        let mut options = self.reading.clone();
        // A program may have a `--size` of its own.
        if let Some(size) = self.number("--size") {
            options.set("--size", || Some(size.to_string()))?;
        }
        let entries = self.read(options)?;
        for entry in &entries {
            if let Some(note) = &entry.note {
                eprintln!("note on the puzzle at line {}: {note}", entry.line);
            }
        }
        Ok(entries)
    }

    fn read(&self, options: Options) -> Result<Vec<Entry>, String> {
        if let Some(path) = &self.file {
            let name = path.display();
            let file = File::open(path).map_err(|cause| format!("cannot open {name}: {cause}"))?;
            return read_all_with(file, options).map_err(|cause| format!("{name}:{cause}"));
        }
        if io::stdin().is_terminal() {
            return Err(format!("no puzzles were given; try puzzles.txt\n\n{}", self.usage));
        }
        read_all_with(io::stdin().lock(), options)
            .map_err(|cause| format!("standard input:{cause}"))
    }

    /// The [`puzzles`](Self::puzzles), for a lab that knows only rows, columns and boxes.
    ///
    /// # Errors
    /// Also if a puzzle has diagonals, since the lab's answer would be wrong.
    pub fn classic_puzzles(&self) -> Result<Vec<Entry>, String> {
        let entries = self.puzzles()?;
        match entries.iter().find(|entry| entry.puzzle.shape().has_diagonals()) {
            Some(Entry { line, .. }) => Err(format!(
                "the puzzle at line {line} has diagonals, and this lab knows only rows, columns \
                 and boxes; solve it with `cargo run -p lab4-backtracking`"
            )),
            None => Ok(entries),
        }
    }

    /// Whether an option says how to read a file.
    pub fn has_reading_options(&self) -> bool {
        self.reading != Options::default()
    }

    /// Whether `cargo xtask trace` is asking for a record of the first puzzle, with `--record`.
    pub fn is_recording(&self) -> bool {
        self.has("--record")
    }

    pub(super) fn has(&self, switch: &str) -> bool {
        self.switches.contains(switch)
    }

    /// Reads `words`, which may hold these `options` and those that say how to read a file.
    pub(super) fn parse(
        usage: &'static str,
        options: &[&str],
        mut words: Vec<OsString>,
    ) -> Result<Self, String> {
        let mut arguments = Self { usage, ..Self::default() };
        if words.iter().any(|word| word == "-h" || word == "--help") {
            arguments.switches.insert("--help".into());
            return Ok(arguments);
        }
        // Cargo passes on a `--` that comes after the file's name, and options may follow it.
        words.retain(|word| word != "--");
        match arguments.take_all(options, Parser::from_args(words)) {
            Ok(()) => Ok(arguments),
            Err(problem) => Err(format!("{problem}\n\n{usage}")),
        }
    }

    fn take_all(&mut self, options: &[&str], mut parser: Parser) -> Result<(), lexopt::Error> {
        while let Some(argument) = parser.next()? {
            match argument {
                Arg::Long(name) => {
                    let option = format!("--{name}");
                    self.take_option(option, options, &mut parser)?;
                }
                Arg::Short(letter) => return Err(format!("unknown option -{letter}").into()),
                // A dash stands for standard input, which is read when no file is named.
                Arg::Value(word) if word == "-" => {}
                Arg::Value(_) if self.has_file() => return Err("name one file at most".into()),
                Arg::Value(word) => self.file = Some(word.into()),
            }
        }
        Ok(())
    }

    fn take_option(
        &mut self,
        option: String,
        options: &[&str],
        parser: &mut Parser,
    ) -> Result<(), String> {
        let mut value = || parser.value().ok()?.into_string().ok();
        if !options.contains(&option.as_str()) {
            let is_known = self.reading.set(&option, value)?;
            if !is_known {
                return Err(format!("unknown option {option}"));
            }
        } else if SWITCHES.contains(&option.as_str()) {
            self.switches.insert(option);
        } else if option == "--only" {
            self.only = Some(value().ok_or("--only needs a name, as in --only first-wall")?);
        } else {
            let Ok(number) = value().unwrap_or_default().parse() else {
                return Err(format!("{option} needs a whole number"));
            };
            self.numbers.insert(option, number);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::Arguments;

    fn parse(line: &str) -> Result<Arguments, String> {
        let words = line.split(' ').map(Into::into).collect();
        Arguments::parse("usage", &["--brief", "--budget"], words)
    }

    #[test]
    fn a_bare_double_dash_may_stand_anywhere() {
        for line in
            ["a -- --brief --budget 7", "-- a --brief --budget=7", "a --budget 7 --brief --"]
        {
            let arguments = parse(line).unwrap();
            assert!(arguments.has_file() && arguments.has("--brief"), "{line}");
            assert_eq!(arguments.number("--budget"), Some(7), "{line}");
        }
    }

    #[test]
    fn a_mistake_is_named() {
        let problem = |line| parse(line).err().unwrap();
        assert_eq!(problem("--seed 4"), "unknown option --seed\n\nusage");
        assert_eq!(problem("--budget x"), "--budget needs a whole number\n\nusage");
        assert_eq!(problem("a b"), "name one file at most\n\nusage");
    }
}
