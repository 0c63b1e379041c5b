//! Writes the zip that `submit` makes, and reads that or a handout.
//!
//! `sudoku-labs` reads zips of every other origin, with a library that takes longer to build.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use rawzip::time::UtcDateTime;
use rawzip::{
    CompressionMethod, FileReader, RECOMMENDED_BUFFER_SIZE, ZipArchive, ZipArchiveEntryWayfinder,
    ZipArchiveWriter,
};

const MAX_ENTRIES: usize = 100_000;
const NOT_A_ZIP: &str = "it is neither a folder nor a whole zip";
/// 2 January 1980, which a zip can store in every time zone. A fixed time keeps the bytes the same.
const FIXED_TIME: i64 = 315_619_200;

/// An open zip.
pub struct Zip {
    archive: ZipArchive<FileReader>,
    entries: Vec<Entry>,
}

/// One file in a zip.
pub struct Entry {
    /// Its path, as the zip spells it.
    pub name: String,
    /// Whether it is a symbolic link.
    pub is_link: bool,
    method: CompressionMethod,
    location: ZipArchiveEntryWayfinder,
}

impl Zip {
    /// Opens a zip, and reads its list of files.
    pub fn open(path: &Path) -> Result<Self> {
        // Opening a named pipe would wait for ever.
        if !path.metadata()?.is_file() {
            bail!(NOT_A_ZIP);
        }
        let mut buffer = vec![0; RECOMMENDED_BUFFER_SIZE];
        let archive = ZipArchive::from_file(File::open(path)?, &mut buffer).context(NOT_A_ZIP)?;
        let mut entries = Vec::new();
        let mut records = archive.entries(&mut buffer);
        while let Some(record) = records.next_entry().context(NOT_A_ZIP)? {
            if entries.len() == MAX_ENTRIES {
                bail!("it holds more than {MAX_ENTRIES} files");
            }
            if record.is_dir() {
                continue;
            }
            entries.push(Entry {
                name: String::from_utf8_lossy(record.file_path().as_bytes()).into_owned(),
                is_link: record.mode().is_symlink(),
                method: record.compression_method(),
                location: record.wayfinder(),
            });
        }
        Ok(Self { archive, entries })
    }

    /// Its files, without its folders.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The contents of `entry`. Reading them fails at the end if their checksum is wrong.
    pub fn contents(&self, entry: &Entry) -> Result<impl Read + '_> {
        let packed = self.archive.get_entry(entry.location).context(NOT_A_ZIP)?;
        let unpacked: Box<dyn Read> = match entry.method {
            CompressionMethod::STORE => Box::new(packed.reader()),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(packed.reader())),
            _ => bail!("{} is packed in an unusual way; make an ordinary zip of it", entry.name),
        };
        Ok(packed.verifying_reader(unpacked))
    }
}

/// A zip of `files`. The same files always give the same bytes.
pub fn pack<'a>(comment: &str, files: impl Iterator<Item = (String, &'a [u8])>) -> Result<Vec<u8>> {
    let mut zip = ZipArchiveWriter::new(Vec::new());
    zip.set_comment(comment);
    for (path, bytes) in files {
        let (mut entry, settings) = zip
            .new_file(path.as_str())
            .compression_method(CompressionMethod::DEFLATE)
            .last_modified(UtcDateTime::from_unix(FIXED_TIME))
            .unix_permissions(0o644)
            .start()?;
        let mut writer = settings.wrap(DeflateEncoder::new(&mut entry, Compression::default()));
        writer.write_all(bytes)?;
        let (encoder, summary) = writer.finish()?;
        encoder.finish()?;
        entry.finish(summary)?;
    }
    Ok(zip.finish()?)
}
