//! What the reader refuses, where it points, and the cure that it names.

use std::io::{self, Read};

use sudoku_tools::read::{Options, Reader, read_all};

const NINE: &str =
    ".2.4.67..4..78..2.7....3..6..4.6.8..5.7...2.4.9..3.5..3..6....2.7..12..5..23.5.7.";
const SOLVED: &str =
    "123456789456789123789123456234567891567891234891234567345678912678912345912345678";

#[track_caller]
fn refused(text: impl AsRef<[u8]>, place: &str, parts: &[&str]) {
    let error = read_all(text.as_ref()).unwrap_err().to_string();
    assert!(error.starts_with(&format!("{place}: ")), "{error}");
    assert!(parts.iter().all(|part| error.contains(part)), "{error}");
}

#[test]
fn damaged_grids() {
    refused("12..\n.5..\n....\n....", "2:2", &["`5` is not a value of this 4x4"]);
    refused("12..\n..é.\n....\n....", "2:3", &["`é` is not a value"]);
    refused("12..\n...\n....\n....", "2:4", &["3 cells", "line 1 has 4"]);
    refused("12..\n....3\n....\n....", "2:5", &["5 cells"]);
    refused("12..\n....\n....\n", "1:1", &["3 rows of 4"]);
    refused("12..\n....\n....\n....\n...1\n", "5:1", &["1 row of 4"]);
    refused("12..\n....\n....\n\n".to_owned() + &"...1\n".repeat(5), "1:1", &["3 rows of 4"]);
    refused("1,2,,\n,,3\n,,,1\n,,1,", "2:4", &["every row needs the same number"]);
    refused("#DIV/0!,1,2,3\n".to_owned() + &"0,0,0,0\n".repeat(3), "1:1", &["`#DIV/0!`"]);
    refused("12..\n".repeat(4) + &"1oo2\n".repeat(4), "8:1", &["look like a grid"]);
    refused("12..\n".repeat(4) + "53..7.... top row\n", "5:1", &["cells"]);
    refused("1 234 34 2\n".repeat(4), "1:3", &["candidates"]);
}

#[test]
fn a_refusal_shows_what_was_read() {
    refused("12..\n..3.4\n....\n....", "2:5", &["It was read as `. . 3 . 4`"]);
    refused("1,2,,4\n".repeat(3), "1:1", &["Its first row was read as `1 2 . 4`"]);
    refused(&NINE[1..], "1:1", &["It was read as `2.4.67..4 / ..78..2.7 / ", "/ .23.5.7.`"]);
    refused("12..\n3oo4\n....\n....", "2:2", &["`o` is not a value"]);
    refused(format!("6 2 3\n{}", "1.....\n".repeat(6)), "1:1", &["`6 2 3` is not a row", "remove"]);
}

#[test]
fn a_damaged_line_in_a_list_is_never_a_title() {
    let damaged = [
        NINE[1..].to_owned(),
        format!("{NINE}1"),
        NINE.replace('4', "z"),
        NINE.replace('4', "é"),
        ".".repeat(16),
        "12".into(),
        "1.23457E+80".into(),
        "#N/A".into(),
        "missing".into(),
        "no solution".into(),
    ];
    for line in damaged {
        for last in [NINE, ""] {
            let error = read_all(format!("{NINE}\n{NINE}\n{line}\n{last}").as_bytes()).unwrap_err();
            assert_eq!(error.line, 3, "{line}: {error}");
        }
    }
    refused(format!("{}\n{NINE}", NINE.replacen('4', "four", 1)), "1:1", &["84 cells"]);
    refused(format!("Title\n{NINE}\nlost\n{NINE}\n{NINE}"), "3:1", &["`lost` is not a puzzle"]);
    refused(format!("Title\n{NINE}\nlost"), "3:1", &["`lost` is not a puzzle"]);
    refused(format!("name,puzzle\nfirst,lost\nsecond,{NINE}"), "2:1", &["is not a puzzle"]);
    refused(format!("{}\n{NINE}", &NINE[..12]), "1:1", &["12 cells", "81"]);
    refused(format!("gave up\n{NINE}"), "1:1", &["verdict"]);
}

#[test]
fn a_solution_never_stands_in_for_its_damaged_puzzle() {
    refused(format!("1,{},{SOLVED}", &NINE[1..]), "1:3", &["80 cells"]);
    refused(format!("id,puzzle,solution\n1,,{SOLVED}"), "2:1", &["column 2", "--column 3"]);
    refused(format!("{NINE},{SOLVED}\n,{SOLVED}"), "2:1", &["column 1"]);
    refused(format!("<game data='{NINE}'/><game data='12'/>"), "1:109", &["2 cells"]);
}

