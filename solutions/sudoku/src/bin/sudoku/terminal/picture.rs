//! A grid as lines for the screen. Whatever a colour says, a mark says too.

use std::sync::LazyLock;

use crossterm::style::{Color, ContentStyle, Stylize};
use sudoku_solver::{Alphabet, Cell, Shape, UnitKind, Value};

static HAS_COLOUR: LazyLock<bool> =
    LazyLock::new(|| std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()));

#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    Given,
    Deduced,
    Guessed,
    Undone,
    Conflict,
}

#[derive(Clone, Copy)]
pub struct Picture {
    pub shape: Shape,
    pub alphabet: Alphabet,
}

impl Picture {
    pub fn width(self) -> usize {
        self.border(['+'; 3]).chars().count()
    }

    pub fn height(self) -> usize {
        self.shape.size() + self.shape.size() / self.shape.box_height() + 1
    }

    /// Draws `cells`, in which 0 is a blank, with `focus` in reverse video.
    pub fn lines(self, cells: &[Value], focus: Cell, look: impl Fn(Cell) -> Look) -> Vec<String> {
        let mut lines = vec![self.border(['┌', '┬', '┐'])];
        for (row, values) in cells.chunks(self.shape.size()).enumerate() {
            if row > 0 && row.is_multiple_of(self.shape.box_height()) {
                lines.push(self.border(['├', '┼', '┤']));
            }
            let mut line = String::new();
            for (column, &value) in values.iter().enumerate() {
                if column.is_multiple_of(self.shape.box_width()) {
                    line.push('│');
                }
                let cell = Cell::new(row, column);
                line += &self.cell(cell, value, look(cell), cell == focus);
            }
            lines.push(line + "│");
        }
        lines.push(self.border(['└', '┴', '┘']));
        lines
    }

    /// The room for a value, without its mark. The largest grids do without a margin.
    fn value_width(self) -> usize {
        let widest = self.alphabet.spell(*self.shape.values().end()).len();
        if self.shape.size() <= 16 { 2 } else { widest }
    }

    fn border(self, [left, between, right]: [char; 3]) -> String {
        let dashes = "─".repeat((self.value_width() + 1) * self.shape.box_width());
        let boxes = vec![dashes; self.shape.size() / self.shape.box_width()];
        format!("{left}{}{right}", boxes.join(&between.to_string()))
    }

    fn cell(self, cell: Cell, value: Value, look: Look, is_focus: bool) -> String {
        let (mark, colour) = match look {
            Look::Given => (' ', None),
            Look::Deduced => (' ', (value != 0).then_some(Color::DarkCyan)),
            Look::Guessed => ('?', Some(Color::DarkYellow)),
            Look::Undone => ('x', Some(Color::Red)),
            Look::Conflict => ('!', Some(Color::Red)),
        };
        let mut style = ContentStyle::new();
        if *HAS_COLOUR {
            style.foreground_color = colour;
        }
        if matches!(look, Look::Given | Look::Conflict) {
            style = style.bold();
        }
        if self.shape.units_of(cell).any(|unit| unit.kind() == UnitKind::Diagonal) {
            style = style.underlined();
        }
        if is_focus {
            style = style.reverse();
        }
        let symbol = if value == 0 { "." } else { self.alphabet.spell(value) };
        style.apply(format!("{symbol:>0$}{mark}", self.value_width())).to_string()
    }
}
