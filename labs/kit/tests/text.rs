//! Wrapping text.

use sudoku_kit::text::wrap;

#[test]
fn a_line_holds_76_columns() {
    let (long, indent) = ("x".repeat(74), "  ");
    assert_eq!(wrap(&format!("{long} a b"), indent), format!("{long} a\n  b"));
    assert_eq!(wrap(&format!("{long} ab"), indent), format!("{long}\n  ab"));
}

#[test]
fn a_line_end_in_a_paragraph_starts_a_new_line() {
    let text = format!("{}\n{}", ["word"; 12].join(" "), ["word"; 12].join(" "));
    assert_eq!(wrap(&text, ""), text);
}
