//! Seeded properties: what is written is read back, and damage never passes in silence.

use std::io::{self, Read};

use fastrand::Rng;
use sudoku_kit::{Puzzle, Shape};
use sudoku_tools::Alphabet;
use sudoku_tools::read::read_all;
use sudoku_tools::write::Format;

const FORMATS: [Format; 4] = [Format::Line, Format::Numbers, Format::Grid, Format::Csv];
const ALPHABETS: [Alphabet; 4] =
    [Alphabet::Digits, Alphabet::Hex, Alphabet::Letters, Alphabet::Numbers];

fn shapes() -> impl Iterator<Item = Shape> {
    (2..=12).flat_map(|height| (2..=12).filter_map(move |width| Shape::new(height, width)))
}

/// Each cell is given with the chance `density`. The givens need not keep the rules.
fn random(rng: &mut Rng, shape: Shape, density: f64, highest: u8) -> Puzzle {
    let cell = |_| if rng.f64() < density { rng.u8(1..=highest) } else { 0 };
    Puzzle::from_cells(shape, shape.cells().map(cell).collect()).unwrap()
}

fn written(format: Format, puzzles: &[Puzzle], alphabet: Alphabet) -> String {
    let mut out = Vec::new();
    puzzles.iter().for_each(|puzzle| format.write(&mut out, puzzle, alphabet));
    String::from_utf8(out).unwrap()
}

fn puzzles_in(input: impl Read) -> Result<Vec<Puzzle>, String> {
    let entries = read_all(input).map_err(|error| error.to_string())?;
    Ok(entries.into_iter().map(|entry| entry.puzzle).collect())
}

#[test]
fn every_shape_in_every_format_and_alphabet() {
    let mut rng = Rng::with_seed(1);
    for shape in shapes() {
        let size = shape.size() as u8;
        let kinds =
            [(0.0, size), (0.01, size), (0.1, 4), (0.4, size), (1.0, size), (0.9, size - 1)];
        for (format, alphabet) in FORMATS.into_iter().flat_map(|f| ALPHABETS.map(|a| (f, a))) {
            let puzzles = kinds.map(|(density, highest)| {
                let shape = if rng.u8(..4) == 0 { shape.with_diagonals() } else { shape };
                random(&mut rng, shape, density, highest)
            });
            let text = written(format, &puzzles, alphabet);
            assert_eq!(puzzles_in(text.as_bytes()), Ok(puzzles.to_vec()), "\n{text}");
        }
    }
}

#[test]
fn a_lone_puzzle_keeps_its_alphabet() {
    let mut rng = Rng::with_seed(2);
    for shape in [Shape::FOUR, Shape::NINE, Shape::SIXTEEN, Shape::TWENTY_FIVE] {
        for (format, alphabet) in FORMATS.into_iter().flat_map(|f| ALPHABETS.map(|a| (f, a))) {
            for density in [0.02, 0.1, 0.5, 1.0] {
                let highest = rng.u8(shape.values());
                let puzzle = [random(&mut rng, shape, density, highest)];
                let text = written(format, &puzzle, alphabet);
                let entry = read_all(text.as_bytes()).unwrap().remove(0);
                assert_eq!(entry.puzzle, puzzle[0], "\n{text}");
                // Below ten, numbers and digits are the same.
                if alphabet != Alphabet::Numbers && entry.puzzle.givens().count() > 0 {
                    assert_eq!(written(format, &puzzle, entry.alphabet), text);
                }
            }
        }
    }
}

#[test]
fn the_courses_puzzles_in_one_file_of_each_format() {
    let puzzles = puzzles_in(&include_bytes!("../../../puzzles.txt")[..]).unwrap();
    for (format, alphabet) in FORMATS.into_iter().flat_map(|f| ALPHABETS.map(|a| (f, a))) {
        let text = written(format, &puzzles, alphabet);
        assert_eq!(puzzles_in(text.as_bytes()).as_ref(), Ok(&puzzles), "{format:?} {alphabet}");
    }
}

/// Hands over its bytes a few at a time.
struct Trickle<'a>(&'a [u8], Rng);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.1.usize(1..8).min(buffer.len());
        self.0.read(&mut buffer[..count])
    }
}

#[test]
fn input_may_arrive_in_any_pieces() {
    let mut rng = Rng::with_seed(3);
    let puzzles: Vec<Puzzle> = (0..20).map(|_| random(&mut rng, Shape::NINE, 0.3, 9)).collect();
    for format in FORMATS {
        let text = format!("🧩 Twenty\n{}", written(format, &puzzles, Alphabet::Digits));
        let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let expected = read_all(text.as_bytes()).unwrap();
        for bytes in [text.encode_utf16().flat_map(u16::to_le_bytes).collect(), text.into_bytes()] {
            assert_eq!(read_all(Trickle(&bytes, rng.fork())).unwrap(), expected);
        }
    }
}

#[test]
fn a_lost_extra_or_foreign_cell_is_always_an_error() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..3000 {
        let shape = rng.choice([Shape::FOUR, Shape::SIX, Shape::NINE, Shape::SIXTEEN]).unwrap();
        let size = shape.size() as u8;
        let puzzles: Vec<Puzzle> = (0..3).map(|_| random(&mut rng, shape, 0.5, size)).collect();
        let format = rng.choice([Format::Line, Format::Grid]).unwrap();
        let mut text = written(format, &puzzles, Alphabet::Digits);
        let cells: Vec<_> = text.match_indices(|c: char| c == '.' || c.is_alphanumeric()).collect();
        let at = rng.choice(cells).unwrap().0;
        text.replace_range(at..=at, rng.choice(["", "1.", "z", "é", "zz", "%", "#"]).unwrap());
        // A sign at the start of a line makes it a comment, as its author would want.
        let commented_out = text.starts_with('#') || text.contains("\n#");
        assert!(commented_out || puzzles_in(text.as_bytes()).is_err(), "\n{text}");
    }
}
