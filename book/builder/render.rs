//! Builds the HTML, with mdBook as a library.

use std::collections::BTreeMap;
use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use mdbook_driver::MDBook;
use mdbook_driver::config::Config;

use crate::{Edition, Sources, preprocess, without_folds};

/// Writes `edition` to `out`, or to target/book, and returns the path of its first page.
///
/// # Errors
/// If a page is at fault, or if `out` holds anything but an earlier build.
pub fn build(sources: &Sources, edition: &Edition, out: Option<&Path>) -> Result<PathBuf> {
    let out = match out {
        Some(folder) => path::absolute(folder)?,
        None => sources.root.join("target").join("book"),
    };
    ensure!(
        may_be_emptied(&out),
        "{} is not an earlier build of the book, and a build empties its folder; \
         give --out a new or empty one",
        out.display()
    );
    let folder = sources.root.join("book");
    let mut config = Config::from_disk(folder.join("book.toml"))?;
    config.build.build_dir.clone_from(&out);
    // book.toml starts this program as a preprocessor. Here it is running already.
    config.set("preprocessor", BTreeMap::<String, String>::new())?;
    if edition.student {
        // mdBook refuses a setting for a page that is absent.
        config.set("output.html.search.chapter", BTreeMap::<String, String>::new())?;
    }
    let mut mdbook = MDBook::load_with_config(folder, config)?;

    let mut book = serde_json::to_value(&mdbook.book)?;
    preprocess(&mut book, sources, edition)?;
    mdbook.book = serde_json::from_value(book)?;
    mdbook.build()?;
    hide_folds_from_search(mdbook, &out)?;

    // mdBook copies every file that is not a page, whichever edition it belongs to.
    for private in edition.left_out_folders().iter().map(|name| out.join(name)) {
        if private.exists() {
            fs::remove_dir_all(&private)
                .with_context(|| format!("cannot remove {}", private.display()))?;
        }
    }
    Ok(out.join("index.html"))
}

/// mdBook indexes all the text of a page, and shows it in its results. So the index in `out` is
/// replaced by that of a second build, from pages that have no folds.
fn hide_folds_from_search(mut mdbook: MDBook, out: &Path) -> Result<()> {
    let second = out.join("without-folds");
    mdbook.book.for_each_chapter_mut(|chapter| chapter.content = without_folds(&chapter.content));
    mdbook.config.build.build_dir.clone_from(&second);
    mdbook.config.set("output.html.print.enable", false)?;
    mdbook.build()?;
    fs::copy(search_index(&second)?, search_index(out)?)?;
    fs::remove_dir_all(&second).with_context(|| format!("cannot remove {}", second.display()))
}

/// The index has a hash in its name.
fn search_index(folder: &Path) -> Result<PathBuf> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_name().to_string_lossy().starts_with("searchindex") {
            return Ok(entry.path());
        }
    }
    bail!("mdBook wrote no search index in {}", folder.display())
}

fn may_be_emptied(folder: &Path) -> bool {
    let files_of_every_book = [".nojekyll", "print.html", "toc.html"];
    let is_a_book = files_of_every_book.iter().all(|name| folder.join(name).exists());
    let is_empty = fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none());
    !folder.exists() || is_a_book || is_empty
}
