//! Each limit on JSON accepts its exact value, and refuses anything more.

use sudoku_tools::read::read_all;

const PUZZLE: &str = "\"12...4.22.4...21\"";

fn count(json: &str) -> Result<usize, String> {
    read_all(json.as_bytes()).map(|entries| entries.len()).map_err(|error| error.to_string())
}

#[test]
fn a_document_may_have_8_mb_even_on_one_line() {
    let of_size = |bytes: usize, line_end: &str| {
        let start = format!("[{line_end}{PUZZLE},{line_end}\"");
        format!("{start}{}\"]", "x".repeat(bytes - start.len() - 2))
    };
    assert_eq!(count(&of_size(8 << 20, "")), Ok(1));
    for line_end in ["", "\n"] {
        assert!(count(&of_size((8 << 20) + 1, line_end)).unwrap_err().contains("over 8 MB"));
    }
}

#[test]
fn a_document_may_have_500_000_lines() {
    let of_lines = |lines: usize| format!("[\n{PUZZLE}{}]", "\n".repeat(lines - 2));
    assert_eq!(count(&of_lines(500_000)), Ok(1));
    assert!(count(&of_lines(500_001)).unwrap_err().contains("500,000 lines"));
}

#[test]
fn a_board_that_is_too_deep_is_never_left_out_in_silence() {
    let beside_another = |depth: usize| {
        format!(
            "{{\"b\":{PUZZLE}, \"a\":{}{PUZZLE}{}}}",
            "{\"a\":".repeat(depth - 1),
            "}".repeat(depth - 1)
        )
    };
    assert_eq!(count(&beside_another(16)), Ok(2));
    for depth in [17, 5000] {
        assert!(count(&beside_another(depth)).unwrap_err().contains("16 levels deep"));
    }
}

#[test]
fn a_huge_array_is_refused_before_all_its_cells_are_made() {
    let error = count(&format!("[{}0]", "0,".repeat(30_000))).unwrap_err();
    assert!(error.contains("more than 20000 cells"), "{error}");
}
