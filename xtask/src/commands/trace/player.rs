//! A trace in the terminal: as a list, or a step at a time.

use std::io;
use std::time::Duration;

use anyhow::Result;
use crossterm::event::KeyCode;
use crossterm::execute;
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen};
use sudoku_kit::Drawing;
use sudoku_kit::steps::{Reason, Trace};
use sudoku_tools::viewer::Highlights;

use crate::system::terminal::{self, Keyboard, Style};
use crate::system::text::wrap;

const KEYS: &str = "Left/Right step, Up/Down by ten, Home, End, g next guess, q quit";
/// How many steps lead up to the last in a brief listing.
const BRIEF: usize = 4;

/// The steps as far as the fault, if there is one, and the grid there.
pub(super) fn listing(trace: &Trace, fault_at: Option<usize>, brief: bool, style: Style) -> String {
    let count = fault_at.unwrap_or(trace.steps.len());
    let first = if brief { count.saturating_sub(BRIEF) } else { 0 };
    let lines: String = (first + 1..=count)
        .map(|number| {
            format!("{number:3}. {}\n", sentence(trace, number, style).replace('\n', "\n     "))
        })
        .collect();
    let grid = if fault_at.is_some_and(|step| step > 0) {
        format!("The grid after step {count}, with [what it changed]:\n{}", picture(trace, count))
    } else {
        format!("The grid at the end:\n{}", trace.end())
    };
    format!("{lines}\n{grid}")
}

/// Lets the student step through `trace`, from step `opens_at`.
pub(super) fn play(title: &str, trace: &Trace, opens_at: usize, style: Style) -> Result<()> {
    let keyboard = Keyboard::open()?;
    execute!(io::stdout(), EnterAlternateScreen)?;
    let result = step_through(&keyboard, title, trace, opens_at, style);
    execute!(io::stdout(), LeaveAlternateScreen)?;
    result
}

fn step_through(
    keyboard: &Keyboard,
    title: &str,
    trace: &Trace,
    opens_at: usize,
    style: Style,
) -> Result<()> {
    let last = trace.steps.len();
    let mut taken = opens_at;
    loop {
        // The words come last, so that in a short window it is the grid's top that scrolls away.
        let heading = style.strong(&format!("{title}, step {taken} of {last}: [changed] (reason)"));
        let frame = format!(
            "{}\n{heading}\n{}\n{KEYS}",
            picture(trace, taken),
            sentence(trace, taken, style)
        );
        terminal::draw(&frame)?;
        let key = loop {
            if let Some(key) = keyboard.key(Duration::from_millis(100))? {
                break key;
            }
        };
        let is_guess =
            |&number: &usize| matches!(trace.steps[number - 1].reason, Reason::Guess { .. });
        taken = last.min(match key {
            KeyCode::Right | KeyCode::Enter | KeyCode::Char(' ' | 'l') => taken + 1,
            KeyCode::Left | KeyCode::Backspace | KeyCode::Char('h') => taken.saturating_sub(1),
            KeyCode::Down | KeyCode::PageDown => taken + 10,
            KeyCode::Up | KeyCode::PageUp => taken.saturating_sub(10),
            KeyCode::Home => 0,
            KeyCode::End => last,
            KeyCode::Char('g') => (taken + 1..=last).find(is_guess).unwrap_or(taken),
            KeyCode::Char('q') => return Ok(()),
            _ => taken,
        });
    }
}

fn sentence(trace: &Trace, taken: usize, style: Style) -> String {
    match trace.steps[..taken].last() {
        None => "The grid as it was built.".into(),
        Some(step) if step.is_justified() => wrap(&step.to_string()),
        Some(step) => style.bad(&wrap(&step.to_string())),
    }
}

fn picture(trace: &Trace, taken: usize) -> String {
    let grid = trace.grid_after(taken);
    let Some(step) = trace.steps[..taken].last() else {
        return Drawing::of(&grid).excerpt().to_string();
    };
    let drawing = Drawing::of(&grid).focus(step.changed_cells());
    let drawing = match step.reason {
        Reason::Proved { .. } => {
            drawing.evidence(Highlights::of(step, &grid).ringed.into_iter().map(|(cell, _)| cell))
        }
        _ => drawing.evidence(step.evidence()),
    };
    drawing.excerpt().to_string()
}
