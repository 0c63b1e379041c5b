use std::fmt;
use std::str::FromStr;

use crate::{Cell, Shape, Value, symbol, value_of};

/// A Sudoku as it is printed: some cells are given, and the rest are blank.
///
/// The givens may break the rules. Finding that out is a solver's job.
///
/// ```
/// use sudoku_kit::{Cell, Puzzle};
///
/// let puzzle: Puzzle = "12.. .... .... ...4".parse().unwrap();
/// assert_eq!(puzzle.given(Cell::new(0, 1)), Some(2));
/// assert_eq!(puzzle.given(Cell::new(0, 2)), None);
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Puzzle {
    shape: Shape,
    /// In reading order, with 0 for a blank.
    cells: Vec<Value>,
}

impl Puzzle {
    /// A puzzle with no givens.
    pub fn blank(shape: Shape) -> Self {
        Self { shape, cells: vec![0; shape.cell_count()] }
    }

    /// The puzzle with these cells in reading order, 0 standing for a blank, if they fit `shape`.
    pub fn from_cells(shape: Shape, cells: Vec<Value>) -> Option<Self> {
        let largest = cells.iter().copied().max()?;
        let fits = cells.len() == shape.cell_count() && usize::from(largest) <= shape.size();
        fits.then_some(Self { shape, cells })
    }

    /// The puzzle's shape.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Every cell in reading order, with 0 for a blank.
    pub fn as_cells(&self) -> &[Value] {
        &self.cells
    }

    /// The value given in `cell`, or `None` for a blank.
    #[track_caller]
    pub fn given(&self, cell: Cell) -> Option<Value> {
        Some(self.cells[self.shape.index_of(cell)]).filter(|&value| value != 0)
    }

    /// Every given with its cell, in reading order.
    pub fn givens(&self) -> impl Iterator<Item = (Cell, Value)> {
        self.shape.cells().filter_map(|cell| Some((cell, self.given(cell)?)))
    }

    /// Gives `cell` a value, or blanks it.
    ///
    /// # Panics
    /// If the cell or the value does not fit the shape.
    #[track_caller]
    pub fn set(&mut self, cell: Cell, given: Option<Value>) {
        if let Some(value) = given {
            assert!(
                self.shape.values().contains(&value),
                "a {} puzzle has no value {value}",
                self.shape
            );
        }
        self.cells[self.shape.index_of(cell)] = given.unwrap_or(0);
    }
}

/// One line, with `.` for a blank.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let draw = |&value: &Value| if value == 0 { '.' } else { symbol(value) };
        f.write_str(&self.cells.iter().map(draw).collect::<String>())
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Reads a puzzle written in code, ignoring white space. The crate `sudoku-tools` reads files.
impl FromStr for Puzzle {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let cells = text
            .chars()
            .filter(|character| !character.is_whitespace())
            .map(|character| match character {
                '.' | '0' => Ok(0),
                _ => value_of(character)
                    .ok_or(format!("`{character}` is neither a value nor a blank")),
            })
            .collect::<Result<Vec<Value>, String>>()?;
        let shape = Shape::for_size(cells.len().isqrt())
            .filter(|shape| shape.cell_count() == cells.len())
            .ok_or(format!("{} cells do not make a grid; a 9x9 has 81", cells.len()))?;
        Self::from_cells(shape, cells).ok_or(format!("a value is too large for a {shape} grid"))
    }
}
