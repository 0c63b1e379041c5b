//! A message that was laid out for a terminal, as blocks for a page of any width.

/// Prose was broken before a word that would have reached this column.
const TERMINAL_WIDTH: usize = 72;

#[derive(Debug, PartialEq)]
pub enum Block {
    Prose(String),
    /// Its lines are kept, and may wrap.
    Code(String),
    /// Its columns line up, so it scrolls.
    Grid(String),
}

/// Goes by the shape of the lines alone, and never by their words.
pub fn blocks(message: &str) -> Vec<Block> {
    let mut blocks = Vec::new();
    for paragraph in message.split("\n\n") {
        let lines = Vec::from_iter(paragraph.lines().filter(|line| !line.trim().is_empty()));
        for run in lines.chunk_by(|one, next| is_prose(one) == is_prose(next)) {
            blocks.push(match run {
                [first, ..] if is_prose(first) => Block::Prose(rejoin(run)),
                _ if run.iter().any(|line| line.contains("+--")) => Block::Grid(run.join("\n")),
                _ => Block::Code(run.join("\n")),
            });
        }
    }
    blocks
}

fn is_prose(line: &str) -> bool {
    let is_drawn = line.contains('|') || line.contains("+--") || line.contains("  ");
    !is_drawn && !line.starts_with([' ', '<', '>']) && !line.starts_with("cargo ")
}

/// Joins the lines that were broken only to fit the terminal.
fn rejoin(lines: &[&str]) -> String {
    let mut text = lines[0].to_owned();
    for pair in lines.windows(2) {
        let word = pair[1].split(' ').next().unwrap_or_default();
        text.push(if pair[0].len() + word.len() >= TERMINAL_WIDTH { ' ' } else { '\n' });
        text += pair[1];
    }
    text
}

#[test]
fn sentences_are_joined_and_a_grid_is_kept() {
    let sentence = "a few words ".repeat(12) + "end.";
    let grid = "     c1\n    +--+\nr1  | 1|\n    +--+";
    let message = format!(
        "{}\n\nLook:\n{grid}\nShort.\nLines.\ncargo xtask",
        sudoku_kit::text::wrap(&sentence, "")
    );
    let expected = [
        Block::Prose(sentence),
        Block::Prose("Look:".into()),
        Block::Grid(grid.into()),
        Block::Prose("Short.\nLines.".into()),
        Block::Code("cargo xtask".into()),
    ];
    assert_eq!(blocks(&message), expected);
}
