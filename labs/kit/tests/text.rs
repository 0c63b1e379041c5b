//! Decoding and wrapping.

use sudoku_kit::text::{decode, wrap};

#[test]
fn western_names_keep_their_letters() {
    for name in ["Zoë", "José Muñoz", "Søren Ågård", "Müller, Jürgen", "François", "Þór", "João"]
    {
        let row = format!("Student,ID\n{name},7\n");
        let latin1: Vec<u8> = row.chars().map(|letter| letter as u8).collect();
        assert_eq!(decode(&latin1), row);
        assert_eq!(decode(row.as_bytes()), row);
        assert_eq!(decode(format!("\u{feff}{row}").as_bytes()), row);
    }
    assert_eq!(decode(b"O\x92Brien, \x8aimon"), "O’Brien, Šimon");
}

#[test]
fn a_line_holds_76_columns() {
    let (long, indent) = ("x".repeat(74), "  ");
    assert_eq!(wrap(&format!("{long} a b"), indent), format!("{long} a\n  b"));
    assert_eq!(wrap(&format!("{long} ab"), indent), format!("{long}\n  ab"));
}

#[test]
fn a_line_end_in_a_paragraph_starts_a_new_line() {
    let text = format!("{}\n{}", ["word"; 12].join(" "), ["word"; 12].join(" "));
    assert_eq!(sudoku_kit::text::wrap(&text, ""), text);
}
