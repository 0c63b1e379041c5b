//! `sudoku solve --animate`.

use std::io;
use std::ops::ControlFlow::{self, Break, Continue};
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;
use crossterm::event::KeyCode;
use sudoku_solver::strategy::{Action, Frame, Strategy};
use sudoku_solver::{Cell, UnitKind};

use super::answer::{reason, write_answer};
use crate::input::{InputArguments, Sourced};
use crate::options::{Printer, duration};
use crate::solver::{Attempt, MOVES_BETWEEN_CLOCKS, Solver, describe};
use crate::status::{Status, note, print};
use crate::tally::Tally;
use crate::terminal::{Event, Look, Picture, Screen};
use crate::words::{printable, time};

/// The lines of text around the grid.
const TEXT_LINES: usize = 5;
/// However many moves lie between frames, keys are answered this often.
const LONGEST_SILENCE: Duration = Duration::from_millis(100);
const KEYS: &str = "Space pause  → step  + - speed  Enter finish  q quit";

#[derive(Args)]
#[command(next_help_heading = "Watching")]
pub struct Animation {
    /// Show the search live in the terminal
    #[arg(long)]
    pub animate: bool,
    /// Draw every Nth move
    #[arg(long, value_name = "N", default_value_t = 1, requires = "animate", value_parser = clap::value_parser!(u64).range(1..))]
    every: u64,
    /// How long each drawing stays
    #[arg(long, value_name = "TIME", default_value = "60ms", requires = "animate", value_parser = duration)]
    delay: Duration,
}

pub fn run(
    input: &InputArguments,
    animation: &Animation,
    strategy: Strategy,
    solver: Solver,
    printer: Printer,
) -> Result<Status> {
    let mut tally = Tally::default();
    let mut has_quit = false;
    input.for_each(|puzzle| {
        let Some(attempt) = watch(&puzzle, animation, strategy, solver)? else {
            has_quit = true;
            return Ok(Break(()));
        };
        let mut answer = Vec::new();
        write_answer(&mut answer, printer, &puzzle, &attempt);
        print(answer)?;
        reason(&puzzle, &attempt).into_iter().for_each(note);
        let verdict = attempt.verdict();
        let moves = describe(attempt.moves.unwrap_or_default());
        note(format_args!(
            "{puzzle}: {verdict}, by {strategy}, in {} and {moves}.",
            time(attempt.time)
        ));
        tally.record(verdict, attempt.time);
        Ok(Continue(()))
    })?;
    Ok(if has_quit { Status::Interrupted } else { tally.status(solver.check_unique) })
}

/// Shows one search. `None` if the user quits.
fn watch(
    puzzle: &Sourced<'_>,
    animation: &Animation,
    strategy: Strategy,
    solver: Solver,
) -> Result<Option<Attempt>> {
    let picture = Picture { shape: puzzle.entry.puzzle.shape(), alphabet: puzzle.entry.alphabet };
    let name = puzzle.name().map_or_else(|| puzzle.to_string(), printable);
    let mut show = Show {
        screen: Screen::open(picture, TEXT_LINES)?,
        title: format!("{name}, by {strategy}"),
        puzzle,
        picture,
        strategy,
        every: animation.every,
        delay: animation.delay,
        mode: Mode::Playing,
        guesses: Vec::new(),
        searched: Duration::ZERO,
        resumed: Instant::now(),
    };
    let mut stop = None;
    let run = strategy.run(&puzzle.entry.puzzle, solver.limit(), |frame| {
        show.follow(frame, solver.timeout).map_break(|why| stop = Some(why))
    });
    match stop {
        Some(Stop::Quit) => Ok(None),
        Some(Stop::Failed(error)) => Err(error.into()),
        Some(Stop::TimedOut) | None => {
            Ok(Some(Attempt::of(run, show.searched + show.resumed.elapsed())))
        }
    }
}

enum Stop {
    Quit,
    TimedOut,
    Failed(io::Error),
}

#[derive(PartialEq)]
enum Mode {
    Playing,
    Paused,
    /// At full speed, with a glimpse now and then.
    Finishing,
}

struct Show<'a> {
    screen: Screen,
    title: String,
    puzzle: &'a Sourced<'a>,
    picture: Picture,
    strategy: Strategy,
    every: u64,
    delay: Duration,
    mode: Mode,
    /// The guesses that stand.
    guesses: Vec<Cell>,
    /// The time spent searching before `resumed`. Drawing and waiting do not count.
    searched: Duration,
    resumed: Instant,
}

