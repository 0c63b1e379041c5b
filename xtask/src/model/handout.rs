//! The list of what a handout holds, by which `update` tells the course's files from the student's.

use std::collections::BTreeMap;
use std::time::SystemTime;

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

/// The folder that a handout's zip unpacks to.
pub const TOP_FOLDER: &str = "sudoku-labs";
/// Where the list is, within that folder.
pub const CONTENTS: &str = ".pristine/contents.json";
/// The file that says when the handout was made. It is separate from the list, because an older
/// `update` drops any field of the list that it does not know.
pub const EDITION: &str = ".pristine/edition.json";
const FORMAT: u32 = 1;

/// When a handout was made. A handout with no such date counts as older than any that has one.
#[derive(Default, Serialize, Deserialize)]
pub struct Edition {
    format: u32,
    /// Milliseconds since 1970.
    pub(crate) made: u128,
}

impl Edition {
    /// The edition that was made at this time.
    pub fn at(time: SystemTime) -> Self {
        let made = time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_millis();
        Self { format: FORMAT, made }
    }
}

/// Each file that was handed out, with a checksum.
#[derive(Serialize, Deserialize)]
pub struct Contents {
    format: u32,
    pub(crate) files: BTreeMap<String, u32>,
}

impl Contents {
    /// The list of these files.
    pub fn of(files: &BTreeMap<String, Vec<u8>>) -> Self {
        let files = files.iter().map(|(path, bytes)| (path.clone(), checksum(bytes))).collect();
        Self { format: FORMAT, files }
    }

    pub(crate) fn parse(json: &[u8]) -> Result<Self> {
        let contents: Self = serde_json::from_slice(json)?;
        if contents.format != FORMAT {
            bail!(
                "it is format {}, and this tool reads format {FORMAT}; unzip it elsewhere and copy your labs' src/ folders into it",
                contents.format
            );
        }
        let is_unsafe = |part: &str| ["", ".", ".."].contains(&part) || part.contains(['\\', ':']);
        if let Some(path) = contents.files.keys().find(|path| path.split('/').any(is_unsafe)) {
            bail!("{path:?} leads out of its folder");
        }
        Ok(contents)
    }

    /// Whether two handouts hold the same course, whenever they were made.
    pub(crate) fn is_same_course(&self, other: &Self) -> bool {
        let is_course = |(path, _): &(&String, &u32)| *path != EDITION;
        self.files.iter().filter(is_course).eq(other.files.iter().filter(is_course))
    }

    /// Whether `bytes` are what was handed out as `path`.
    pub(crate) fn matches(&self, path: &str, bytes: &[u8]) -> bool {
        self.files.get(path) == Some(&checksum(bytes))
    }
}

/// Carriage returns are left out, because git and editors add and remove them.
fn checksum(bytes: &[u8]) -> u32 {
    let mut crc = flate2::Crc::new();
    for piece in bytes.split(|&byte| byte == b'\r') {
        crc.update(piece);
    }
    crc.sum()
}
