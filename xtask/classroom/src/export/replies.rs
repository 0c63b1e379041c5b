//! `feedback.zip`: each student's feedback, where their system's bulk upload looks for it.

use std::io::{Cursor, Write};

use anyhow::Result;
use flate2::Compression;
use flate2::write::GzEncoder;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::feedback::Feedback;

const PAGE: &str = "feedback.html";

pub struct Replies {
    zip: ZipWriter<Cursor<Vec<u8>>>,
    count: usize,
}

impl Replies {
    pub fn new() -> Self {
        Self { zip: ZipWriter::new(Cursor::new(Vec::new())), count: 0 }
    }

    /// Some systems hand it back under the name of the student's own file, so it must be that kind.
    pub fn add(&mut self, path: &str, feedback: &Feedback) -> Result<()> {
        let bytes = match path.to_lowercase().rsplit('.').next() {
            Some("html") => feedback.to_html()?.into_bytes(),
            Some("zip") => {
                let mut inner = Self::new();
                inner.add(PAGE, feedback)?;
                inner.zip.finish()?.into_inner()
            }
            Some("gz" | "tgz") => tarball(&feedback.to_html()?)?,
            _ => feedback.to_text()?.into_bytes(),
        };
        self.zip.start_file(path, SimpleFileOptions::default())?;
        self.count += 1;
        Ok(self.zip.write_all(&bytes)?)
    }

    /// The zip, unless it is empty.
    pub fn finish(self) -> Result<Option<Vec<u8>>> {
        Ok((self.count > 0).then_some(self.zip.finish()?.into_inner()))
    }
}

fn tarball(page: &str) -> Result<Vec<u8>> {
    let mut tar = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::default()));
    let mut header = tar::Header::new_ustar();
    header.set_size(page.len() as u64);
    header.set_mode(0o644);
    tar.append_data(&mut header, PAGE, page.as_bytes())?;
    Ok(tar.into_inner()?.finish()?)
}
