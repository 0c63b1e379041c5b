//! Takes one source file into a submission, within the limits.

use std::io::Read;

use anyhow::{Context, Result, bail};

use crate::model::{ANSWERS, Checkpoint, Submission};

const MAX_FILES: usize = 200;
/// The size of the largest source file.
pub const MAX_FILE_BYTES: u64 = 1 << 20;
const MAX_PATH_BYTES: usize = 200;

impl Submission {
    /// Adds the file at `path` within the `src/` of `checkpoint`.
    pub fn add_source(
        &mut self,
        checkpoint: &Checkpoint,
        path: &str,
        contents: impl Read,
    ) -> Result<()> {
        // Windows and macOS take either for the lab's first file.
        let path = if path.eq_ignore_ascii_case("lib.rs") { "lib.rs" } else { path };
        let name = format!("{}/{path}", checkpoint.source_folder());
        if !is_storable(path) {
            bail!("{name:?} is not a name that every system can store; rename it");
        }
        let bytes = read_source(&name, contents)?;
        let sources = self.labs.entry(checkpoint.name.clone()).or_default();
        if sources.len() == MAX_FILES && !sources.contains_key(path) {
            bail!(
                "{} has more than {MAX_FILES} files; remove those that the lab does not need",
                checkpoint.source_folder()
            );
        }
        if sources.insert(path.to_owned(), bytes.clone()).is_some_and(|other| other != bytes) {
            bail!("it holds two different files called {name}; keep one");
        }
        Ok(())
    }

    /// Answers that are too long are cut, since they must not cost a student their score.
    pub fn add_answers(&mut self, lab: &Checkpoint, contents: impl Read) -> Result<()> {
        let mut text = Vec::new();
        let read = contents.take(MAX_FILE_BYTES).read_to_end(&mut text);
        read.with_context(|| format!("cannot read labs/{}/{ANSWERS}", lab.name))?;
        self.answers.insert(lab.name.clone(), text);
        Ok(())
    }
}

fn is_storable(path: &str) -> bool {
    let is_odd = |letter: char| letter.is_control() || letter == ':';
    path.len() <= MAX_PATH_BYTES && !path.contains(".rs/") && !path.contains(is_odd)
}

/// Reads the source file called `name`, unless it is too large.
pub fn read_source(name: &str, contents: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    contents
        .take(MAX_FILE_BYTES + 1)
        .read_to_end(&mut bytes)
        .with_context(|| format!("cannot read {name}"))?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        bail!("{name} is larger than 1 MB; remove what the lab does not need");
    }
    Ok(bytes)
}

/// Whether a file is Rust. Editors and macOS leave files such as `.#lib.rs` and `._lib.rs` beside the real ones.
pub fn is_source(file_name: &str) -> bool {
    file_name.ends_with(".rs") && !file_name.starts_with('.')
}

/// Whether a file holds written answers.
pub fn is_answers(file_name: &str) -> bool {
    file_name.eq_ignore_ascii_case(ANSWERS)
}
