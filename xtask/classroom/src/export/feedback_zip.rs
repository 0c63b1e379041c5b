//! `feedback.zip`: each student's feedback, where their system's bulk upload looks for it.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::Result;
use flate2::Compression;
use flate2::write::GzEncoder;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::conclusion::Conclusion;
use super::feedback::Feedback;
use crate::grading::Reports;

const PAGE: &str = "feedback.html";

/// `recipients` has the students for each path. `pages` is the folder that has each student's
/// own page.
pub(super) fn to_zip(
    recipients: &BTreeMap<String, Vec<usize>>,
    conclusion: &Conclusion<'_>,
    reports: Reports<'_>,
    pages: &Path,
) -> Result<Vec<u8>> {
    let mut files = Vec::new();
    for (path, members) in recipients {
        let members = Vec::from_iter(members.iter().map(|&index| &conclusion.grades[index]));
        let feedback = || {
            let report =
                members[0].outcome.graded().and_then(|graded| reports.report(&graded.cache_key));
            Feedback::shared(&members, report.as_ref(), conclusion.policy, conclusion.scale)
        };
        let page = || match members[..] {
            [only] => Ok(fs::read(pages.join(format!("{}.html", only.student.slug)))?),
            _ => feedback().to_html().map(String::into_bytes),
        };
        // Some systems hand it back under the name of the student's own file, so it must be that kind.
        let bytes = match path.to_lowercase().rsplit('.').next() {
            Some("html") => page()?,
            Some("zip") => zip(&[(PAGE, page()?)])?,
            Some("gz" | "tgz") => tarball(&page()?)?,
            _ => feedback().to_text()?.into_bytes(),
        };
        files.push((path.as_str(), bytes));
    }
    zip(&files)
}

/// The pages are small, and compressing a class's would take longer than the rest of a run.
fn zip(files: &[(&str, Vec<u8>)]) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(
            *path,
            SimpleFileOptions::default().compression_method(CompressionMethod::Stored),
        )?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

fn tarball(page: &[u8]) -> Result<Vec<u8>> {
    let mut tar = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::default()));
    let mut header = tar::Header::new_ustar();
    header.set_size(page.len() as u64);
    header.set_mode(0o644);
    tar.append_data(&mut header, PAGE, page)?;
    Ok(tar.into_inner()?.finish()?)
}
