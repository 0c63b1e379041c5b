//! The limits on one submission, so that no upload can fill the disk or the memory.

use anyhow::{Result, bail};

const MAX_FILES: usize = 100_000;
/// An archive counts as a folder.
const MAX_FOLDERS: usize = 100_000;
pub(super) const MAX_FOLDER_DEPTH: usize = 32;
/// How many archives may lie inside the first, one within another.
pub(super) const MAX_ARCHIVE_DEPTH: usize = 3;
const MAX_SOURCE_BYTES: u64 = 16 << 20;
/// The unpacked size of all inner archives. It is enough for a workspace with its `target/`.
const MAX_UNPACKED_BYTES: u64 = 512 << 20;

/// How much of each limit a submission has used. Each `count_` method fails past its limit.
#[derive(Default)]
pub(super) struct Usage {
    files: usize,
    folders: usize,
    source_bytes: u64,
    unpacked_bytes: u64,
}

impl Usage {
    pub(super) fn count_file(&mut self) -> Result<()> {
        self.files += 1;
        if self.files > MAX_FILES {
            bail!("it holds more than {MAX_FILES} files; send only labs/");
        }
        Ok(())
    }

    pub(super) fn count_folder(&mut self) -> Result<()> {
        self.folders += 1;
        if self.folders > MAX_FOLDERS {
            bail!("it holds more than {MAX_FOLDERS} folders; send only labs/");
        }
        Ok(())
    }

    pub(super) fn count_source(&mut self, bytes: u64) -> Result<()> {
        self.source_bytes += bytes;
        if self.source_bytes > MAX_SOURCE_BYTES {
            bail!("it holds more than {} MB of Rust; send only labs/", MAX_SOURCE_BYTES >> 20);
        }
        Ok(())
    }

    pub(super) fn count_unpacked(&mut self, bytes: u64) -> Result<()> {
        self.unpacked_bytes = self.unpacked_bytes.saturating_add(bytes);
        if self.unpacked_bytes > MAX_UNPACKED_BYTES {
            bail!("it is larger than {} MB; leave target/ out", MAX_UNPACKED_BYTES >> 20);
        }
        Ok(())
    }

    /// How many more bytes may be unpacked.
    pub(super) fn room_to_unpack(&self) -> u64 {
        MAX_UNPACKED_BYTES.saturating_sub(self.unpacked_bytes)
    }

    /// A count that begins near the limit, since a test would take long to write 100,000 files.
    #[cfg(test)]
    pub(super) fn with_room_for_files(room: usize) -> Self {
        Self { files: MAX_FILES - room, ..Self::default() }
    }
}
