//! A set of files in memory, which can be read from and written to a folder or a zip.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Read, Write};
use std::path::{MAIN_SEPARATOR, Path};

use anyhow::{Context, Result, bail};
use walkdir::WalkDir;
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
        self.add(path, read(&root.join(path))?);
        Ok(())
    }

    /// Adds the sources in the folder at `path` in `root`, without what builds and editors leave there.
    pub fn add_folder(&mut self, root: &Path, path: &str) -> Result<()> {
        self.add_tree(&root.join(path), path, |name| !is_leftover(name))
    }

    /// Adds what is in `folder` under `path`. Files and folders whose names are not wanted are skipped.
    pub fn add_tree(
        &mut self,
        folder: &Path,
        path: &str,
        is_wanted: fn(&str) -> bool,
    ) -> Result<()> {
        let walk = WalkDir::new(folder).min_depth(1).into_iter();
        for entry in walk.filter_entry(|entry| is_wanted(&entry.file_name().to_string_lossy())) {
            let entry = entry.with_context(|| format!("cannot list {}", folder.display()))?;
            let file = entry.path();
            let Some(name) = file.strip_prefix(folder)?.to_str() else {
                bail!("{} has a name that is not text; rename it", file.display());
            };
            if entry.file_type().is_dir() {
                continue;
            }
            if !entry.file_type().is_file() {
                bail!(
                    "{} is a link, and could lead anywhere; put the file itself there",
                    file.display()
                );
            }
            let name = name.replace(MAIN_SEPARATOR, "/");
            self.add(&format!("{path}/{name}"), read(file)?);
        }
        Ok(())
    }

    pub fn remove_folder(&mut self, path: &str) {
        self.files.retain(|file, _| !Path::new(file).starts_with(path));
    }

    pub fn write_folder(&self, root: &Path) -> Result<()> {
        for (path, bytes) in &self.files {
            files::write(&root.join(path), bytes)?;
        }
        Ok(())
    }

    /// Writes the zip, with `prefix` before each path.
    pub fn write_zip(&self, out: &Path, prefix: &str) -> Result<()> {
        files::write_atomically(out, self.to_zip(prefix, CompressionMethod::Deflated)?)
    }

    /// For a zip that is made or read on every run, where compressing would take most of the time.
    pub fn to_uncompressed_zip(&self) -> Result<Vec<u8>> {
        self.to_zip("", CompressionMethod::Stored)
    }

    /// A file that begins with `#!/` is made executable.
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

fn read(file: &Path) -> Result<Vec<u8>> {
    fs::read(file).with_context(|| format!("cannot read {}", file.display()))
}

/// Whether a build or an editor leaves files or folders of this name.
fn is_leftover(name: &str) -> bool {
    name.starts_with(['.', '#'])
        || name.ends_with('~')
        || ["target", "node_modules"].contains(&name)
}

/// Refuses an `--out` that is not a zip's name, before any slow work.
pub fn check_zip_name(out: &Path) -> Result<()> {
    if out.is_dir() || !out.extension().is_some_and(|end| end.eq_ignore_ascii_case("zip")) {
        bail!("{} is not the name of a zip; give --out one that ends in .zip", out.display());
    }
    Ok(())
}
