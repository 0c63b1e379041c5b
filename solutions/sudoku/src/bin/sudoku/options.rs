//! The flags that several subcommands share.

use std::io::{IsTerminal, stdout};
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use jiff::fmt::friendly::SpanParser;
use sudoku_solver::read::{Boxes, Size};
use sudoku_solver::write::Format;
use sudoku_solver::{Alphabet, Puzzle, Shape};

use crate::words::printable;

/// A parser for one of `choices`, whose names also go into the help and the completions.
pub fn one_of<T>(choices: &'static [(&'static str, T)]) -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync,
{
    PossibleValuesParser::new(choices.iter().map(|(name, _)| name)).map(|chosen| {
        choices.iter().find(|(name, _)| *name == chosen).expect("clap checked the name").1
    })
}

pub const ALPHABETS: &[(&str, Alphabet)] = &[
    ("digits", Alphabet::Digits),
    ("hex", Alphabet::Hex),
    ("letters", Alphabet::Letters),
    ("numbers", Alphabet::Numbers),
];

const FORMATS: &[(&str, Format)] = &[
    ("line", Format::Line),
    ("numbers", Format::Numbers),
    ("grid", Format::Grid),
    ("csv", Format::Csv),
];

/// Reads a time such as `2`, `0.5s` or `10ms`.
pub fn duration(text: &str) -> Result<Duration, String> {
    const YEAR: Duration = Duration::from_secs(365 * 24 * 3600);
    let time = match text.trim().parse::<f64>() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => SpanParser::new().parse_unsigned_duration(text.trim()).ok(),
    };
    match time {
        Some(time) if time <= YEAR => Ok(time),
        _ => Err("write a time of at most a year, in seconds or as 50us, 10ms, 5m or 2h".into()),
    }
}

#[derive(Args)]
pub struct Timeout {
    /// Give up on a puzzle after this long: seconds, or a time such as 10ms or 5m
    #[arg(long = "timeout", value_name = "TIME", default_value = "60", value_parser = timeout)]
    pub each: Duration,
}

fn timeout(text: &str) -> Result<Duration, String> {
    let time = Some(duration(text)?).filter(|time| !time.is_zero());
    time.ok_or_else(|| "a timeout is more than 0; for a very long one, write 24h".into())
}

#[derive(Args)]
pub struct Work {
    /// How many cores to use [default: all]
    #[arg(long, short = 'j', value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Show no progress bar and no summary
    #[arg(long, short)]
    pub quiet: bool,
}

impl Work {
    pub fn threads(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        self.threads.map_or_else(cores, usize::from)
    }
}

#[derive(Args)]
#[command(next_help_heading = "The grid")]
pub struct ShapeFlags {
    /// The side length, from 4 to 25
    #[arg(long, value_name = "N")]
    pub size: Option<Size>,
    /// The rows and columns of a box, such as 3x2 [default: squarest, and wider than high]
    #[arg(long = "box", value_name = "HxW")]
    pub boxes: Option<Boxes>,
    /// Diagonal (X) Sudoku: each of the two diagonals holds every value too
    #[arg(long)]
    pub diagonals: bool,
}

impl ShapeFlags {
    /// The shape that the flags ask for, which by default is 9x9.
    pub fn shape(&self) -> Result<Shape> {
        let by_size = self.size.map(Size::shape);
        let shape = self.boxes.map(Boxes::shape).or(by_size).unwrap_or(Shape::NINE);
        ensure!(
            by_size.is_none_or(|by_size| by_size.size() == shape.size()),
            "--box makes a {shape} grid, which is not the --size given; leave one of them out"
        );
        Ok(if self.diagonals { shape.with_diagonals() } else { shape })
    }
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct OutputFlags {
    /// How to lay out a puzzle [default: grid on a terminal, and line elsewhere]
    #[arg(long, short, value_parser = one_of(FORMATS))]
    format: Option<Format>,
    /// How to spell its values [default: as the input does]
    #[arg(long, value_name = "ALPHABET", value_parser = one_of(ALPHABETS))]
    spell: Option<Alphabet>,
}

impl OutputFlags {
    pub fn printer(&self) -> Printer {
        let usual = if stdout().is_terminal() { Format::Grid } else { Format::Line };
        Printer { format: self.format.unwrap_or(usual), spell: self.spell }
    }
}

/// Lets a script pass the same `--format` to a command whose answers are single lines anyway.
#[derive(Args)]
pub struct AlwaysOneLine {
    #[arg(long, short, hide = true, value_parser = ["line", "numbers"])]
    format: Option<String>,
}

/// Writes one answer for each puzzle.
#[derive(Clone, Copy)]
pub struct Printer {
    format: Format,
    spell: Option<Alphabet>,
}

impl Printer {
    pub const GRID: Self = Self { format: Format::Grid, spell: None };

    pub fn puzzle(self, out: &mut Vec<u8>, name: Option<&str>, puzzle: &Puzzle, read_in: Alphabet) {
        self.framed(out, name, |out| self.format.write(out, puzzle, self.spell.unwrap_or(read_in)));
    }

    /// Like [`puzzle`](Self::puzzle), but a solution on one line is its cells and nothing else.
    /// Scripts compare such lines, and have no use for a comment on how to read them.
    pub fn solution(self, out: &mut Vec<u8>, name: Option<&str>, grid: &Puzzle, read_in: Alphabet) {
        let start = out.len();
        self.puzzle(out, name, grid, read_in);
        let is_longer = out.len() - start > grid.as_cells().len() + 1;
        if is_longer
            && matches!(self.format, Format::Line | Format::Numbers)
            && out[start..].contains(&b'#')
        {
            let cells = out[start..].iter().take_while(|&&byte| byte != b' ').count();
            out.truncate(start + cells);
            out.push(b'\n');
        }
    }

    /// Writes `words` in a puzzle's place.
    pub fn words(self, out: &mut Vec<u8>, name: Option<&str>, words: &str) {
        self.framed(out, name, |out| out.extend(words.bytes().chain([b'\n'])));
    }

    fn framed(self, out: &mut Vec<u8>, name: Option<&str>, body: impl FnOnce(&mut Vec<u8>)) {
        if let (Format::Grid, Some(name)) = (self.format, name) {
            out.extend(format!("Puzzle: {}\n", printable(name)).bytes());
        }
        body(out);
        if matches!(self.format, Format::Grid | Format::Csv) {
            out.push(b'\n');
        }
    }
}

#[test]
fn each_spelling_of_a_time_is_read() {
    let spellings = [
        ("2", 2_000_000),
        ("0.5", 500_000),
        ("0.5s", 500_000),
        ("50us", 50),
        ("50µs", 50),
        ("10ms", 10_000),
        ("5m", 300_000_000),
        ("5 min", 300_000_000),
        ("2h", 7_200_000_000),
    ];
    for (text, microseconds) in spellings {
        assert_eq!(duration(text), Ok(Duration::from_micros(microseconds)), "{text}");
    }
    assert!(duration("-1s").is_err());
}
