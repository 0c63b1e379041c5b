//! A seeded property: in every layout, a puzzle is read back or refused, and never misread.
//!
//! `PUZZLES=5000 cargo test -p sudoku-tools --test read_any_layout -- --nocapture`
//! tries more, and prints the share that each layout has refused.

use fastrand::Rng;
use sudoku_kit::{Puzzle, Shape};
use sudoku_tools::read::read_all;

const WRITTEN: &[&str] = &[".", "0", "-", "*", "_", "x", "?"];
const CODED: &[&str] = &["0", "-1", "null", "None", "\"\"", "\".\""];
const IN_JSON: &[&str] = &["0", "-1", "null", "\"\"", "\".\""];
const DELIMITERS: &[&str] = &["\t", ",", ";"];
const ANY: &[&str] = &["", " ", ",", ", ", ";", "\t", " | "];

/// A puzzle's cells as they will be written.
struct Sheet<'a> {
    rows: Vec<Vec<String>>,
    between: &'a str,
    shape: Shape,
}

impl Sheet<'_> {
    fn lines(&self, line: impl Fn(&[String]) -> String) -> String {
        self.rows.iter().map(|row| line(row) + "\n").collect()
    }

    fn grid(&self) -> String {
        self.lines(|row| row.join(self.between))
    }

    fn line(&self) -> String {
        self.rows.concat().join(self.between) + "\n"
    }

    fn boxes(&self, row: &[String], wall: &str) -> String {
        let boxes = row.chunks(self.shape.box_width()).map(|cells| cells.join(self.between));
        boxes.collect::<Vec<_>>().join(wall)
    }

    fn drawn(&self, framed: bool) -> String {
        let edge = |row| if framed { format!("| {row} |") } else { row };
        let rows: Vec<String> =
            self.rows.iter().map(|row| edge(self.boxes(row, " | ")) + "\n").collect();
        let border =
            rows[0].trim_end_matches('\n').chars().map(|c| if c == '|' { '+' } else { '-' });
        let border = border.collect::<String>() + "\n";
        let bands: Vec<String> = rows.chunks(self.shape.box_height()).map(<[_]>::concat).collect();
        let frame = if framed { &border } else { "" };
        format!("{frame}{}{frame}", bands.join(&border))
    }

    fn array(&self, between_rows: &str) -> String {
        let rows = self.rows.iter().map(|row| format!("[{}]", row.join(self.between)));
        format!("[{}]", rows.collect::<Vec<_>>().join(between_rows))
    }
}

fn trimmed(text: String) -> String {
    text.lines().map(|line| line.trim_end().to_owned() + "\n").collect()
}

fn wrapped(line: String, width: usize) -> String {
    line.trim()
        .as_bytes()
        .chunks(width)
        .map(|part| format!("{}\n", str::from_utf8(part).unwrap()))
        .collect()
}

