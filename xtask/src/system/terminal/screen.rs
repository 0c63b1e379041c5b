//! The one place that writes to the user.
//!
//! Any text may hold a student's file name or output, so control codes are taken out of all of it
//! here. Unlike `println!`, nothing here panics when the terminal has been closed.

use std::io::{self, BufRead, IsTerminal, Write};
use std::sync::mpsc;
use std::time::Duration;
use std::{env, thread};

use anyhow::Result;
use crossterm::cursor::MoveTo;
use crossterm::terminal::{Clear, ClearType};

use super::style::cleaned;
use crate::system::process;

/// Writes results.
pub fn say(text: &str) -> Result<()> {
    Ok(writeln!(anstream::stdout(), "{}", cleaned(text.trim_end()))?)
}

/// Writes progress or an error.
pub fn note(text: &str) {
    let _ = writeln!(anstream::stderr(), "{}", cleaned(text));
}

/// Replaces all that is on the screen. No line end follows, so `text` may fill the last row.
pub fn draw(text: &str) -> Result<()> {
    crossterm::execute!(io::stdout(), Clear(ClearType::All), MoveTo(0, 0))?;
    // While keys are being read, a line end alone does not go back to the first column.
    write!(anstream::stdout(), "{}", cleaned(text).replace('\n', "\r\n"))?;
    Ok(io::stdout().flush()?)
}

/// Writes `prompt` among the results, and reads the answer, if there is one.
pub fn ask(prompt: &str) -> Result<Option<String>> {
    write!(anstream::stdout(), "{}", cleaned(prompt))?;
    io::stdout().flush()?;
    read_line()
}

/// Asks a question whose usual answer is no. A script that has no input at all goes on.
pub fn confirm(question: &str) -> Result<bool> {
    write!(anstream::stderr(), "{} [y/N] ", cleaned(question))?;
    let answer = read_line()?;
    if !io::stdin().is_terminal() {
        note("");
    }
    let Some(answer) = answer else { return Ok(!io::stdin().is_terminal()) };
    Ok(["y", "yes"].contains(&answer.trim().to_lowercase().as_str()))
}

/// The next line of input, if there is one. It is read on a thread, so that Ctrl-C still works.
pub fn read_line() -> Result<Option<String>> {
    let (sender, line) = mpsc::channel();
    thread::spawn(move || sender.send(io::stdin().lock().split(b'\n').next()));
    loop {
        process::stop_if_interrupted()?;
        if let Ok(line) = line.recv_timeout(Duration::from_millis(50)) {
            let Some(bytes) = line.transpose()? else { return Ok(None) };
            return Ok(Some(sudoku_tools::text::decode(&bytes).into_owned()));
        }
    }
}

/// Shows what is going on in one line, until it is dropped.
pub struct Busy;

impl Busy {
    /// Shows `what`.
    pub fn with(what: &str) -> Self {
        replace_line(what);
        Self
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        replace_line("");
    }
}

fn replace_line(text: &str) {
    if can_be_redrawn(&io::stderr()) {
        let _ = write!(io::stderr(), "\r{}{}", Clear(ClearType::CurrentLine), cleaned(text));
    }
}

/// Whether someone is there to press keys and see the screen redrawn.
pub fn is_interactive() -> bool {
    io::stdin().is_terminal() && can_be_redrawn(&io::stdout())
}

/// Clears the screen and its scrollback, so that scrolling up never shows an old failure.
pub fn clear_screen() -> Result<()> {
    let home = MoveTo(0, 0);
    Ok(crossterm::execute!(io::stdout(), Clear(ClearType::All), Clear(ClearType::Purge), home)?)
}

fn can_be_redrawn(stream: &impl IsTerminal) -> bool {
    #[cfg(windows)]
    if !crossterm::ansi_support::supports_ansi() {
        return false;
    }
    stream.is_terminal() && env::var_os("TERM").is_none_or(|term| term != "dumb")
}
