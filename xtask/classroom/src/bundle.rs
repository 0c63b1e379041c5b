//! Files on their way into a zip.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Read, Write};
use std::path::{MAIN_SEPARATOR, Path};

use anyhow::{Context, Result, bail};
use walkdir::{DirEntry, WalkDir};
use xtask::system::files;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

#[derive(Default)]
pub struct Bundle {
    /// By their paths, with forward slashes.
    pub files: BTreeMap<String, Vec<u8>>,
}

impl Bundle {
    /// The files of a zip that [`to_uncompressed_zip`](Self::to_uncompressed_zip) made.
    pub fn from_zip(bytes: &[u8]) -> Result<Self> {
        let mut zip = ZipArchive::new(Cursor::new(bytes))?;
        let mut bundle = Self::default();
        for index in 0..zip.len() {
            let mut file = zip.by_index(index)?;
            let path = file.name()?.into_owned();
            if file.enclosed_name().is_none() {
                bail!("{path} leads out of its folder");
            }
            file.read_to_end(bundle.files.entry(path).or_default())?;
        }
        Ok(bundle)
    }

    pub fn add(&mut self, path: &str, contents: impl Into<Vec<u8>>) {
        self.files.insert(path.to_owned(), contents.into());
    }

    /// Adds the file that is at `path` in `root`.
    pub fn add_file(&mut self, root: &Path, path: &str) -> Result<()> {
        let file = root.join(path);
        self.add(path, fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?);
        Ok(())
    }

    /// Adds the sources in the folder at `path` in `root`, without what builds and editors leave there.
    pub fn add_folder(&mut self, root: &Path, path: &str) -> Result<()> {
        self.add_tree(&root.join(path), path, &|name| {
            !name.starts_with(['.', '#'])
                && !name.ends_with('~')
                && !["target", "node_modules"].contains(&name)
        })
    }

    /// Adds what is in `folder` and has a `wanted` name, under `path`.
    pub fn add_tree(
        &mut self,
        folder: &Path,
        path: &str,
        wanted: &dyn Fn(&str) -> bool,
    ) -> Result<()> {
        let is_wanted = |entry: &DirEntry| wanted(&entry.file_name().to_string_lossy());
        for entry in WalkDir::new(folder).min_depth(1).into_iter().filter_entry(is_wanted) {
            let entry = entry.with_context(|| format!("cannot list {}", folder.display()))?;
            let (file, kind) = (entry.path(), entry.file_type());
            let name = file.strip_prefix(folder)?.to_str().with_context(|| {
                format!("{} has a name that is not text; rename it", file.display())
            })?;
            if kind.is_file() {
                let bytes =
                    fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
                self.add(&format!("{path}/{}", name.replace(MAIN_SEPARATOR, "/")), bytes);
            } else if !kind.is_dir() {
                bail!(
                    "{} is a link, and could lead anywhere; put the file itself there",
                    file.display()
                );
            }
        }
        Ok(())
    }

    pub fn remove_folder(&mut self, path: &str) {
        self.files.retain(|file, _| !Path::new(file).starts_with(path));
    }

    pub fn write_folder(&self, root: &Path) -> Result<()> {
        self.files.iter().try_for_each(|(path, bytes)| files::write(&root.join(path), bytes))
    }

    /// Writes the zip, with `prefix` before each path.
    pub fn write_zip(&self, out: &Path, prefix: &str) -> Result<()> {
        files::write_atomically(out, self.to_zip(prefix, CompressionMethod::Deflated)?)
    }

    /// For a zip that is made or read on every run, where compressing would take most of the time.
    pub fn to_uncompressed_zip(&self) -> Result<Vec<u8>> {
        self.to_zip("", CompressionMethod::Stored)
    }

    /// Scripts are marked as programs.
    fn to_zip(&self, prefix: &str, method: CompressionMethod) -> Result<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in &self.files {
            let mode = if bytes.starts_with(b"#!/") { 0o755 } else { 0o644 };
            let options = SimpleFileOptions::default().unix_permissions(mode);
            zip.start_file(format!("{prefix}{path}"), options.compression_method(method))?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    }
}

/// Refuses an `--out` that is not a zip's name, before any slow work.
pub fn check_zip_name(out: &Path) -> Result<()> {
    if out.is_dir() || !out.extension().is_some_and(|end| end.eq_ignore_ascii_case("zip")) {
        bail!("{} is not the name of a zip; give --out one that ends in .zip", out.display());
    }
    Ok(())
}
