//! Finds the drawing of a grid in a message, and makes it shorter.

/// Whether a paragraph holds a drawing of a grid.
pub(crate) fn is_picture(paragraph: &str) -> bool {
    paragraph.lines().any(is_border)
}

/// Whether it holds a drawing in which a cell is highlighted.
pub(super) fn has_highlight(paragraph: &str) -> bool {
    is_picture(paragraph) && paragraph.lines().any(is_highlighted_row)
}

/// The sentences above a drawing, and the drawing with its caption and its column names.
pub(super) fn split_off_words(paragraph: &str) -> (String, String) {
    let lines: Vec<&str> = paragraph.lines().collect();
    let border = lines.iter().position(|line| is_border(line)).unwrap_or(0);
    let mut start = border.saturating_sub(1);
    if start > 0 && lines[start - 1].ends_with(':') {
        start -= 1;
    }
    (lines[..start].join("\n"), lines[start..].join("\n"))
}

/// The drawing without the border above it and the border below it.
pub(super) fn without_frame(picture: &str) -> String {
    let mut lines: Vec<&str> = picture.lines().collect();
    if let Some(bottom) = lines.iter().rposition(|line| is_border(line)) {
        lines.remove(bottom);
    }
    if let Some(top) = lines.iter().position(|line| is_border(line)) {
        lines.remove(top);
    }
    lines.join("\n")
}

pub(super) fn without_borders(picture: &str) -> String {
    let lines: Vec<&str> = picture.lines().filter(|line| !is_border(line)).collect();
    lines.join("\n")
}

/// The drawing with only the rows in which a cell is highlighted, if there are any.
pub(super) fn highlighted_rows(picture: &str) -> String {
    if !picture.lines().any(is_highlighted_row) {
        return picture.to_owned();
    }
    // A row with many candidates takes several lines, and only its first has the row's name.
    let lines: Vec<&str> = picture.lines().collect();
    let rows = lines.chunk_by(|_, next| is_row(next) && next.starts_with(' '));
    let kept =
        rows.filter(|row| !is_row(row[0]) || row.iter().any(|line| is_highlighted_row(line)));
    kept.flatten().copied().collect::<Vec<_>>().join("\n")
}

fn is_border(line: &str) -> bool {
    line.contains("+--") && line.ends_with('+')
}

fn is_row(line: &str) -> bool {
    line.ends_with('|')
}

fn is_highlighted_row(line: &str) -> bool {
    is_row(line) && line.contains(['[', '(', '!'])
}
