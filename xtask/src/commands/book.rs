//! `cargo xtask book`: builds the book, in a crate of its own so that nothing else pays for mdBook.

use std::env;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};

use anyhow::{Context, Result, bail};

use crate::model::Course;
use crate::system::cargo;
use crate::system::terminal::{note, say};

/// The command's arguments.
#[derive(clap::Args)]
pub struct Options {
    /// Open it in your browser
    #[arg(long)]
    open: bool,
}

pub(crate) fn run(course: &Course, options: &Options) -> Result<ExitCode> {
    // A handout comes with its book built.
    let mut front_page = course.root.join("book").join("index.html");
    if !front_page.is_file() {
        let out = course.root.join("target").join("book");
        let mut cargo = cargo::command(&course.root);
        cargo.args(["run", "--package", "sudoku-book", "--features", "build", "--", "build"]);
        if !cargo.arg("--out").arg(&out).status().context("cannot run cargo")?.success() {
            bail!("the book did not build; the reason is above");
        }
        front_page = out.join("index.html");
    }
    say(&format!("The book is at {}", front_page.display()))?;
    if options.open {
        open_in_browser(&front_page);
    }
    Ok(ExitCode::SUCCESS)
}

/// Asks the desktop to show a page. Where there is no desktop, says so.
pub(super) fn open_in_browser(page: &Path) {
    let openers: &[&str] = match env::consts::OS {
        "windows" => &["explorer"],
        "macos" => &["open"],
        _ => &["wslview", "xdg-open"],
    };
    let start = |opener: &&str| {
        Command::new(opener)
            .arg(page)
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .is_ok()
    };
    if !openers.iter().any(start) {
        note("No browser could be started. Open that file in one yourself.");
    }
}
