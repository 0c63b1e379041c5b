//! The grid that is being typed in. It knows nothing of the terminal but its keys.

use crossterm::event::KeyCode;
use sudoku_solver::{Alphabet, Cell, Puzzle, Solutions, Value, conflicts};

use crate::terminal::{Look, Picture};
use crate::words::counted;

/// The lines of text around the grid.
pub const TEXT_LINES: usize = 3;

pub struct Editor {
    puzzle: Puzzle,
    alphabet: Alphabet,
    cursor: Cell,
    /// Shown in the blanks, until the puzzle changes.
    solution: Option<Puzzle>,
    /// Shown until the next key.
    message: Option<String>,
}

impl Editor {
    pub fn new(puzzle: Puzzle, alphabet: Alphabet) -> Self {
        // A value is one key, so 10 has to be A.
        let alphabet = if alphabet == Alphabet::Numbers { Alphabet::Digits } else { alphabet };
        Self { puzzle, alphabet, cursor: Cell::new(0, 0), solution: None, message: None }
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub fn picture(&self) -> Picture {
        Picture { shape: self.puzzle.shape(), alphabet: self.alphabet }
    }

    pub fn say(&mut self, message: impl Into<String>) {
        self.message = Some(message.into());
    }

    pub fn show(&mut self, found: Solutions) {
        self.say(match (found.count, self.conflict()) {
            (0, Some(conflict)) => format!("No solution: {conflict}"),
            (0, None) => "No solution.".into(),
            (1, _) => "Solved. This is the only solution.".into(),
            _ => "There are several solutions. This is one of them.".into(),
        });
        self.solution = found.first;
    }

    pub fn press(&mut self, key: KeyCode) {
        self.message = None;
        let size = self.puzzle.shape().size();
        let Cell { row, column } = self.cursor;
        let back = |line| (line + size - 1) % size;
        let on = |line| (line + 1) % size;
        match key {
            KeyCode::Up => self.cursor.row = back(row),
            KeyCode::Down => self.cursor.row = on(row),
            KeyCode::Left => self.cursor.column = back(column),
            KeyCode::Right => self.cursor.column = on(column),
            KeyCode::Home => self.cursor.column = 0,
            KeyCode::End => self.cursor.column = size - 1,
            KeyCode::Delete => self.set(None),
            KeyCode::Backspace => {
                // Typing stops on the last cell, so there it is the cell itself that was typed last.
                let is_last = self.cursor == Cell::new(size - 1, size - 1);
                if !is_last || self.puzzle.given(self.cursor).is_none() {
                    self.step(-1);
                }
                self.set(None);
            }
            KeyCode::Char(symbol) => self.type_in(symbol),
            _ => {}
        }
    }

    fn type_in(&mut self, symbol: char) {
        let is_spelt =
            |&value: &Value| self.alphabet.spell(value).chars().eq([symbol.to_ascii_uppercase()]);
        let value = self.puzzle.shape().values().find(is_spelt);
        if value.is_some() || matches!(symbol, '.' | '0' | ' ') {
            self.set(value);
            self.step(1);
        } else {
            self.say(format!(
                "{symbol:?} is not a value here. Type {}, or . for a blank.",
                self.values()
            ));
        }
    }

    fn set(&mut self, given: Option<Value>) {
        self.puzzle.set(self.cursor, given);
        self.solution = None;
    }

    /// Moves in reading order, and stops at either end.
    fn step(&mut self, by: isize) {
        let shape = self.puzzle.shape();
        let position = shape.index_of(self.cursor).saturating_add_signed(by);
        self.cursor = shape.cells().nth(position).unwrap_or(self.cursor);
    }

    /// Such as `1-9 A-G`.
    fn values(&self) -> String {
        let all: Vec<&str> =
            self.puzzle.shape().values().map(|it| self.alphabet.spell(it)).collect();
        let runs = all.chunk_by(|&one, _| one != "9").map(|run| match run {
            [first, .., last] => format!("{first}-{last}"),
            _ => run.concat(),
        });
        runs.collect::<Vec<_>>().join(" ")
    }

    fn conflict(&self) -> Option<String> {
        // The one at the cursor, if there is one, is the one that the user is looking for.
        let conflict = conflicts(&self.puzzle).min_by_key(|it| !it.cells.contains(&self.cursor))?;
        Some(format!("{}.", conflict.describe(self.alphabet.spell(conflict.value))))
    }

    pub fn lines(&self) -> Vec<String> {
        let clashing: Vec<Cell> =
            conflicts(&self.puzzle).flat_map(|conflict| conflict.cells).collect();
        let look = |cell| match self.puzzle.given(cell) {
            _ if clashing.contains(&cell) => Look::Conflict,
            Some(_) => Look::Given,
            None => Look::Deduced,
        };
        let givens = counted(self.puzzle.givens().count() as u64, "given");
        let shown = self.solution.as_ref().unwrap_or(&self.puzzle);
        let mut lines = vec![format!("{}, {givens}, at {}", self.puzzle.shape(), self.cursor)];
        lines.extend(self.picture().lines(shown.as_cells(), self.cursor, look));
        lines.push(self.message.clone().or_else(|| self.conflict()).unwrap_or_default());
        lines.push(format!(
            "Arrows move  {} fill  . blank  Enter solve  Ctrl-S save  Esc finish",
            self.values()
        ));
        lines
    }
}

#[cfg(test)]
mod tests {
    use sudoku_solver::Shape;

    use super::*;

    fn typed(text: &str, alphabet: Alphabet) -> Editor {
        let mut editor = Editor::new(Puzzle::blank(Shape::FOUR), alphabet);
        for symbol in text.chars() {
            editor.press(KeyCode::Char(symbol));
        }
        editor
    }

    #[test]
    fn typing_runs_on_in_reading_order_and_skips_what_is_no_value() {
        assert_eq!(typed("12 095.3", Alphabet::Digits).puzzle.to_string(), "12...3..........");
        assert_eq!(typed("0.3", Alphabet::Hex).puzzle.to_string(), "1.4.............");
        assert_eq!(typed("aD", Alphabet::Letters).puzzle.to_string(), "14..............");
    }

    #[test]
    fn the_hint_names_the_keys() {
        let hint = |shape, alphabet| Editor::new(Puzzle::blank(shape), alphabet).values();
        assert_eq!(hint(Shape::NINE, Alphabet::Digits), "1-9");
        assert_eq!(hint(Shape::SIXTEEN, Alphabet::Hex), "0-9 A-F");
    }

    #[test]
    fn backspace_takes_back_what_was_typed_last() {
        for (text, left) in [("12", "1..............."), ("1234341221434321", "123434122143432.")] {
            let mut editor = typed(text, Alphabet::Digits);
            editor.press(KeyCode::Backspace);
            assert_eq!(editor.puzzle.to_string(), left);
        }
    }

    #[test]
    fn arrows_wrap_and_a_conflict_marks_both_cells() {
        let mut editor = typed("3", Alphabet::Digits);
        [KeyCode::Left, KeyCode::Up, KeyCode::Char('3')]
            .into_iter()
            .for_each(|key| editor.press(key));
        let screen = editor.lines().join("\n");
        assert_eq!(screen.matches("3!").count(), 2, "{screen}");
        assert!(screen.contains("3 is given twice in column 1, at r1c1 and r4c1."), "{screen}");
    }
}
