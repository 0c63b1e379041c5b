//! Prepares text to be shown.

/// `text` with no control characters but line ends and tabs, so that it is safe to show anywhere.
pub fn printable(text: &str) -> String {
    let unsafe_to_show = |character: char| {
        character.is_control() && !matches!(character, '\n' | '\t')
            || matches!(character, '\u{fffe}' | '\u{ffff}')
    };
    text.replace("\r\n", "\n").replace(unsafe_to_show, "\u{fffd}")
}

/// Breaks a paragraph into lines that fit in 80 columns with room to be indented.
pub fn wrap(text: &str) -> String {
    sudoku_kit::text::wrap(text, "")
}
