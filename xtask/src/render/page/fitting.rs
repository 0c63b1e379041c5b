//! Fits a page in a window. The cause, its grid or its error, and its place are the last to go.

use super::paragraph::{Page, Paragraph, Part, join};
use super::reflow::{break_line, reflow};
use super::{diagnostic, picture};
use crate::system::terminal::width;

const FOOTER: &str = "Watching for a save. Keys: h hint, q quit";
const FOOTER_AFTER_CUTS: &str = "To see all of this, run cargo xtask check. Keys: h hint, q quit";
/// The words beside a grid need at least this many columns.
const NARROWEST_TEXT: usize = 60;
const GUTTER: usize = 3;
const LINES_OF_PRINTS: usize = 4;

/// The cuts, in the order in which they are made.
const CUTS: [Cut; 26] = [
    Cut::Remove(Part::Help),
    Cut::Footer,
    Cut::GridBesideText,
    Cut::Remove(Part::LaterError),
    Cut::Shorten(Part::Error, diagnostic::without_library),
    Cut::Remove(Part::Remarks),
    Cut::Remove(Part::Rerun),
    Cut::Remove(Part::Tally),
    Cut::Remove(Part::EarlierHint),
    Cut::Shorten(Part::Warning, diagnostic::essentials),
    Cut::Shorten(Part::Prints, first_lines),
    Cut::BlankLines,
    Cut::Remove(Part::Heading),
    Cut::Shorten(Part::Error, diagnostic::without_gaps),
    Cut::Remove(Part::OtherPicture),
    Cut::Remove(Part::Prints),
    Cut::Remove(Part::Passed),
    Cut::Shorten(Part::Picture, picture::without_frame),
    Cut::Shorten(Part::Error, diagnostic::without_notes),
    Cut::Shorten(Part::Error, diagnostic::essentials),
    Cut::Shorten(Part::Picture, picture::without_borders),
    Cut::Shorten(Part::Picture, picture::highlighted_rows),
    Cut::Remove(Part::Warning),
    Cut::Remove(Part::Picture),
    Cut::Shorten(Part::Cause, first_line),
    Cut::Remove(Part::Cause),
];

/// The size of a terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    pub(crate) columns: usize,
    pub(crate) rows: usize,
}

/// One way to save rows.
#[derive(Clone, Copy)]
enum Cut {
    Footer,
    BlankLines,
    GridBesideText,
    Remove(Part),
    Shorten(Part, fn(&str) -> String),
}

impl Page {
    /// All of it, with the footer of `watch`.
    pub(crate) fn with_footer(&self) -> String {
        format!("{}\n\n{FOOTER}", self.text())
    }

    /// As much as fits in `window`.
    pub(crate) fn fitted(&self, window: Window) -> String {
        let fits = |cuts: &[Cut]| window.rows_taken_by(&self.after(cuts, window)) <= window.rows;
        let needed = (0..CUTS.len()).find(|&count| fits(&CUTS[..count])).unwrap_or(CUTS.len());
        let mut cuts = CUTS[..needed].to_vec();
        // A large cut may have made room again for what smaller ones took.
        for index in (0..needed).rev() {
            let cut = cuts.remove(index);
            if !fits(&cuts) {
                cuts.insert(index, cut);
            }
        }
        self.after(&cuts, window)
    }

    fn after(&self, cuts: &[Cut], window: Window) -> String {
        let mut paragraphs = self.paragraphs.clone();
        let mut footer = Some(FOOTER);
        let mut is_spaced = true;
        let mut is_beside = false;
        for cut in cuts {
            match *cut {
                Cut::Footer => footer = None,
                Cut::BlankLines => is_spaced = false,
                Cut::GridBesideText => is_beside = true,
                Cut::Remove(part) => paragraphs.retain(|paragraph| paragraph.part != part),
                Cut::Shorten(part, shorten) => {
                    for paragraph in paragraphs.iter_mut().filter(|it| it.part == part) {
                        paragraph.text = shorten(&paragraph.text);
                    }
                }
            }
        }
        if let Some(footer) = footer {
            let length = |all: &[Paragraph]| all.iter().map(|it| it.text.len()).sum::<usize>();
            let is_whole = length(&paragraphs) == length(&self.paragraphs);
            let text = if is_whole { footer } else { FOOTER_AFTER_CUTS };
            paragraphs.push(Paragraph { part: Part::Remarks, text: text.to_owned() });
        }
        if is_beside && let Some(text) = side_by_side(&paragraphs, is_spaced, window) {
            return text;
        }
        join(&reflowed(paragraphs, window.columns), is_spaced)
    }
}

impl Window {
    fn rows_taken_by(self, text: &str) -> usize {
        text.lines().map(|line| width(line).div_ceil(self.columns.max(1)).max(1)).sum()
    }
}

