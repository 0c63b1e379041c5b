use std::fs::File;
use std::io::{BufReader, Cursor, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::archive_kind;
use crate::model::Submission;

/// The zip's comment. A zip made by hand has none, and is read the same way.
const FORMAT: &str = "sudoku-labs submission, format 1";

/// Opens a zip, and reads its list of files.
pub fn open(path: &Path) -> Result<ZipArchive<BufReader<File>>> {
    // Opening a named pipe would wait for ever.
    if !path.metadata()?.is_file() {
        bail!("it is neither a folder nor a whole zip");
    }
    let mut file = File::open(path)?;
    if let Some(kind) = archive_kind::by_content(&mut file)? {
        return Err(archive_kind::unreadable(kind));
    }
    ZipArchive::new(BufReader::new(file)).context("it is neither a folder nor a whole zip")
}

impl Submission {
    /// The submission as a zip. The same sources always give the same bytes.
    pub fn to_zip(&self) -> Result<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        zip.set_comment(FORMAT)?;
        for (path, bytes) in self.files() {
            zip.start_file(path, SimpleFileOptions::default())?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    }
}
