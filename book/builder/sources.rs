//! The files of the checkout that pages quote, and its puzzles.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use sudoku_kit::Puzzle;
use sudoku_tools::read::{Entry, read_all};

/// A checkout, with its puzzles.
pub struct Sources {
    pub(crate) root: PathBuf,
    entries: Vec<Entry>,
}

impl Sources {
    /// Reads the checkout at `root`.
    ///
    /// # Errors
    /// If its puzzles.txt cannot be read.
    pub fn read(root: &Path) -> Result<Self> {
        let path = root.join("puzzles.txt");
        let file =
            fs::File::open(&path).with_context(|| format!("cannot open {}", path.display()))?;
        let entries = read_all(file).map_err(|error| anyhow!("{}:{error}", path.display()))?;
        Ok(Self { root: root.into(), entries })
    }

    pub(crate) fn puzzles(&self) -> impl Iterator<Item = &Puzzle> {
        self.entries.iter().map(|entry| &entry.puzzle)
    }

    pub(crate) fn named_puzzles(&self) -> impl Iterator<Item = (&str, &Puzzle)> {
        self.entries.iter().filter_map(|entry| Some((entry.name.as_deref()?, &entry.puzzle)))
    }

    /// The puzzle of this name, or else the one with these cells.
    pub(crate) fn puzzle(&self, name: &str) -> Result<Puzzle> {
        match self.entries.iter().find(|entry| entry.name.as_deref() == Some(name)) {
            Some(entry) => Ok(entry.puzzle.clone()),
            None => name.parse().map_err(|why| {
                anyhow!("puzzles.txt has no puzzle `{name}`, and it is no grid either: {why}")
            }),
        }
    }

    /// The text of the file at `path`, counted from the root of the checkout.
    pub(crate) fn file(&self, path: &str) -> Result<String> {
        let text = fs::read_to_string(self.root.join(path)).with_context(|| {
            format!("cannot read {path} (paths count from the checkout's root)")
        })?;
        Ok(text.replace("\r\n", "\n"))
    }
}
