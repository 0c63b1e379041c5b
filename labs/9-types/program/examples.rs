//! Given: one example of each model. The book's figures are drawn from these too.

use lab9_types::{Cage, Problem, Value, Variable, classic, colouring, jigsaw, killer, timetable};

/// The side of the killer Sudoku, whose boxes are 2 high and 3 wide.
pub(crate) const KILLER_SIZE: usize = 6;

/// In these pictures, each word is a row. A dot is a blank, and a letter names a region.
pub(crate) const CLASSIC_GIVENS: &str =
    ".598.17.. ......... 738.964.. 8....31.. .1.....2. ..31....6 ..791.543 ......... ..25.769.";
pub(crate) const CLASSIC_BOXES: &str =
    "aaabbbccc aaabbbccc aaabbbccc dddeeefff dddeeefff dddeeefff ggghhhiii ggghhhiii ggghhhiii";

pub(crate) const JIGSAW_REGIONS: &str = "ccaabbd ccaaabd ccabbbd ceabddd feeeegd feegggg fffffgg";
pub(crate) const JIGSAW_GIVENS: &str = "7...3.6 ....1.7 .....6. ....... .6..... 2.3.... 4.5...3";

pub(crate) const KILLER_CAGES: &str = "aabbcc ddeecf gdhhif gjklim gjklnm ooklnn";
pub(crate) const KILLER_TOTALS: [u32; 15] = [9, 6, 12, 15, 3, 4, 6, 9, 7, 7, 14, 10, 6, 13, 5];

/// Country `d` has a ring of five neighbours, so three colours are not enough.
pub(crate) const MAP: &str = "aaabbbgg aadddbgg ccdddegg ccfffeeh cffiiihh";
pub(crate) const COLOURS: [&str; 4] = ["red", "green", "blue", "yellow"];

/// Each exam's name, and the days on which it can be held.
pub(crate) const EXAMS: [(&str, &str); 6] = [
    ("Algebra", "{1, 2, 3}"),
    ("Biology", "{1, 2, 3, 4}"),
    ("Chemistry", "{2, 3, 4}"),
    ("Databases", "{1, 2, 4}"),
    ("Economics", "{3, 4}"),
    ("French", "{1, 3}"),
];
/// The exams of each student.
pub(crate) const STUDENTS: [[Variable; 3]; 4] = [[0, 1, 2], [0, 3, 4], [1, 4, 5], [2, 3, 5]];
/// The first exam of each pair must be on an earlier day than the second.
pub(crate) const ORDER: [(Variable, Variable); 3] = [(0, 3), (2, 1), (2, 4)];

/// The number of the region of each cell of a picture, with 0 for `a`.
pub(crate) fn regions(picture: &str) -> Vec<usize> {
    let letters = picture.bytes().filter(u8::is_ascii_lowercase);
    letters.map(|letter| usize::from(letter - b'a')).collect()
}

pub(crate) fn givens(picture: &str) -> Vec<Option<Value>> {
    picture.bytes().filter(|&cell| cell != b' ').map(|cell| cell.checked_sub(b'0')).collect()
}

/// How many cells a row of a picture has.
pub(crate) fn width(picture: &str) -> usize {
    picture.find(' ').unwrap_or(picture.len())
}

pub(crate) fn classic_problem() -> Problem {
    classic(3, 3, &givens(CLASSIC_GIVENS))
}

pub(crate) fn jigsaw_problem() -> Problem {
    jigsaw(width(JIGSAW_REGIONS), &regions(JIGSAW_REGIONS), &givens(JIGSAW_GIVENS))
}

pub(crate) fn killer_problem() -> Problem {
    let mut cages = KILLER_TOTALS.map(|total| Cage { cells: Vec::new(), total });
    for (cell, cage) in regions(KILLER_CAGES).into_iter().enumerate() {
        cages[cage].cells.push(cell);
    }
    killer(2, KILLER_SIZE / 2, &cages)
}

pub(crate) fn map_problem(colours: Value) -> Problem {
    let countries = regions(MAP);
    let width = width(MAP);
    let mut borders = Vec::new();
    for (cell, &country) in countries.iter().enumerate() {
        let right = if (cell + 1) % width == 0 { None } else { countries.get(cell + 1) };
        let below = countries.get(cell + width);
        for &other in right.into_iter().chain(below) {
            if other != country {
                borders.push((country.min(other), country.max(other)));
            }
        }
    }
    borders.sort_unstable();
    borders.dedup();
    let count = countries.iter().max().map_or(0, |last| last + 1);
    colouring(count, &borders, colours)
}

/// # Errors
/// A message, if the days of an exam cannot be parsed.
pub(crate) fn timetable_problem() -> Result<Problem, String> {
    let mut times = Vec::new();
    for (name, days) in EXAMS {
        let refused =
            |error| format!("your `from_str` refused {days}, the days of {name}: {error}");
        times.push(days.parse().map_err(refused)?);
    }
    Ok(timetable(times, &STUDENTS.map(Vec::from), &ORDER))
}
