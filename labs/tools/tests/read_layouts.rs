//! One puzzle, in the many ways that people save it.

use sudoku_kit::{Puzzle, Shape};
use sudoku_tools::Alphabet;
use sudoku_tools::read::{Options, Reader, read_all};

const NINE: &str =
    ".2.4.67..4..78..2.7....3..6..4.6.8..5.7...2.4.9..3.5..3..6....2.7..12..5..23.5.7.";
const SOLVED: &str =
    "123456789456789123789123456234567891567891234891234567345678912678912345912345678";

fn read(text: &str) -> Vec<String> {
    let entries = read_all(text.as_bytes()).unwrap_or_else(|error| panic!("{error} in\n{text}"));
    entries.iter().map(|entry| entry.puzzle.to_string()).collect()
}

/// The rows of a 9x9, with `between` the cells and `blank` for the dots.
fn rows(puzzle: &str, between: &str, blank: &str) -> Vec<String> {
    let cells: Vec<String> = puzzle.chars().map(|c| c.to_string().replace('.', blank)).collect();
    cells.chunks(9).map(|row| row.join(between)).collect()
}

fn lines(rows: &[String], dress: impl Fn(usize, &str) -> String) -> String {
    rows.iter().enumerate().map(|(index, row)| dress(index, row) + "\n").collect()
}

fn grid(puzzle: &str, between: &str, blank: &str) -> String {
    rows(puzzle, between, blank).join("\n") + "\n"
}

fn without_row(row: usize) -> String {
    format!("{}.........{}", &NINE[..9 * row], &NINE[9 * row + 9..])
}

#[test]
fn any_blank_with_any_separator() {
    for between in ["", " ", ",", ", ", ";", "\t", " | ", "\u{a0}"] {
        for blank in [".", "0", "-", "*", "+", "_", "x", "X", "?", "·"] {
            assert_eq!(read(&grid(NINE, between, blank)), [NINE]);
            assert_eq!(read(&rows(NINE, between, blank).join(between)), [NINE]);
        }
    }
    for between in [",", ";", "\t"] {
        assert_eq!(read(&grid(NINE, between, "")), [NINE]);
        assert_eq!(read(&rows(NINE, between, "").join(between)), [NINE]);
    }
}

#[test]
fn any_encoding_and_line_end() {
    for end in ["\n", "\r\n", "\r"] {
        let text = format!("Café 🧩\n{}", grid(NINE, ",", "")).replace('\n', end);
        let marked = format!("\u{feff}{text}");
        let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
        for bytes in
            [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), Vec::from(&*marked), Vec::from(text)]
        {
            let entry = read_all(&bytes[..]).unwrap().remove(0);
            assert_eq!((entry.name.unwrap().as_str(), entry.line), ("Café 🧩", 2));
            assert_eq!(entry.puzzle.to_string(), NINE);
        }
    }
    let latin1 = [b"Caf\xe9\n", NINE.as_bytes()].concat();
    assert_eq!(read_all(&latin1[..]).unwrap()[0].name.as_deref(), Some("Café"));
    // In Windows-1252, these are a dot, a bullet and two dashes.
    for blank in [0xb7, 0x95, 0x96, 0x97] {
        for between in ["", "\u{a0}", "¦"] {
            let text = grid(NINE, between, ".");
            let bytes: Vec<u8> =
                text.chars().map(|c| if c == '.' { blank } else { c as u8 }).collect();
            assert_eq!(read_all(&bytes[..]).unwrap()[0].puzzle.to_string(), NINE);
        }
    }
    assert_eq!(read(&grid(NINE, "", ".").replace("...", "…")), [NINE]);
}

