//! The HTML of a player: a still picture of each trace, and controls that the script reveals.

use sudoku_kit::steps::Trace;

use super::lane::Scene;
use super::tree::Tree;
use super::{Lane, Picture, frames, legend};

impl Lane<'_> {
    fn html(&self, position: usize) -> String {
        let steps = &self.trace.steps;
        let position = position.min(steps.len() + 1);
        let grid = &self.trace.grid_after(position);
        let Scene { sentence, mut highlights, class } = self.scene(position, grid);
        let tree = Tree::of(self.trace);
        highlights.guessed = tree.guessed_cells(position);
        let picture = Picture { grid, givens: &self.givens, highlights, pencil_marks: true };
        let title = match &self.title[..] {
            "" => String::new(),
            title => format!(r#"<p class="title">{}</p>"#, escape(title)),
        };
        let sentence = format!(r#"<p class="say" aria-live="polite">{}</p>"#, escape(&sentence));
        let tree = tree.html(position);
        let recording =
            format!(r#"<script type="application/json">{}</script>"#, frames::json(self));
        let classes = format!("lane {class}");
        let classes = classes.trim_end();
        format!(r#"<div class="{classes}">{title}{picture}{sentence}{tree}{recording}</div>"#)
    }
}

/// HTML, on one line, that plays `lanes` side by side under one set of controls.
///
/// Position 0 is the start, position `n` is the `n`th step, and anything past the last step is the
/// end. The player opens at `opens_at`. In print, or with scripts off, it shows `still`.
pub fn player(lanes: &[Lane<'_>], opens_at: usize, still: usize) -> String {
    let last = lanes.iter().map(|lane| lane.trace.steps.len() + 1).max().unwrap_or(0);
    let opens_at = opens_at.min(last);
    let still = still.min(last);
    let fault = lanes.iter().filter_map(Lane::first_fault).min();
    let fault = fault.map_or(String::new(), |position| {
        format!(
            r#"<button type="button" class="to-fault" value="{position}">First wrong step: {position}</button>"#
        )
    });
    let several = if lanes.len() > 1 { " several" } else { "" };
    let lanes: String = lanes.iter().map(|lane| lane.html(still)).collect();
    format!(
        r#"<div class="sudoku-player{several}" role="group" aria-label="A solver's steps" data-opens-at="{opens_at}" data-still="{still}"><div class="lanes">{lanes}</div><div class="controls" hidden>{fault}</div></div>"#
    )
}

/// The CSS that pictures and players need.
pub const STYLE: &str = include_str!("viewer.css");
/// The JavaScript that makes every player on a page work.
pub const SCRIPT: &str = include_str!("viewer.js");

/// An HTML page that steps through `trace` and needs no other file. `title` and `intro` are plain text.
///
/// It opens on the first step that no rule allows, or at the start if there is none.
pub fn page(title: &str, intro: &str, trace: &Trace) -> String {
    let lane = Lane::of(trace);
    let opens_at = lane.first_fault().unwrap_or(0);
    page_at(title, intro, lane, opens_at)
}

/// Like [`page`], but for any lane, and it opens after `opens_at` steps.
pub fn page_at(title: &str, intro: &str, lane: Lane<'_>, opens_at: usize) -> String {
    let title = escape(title);
    let intro = escape(intro);
    let still = if opens_at == 0 { usize::MAX } else { opens_at };
    let player = player(&[lane], opens_at, still);
    let legend = legend();
    format!(
        r#"<!DOCTYPE html>
<html lang="en" class="sudoku-page">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>{STYLE}</style>
<main>
<h1>{title}</h1>
<p class="intro">{intro}</p>
{player}
<p class="keys">Keys: <kbd>←</kbd> <kbd>→</kbd> step, <kbd>Space</kbd> plays, <kbd>Home</kbd> and <kbd>End</kbd> jump.</p>
{legend}
</main>
<script>{SCRIPT}</script>
</html>
"#
    )
}

/// `text` made safe to stand in HTML, as content or inside double quotes.
pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
