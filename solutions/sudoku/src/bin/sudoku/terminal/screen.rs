//! Takes over the terminal, and gives it back however the program ends.

use std::io::{self, Write, stderr};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{self, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::style::Print;
use crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{execute, queue};
use signal_hook::consts::TERM_SIGNALS;
use signal_hook::flag;

use super::Picture;

/// How long a signal may go unnoticed.
const GLANCE: Duration = Duration::from_millis(50);

/// While a screen is open, a signal to stop is only noted, so that the terminal can be restored.
struct Signals {
    are_fatal: Arc<AtomicBool>,
    arrived: Arc<AtomicBool>,
}

static SIGNALS: LazyLock<Signals> = LazyLock::new(|| {
    let signals = Signals { are_fatal: Arc::new(true.into()), arrived: Arc::default() };
    for &signal in TERM_SIGNALS {
        // If this fails the signal stays fatal. Ctrl-C is a key in raw mode, and works regardless.
        let _ = flag::register_conditional_default(signal, Arc::clone(&signals.are_fatal))
            .and_then(|_| flag::register(signal, Arc::clone(&signals.arrived)));
    }
    signals
});

#[derive(Clone, Copy, PartialEq)]
pub enum Event {
    Key(KeyCode),
    /// A letter, with Ctrl held.
    Control(char),
    Resize,
    /// Ctrl-C, or a signal to stop.
    Interrupt,
}

pub struct Screen(());

impl Screen {
    /// Opens a screen with room for `picture` and so many lines of text.
    pub fn open(picture: Picture, text_lines: usize) -> Result<Self> {
        let (columns, rows) = size();
        let width = picture.width();
        let height = picture.height() + text_lines;
        ensure!(
            columns >= width && rows >= height,
            "a {} grid needs {width} columns and {height} lines, and this terminal has {columns} \
             and {rows}; enlarge the window",
            picture.shape
        );
        SIGNALS.are_fatal.store(false, Ordering::SeqCst);
        let screen = Self(());
        terminal::enable_raw_mode().context("cannot read keys from the terminal")?;
        execute!(stderr(), EnterAlternateScreen, DisableLineWrap, Hide)?;
        Ok(screen)
    }

    /// Replaces what is shown, in one write so that it does not flicker.
    pub fn draw(&mut self, lines: &[String]) -> io::Result<()> {
        let mut frame = Vec::new();
        for (row, line) in (0..).zip(lines.iter().take(size().1)) {
            queue!(frame, MoveTo(0, row), Print(line), Clear(ClearType::UntilNewLine))?;
        }
        queue!(frame, Clear(ClearType::FromCursorDown))?;
        stderr().write_all(&frame)
    }

    /// Waits for the user. `None` if `until` comes first.
    pub fn next_event(&mut self, until: Option<Instant>) -> io::Result<Option<Event>> {
        loop {
            if SIGNALS.arrived.load(Ordering::SeqCst) {
                return Ok(Some(Event::Interrupt));
            }
            let left = until.map(|until| until.saturating_duration_since(Instant::now()));
            if event::poll(left.map_or(GLANCE, |left| left.min(GLANCE)))? {
                if let Some(event) = translate(&event::read()?) {
                    return Ok(Some(event));
                }
            } else if left.is_some_and(|left| left <= GLANCE) {
                return Ok(None);
            }
        }
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        let _ = execute!(stderr(), Show, EnableLineWrap, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
        SIGNALS.are_fatal.store(true, Ordering::SeqCst);
    }
}

/// The columns and rows. A terminal that does not know them is taken to be large enough.
fn size() -> (usize, usize) {
    match terminal::size() {
        Ok((columns @ 1.., rows @ 1..)) => (columns.into(), rows.into()),
        _ => (usize::MAX, usize::MAX),
    }
}

fn translate(event: &event::Event) -> Option<Event> {
    match event {
        event::Event::Resize(..) => Some(Event::Resize),
        event::Event::Key(key) if key.kind != KeyEventKind::Release => {
            Some(match (key.code, key.modifiers == KeyModifiers::CONTROL) {
                (KeyCode::Char('c'), true) => Event::Interrupt,
                // What some terminals send for these two keys.
                (KeyCode::Char('h'), true) => Event::Key(KeyCode::Backspace),
                (KeyCode::Char('j'), true) => Event::Key(KeyCode::Enter),
                (KeyCode::Char(letter), true) => Event::Control(letter),
                (code, _) => Event::Key(code),
            })
        }
        _ => None,
    }
}
