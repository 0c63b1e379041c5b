//! Files of the kinds that people bring: pastes, programs' output, JSON, and other variants.

use std::fs;
use std::path::Path;

use sudoku_kit::Shape;
use sudoku_tools::read::{Entry, Options, Reader, read_all};
use sudoku_tools::write::Format;

const NINE: &str =
    ".2.4.67..4..78..2.7....3..6..4.6.8..5.7...2.4.9..3.5..3..6....2.7..12..5..23.5.7.";
const JIGSAW: &str = include_str!("files/jigsaw.txt");

fn entries(text: &str) -> Vec<Entry> {
    read_all(text.as_bytes()).unwrap_or_else(|error| panic!("{error} in\n{text}"))
}

fn read(text: &str) -> Vec<String> {
    entries(text).iter().map(|entry| entry.puzzle.to_string()).collect()
}

/// The very first thing that the reader yields is an error, so that no wrong answer is printed.
#[track_caller]
fn refused(text: &str, part: &str) {
    let first = Reader::new(text.as_bytes(), Options::default()).next().unwrap();
    let error = first.expect_err(text).to_string();
    assert!(error.contains(part), "{error}");
}

/// The puzzle as an array of rows.
fn array(puzzle: &str, blank: &str) -> String {
    let cells: Vec<String> = puzzle.chars().map(|c| c.to_string().replace('.', blank)).collect();
    let rows: Vec<String> = cells.chunks(9).map(|row| format!("[{}]", row.join(", "))).collect();
    format!("[{}]", rows.join(", "))
}

#[test]
fn every_sample_file() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files");
    for line in include_str!("files/expected.tsv").lines() {
        let (file, expected) = line.split_once('\t').unwrap();
        let text = fs::read_to_string(folder.join(file)).unwrap();
        let mut found = Vec::new();
        for entry in entries(&text) {
            Format::Line.write(&mut found, &entry.puzzle, entry.alphabet);
        }
        assert_eq!(String::from_utf8(found).unwrap().trim().replace('\n', " "), expected, "{file}");
    }
}

#[test]
fn a_programs_own_blanks() {
    for blank in ["-1", "None", "null", "nil", "NaN", "''", "' '", "\"\""] {
        assert_eq!(read(&format!("board = {}", array(NINE, blank))), [NINE]);
        assert_eq!(read(&array(NINE, blank).replace("], ", "],\n ")), [NINE]);
    }
    for (number, between) in [(".0", ","), ("E+00", "\t"), (".000000000000000000e+00", " ")] {
        let cells =
            NINE.replace('.', "0").chars().map(|c| format!("{c}{number}")).collect::<Vec<_>>();
        let rows: Vec<String> = cells.chunks(9).map(|row| row.join(between)).collect();
        assert_eq!(read(&rows.join("\n")), [NINE]);
    }
    refused(&format!("inf,2,3,4\n{}", "0,0,0,0\n".repeat(3)), "`inf` is not a value");
    assert_eq!(read("-1 2 -1 4\n-1 -1 -1 -1\n1 -1 -1 -1\n-1 -1 3 -1"), [".2.4....1.....3."]);
}

#[test]
fn a_number_in_a_sheets_first_cell_is_no_row() {
    let rows = "1\t\t\t4\n\t\t1\t\n\t3\t\t\n4\t\t\t3\n";
    assert_eq!(read(&format!("4\t\t\t\n{rows}")), ["1..4..1..3..4..3"]);
    assert_eq!(read(&rows.replacen("\t4", "\t", 1)), ["1.....1..3..4..3"]);
}

#[test]
fn spaces_that_do_not_line_up_are_named() {
    refused(NINE.replace('.', " ").trim_end(), "spaces seem to stand for blanks");
    refused("5  27  3\n8     4 9\n 16  9 5\n", "spaces seem to stand for blanks");
    let drawing = include_str!("files/spaces-boxed.txt");
    assert_eq!(read(&drawing.replacen("|\n", "|\n  \n", 1)), read(drawing));
    refused("1234\n341\n2143\n4321\n\n", "this row has 3 cells");
}

#[test]
fn a_title_may_name_the_diagonals() {
    let sign = |title: &str| {
        let entry = entries(&format!("{title}\n{NINE}")).remove(0);
        (
            entry.puzzle.shape().has_diagonals(),
            entry.note.is_some_and(|note| note.contains("--diagonals")),
        )
    };
    for title in
        ["X Sudoku", "Sudoku-X no. 4", "XSudoku", "Diagonal", "# X-Sudoku", "Puzzle: sudoku x"]
    {
        assert_eq!(sign(title), (true, true), "{title}");
    }
    for title in ["Puzzle: diagonal", "# with diagonals"] {
        assert_eq!(sign(title), (false, true), "{title}");
    }
    for title in
        ["9 x 9 Sudoku", "9x9 sudoku", "Sudoku X-Wing", "Diagonal symmetry", "X Sudoku # --classic"]
    {
        let title = title.replace(" #", "\n#");
        assert_eq!(sign(&title), (false, false), "{title}");
    }
}

