//! What a user can say about a file that could be read in two ways.

use std::str::FromStr;

use sudoku_kit::Shape;

use crate::Alphabet;

/// Each field is a flag that an error may name. By default the reader works it out from the file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// `--size N`: every puzzle has this side length.
    pub size: Option<Size>,
    /// `--box HxW`: every puzzle has such boxes.
    pub boxes: Option<Boxes>,
    /// `--alphabet NAME`: how the values are spelt.
    pub alphabet: Option<Alphabet>,
    /// `--column N|NAME`: where the puzzles are, in a table with several on a line.
    pub column: Option<Column>,
    /// `--diagonals`: the two diagonals are units too.
    pub diagonals: bool,
    /// `--classic`: a title such as "Killer" or "Diagonal" does not change the rules.
    pub classic: bool,
}

impl Options {
    /// Sets `flag`, taking a `value` if it needs one. Returns whether it is one of these flags.
    pub(crate) fn set(
        &mut self,
        flag: &str,
        value: impl FnOnce() -> Option<String>,
    ) -> Result<bool, String> {
        fn parse<T: FromStr<Err = String>>(flag: &str, value: Option<String>) -> Result<T, String> {
            value.unwrap_or_default().parse().map_err(|cause| format!("{flag}: {cause}"))
        }
        match flag {
            "--size" => self.size = Some(parse(flag, value())?),
            "--box" => self.boxes = Some(parse(flag, value())?),
            "--alphabet" => self.alphabet = Some(parse(flag, value())?),
            "--column" => self.column = Some(parse(flag, value())?),
            "--diagonals" => self.diagonals = true,
            "--classic" => self.classic = true,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// How to read one puzzle: by these flags, and by those of its `comment` where these are not set.
    pub(super) fn or(&self, comment: &Self) -> Self {
        Self {
            size: self.size.or(comment.size),
            boxes: self.boxes.or(comment.boxes),
            alphabet: self.alphabet.or(comment.alphabet),
            column: None,
            diagonals: self.diagonals || comment.diagonals,
            classic: self.classic || comment.classic,
        }
    }

    /// The side length, if a flag gives it.
    pub(super) fn side(&self) -> Option<usize> {
        self.size.map(Size::shape).or(self.boxes.map(Boxes::shape)).map(Shape::size)
    }

    /// The shape of a puzzle that has this size, and whose borders show the `drawn` shape.
    pub(super) fn shape(&self, size: usize, drawn: Option<Shape>) -> Result<Shape, String> {
        let flags =
            [("--size", self.size.map(Size::shape)), ("--box", self.boxes.map(Boxes::shape))];
        for (flag, shape) in flags {
            if let Some(shape) = shape
                && shape.size() != size
            {
                return Err(format!("this puzzle is {size}x{size}, but {flag} asks for {shape}"));
            }
        }
        let shape = self.boxes.map(Boxes::shape).or(drawn).or_else(|| Shape::for_size(size));
        let shape = shape.ok_or_else(|| format!("no grid is {size} cells wide"))?;
        Ok(if self.diagonals { shape.with_diagonals() } else { shape })
    }
}

/// A side length that some grid has, such as `9`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size(Shape);

impl Size {
    /// The usual shape of this size.
    pub fn shape(self) -> Shape {
        self.0
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let side = match text.split_once(['x', 'X']) {
            Some((rows, columns)) if rows == columns => rows,
            _ => text,
        };
        side.parse().ok().and_then(Shape::for_size).map(Self).ok_or_else(|| {
            "a size is a number from 4 to 25 that is not prime, such as 9 or 16".into()
        })
    }
}

/// The height and width of a box, such as `2x3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Boxes(Shape);

impl Boxes {
    /// The shape with such boxes.
    pub fn shape(self) -> Shape {
        self.0
    }
}

impl FromStr for Boxes {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let sides = text.split_once(['x', 'X']);
        let shape =
            sides.and_then(|(height, width)| Shape::new(height.parse().ok()?, width.parse().ok()?));
        shape.map(Self).ok_or_else(|| {
            "a box is rows x columns, such as 2x3: at least 2x2, and at most 25 cells".into()
        })
    }
}

/// A column of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Column {
    /// By its place, from 1.
    Number(usize),
    /// By its heading, in either letter case.
    Named(String),
}

impl FromStr for Column {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.parse() {
            Ok(number @ 1..) => Ok(Self::Number(number)),
            Err(_) if !text.is_empty() => Ok(Self::Named(text.into())),
            _ => Err("a column is a number from 1, or a heading".into()),
        }
    }
}