#[test]
fn two_readings_name_the_flag_that_decides() {
    refused("1...............\n".repeat(16), "1:1", &["--size 4", "--size 16"]);
    refused(format!("{NINE},{NINE}"), "1:83", &["--column 1", "--column 2"]);
    refused("0..3............", "1:1", &["--alphabet digits", "--alphabet hex"]);
    refused(format!("{:.<256}\n{:.<256}", "1F", "01F"), "2:1", &["line 1", "--alphabet hex"]);
    let framed = ",,,,,\n".repeat(2) + &",,1,,,4\n".repeat(4);
    refused(framed, "1:1", &["--size 4", "--size 6"]);
    let blank_last_column = ",,,,,,,,,\n".to_owned() + &",1,,,,,,,9,\n".repeat(9);
    refused(blank_last_column, "1:1", &["9x9 with an empty margin", "--size 10"]);
    refused(",,,\n1,,,2\n,3,,\n,,4,\n,,,\n", "1:1", &["blank row", "spacing"]);
}

#[test]
fn a_sheet_that_has_lost_a_row_is_not_a_smaller_grid() {
    let rows: String =
        (0..8).map(|at| format!("{}1{}\n", ",".repeat(at), ",".repeat(8 - at))).collect();
    refused(&rows, "1:1", &["9x9 that has lost a row", "--size 8"]);
    refused(format!("about 4,,,,,,8,,5\n{rows}"), "2:1", &["lost a row"]);
    refused(format!("{rows}#DIV/0!,,,,,,,,5\n"), "9:1", &["`#DIV/0!` is not a value"]);
    let told = read_all(format!("# --size 8\n{rows}").as_bytes()).unwrap();
    assert_eq!(told[0].puzzle.shape().size(), 8);
}

#[test]
fn headings_must_be_true() {
    refused("", "1:1", &["no puzzle"]);
    refused("Just words\n# and a comment\n", "1:1", &["no puzzle"]);
    refused(format!("Puzzle: lost\nPuzzle: kept\n{NINE}"), "1:1", &["should follow"]);
    refused(format!("Grid 01\n{NINE}\nGrid 02\n"), "3:1", &["should follow"]);
    refused(format!("3\n{NINE}\n{NINE}"), "1:1", &["number of puzzles, which is 2"]);
    refused(format!("9\n{NINE}\n16\n{NINE}"), "3:1", &["says 16"]);
    refused(format!("# The Sudoku Labs puzzles, format 2.\n{NINE}"), "1:3", &["format 2", "newer"]);
    refused(format!("# --box 1x9\n{NINE}"), "1:3", &["--box", "2x3"]);
    refused(format!("# --box 2x3\n{NINE}"), "2:1", &["9x9", "--box asks for 6x6"]);
}

#[test]
fn the_files_text_cannot_drive_the_terminal() {
    refused(format!("{NINE}\nred \u{1b}[31m"), "2:1", &["\\u{1b}"]);
    let entries = read_all(format!("red \u{1b}[31m\n{NINE}").as_bytes()).unwrap();
    assert_eq!(entries[0].name.as_deref(), Some("red  [31m"));
}

#[test]
fn endless_input_is_refused() {
    for (byte, why) in [(0, "not a text file"), (b'1', "over 1 MB"), (b'\n', "100,000 lines")] {
        let error = read_all(io::repeat(byte)).unwrap_err();
        assert!(error.message.contains(why), "{error}");
    }
    refused(b"1\x002\x00", "1:1", &["in UTF-8"]);
    assert!(read_all(&b"\xff\xfe1\x002"[..]).is_err());
}

/// A pipe whose writer has gone quiet. To read from it would be to wait.
struct Quiet;

impl Read for Quiet {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other("waited"))
    }
}

#[test]
fn a_puzzle_is_yielded_before_more_input_is_awaited() {
    let texts = [
        format!("{NINE}\n"),
        format!("{NINE}\r"),
        "1..4..1..3..4..3\n".into(),
        "4\n1234\n3412\n2143\n4321\n".into(),
        "1.|..\n..|.2\n--+--\n..|..\n3.|..\n".into(),
    ];
    for text in texts {
        let mut reader = Reader::new(text.as_bytes().chain(Quiet), Options::default());
        assert!(reader.next().unwrap().is_ok(), "{text}");
        assert!(reader.next().unwrap().unwrap_err().message.contains("waited"));
        assert!(reader.next().is_none());
    }
}