#[test]
fn a_variant_holds_until_the_next_title() {
    let text = format!("X Sudoku\n{NINE}\n{NINE}\n{NINE}\n\nEasy\n{NINE}\n{NINE}\n");
    let signs: Vec<_> = entries(&text)
        .into_iter()
        .map(|e| (e.puzzle.shape().has_diagonals(), e.note.is_some()))
        .collect();
    assert_eq!(signs, [(true, true), (true, false), (true, false), (false, true), (false, false)]);
}

#[test]
fn other_variants_are_refused_by_name() {
    refused(JIGSAW, "8:1: this grid is a map of regions, for jigsaw");
    let (givens, map) = JIGSAW.split_once("\n\n").unwrap();
    let letters = map
        .replace('1', "a")
        .replace('2', "b")
        .replace('3', "c")
        .replace('4', "d")
        .replace('5', "e")
        .replace('6', "f");
    for text in [
        format!("{map}\n{givens}"),
        format!("{givens}\n{letters}"),
        format!("{givens}\nShapes\n{map}").replace('\n', "\r\n"),
        format!("{}\n{}", givens.replace('\n', ""), map.replace('\n', "")),
        format!("{} {}", givens.replace('\n', ""), map.replace('\n', "")),
        format!("Jigsaw 12\n{givens}"),
    ] {
        refused(&text, "jigsaw");
    }
    refused(&format!("Killer Sudoku\n{NINE}"), "killer");
    refused(&format!("{NINE}\nCages:\n3 r1c1 r1c2"), "killer");
    for gap in ["   ", "...", ""] {
        let outer = format!("1.......2{gap}3.......4\n").repeat(6);
        let inner = "5...................6\n".repeat(3);
        let middle = format!("{gap}{gap}7.......8{gap}{gap}\n").repeat(3);
        refused(&format!("{outer}{inner}{middle}{inner}{outer}"), "samurai");
    }
}

#[test]
fn a_variant_is_refused_wherever_it_is_named() {
    refused(include_str!("files/other-variant.txt"), "anti-knight Sudoku");
    for (words, variant) in [
        ("Thermo Sudoku", "thermo"),
        ("No. 4 Killer", "killer"),
        ("Non-Consecutive Sudoku", "non-consecutive"),
        ("Anti-Diagonal Sudoku", "anti-diagonal"),
        ("Sudoku XV", "XV"),
        ("Puzzle: Arrow Sudoku", "arrow"),
        ("# Sandwich Sudoku", "sandwich"),
        ("Kropki\nDiagonal", "kropki"),
        ("Rules: cells a knight's move apart may not be equal", "anti-knight"),
        ("Variant: Yin-Yang", "another kind of"),
    ] {
        refused(&format!("{words}\n{NINE}"), variant);
        assert_eq!(read(&format!("# --classic\n{words}\n{NINE}")), [NINE]);
    }
    refused(&format!("{NINE}\n\nRules: anti-king"), "anti-king");
    let footer = read_all(format!("{NINE}\n\nWindoku Sudoku 12").as_bytes()).unwrap_err();
    assert!(footer.message.contains("move the line above"), "{footer}");
}

#[test]
fn everyday_words_name_no_variant() {
    for title in [
        "Daily Sudoku",
        "A puzzle for the sandwich break",
        "Sudoku for Windows",
        "Not a killer",
        "Variant: classic",
        "Rules: fill in each row, column and 3 x 3 box, even if it is hard",
    ] {
        let entry = entries(&format!("{title}\n{NINE}\n\nAlso try Killer Sudoku")).remove(0);
        assert_eq!((entry.puzzle.shape(), entry.note), (Shape::NINE, None), "{title}");
    }
}

#[test]
fn a_name_or_a_level_is_not_a_variant() {
    assert_eq!(read(&format!("# --classic\nKiller\n{NINE}")), [NINE]);
    assert!(
        entries(&format!("Puzzle: killer\n{NINE}"))[0].note.as_ref().unwrap().contains("killer")
    );
    // Wrong grids, such as a student makes to try `is_solved`, are not maps of regions.
    assert_eq!(entries(&format!("{NINE}\n{}", "123456789".repeat(9))).len(), 2);
    assert_eq!(entries("1122112233443344")[0].puzzle.shape(), Shape::FOUR);
}

mod json {
    use super::*;

    const SOLVED: &str =
        "123456789456789123789123456234567891567891234891234567345678912678912345912345678";

