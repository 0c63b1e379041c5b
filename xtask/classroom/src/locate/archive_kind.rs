//! Kinds of archive: those that can be opened, and what to say of the others.

use std::fs::File;
use std::io::{BufReader, Read, Seek};
use std::path::Path;

use anyhow::{Context, Error, Result, anyhow, bail};
use zip::ZipArchive;
use zip::result::ZipError;

/// A kind's name, the endings of its files, and the bytes with which they begin.
const KINDS: [(&str, &[&str], &[u8]); 8] = [
    ("tar", &[".tar"], b""),
    ("tar.gz", &[".tar.gz", ".tgz"], b"\x1f\x8b"),
    ("RAR", &[".rar"], b"Rar!"),
    ("7-Zip", &[".7z"], b"7z\xbc\xaf"),
    ("xz", &[".xz", ".txz"], b"\xfd7zXZ"),
    ("bzip2", &[".bz2", ".tbz2", ".tbz"], b"BZh"),
    ("Zstandard", &[".zst"], b"\x28\xb5\x2f\xfd"),
    ("gzip", &[".gz"], b""),
];
/// Where a tar file's first header says `ustar`.
const TAR_MARK: usize = 257;

/// Opens a zip, and reads its list of files.
pub fn open_zip(path: &Path) -> Result<ZipArchive<BufReader<File>>> {
    // Opening a named pipe would wait for ever.
    if !path.metadata()?.is_file() {
        bail!("it is neither a folder nor a whole zip");
    }
    let mut file = File::open(path)?;
    if let Some(kind) = by_content(&mut file)? {
        return Err(unreadable(kind));
    }
    ZipArchive::new(BufReader::new(file)).context("it is neither a folder nor a whole zip")
}

/// The kind that a file's name claims, unless it is a zip or no archive.
pub(super) fn by_name(name: &str) -> Option<&'static str> {
    let name = name.to_lowercase();
    let kind = KINDS.iter().find(|(_, endings, _)| endings.iter().any(|end| name.ends_with(end)));
    kind.map(|&(kind, ..)| kind)
}

/// The kind that `file` really is, unless it is a zip or unknown. People rename archives.
pub(super) fn by_content(file: &mut File) -> Result<Option<&'static str>> {
    let mut start = Vec::new();
    file.rewind()?;
    file.by_ref().take(512).read_to_end(&mut start)?;
    file.rewind()?;
    if start.get(TAR_MARK..).is_some_and(|mark| mark.starts_with(b"ustar"))
        && !start.starts_with(b"PK")
    {
        return Ok(Some("tar"));
    }
    let kind = KINDS.iter().find(|(.., mark)| !mark.is_empty() && start.starts_with(mark));
    Ok(kind.map(|&(kind, ..)| kind))
}

/// Whether an archive of this kind can be opened.
pub(super) fn is_readable(kind: &str) -> bool {
    kind.starts_with("tar")
}

pub(super) fn unreadable(kind: &str) -> Error {
    anyhow!(
        "it is a {kind} archive, which cannot be opened here; unpack it, or make an ordinary zip of it"
    )
}

pub(super) fn is_tar(path: &Path) -> bool {
    let kind = File::open(path).ok().and_then(|mut file| by_content(&mut file).ok()?);
    kind.is_some_and(is_readable)
}

pub(super) fn cannot_unpack(label: &str, error: ZipError) -> Error {
    let cure = "unpack it, or make an ordinary zip of it";
    match error {
        ZipError::CompressionMethodNotSupported(_) | ZipError::UnsupportedArchive(_) => {
            anyhow!("cannot unpack {label}: {error}; {cure}")
        }
        _ => Error::from(error).context(format!("cannot unpack {label}")),
    }
}