/// A name, the separators, the blanks, and how to write it.
type Layout =
    (&'static str, &'static [&'static str], &'static [&'static str], fn(&Sheet) -> String);

const LAYOUTS: &[Layout] = &[
    ("rows", ANY, WRITTEN, |sheet| sheet.grid()),
    ("spaced boxes", &["", " ", ","], WRITTEN, |s| {
        s.lines(|row| s.boxes(row, &format!("{} ", s.between)))
    }),
    ("drawing", &["", " "], WRITTEN, |sheet| sheet.drawn(true)),
    ("one line", ANY, WRITTEN, |sheet| sheet.line()),
    ("table", &[""], WRITTEN, |sheet| format!("id,level,puzzle\n7,hard,{}", sheet.line())),
    ("wrapped", &[""], &[".", "0"], |sheet| wrapped(sheet.line(), 27)),
    ("sheet", DELIMITERS, &[""], |sheet| sheet.grid()),
    ("sheet with a title", DELIMITERS, &["", "0"], |s| {
        format!("Monday{}\n{}", s.between.repeat(s.rows.len() - 1), s.grid())
    }),
    ("sheet, trimmed", &["\t"], &[""], |sheet| trimmed(sheet.grid())),
    ("sheet on one line", DELIMITERS, &[""], |sheet| sheet.line()),
    ("spaces in rows", &["", " "], &[" "], |sheet| sheet.grid()),
    ("spaces in rows, trimmed", &["", " "], &[" "], |sheet| trimmed(sheet.grid())),
    ("spaces in a drawing", &["", " "], &[" "], |sheet| sheet.drawn(true)),
    ("spaces, no frame", &["", " "], &[" "], |sheet| sheet.drawn(false)),
    ("spaces on one line", &[""], &[" "], |sheet| sheet.line()),
    ("source code", &[", ", ","], CODED, |sheet| format!("board = {}\n", sheet.array(",\n    "))),
    ("JSON", &[", ", ","], IN_JSON, |sheet| format!("{{\"board\": {}}}\n", sheet.array(","))),
    ("JSON, a cell a line", &[",\n"], IN_JSON, |sheet| {
        sheet.array(",\n").replace('[', "[\n") + "\n"
    }),
];

/// Some cells of a solved grid. An `awkward` puzzle is very sparse, or has empty rows and columns.
fn random(rng: &mut Rng, shape: Shape, awkward: bool) -> Puzzle {
    let (size, height, width) = (shape.size(), shape.box_height(), shape.box_width());
    let mut names: Vec<u8> = shape.values().collect();
    rng.shuffle(&mut names);
    let density =
        if awkward { rng.choice([0.05, 0.15, 0.4]).unwrap() } else { 0.3 + 0.4 * rng.f64() };
    let mut line = || awkward.then_some(rng.choice([0, size - 1, size / 2, size]).unwrap());
    let (rows, column) = ([line(), line()], line());
    let cell = |at: usize| {
        let (r, c) = (at / size, at % size);
        let is_given = rng.f64() < density && !rows.contains(&Some(r)) && column != Some(c);
        u8::from(is_given) * names[(r % height * width + r / height + c) % size]
    };
    Puzzle::from_cells(shape, (0..size * size).map(cell).collect()).unwrap()
}

#[test]
fn read_back_or_refused_but_never_misread() {
    let count: u32 = std::env::var("PUZZLES").map_or(50, |count| count.parse().unwrap());
    let (mut rng, mut misread) = (Rng::with_seed(17), Vec::new());
    println!("{:24} refused: usual 9x9, other sizes, awkward", "");
    for &(name, separators, blanks, write) in LAYOUTS {
        let shares = [(true, false), (false, false), (false, true)].map(|(is_nine, awkward)| {
            let mut refused = 0;
            for _ in 0..count {
                let others = [Shape::FOUR, Shape::SIX, Shape::SIXTEEN, Shape::NINE];
                let shape = if is_nine {
                    Shape::NINE
                } else {
                    others[rng.usize(..3 + usize::from(awkward))]
                };
                let puzzle = random(&mut rng, shape, awkward);
                let (between, blank) =
                    (*rng.choice(separators).unwrap(), *rng.choice(blanks).unwrap());
                let spell = |&value: &u8| match value {
                    0 => blank.to_owned(),
                    _ if between.contains([',', ';', '\t']) => value.to_string(),
                    _ => sudoku_kit::symbol(value).to_string(),
                };
                let rows = puzzle
                    .as_cells()
                    .chunks(shape.size())
                    .map(|row| row.iter().map(spell).collect());
                let text = write(&Sheet { rows: rows.collect(), between, shape });
                let text = text.replace('\n', rng.choice(["\n", "\r\n"]).unwrap());
                match read_all(text.as_bytes()).as_deref() {
                    Ok([entry]) if entry.puzzle == puzzle => {}
                    Ok(entries) => misread.push(format!("{name}: {puzzle} as {entries:?}\n{text}")),
                    Err(_) => refused += 1,
                }
            }
            100.0 * f64::from(refused) / f64::from(count)
        });
        println!("{name:24} {shares:5.1?}");
        assert!(shares[0] <= 10.0, "{name} has {}% refused", shares[0]);
    }
    assert!(misread.is_empty(), "{} were misread, such as\n{}", misread.len(), misread[0]);
}