    #[test]
    fn boards_are_found_wherever_they_are() {
        let (board, solved) = (array(NINE, "0"), array(SOLVED, "0"));
        let flat = board.replace("], [", ", ").replace("[[", "[").replace("]]", "]");
        let rows: Vec<&str> = (0..9).map(|row| &NINE[9 * row..][..9]).collect();
        let objects = NINE.chars().map(|c| {
            format!(r#"{{"value": {}, "fixed": {}}}"#, c.to_digit(10).unwrap_or(1), c != '.')
        });
        for json in [
            format!(r#"{{"solution": {solved}, "size": [3, 3], "start": {board}}}"#),
            format!(r#"{{"a": {solved}, "b": {flat}}}"#),
            format!(r#"{{"newboard": {{"grids": [{{"value": {board}, "solution": {solved}}}]}}}}"#),
            format!(
                r#"{{"id": "1234123412341234", "at": "2031-04-05T12:00:00Z", "mission": "{NINE}"}}"#
            ),
            format!(r#"{{"rows": {rows:?}, "tags": ["a", "b", "c", "d"]}}"#),
            format!(r#"{{"text": {:?}}}"#, rows.join("\r\n")),
            format!(r#"{{"cells": [{}]}}"#, objects.collect::<Vec<_>>().join(",")),
            format!(
                r#"ipuz({{"kind": ["http://ipuz.org/sudoku#1"], "puzzle": {board}, "saved": {solved}}})"#
            ),
        ] {
            assert_eq!(read(&json), [NINE], "{json}");
            assert_eq!(read(&json.replace(", ", ",\n")), [NINE], "{json}");
            assert_eq!(read(&format!("{json}\n{json}")), [NINE; 2], "{json}");
        }
        assert_eq!(read(&format!("[{}]", [&*board; 4].join(","))), [NINE; 4]);
    }

    #[test]
    fn boards_keep_their_order_title_and_line() {
        let text = format!(
            "{{\"9\": {{\"title\": \"Caf\\u00e9\",\n\"grid\": \"{NINE}\"}},\n\n\"10\": \"{SOLVED}\", \"1\": \"{NINE}\"}}"
        );
        let found: Vec<_> =
            entries(&text).into_iter().map(|e| (e.name, e.line, e.puzzle.to_string())).collect();
        assert_eq!(
            found,
            [
                (Some("Café".into()), 2, NINE.into()),
                (None, 4, SOLVED.into()),
                (None, 4, NINE.into())
            ]
        );
    }

    #[test]
    fn variants() {
        let with = |members: &str| format!(r#"{{{members}, "puzzle": {}}}"#, array(NINE, "0"));
        let kind = |name| with(&format!(r#""kind": ["http://ipuz.org/sudoku/{name}#1"]"#));
        for json in
            [kind("diagonalsudoku"), with(r#""isDiagonal": true"#), with(r#""type": "x-sudoku""#)]
        {
            assert!(entries(&json)[0].puzzle.shape().has_diagonals(), "{json}");
        }
        assert_eq!(
            entries(&with(r#""diagonal": false, "cages": []"#))[0].puzzle.shape(),
            Shape::NINE
        );
        let listed = entries(include_str!("files/diagonal-in-rules.json"));
        assert!(listed[0].puzzle.shape().has_diagonals());
        for (rules, variant) in [
            (r#""rules": ["standard", "antiKnight"]"#, "anti-knight"),
            (r#""constraints": [{"type": "Yin-Yang", "cells": [1]}]"#, "another kind of"),
            (r#""constraints": {"diagonal": true, "anti_king": true}"#, "anti-king"),
            (r#""arrow": [{"cells": ["R1C1"]}]"#, "arrow"),
            (r#""metadata": {"rules": "Digits rise along a thermometer."}"#, "thermo"),
        ] {
            refused(&with(rules), variant);
        }
        for rules in [
            r#""rules": ["rows", "columns", "boxes", {"name": "thermo", "enabled": false}]"#,
            r#""rules": "Put each digit once in every unit.", "variant": "classic 9x9""#,
            r#""constraints": {"antiknight": false}"#,
        ] {
            assert_eq!(entries(&with(rules))[0].puzzle.shape(), Shape::NINE, "{rules}");
        }
        refused(&kind("killersudoku"), "killersudoku");
        refused(&with(r#""cages": [{"sum": 3}]"#), "killer");
        refused(&with(&format!(r#""regions": {}"#, array(SOLVED, "0"))), "jigsaw");
    }

    #[test]
    fn damage_is_found() {
        let board = array(NINE, "0").replace("], ", "],\n");
        refused(
            &format!("{{\"a\":\n{}}}", board.replacen("[4, ", "[", 1)),
            "3:1: this JSON board has 9 rows",
        );
        refused(&format!("{{\"a\":\n{}}}", board.replacen("[4, ", "[44, ", 1)), "3:2: `44` is not");
        refused(&format!("[\"{}\", \"{NINE}\"]", &NINE[1..]), "80 cells");
        refused(&board.replace(", ", ",\n").replace("]]", "]"), "JSON cannot be read");
        refused(r#"{"name": "mine"}"#, "JSON");
        refused(&"[\n".repeat(50_000), "JSON");
    }
}
