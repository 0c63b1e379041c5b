//! Reads single key presses.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::terminal;

use crate::system::process::{self, Interrupted};

/// Read on a thread of their own, because crossterm never returns once the terminal is closed.
static EVENTS: LazyLock<Mutex<Receiver<Event>>> = LazyLock::new(|| {
    let (sender, events) = mpsc::channel();
    thread::spawn(move || while event::read().is_ok_and(|event| sender.send(event).is_ok()) {});
    Mutex::new(events)
});

/// Reads single key presses. The terminal goes back to normal when it is dropped.
pub struct Keyboard(());

impl Keyboard {
    /// Takes over the terminal's input.
    pub fn open() -> Result<Self> {
        process::catch_interrupts()?;
        terminal::enable_raw_mode()?;
        Ok(Self(()))
    }

    /// The key that is pressed within `timeout`, if any. Ctrl-C and Escape count as `q`.
    pub fn key(&self, timeout: Duration) -> Result<Option<KeyCode>> {
        process::stop_if_interrupted()?;
        let events = EVENTS.lock().unwrap_or_else(PoisonError::into_inner);
        let key = match events.recv_timeout(timeout) {
            Ok(Event::Key(key)) if key.kind != KeyEventKind::Release => key,
            Ok(_) => return Ok(None),
            Err(RecvTimeoutError::Timeout) if io::stdin().is_terminal() => return Ok(None),
            // The terminal was closed, and no signal came to say so.
            Err(_) => return Err(Interrupted.into()),
        };
        Ok(match (key.modifiers, key.code) {
            (_, KeyCode::Esc) | (KeyModifiers::CONTROL, KeyCode::Char('c' | 'd')) => {
                Some(KeyCode::Char('q'))
            }
            (KeyModifiers::CONTROL, _) => None,
            (_, code) => Some(code),
        })
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        let _ = terminal::disable_raw_mode();
    }
}
