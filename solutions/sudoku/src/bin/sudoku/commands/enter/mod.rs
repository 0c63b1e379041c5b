//! `sudoku enter`.

mod editor;

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::ops::ControlFlow::Continue;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::Args;
use crossterm::event::KeyCode;
use editor::Editor;
use sudoku_solver::{Puzzle, search};

use crate::input::InputArguments;
use crate::options::{OutputFlags, Printer, Timeout};
use crate::status::{Status, print};
use crate::terminal::{self, Event, Screen};
use crate::words::printable;

/// How long a search may keep a key waiting.
const GLANCE: Duration = Duration::from_millis(20);

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    input: InputArguments,
}

pub fn run(Arguments { timeout, output, input }: &Arguments) -> Result<Status> {
    ensure!(
        terminal::is_present(),
        "`enter` needs a terminal; give a file to `sudoku solve` instead"
    );
    let (editor, file_name) = starting_point(input)?;
    let screen = Screen::open(editor.picture(), editor::TEXT_LINES)?;
    let mut session = Session { screen, editor, file_name, timeout: timeout.each };
    let ending = session.run();
    let Session { screen, editor, .. } = session;
    drop(screen);

    // However it ended, what was typed is not lost.
    if editor.puzzle().givens().next().is_some() {
        let mut text = Vec::new();
        output.printer().puzzle(&mut text, None, editor.puzzle(), editor.picture().alphabet);
        print(text)?;
    }
    match ending {
        Ok(()) => Ok(Status::Done),
        Err(Stop::Interrupted) => Ok(Status::Interrupted),
        Err(Stop::Failed(error)) => Err(error.into()),
    }
}

/// A blank grid, or the puzzle in the file that was named. Also the name to offer for saving.
fn starting_point(input: &InputArguments) -> Result<(Editor, String)> {
    let mut found = None;
    if !input.files.is_empty() {
        input.for_each(|puzzle| {
            ensure!(found.is_none(), "{puzzle}: here is a second puzzle; `enter` edits one alone");
            found = Some(puzzle.entry);
            Ok(Continue(()))
        })?;
    }
    let editor = match found {
        Some(entry) => Editor::new(entry.puzzle, entry.alphabet),
        None => {
            Editor::new(Puzzle::blank(input.shape.shape()?), input.alphabet.unwrap_or_default())
        }
    };
    let file = input.files.first().filter(|file| file.is_file()).and_then(|file| file.to_str());
    Ok((editor, file.unwrap_or("puzzle.txt").into()))
}

enum Stop {
    Interrupted,
    Failed(io::Error),
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::Failed(error)
    }
}

struct Session {
    screen: Screen,
    editor: Editor,
    file_name: String,
    timeout: Duration,
}

impl Session {
    fn run(&mut self) -> Result<(), Stop> {
        loop {
            match self.next_event(None)? {
                Some(Event::Key(KeyCode::Esc) | Event::Control('d')) => return Ok(()),
                Some(Event::Key(KeyCode::Enter)) => self.solve()?,
                Some(Event::Control('s')) => self.save()?,
                Some(Event::Key(key)) => self.editor.press(key),
                _ => {}
            }
        }
    }

    fn next_event(&mut self, until: Option<Instant>) -> Result<Option<Event>, Stop> {
        self.screen.draw(&self.editor.lines())?;
        match self.screen.next_event(until)? {
            Some(Event::Interrupt) => Err(Stop::Interrupted),
            event => Ok(event),
        }
    }

    /// Searches on another thread, so that the keys still work.
    fn solve(&mut self) -> Result<(), Stop> {
        let puzzle = self.editor.puzzle().clone();
        let deadline = Instant::now() + self.timeout;
        let (sender, receiver) = mpsc::channel();
        thread::Builder::new().spawn(move || drop(sender.send(search(&puzzle, 2, deadline))))?;
        self.editor.say("Solving. Press any key to stop waiting.");
        loop {
            match receiver.recv_timeout(GLANCE) {
                Ok(Ok(found)) => self.editor.show(found),
                Ok(Err(_)) => {
                    self.editor.say("Gave up without an answer. Allow more with --timeout.")
                }
                Err(_) => match self.next_event(Some(Instant::now()))? {
                    None | Some(Event::Resize) => continue,
                    Some(_) => self.editor.say("Stopped without an answer."),
                },
            }
            return Ok(());
        }
    }

    fn save(&mut self) -> Result<(), Stop> {
        if !self.ask_for_file_name()? {
            self.editor.say("Not saved.");
            return Ok(());
        }
        let mut text = Vec::new();
        Printer::GRID.puzzle(&mut text, None, self.editor.puzzle(), self.editor.picture().alphabet);
        let name = printable(&self.file_name);
        let mut saved =
            File::create_new(&self.file_name).and_then(|mut file| file.write_all(&text));
        if saved.as_ref().is_err_and(|error| error.kind() == ErrorKind::AlreadyExists) {
            self.editor.say(format!("{name} exists. Press y to replace it."));
            if self.next_event(None)? != Some(Event::Key(KeyCode::Char('y'))) {
                self.editor.say("Not saved.");
                return Ok(());
            }
            saved = std::fs::write(&self.file_name, &text);
        }
        self.editor.say(match saved {
            Ok(()) => format!("Saved as {name}."),
            Err(error) => format!("Cannot save as {name}: {error}."),
        });
        Ok(())
    }

    /// Lets the user edit the name. `false` if they think better of saving.
    fn ask_for_file_name(&mut self) -> Result<bool, Stop> {
        loop {
            let name = printable(&self.file_name);
            self.editor.say(format!("Save as: {name}_  (Enter saves, Esc does not)"));
            match self.next_event(None)? {
                Some(Event::Key(KeyCode::Enter)) => return Ok(!self.file_name.is_empty()),
                Some(Event::Key(KeyCode::Esc)) => return Ok(false),
                Some(Event::Key(KeyCode::Char(letter))) => self.file_name.push(letter),
                Some(Event::Key(KeyCode::Backspace)) => drop(self.file_name.pop()),
                Some(Event::Control('u')) => self.file_name.clear(),
                _ => {}
            }
        }
    }
}
