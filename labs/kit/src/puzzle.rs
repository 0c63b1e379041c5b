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
        let value = self.cells[self.shape.index_of(cell)];
        if value == 0 { None } else { Some(value) }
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

/// Reads a puzzle that is written in code, with `.` or `0` for a blank.
///
/// White space is ignored, and so are the borders of a drawn grid. The crate `sudoku-tools` reads
/// files, which have many more layouts.
///
/// ```
/// use sudoku_kit::Puzzle;
///
/// let drawn = "
///     +-----+-----+
///     | 1 2 | . . |
///     | . . | . . |
///     +-----+-----+
///     | . . | . . |
///     | . . | . 4 |
///     +-----+-----+";
/// assert_eq!(drawn.parse::<Puzzle>(), "1200 0000 0000 0004".parse());
/// assert!("12-- ---- ---- ---4".parse::<Puzzle>().is_err());
/// ```
impl FromStr for Puzzle {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut cells = Vec::new();
        for line in text.lines() {
            if is_border(line) {
                continue;
            }
            for character in line.chars() {
                if character == '.' || character == '0' {
                    cells.push(0);
                } else if let Some(value) = value_of(character) {
                    cells.push(value);
                } else if character != '|' && !character.is_whitespace() {
                    return Err(format!("`{character}` is neither a value nor a blank"));
                }
            }
        }
        let Some(shape) = Shape::for_cell_count(cells.len()) else {
            return Err(format!("{} cells do not make a grid; a 9x9 has 81", cells.len()));
        };
        Self::from_cells(shape, cells).ok_or(format!("a value is too large for a {shape} grid"))
    }
}

/// Whether `line` is a border such as `+-----+-----+`.
fn is_border(line: &str) -> bool {
    line.contains('+') && line.chars().all(|character| "+-| \t".contains(character))
}