impl Show<'_> {
    fn follow(&mut self, frame: &Frame<'_>, timeout: Duration) -> ControlFlow<Stop> {
        match frame.action {
            Action::Guess => self.guesses.push(frame.cell),
            Action::Undo => drop(self.guesses.pop()),
            Action::NakedSingle | Action::HiddenSingle(_) => {}
        }
        let moves = frame.moves.total();
        let is_due = match self.mode {
            Mode::Playing => moves.is_multiple_of(self.every),
            Mode::Paused => true,
            Mode::Finishing => false,
        };
        if !is_due && !moves.is_multiple_of(MOVES_BETWEEN_CLOCKS) {
            return Continue(());
        }
        let stretch = self.resumed.elapsed();
        if self.searched + stretch > timeout {
            return Break(Stop::TimedOut);
        }
        if !is_due && stretch < LONGEST_SILENCE {
            return Continue(());
        }
        self.searched += stretch;
        let delay = if is_due { self.delay } else { Duration::ZERO };
        let verdict = self.linger(frame, delay).unwrap_or_else(|error| Break(Stop::Failed(error)));
        self.resumed = Instant::now();
        verdict
    }

    /// Shows `frame` for `delay`, or for as long as the show is paused, and answers keys.
    fn linger(&mut self, frame: &Frame<'_>, delay: Duration) -> io::Result<ControlFlow<Stop>> {
        let until = Instant::now() + delay;
        loop {
            self.screen.draw(&self.lines(frame))?;
            let key = match self.screen.next_event((self.mode != Mode::Paused).then_some(until))? {
                None => return Ok(Continue(())),
                Some(Event::Interrupt) => return Ok(Break(Stop::Quit)),
                Some(Event::Resize | Event::Control(_)) => continue,
                Some(Event::Key(key)) => key,
            };
            match key {
                KeyCode::Char('q') | KeyCode::Esc => return Ok(Break(Stop::Quit)),
                KeyCode::Char(' ') if self.mode == Mode::Paused => self.mode = Mode::Playing,
                KeyCode::Char(' ') => self.mode = Mode::Paused,
                KeyCode::Char('+' | '=') => self.delay /= 2,
                KeyCode::Char('-') => {
                    self.delay =
                        (self.delay * 2).clamp(Duration::from_millis(1), Duration::from_secs(5));
                }
                KeyCode::Right | KeyCode::Enter => {
                    self.mode = if key == KeyCode::Right { Mode::Paused } else { Mode::Finishing };
                    return Ok(Continue(()));
                }
                _ => {}
            }
        }
    }

    fn lines(&self, frame: &Frame<'_>) -> Vec<String> {
        let look = |cell: Cell| match frame.action {
            Action::Undo if cell == frame.cell => Look::Undone,
            _ if self.guesses.contains(&cell) => Look::Guessed,
            _ if self.puzzle.entry.puzzle.given(cell).is_some() => Look::Given,
            _ => Look::Deduced,
        };
        let mut lines = vec![self.title.clone()];
        lines.extend(self.picture.lines(frame.cells, frame.cell, look));
        let paused = if self.mode == Mode::Paused { "  (paused)" } else { "" };
        lines.extend([
            self.passes(frame.action),
            self.sentence(frame),
            format!("{}; depth {}{paused}", describe(frame.moves), self.guesses.len()),
            KEYS.into(),
        ]);
        lines
    }

    /// The strategy's passes, with brackets around the one under way.
    fn passes(&self, current: Action) -> String {
        let passes = [
            ("singles", Action::NakedSingle),
            ("rows", Action::HiddenSingle(UnitKind::Row)),
            ("columns", Action::HiddenSingle(UnitKind::Column)),
            ("boxes", Action::HiddenSingle(UnitKind::Box)),
            ("diagonals", Action::HiddenSingle(UnitKind::Diagonal)),
            ("guess", Action::Guess),
            ("undo", Action::Undo),
        ];
        let is_used = |(_, action): &(&str, Action)| match action {
            Action::Guess | Action::Undo => true,
            Action::HiddenSingle(UnitKind::Diagonal) if !self.picture.shape.has_diagonals() => {
                false
            }
            _ => self.strategy == Strategy::CourseRules,
        };
        let label = |(name, action)| {
            if action == current { format!("[{name}]") } else { format!(" {name} ") }
        };
        passes.into_iter().filter(is_used).map(label).collect()
    }

    fn sentence(&self, &Frame { action, cell, value, .. }: &Frame<'_>) -> String {
        let value = self.picture.alphabet.spell(value);
        match action {
            Action::NakedSingle => format!("{cell} can only be {value}."),
            Action::HiddenSingle(kind) => {
                format!("{cell} is the only place for {value} in its {kind}.")
            }
            Action::Guess => format!("Guess that {cell} is {value}."),
            Action::Undo => format!("Take back the guess that {cell} is {value}."),
        }
    }
}
