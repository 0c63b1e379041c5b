//! Which pages a reader gets, and which parts of them.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};

/// Each page's Markdown, by its path under book/src.
pub type Pages = BTreeMap<String, String>;

/// Pages and folders that give answers away. book.toml keeps the same ones out of the search.
const ANSWERS: [&str; 2] = ["solutions/", "instructors/check-off-answers.md"];
/// Pages that are all about code that a handout lacks.
const FOR_A_CLONE: [&str; 2] = ["sudoku/command.md", "sudoku/library.md"];
const CLONE_ONLY: &str = "<!-- clone only -->";
const END: &str = "<!-- end -->";

/// A selection of the book's pages. The default is all of them.
#[derive(Clone, Debug, Default)]
pub struct Edition {
    /// Leaves out the worked solutions, the pages for instructors and maintainers, and whatever
    /// needs code that a handout lacks.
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
        let needs_a_clone = self.student && FOR_A_CLONE.contains(&path);
        is_released && !needs_a_clone && !self.left_out_folders().contains(&folder)
    }

    /// This edition's form of the page at `path`.
    pub(crate) fn text_of(&self, path: &str, text: &str) -> Result<String> {
        let mut pieces = text.split(CLONE_ONLY);
        let mut kept = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (inside, after) = piece
                .split_once(END)
                .with_context(|| format!("book/src/{path}: a `{CLONE_ONLY}` has no `{END}`"))?;
            if !self.student {
                kept += inside;
            }
            kept += after;
        }
        // theme/header.hbs hides this class on the page that prints the whole book.
        let is_answer = ANSWERS.iter().any(|start| path.starts_with(start));
        if is_answer {
            return Ok(format!("<div class=\"answers\">\n\n{kept}\n\n</div>\n"));
        }
        Ok(kept)
    }

    /// Refuses a checkpoint that has no chapter, which is most likely a typing mistake.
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

/// Whether a chapter's file, such as `1-grid.md`, is that of the checkpoint `1-grid` or `1`.
fn is_named(file: &str, name: &str) -> bool {
    file.strip_suffix(".md") == Some(name) || file.split('-').next() == Some(name)
}