/// The words on the left and the grid on the right, if there is a grid and room for both.
fn side_by_side(paragraphs: &[Paragraph], is_spaced: bool, window: Window) -> Option<String> {
    let picture = paragraphs.iter().find(|paragraph| paragraph.part == Part::Picture)?;
    let picture_width = picture.text.lines().map(width).max()?;
    let columns = window.columns.checked_sub(picture_width + GUTTER)?;
    if columns < NARROWEST_TEXT {
        return None;
    }
    let words = paragraphs.iter().filter(|paragraph| paragraph.part != Part::Picture).cloned();
    let words = join(&reflowed(words.collect(), columns), is_spaced);
    let left: Vec<String> = words.lines().flat_map(|line| break_line(line, columns)).collect();
    let right: Vec<&str> = picture.text.lines().collect();
    let left_width = left.iter().map(|line| width(line)).max()?;

    let mut rows = Vec::new();
    for index in 0..left.len().max(right.len()) {
        let mut row = left.get(index).cloned().unwrap_or_default();
        if let Some(right) = right.get(index) {
            row += &" ".repeat(left_width + GUTTER - width(&row));
            row += right;
        }
        rows.push(row);
    }
    Some(rows.join("\n"))
}

fn reflowed(mut paragraphs: Vec<Paragraph>, columns: usize) -> Vec<Paragraph> {
    for paragraph in paragraphs.iter_mut().filter(|paragraph| paragraph.part == Part::Cause) {
        paragraph.text = reflow(&paragraph.text, columns);
    }
    paragraphs
}

fn first_lines(text: &str) -> String {
    text.lines().take(LINES_OF_PRINTS).collect::<Vec<_>>().join("\n")
}

fn first_line(text: &str) -> String {
    text.lines().next().unwrap_or_default().to_owned()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;
    use sudoku_kit::{Cell, Drawing, Grid, Shape};

    use super::{Page, Part, Window, width};
    use crate::system::text::wrap;

    const SENTENCE: &str = "Too little was removed: r8c2 still allows 1, although its peer in the same row is known to be 1.";

    fn fitted(mut page: Page, columns: usize, rows: usize) -> String {
        page.add(Part::Tally, "2-propagation: 3 failed");
        page.add(Part::Next, "Next:    fix it");
        page.add(Part::Help, "Chapter: Propagation\nStuck?   cargo xtask hint 2");
        let screen = page.fitted(Window { columns, rows });
        assert!(screen.lines().count() <= rows, "{screen}");
        assert!(screen.lines().all(|line| width(line) <= columns), "{screen}");
        assert!(screen.contains("Next:    fix it"), "{screen}");
        screen
    }

    #[rstest]
    #[case::a_terminal(80, 24, 1)]
    #[case::an_editor_panel(150, 14, 1)]
    #[case::a_terminal_and_many_candidates(80, 24, 9)]
    #[case::a_panel_and_many_candidates(150, 14, 9)]
    fn the_sentence_and_the_grid_stay(
        #[case] columns: usize,
        #[case] rows: usize,
        #[case] candidates: u8,
    ) {
        let mut grid = Grid::empty(Shape::NINE);
        Shape::NINE.cells().for_each(|cell| grid.set(cell, (1..=candidates).collect()));
        let drawing = Drawing::of(&grid).focus([Cell::new(7, 1)]);
        let mut page = Page::default();
        page.add(Part::Heading, "failed: a_case");
        page.add(Part::Prints, "noise\n".repeat(99));
        let pattern = wrap(&"Pattern: it stops early. ".repeat(5));
        page.add_message(&format!("{}\n\nYour grid:\n{drawing}\n\n{pattern}", wrap(SENTENCE)));

        let screen = fitted(page, columns, rows);
        for phrase in ["Too little was removed", "be 1.", "Pattern", "Your grid:", "r8  |", "[1"] {
            assert!(screen.contains(phrase), "no {phrase:?} in:\n{screen}");
        }
        assert!(candidates > 1 || (1..=9).all(|row| screen.contains(&format!("r{row}  |"))));
    }

    #[rstest]
    fn the_first_error_and_its_line_stay(
        #[values((80, 24), (150, 14), (80, 8))] size: (usize, usize),
    ) {
        let above = "7 | above\n  | ----- expected because of this\n".repeat(15);
        let mut page = Page::default();
        page.add(Part::Cause, "lib.rs does not compile.");
        page.add(
            Part::Error,
            format!("error: types\n --> lib.rs:9:5\n  |\n{above}9 | wrong\n  | ^^^^^ here"),
        );
        page.add(Part::LaterError, "error: another\n".repeat(30));
        let screen = fitted(page, size.0, size.1);
        assert!(
            screen.contains("error: types\n --> lib.rs:9:5\n9 | wrong\n  | ^^^^^ here"),
            "{screen}"
        );
    }

    #[test]
    fn the_footer_goes_first() {
        let mut page = Page::default();
        page.add(Part::Cause, ["cause"; 10].join("\n"));
        assert!(
            fitted(page.clone(), 80, 24).ends_with("Watching for a save. Keys: h hint, q quit")
        );
        let short = fitted(page, 80, 13);
        assert!(short.contains("3 failed") && !short.contains("Keys") && !short.contains("Stuck"));
    }
}
