//! Kinds of archive: those that can be opened, and what to say of the others.

use std::fs::File;
use std::io::{BufReader, Read, Seek};
use std::path::Path;

use anyhow::{Context, Error, Result, anyhow, bail};
use zip::ZipArchive;
use zip::result::ZipError;

/// The bytes with which each kind of file begins.
const SIGNATURES: [(&[u8], ArchiveKind); 6] = [
    (b"\x1f\x8b", ArchiveKind::TarGz),
    (b"Rar!", ArchiveKind::Unsupported("RAR")),
    (b"7z\xbc\xaf", ArchiveKind::Unsupported("7-Zip")),
    (b"\xfd7zXZ", ArchiveKind::Unsupported("xz")),
    (b"BZh", ArchiveKind::Unsupported("bzip2")),
    (b"\x28\xb5\x2f\xfd", ArchiveKind::Unsupported("Zstandard")),
];
/// A tar file has its signature, `ustar`, this far in.
const TAR_SIGNATURE_OFFSET: usize = 257;

/// Any kind of archive but a zip.
#[derive(Clone, Copy)]
pub(super) enum ArchiveKind {
    Tar,
    TarGz,
    /// It has this name, and cannot be opened here.
    Unsupported(&'static str),
}

impl ArchiveKind {
    /// The kind that a file's name claims.
    pub(super) fn by_name(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        let (stem, ending) = name.rsplit_once('.')?;
        match ending {
            "tar" => Some(Self::Tar),
            "tgz" => Some(Self::TarGz),
            "gz" if stem.ends_with(".tar") => Some(Self::TarGz),
            "gz" => Some(Self::Unsupported("gzip")),
            "rar" => Some(Self::Unsupported("RAR")),
            "7z" => Some(Self::Unsupported("7-Zip")),
            "xz" | "txz" => Some(Self::Unsupported("xz")),
            "bz2" | "tbz2" | "tbz" => Some(Self::Unsupported("bzip2")),
            "zst" => Some(Self::Unsupported("Zstandard")),
            _ => None,
        }
    }

    /// The kind that `file` really is, since people rename archives.
    pub(super) fn by_content(file: &mut File) -> Result<Option<Self>> {
        let mut start = Vec::new();
        file.rewind()?;
        file.by_ref().take(512).read_to_end(&mut start)?;
        file.rewind()?;
        if start.starts_with(b"PK") {
            return Ok(None);
        }
        if start.get(TAR_SIGNATURE_OFFSET..).is_some_and(|rest| rest.starts_with(b"ustar")) {
            return Ok(Some(Self::Tar));
        }
        let known = SIGNATURES.iter().find(|(signature, _)| start.starts_with(signature));
        Ok(known.map(|&(_, kind)| kind))
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Tar => "tar",
            Self::TarGz => "tar.gz",
            Self::Unsupported(name) => name,
        }
    }

    pub(super) fn is_tar(self) -> bool {
        matches!(self, Self::Tar | Self::TarGz)
    }

    pub(super) fn cannot_open(self) -> Error {
        let name = self.name();
        anyhow!(
            "it is a {name} archive, which cannot be opened here; unpack it, or make an ordinary zip of it"
        )
    }
}

/// Opens a zip, and reads its list of files.
pub fn open_zip(path: &Path) -> Result<ZipArchive<BufReader<File>>> {
    // Opening a named pipe would wait for ever.
    if !path.metadata()?.is_file() {
        bail!("it is neither a folder nor a whole zip");
    }
    let mut file = File::open(path)?;
    if let Some(kind) = ArchiveKind::by_content(&mut file)? {
        return Err(kind.cannot_open());
    }
    ZipArchive::new(BufReader::new(file)).context("it is neither a folder nor a whole zip")
}

pub(super) fn is_tar(path: &Path) -> bool {
    let Ok(mut file) = File::open(path) else { return false };
    matches!(ArchiveKind::by_content(&mut file), Ok(Some(kind)) if kind.is_tar())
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