#[test]
fn labels_and_closing_marks_are_not_cells() {
    let rows = rows(NINE, " ", ".");
    for labels in ["123456789", "012345678", "ABCDEFGHI", "ABCDEFGHJ", "abcdefghi"] {
        let left = lines(&rows, |at, row| format!("{} | {row}", &labels[at..=at]));
        let right = lines(&rows, |at, row| format!("{row} | {}", &labels[at..=at]));
        let both = lines(&rows, |at, row| format!("{0} | {row} | {0}", &labels[at..=at]));
        for text in [left, right, both] {
            assert_eq!(read(&text), [NINE], "{text}");
            assert_eq!(read(&format!("    1 2 3 4 5 6 7 8 9\n{text}")), [NINE], "{text}");
        }
    }
    assert_eq!(read(&lines(&rows, |at, row| format!("Row {}: {row}", at + 1))), [NINE]);
    assert_eq!(read(&grid(NINE, "", "0").replace('\n', ".\n")), [NINE]);
    let latex = "| |5| | |7| | | |1|.\n".repeat(9);
    assert_eq!(read(&latex), [".5..7...1".repeat(9)]);
    // A 10x10 whose first column counts up keeps it.
    let ten: String = "123456789A".chars().map(|first| format!("{first}.........\n")).collect();
    assert_eq!(read(&ten), [ten.replace('\n', "")]);
}

#[test]
fn borders() {
    let styles = [
        ("|", "---+---+---"),
        ("│", "═══╪═══╪═══"),
        (" ", ""),
        ("!", ":---.---.---:"),
        ("+", "==========="),
        ("|", "---|---|---"),
        ("", "---------"),
    ];
    for (bar, border) in styles {
        for blank in [".", "-"] {
            let text = lines(&rows(NINE, "", blank), |index, row| {
                let above = if index % 3 == 0 { format!("{border}\n") } else { String::new() };
                format!("{above}{}{bar}{}{bar}{}", &row[..3], &row[3..6], &row[6..])
            });
            assert_eq!(read(&format!("{text}{border}\n{text}{border}")), [NINE; 2], "{text}");
        }
    }
}

#[test]
fn a_blank_row_is_not_a_border() {
    for puzzle in [0, 3, 8].map(without_row) {
        for (between, blank) in [("", "-"), (" ", "*"), (",", ""), ("\t", "")] {
            let text = grid(&puzzle, between, blank);
            assert_eq!(read(&text), [&*puzzle]);
            assert_eq!(read(&format!("{text}\n{text}")), [&*puzzle; 2]);
        }
    }
}

#[test]
fn spreadsheets() {
    for blank in ["", "0"] {
        let (rows, plain) = (rows(NINE, ",", blank), grid(NINE, ",", blank));
        let sheets = [
            format!("Monday's puzzle,,,,,,,,\n,,,,,,,,\n{plain},,,,,,,,\n,,,,,,,,\n"),
            format!("sep=,\n2031-04-05\n{plain}\nSaved on 5 April 2031\n"),
            format!("A,B,C,D,E,F,G,H,I\n{plain}"),
            format!("1,2,3,4,5,6,7,8,9\n{plain}"),
            format!("c1,c2,c3,c4,c5,c6,c7,c8,c9\n{plain}"),
            format!(",0,1,2,3,4,5,6,7,8\n{}", lines(&rows, |at, row| format!("{at},{row}"))),
            lines(&rows, |_, row| format!("{row},")),
            lines(&rows, |_, row| format!(",,{row}")),
            format!(",,,,,,,,,\n{}", lines(&rows, |_, row| format!(",{row}"))),
            lines(&rows, |_, row| format!("\"{}\"", row.replace(',', "\",\""))),
            lines(&rows, |at, row| format!("{row}{}", if at == 4 { "\n,,,,,,,," } else { "" })),
            plain.replace('7', "7.0"),
        ];
        for sheet in sheets {
            assert_eq!(read(&sheet), [NINE], "{sheet}");
        }
        assert_eq!(read(&[&*plain; 3].join(",,,,,,,,\n")), [NINE; 3]);
    }
}

