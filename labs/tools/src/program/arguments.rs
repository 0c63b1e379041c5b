//! The command line of a lab's program. It is parsed by hand, because an argument parser would
//! cost every lab's first build.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use crate::read::{Entry, Options, read_all_with};

/// In a program's list of options, this marks the solving labs' `--only` and `--brief`.
pub(super) const SOLVING: &str = "(solving)";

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
        let entries = match &self.file {
            Some(path) => {
                let name = path.display();
                let file =
                    File::open(path).map_err(|cause| format!("cannot open {name}: {cause}"))?;
                read_all_with(file, options).map_err(|cause| format!("{name}:{cause}"))
            }
            None if io::stdin().is_terminal() => {
                Err(format!("no puzzles were given; try puzzles.txt\n\n{}", self.usage))
            }
            None => read_all_with(io::stdin().lock(), options)
                .map_err(|cause| format!("standard input:{cause}")),
        }?;
        for (line, note) in entries.iter().filter_map(|it| Some((it.line, it.note.as_ref()?))) {
            eprintln!("note on the puzzle at line {line}: {note}");
        }
        Ok(entries)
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

    /// Each of `options` takes a whole number, but for `--record` and, beside [`SOLVING`], `--only`
    /// and `--brief`. The options that say how to read a file are always known.
    pub(super) fn parse(
        usage: &'static str,
        options: &[&str],
        words: impl Iterator<Item = OsString>,
    ) -> Result<Self, String> {
        let mut arguments = Self { usage, ..Self::default() };
        // Cargo hands on a `--` that comes after the file's name.
        let words: Vec<OsString> = words.filter(|word| word != "--").collect();
        if words.iter().any(|word| word == "-h" || word == "--help") {
            arguments.switches.insert("--help".into());
            return Ok(arguments);
        }
        let mut words = words.into_iter();
        while let Some(word) = words.next() {
            let taken = match word.to_str() {
                Some("-") => Ok(()),
                Some(option) if option.starts_with('-') => {
                    arguments.set(option, options, &mut words)
                }
                _ if arguments.has_file() => Err("name one file at most".into()),
                _ => {
                    arguments.file = Some(word.into());
                    Ok(())
                }
            };
            taken.map_err(|problem| format!("{problem}\n\n{usage}"))?;
        }
        Ok(arguments)
    }

    fn set(
        &mut self,
        word: &str,
        options: &[&str],
        rest: &mut impl Iterator<Item = OsString>,
    ) -> Result<(), String> {
        let (option, joined) =
            word.split_once('=').map_or((word, None), |(option, value)| (option, Some(value)));
        let mut value = || joined.map(String::from).or_else(|| rest.next()?.into_string().ok());
        if !options.contains(&option) {
            let is_known = self.reading.set(option, value)?;
            return if is_known { Ok(()) } else { Err(format!("unknown option {word}")) };
        }
        let solves = options.contains(&SOLVING);
        if option == "--record" || solves && option == "--brief" {
            self.switches.insert(option.to_owned());
        } else if solves && option == "--only" {
            self.only = Some(value().ok_or("--only needs a name, as in --only first-wall")?);
        } else {
            let number = value().and_then(|number| number.parse().ok());
            let number = number.ok_or(format!("{option} needs a whole number"))?;
            self.numbers.insert(option.to_owned(), number);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::{Arguments, SOLVING};

    fn parse(line: &str) -> Result<Arguments, String> {
        Arguments::parse(
            "usage",
            &["--brief", "--budget", SOLVING],
            line.split(' ').map(Into::into),
        )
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
