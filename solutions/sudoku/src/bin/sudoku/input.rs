//! Puzzles from files and from standard input.

use std::fmt;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use sudoku_solver::read::{Column, Entry, Options, Reader};
use sudoku_solver::{Alphabet, conflicts};

use crate::options::{ALPHABETS, ShapeFlags, one_of};
use crate::status::note;
use crate::words::printable;

const STANDARD_INPUT: &str = "-";

#[derive(Args)]
pub struct InputArguments {
    /// Files of puzzles; - is standard input
    #[arg(value_name = "FILE", help_heading = None)]
    pub files: Vec<PathBuf>,
    /// How the input spells values: 1-9 and A-P, 0-9 and A-F, A-Y, or 1-25
    #[arg(long, value_parser = one_of(ALPHABETS), help_heading = "Input that can be read in two ways")]
    pub alphabet: Option<Alphabet>,
    /// Which column of a table holds the puzzles: its number from 1, or its heading
    #[arg(long, value_name = "N|NAME", help_heading = "Input that can be read in two ways")]
    column: Option<Column>,
    /// Use the classic rules, even if a title says "Killer" or "Diagonal"
    #[arg(long, help_heading = "Input that can be read in two ways")]
    classic: bool,
    #[command(flatten)]
    pub shape: ShapeFlags,
}

/// A puzzle, and the file that it came from. It is displayed as its place: `file:line`.
pub struct Sourced<'a> {
    pub file: &'a Path,
    pub entry: Entry,
}

impl Sourced<'_> {
    pub fn name(&self) -> Option<&str> {
        self.entry.name.as_deref()
    }

    /// The first repeated given with both its cells, as a line for standard error.
    pub fn conflict(&self) -> Option<String> {
        let conflict = conflicts(&self.entry.puzzle).next()?;
        Some(format!("{self}: {}", conflict.describe(self.entry.alphabet.spell(conflict.value))))
    }
}

impl fmt::Display for Sourced<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", name_of(self.file), self.entry.line)
    }
}

fn is_standard_input(file: &Path) -> bool {
    file.as_os_str() == STANDARD_INPUT
}

pub fn name_of(file: &Path) -> String {
    if is_standard_input(file) { "<stdin>".into() } else { printable(&file.to_string_lossy()) }
}

impl InputArguments {
    /// The files to read, which by default is standard input alone.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let default = self.files.is_empty().then_some(Path::new(STANDARD_INPUT));
        self.files.iter().map(PathBuf::as_path).chain(default)
    }

    pub fn is_keyboard(&self) -> bool {
        self.paths().any(is_standard_input) && io::stdin().is_terminal()
    }

    /// The size of the whole input, if it is all in ordinary files.
    pub fn total_bytes(&self) -> Option<u64> {
        let size = |path: &Path| {
            if is_standard_input(path) {
                return None;
            }
            let file = path.metadata().ok()?;
            file.is_file().then_some(file.len())
        };
        self.paths().map(size).sum()
    }

    /// Hands each puzzle to `visit`, until that breaks off or fails.
    pub fn for_each<'a>(
        &'a self,
        mut visit: impl FnMut(Sourced<'a>) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        for file in self.paths() {
            for puzzle in self.puzzles(file, self.open(file)?) {
                if visit(puzzle?)?.is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    pub fn open(&self, file: &Path) -> Result<Box<dyn Read>> {
        self.shape.shape()?;
        if is_standard_input(file) {
            if io::stdin().is_terminal() {
                let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
                note(format_args!(
                    "Type or paste puzzles, then press {end}. Or try `sudoku enter`."
                ));
            }
            return Ok(Box::new(io::stdin()));
        }
        let name = name_of(file);
        ensure!(!file.is_dir(), "{name} is a folder; name the files in it");
        let is_cell = |symbol: char| symbol.is_ascii_digit() || symbol == '.';
        let opened = File::open(file).with_context(|| match name.len() {
            16.. if name.chars().all(is_cell) => {
                format!("to give a puzzle and not a file, write `echo {name} | sudoku ...`")
            }
            _ => format!("cannot open {name}"),
        })?;
        Ok(Box::new(opened))
    }

    /// The puzzles in `bytes`, which come from `file`.
    pub fn puzzles<'a>(
        &self,
        file: &'a Path,
        bytes: impl Read,
    ) -> impl Iterator<Item = Result<Sourced<'a>>> {
        let mut options = Options::default();
        options.size = self.shape.size;
        options.boxes = self.shape.boxes;
        options.diagonals = self.shape.diagonals;
        options.classic = self.classic;
        options.alphabet = self.alphabet;
        options.column = self.column.clone();
        Reader::new(bytes, options).map(move |entry| match entry {
            Ok(entry) => {
                if let Some(text) = &entry.note {
                    note(format_args!("{}:{}: {text}", name_of(file), entry.line));
                }
                Ok(Sourced { file, entry })
            }
            Err(error) => Err(anyhow!("{}:{error}", name_of(file))),
        })
    }
}