#[test]
fn grids_from_code_and_web_pages() {
    let arrays = lines(&rows(NINE, ", ", "0"), |_, row| format!("  [{row}],"));
    assert_eq!(read(&format!("board = [\n{arrays}]")), [NINE]);
    assert_eq!(read(&format!("board = [{}]", arrays.replace('\n', ""))), [NINE]);
    assert_eq!(read(&rows(NINE, "", ".").join("/")), [NINE]);
    assert_eq!(read(&lines(&rows(NINE, " | ", " "), |_, row| format!("| {row} |"))), [NINE]);
    assert_eq!(read(&lines(&rows(NINE, " ", "."), |_, row| format!("> {row}"))), [NINE]);
    let labelled = lines(&rows(NINE, " ", "."), |at, row| format!("{} | {row}", at + 1));
    assert_eq!(read(&format!("    A B C D E F G H I\n{labelled}")), [NINE]);
}

#[test]
fn lists_with_other_fields() {
    let numbers = rows(NINE, ",", "0").join(",");
    let lists = [
        format!("{NINE} #Hard\n{NINE}#Easy"),
        format!("1 {NINE} 7.2 ED=7.2/1.2/1.2\n2 {NINE} 8.0 ED=8.0/1.2/1.2"),
        format!("00001a3b305c {NINE}  1.2\n000123456789 {NINE}  1.2"),
        format!("id;solution;puzzle\n7;{SOLVED};{NINE}\n8;{SOLVED};{NINE}"),
        format!("\"a, b\",{NINE},{SOLVED}\n\"c\",\"{NINE}\",\"{SOLVED}\""),
        format!("puzzle,level\n{NINE},1\npuzzle,level\n{NINE},2"),
        format!("1,\"{numbers}\",easy\n2,\"{numbers}\",easy"),
        format!("#REF!,{NINE}\n#{SOLVED}\n#DIV/0!,{NINE}"),
        format!("Puzzle #1: {NINE}\n#2 {NINE}"),
        format!("{{\"puzzle\": \"{NINE}\", \"answer\": \"{SOLVED}\"}}\n[\"{NINE}\"]"),
        format!("Easy\n{NINE}\nHard\n{NINE}"),
        format!("2\n{NINE}\n{NINE}"),
        format!("9\n{NINE}\n9\n{NINE}"),
        format!("1.\n{NINE}\n2.\n{NINE}"),
        format!("{NINE}\n{}\n{NINE}", "-".repeat(81)),
        format!(
            "<opensudoku>\n<name>Two\nlines</name><game data='{NINE}'/><game data=\"{NINE}\"/>"
        ),
    ];
    for list in lists {
        assert_eq!(read(&list), [NINE; 2], "{list}");
    }
    assert_eq!(read(&format!("1000\n{}", format!("{NINE}\n").repeat(1000))).len(), 1000);
}

#[test]
fn a_players_progress_is_not_a_puzzle() {
    let (puzzle, state) = (grid(NINE, "", "."), grid(SOLVED, "", "."));
    let saved = format!("#A someone\n[Puzzle]\n{puzzle}[State]\n{state}");
    assert_eq!(read(&saved.repeat(2)), [NINE; 2]);
    assert_eq!(read(&format!("\"{}\"", saved.replace('\n', "\"\n\""))), [NINE]);
    assert_eq!(read(&format!("{puzzle}\nI001\nE12003\n")), [NINE]);
    assert_eq!(read(&format!("[Puzzle]\n{puzzle}[Harder]\n{puzzle}")), [NINE; 2]);
}

#[test]
fn titles_name_their_puzzles() {
    let grid = grid(NINE, "", "0");
    let text =
        format!("Mine\nPuzzle: a b\nfrom Sunday\n{grid}Grid 02\n{grid}{grid}Big chief\n{grid}");
    let entries = read_all(text.as_bytes()).unwrap();
    let names: Vec<_> = entries.iter().map(|entry| (entry.name.as_deref(), entry.line)).collect();
    assert_eq!(
        names,
        [(Some("a b"), 4), (Some("Grid 02"), 14), (None, 23), (Some("Big chief"), 33)]
    );
}

