//! Reads a TOML file that has a version.

use std::fmt::Display;
use std::ops::Range;
use std::path::Path;

use anyhow::{Error, Result, anyhow};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;

use crate::system::files;

/// A versioned TOML file whose errors give their line.
pub struct TomlFile {
    name: String,
    text: String,
}

impl TomlFile {
    /// Reads the file `name` in `root`.
    pub fn read(root: &Path, name: &str) -> Result<Self> {
        Ok(Self { name: name.to_owned(), text: files::read_text(&root.join(name))? })
    }

    /// The file's contents, if its `format` is the one given.
    pub fn parse<T: DeserializeOwned>(&self, format: u32) -> Result<T> {
        #[derive(Deserialize)]
        struct Versioned {
            format: Spanned<u32>,
        }
        // The version comes first: a newer file's unknown keys are not the user's mistake.
        let found = self.deserialize::<Versioned>()?.format;
        if *found.get_ref() != format {
            let message = format!(
                "this is format {found}, and this tool reads format {format}; use the tool that came with the file"
            );
            return Err(self.error(found.span(), message));
        }
        self.deserialize()
    }

    /// An error about the part of the file at `span`.
    pub fn error(&self, span: Range<usize>, message: impl Display) -> Error {
        let line = self.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count() + 1;
        anyhow!("{}:{line}: {message}", self.name)
    }

    fn deserialize<T: DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(&self.text)
            .map_err(|error| self.error(error.span().unwrap_or_default(), error.message()))
    }

    /// The number, if it is from `min` to `max`.
    pub fn within(&self, number: &Spanned<f64>, min: f64, max: f64) -> Result<f64> {
        let value = *number.get_ref();
        if !(min..=max).contains(&value) {
            return Err(self.error(
                number.span(),
                format!("{value} is out of range; use a number from {min} to {max}"),
            ));
        }
        Ok(value)
    }
}
