//! Prints each puzzle of standard input as its box shape and its numbers.
//!
//! ```sh
//! cargo run -p sudoku-tools --example numbers < puzzles.txt
//! ```

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use sudoku_tools::read::{Options, Reader};
use sudoku_tools::write::Format;

fn main() -> io::Result<ExitCode> {
    let mut out = BufWriter::new(io::stdout().lock());
    for entry in Reader::new(io::stdin().lock(), Options::default()) {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                eprintln!("standard input:{error}");
                return Ok(ExitCode::from(2));
            }
        };
        let shape = entry.puzzle.shape();
        let mut line = format!("{}x{}\t", shape.box_height(), shape.box_width()).into_bytes();
        Format::Numbers.write(&mut line, &entry.puzzle, entry.alphabet);
        out.write_all(&line)?;
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}