#[test]
fn borders_show_the_shape_of_the_boxes() {
    let shape = |text: String| read_all(text.as_bytes()).unwrap()[0].puzzle.shape();
    assert_eq!(shape("1.....\n".repeat(6)), Shape::SIX);
    assert_eq!(shape("1.. ...\n".repeat(6)), Shape::SIX);
    assert_eq!(Some(shape("1.|..|..\n".repeat(6))), Shape::new(3, 2));
    assert_eq!(Some(shape(("1.....\n".repeat(3) + "\n").repeat(2))), Shape::new(3, 2));
}

#[test]
fn alphabets() {
    let first_row = |start: &str, size: usize| {
        let text = start.to_owned() + &" .".repeat(size * size - start.split(' ').count());
        let entry = read_all(text.as_bytes()).unwrap().remove(0);
        (entry.alphabet, entry.puzzle.as_cells()[..3].to_vec())
    };
    assert_eq!(first_row("1 a G", 16), (Alphabet::Digits, vec![1, 10, 16]));
    assert_eq!(first_row("1 A F", 16), (Alphabet::Digits, vec![1, 10, 15]));
    assert_eq!(first_row("0 9 f", 16), (Alphabet::Hex, vec![1, 10, 16]));
    assert_eq!(first_row("a x P", 16), (Alphabet::Letters, vec![1, 0, 16]));
    assert_eq!(first_row("A X Y", 25), (Alphabet::Letters, vec![1, 24, 25]));
    assert_eq!(first_row("1 X P", 25), (Alphabet::Digits, vec![1, 0, 25]));
    assert_eq!(first_row("01 .. 12", 12), (Alphabet::Numbers, vec![1, 0, 12]));
}

#[test]
fn a_hex_list_stays_hex_where_a_puzzle_has_no_zero() {
    let text = format!("{:.<256}\n{:.<256}\n", "01F", "12F");
    assert_eq!(read(&text), [format!("{:.<256}", "12G"), format!("{:.<256}", "23G")]);
}

#[test]
fn sixteen_small_puzzles_are_not_one_large_one() {
    let four = "1..4..1..3..4..3";
    assert_eq!(read(&format!("{four}\n").repeat(16)), [four; 16]);
    let large = "1...............\n".to_owned() + &"..............5.\n".repeat(15);
    assert_eq!(read(&large), [large.replace('\n', "")]);
}

#[test]
fn flags_decide() {
    let with = |text: &str, set: fn(&mut Options)| -> Vec<Puzzle> {
        let mut options = Options::default();
        set(&mut options);
        Reader::new(text.as_bytes(), options).map(|entry| entry.unwrap().puzzle).collect()
    };
    let sparse = "1...............\n".repeat(16);
    assert_eq!(with(&sparse, |options| options.size = "4".parse().ok()).len(), 16);
    assert_eq!(with(&sparse, |options| options.size = "16".parse().ok()).len(), 1);

    let table = format!("left,Right\n{NINE},{}", without_row(0));
    let right = [without_row(0).parse().unwrap()];
    assert_eq!(with(&table, |options| options.column = "2".parse().ok()), right);
    assert_eq!(with(&table, |options| options.column = "right".parse().ok()), right);

    let hex = with("0..3............", |options| options.alphabet = Some(Alphabet::Hex));
    assert_eq!(hex[0].to_string(), "1..4............");
    let tall = with(&".".repeat(36), |options| options.boxes = "3x2".parse().ok());
    assert_eq!(Some(tall[0].shape()), Shape::new(3, 2));
    let crossed = with(&format!("{NINE}\n").repeat(3), |options| options.diagonals = true);
    assert!(crossed.iter().all(|puzzle| puzzle.shape().has_diagonals()));
}

#[test]
fn flags_in_a_comment_are_for_one_puzzle() {
    let text = format!("{NINE}\n# --diagonals\n{NINE}\n{NINE}\n{NINE} # --diagonals\n{NINE}\n");
    let entries = read_all(text.as_bytes()).unwrap();
    let crossed: Vec<bool> = entries.iter().map(|e| e.puzzle.shape().has_diagonals()).collect();
    assert_eq!(crossed, [false, true, false, true, false]);
}
