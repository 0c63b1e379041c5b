//! The book's command line. `cargo xtask book` and book.toml call it.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, io};

use anyhow::{Context, Result};
use clap::Parser;
use serde_json::Value;
#[cfg(feature = "build")]
use sudoku_book::build;
use sudoku_book::{Edition, Sources};

/// Builds the Sudoku Labs book.
#[derive(Parser)]
#[command(bin_name = "cargo run -p sudoku-book --features build --")]
enum Command {
    /// Write the book as HTML
    Build {
        /// Leave out the worked solutions, and the pages for instructors and maintainers
        #[arg(long)]
        student: bool,
        /// Leave out the chapters of all other checkpoints, as in 1-grid,2-propagation
        #[arg(long, value_delimiter = ',', value_name = "LIST")]
        checkpoints: Option<Vec<String>>,
        /// Where to write it [default: target/book]
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
    },
    /// Act as mdBook's preprocessor
    Preprocess {
        /// mdBook first asks `supports RENDERER`, and takes status 0 for yes
        question: Vec<String>,
    },
}

fn main() -> ExitCode {
    match run(Command::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn run(command: Command) -> Result<()> {
    match command {
        Command::Build { student, checkpoints, out } => {
            let edition = Edition { student, checkpoints };
            let front_page = build(&read_sources()?, &edition, out.as_deref())?;
            println!("{}", front_page.display());
        }
        Command::Preprocess { question } if question.is_empty() => {
            let (_context, mut book): (Value, Value) = serde_json::from_reader(io::stdin().lock())
                .context("standard input is not what mdBook sends a preprocessor")?;
            sudoku_book::preprocess(&mut book, &read_sources()?, &Edition::default())?;
            println!("{book}");
        }
        Command::Preprocess { .. } => {}
    }
    Ok(())
}

fn read_sources() -> Result<Sources> {
    // The checkout may have moved since this program was compiled. `cargo run` says where it is now.
    let book_folder = match env::var_os("CARGO_MANIFEST_DIR") {
        Some(folder) if Path::new(&folder).join("book.toml").exists() => PathBuf::from(folder),
        _ => PathBuf::from(env!("CARGO_MANIFEST_DIR")),
    };
    Sources::read(book_folder.parent().context("the book is not in a checkout")?)
}

#[cfg(not(feature = "build"))]
fn build(_: &Sources, _: &Edition, _: Option<&Path>) -> Result<PathBuf> {
    anyhow::bail!(
        "this copy was compiled without mdBook; run `cargo xtask book`, or add --features build"
    )
}
