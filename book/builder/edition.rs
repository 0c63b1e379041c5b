//! Which pages a reader gets. A page's folder decides.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};

/// Each page's Markdown, by its path under book/src.
pub type Pages = BTreeMap<String, String>;

/// A selection of the book's pages. The default is all of them.
#[derive(Clone, Debug, Default)]
pub struct Edition {
    /// Leaves out the worked solutions, and the pages for instructors and maintainers.
    pub student: bool,
    /// The checkpoints whose chapters are in, by name or by number. `None` means all.
    pub checkpoints: Option<Vec<String>>,
}

impl Edition {
    pub(crate) fn left_out_folders(&self) -> &[&str] {
        if self.student { &["solutions", "instructors", "maintainers"] } else { &[] }
    }

    pub(crate) fn has(&self, path: &str) -> bool {
        let (folder, file) = path.split_once('/').unwrap_or(("", path));
        let is_released = match (folder, &self.checkpoints) {
            ("labs" | "solutions", Some(names)) => names.iter().any(|name| is_named(file, name)),
            _ => true,
        };
        is_released && !self.left_out_folders().contains(&folder)
    }

    /// Refuses a checkpoint that has no chapter, which is most likely a slip of the keyboard.
    pub(crate) fn check(&self, pages: &Pages) -> Result<()> {
        let labs: Vec<&str> = pages.keys().filter_map(|path| path.strip_prefix("labs/")).collect();
        for name in self.checkpoints.iter().flatten() {
            ensure!(
                labs.iter().any(|file| is_named(file, name)),
                "the book has no checkpoint `{name}`; choose from {}",
                labs.join(", ").replace(".md", "")
            );
        }
        Ok(())
    }
}

fn is_named(file: &str, name: &str) -> bool {
    file.strip_suffix(".md") == Some(name) || file.split('-').next() == Some(name)
}
