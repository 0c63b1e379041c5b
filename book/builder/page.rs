//! Expands one page: its `figure` and `quiz` blocks, and its `{{#directives}}`.

use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};
use pulldown_cmark::{CodeBlockKind, Event, Tag};
use sudoku_tools::viewer::{SCRIPT, STYLE, legend};

use crate::markdown::{events, location};
use crate::{Edition, Sources, count, figure, listing, quiz, reference, scripts};

pub(crate) fn expand(path: &str, text: &str, sources: &Sources) -> Result<String> {
    let text = &text.replace("\r\n", "\n");
    let page = Page { path, text, sources };
    let mut expanded = String::new();
    let mut copied_up_to = 0;
    let mut has_figure = false;
    for (event, block) in events(text) {
        let Event::Start(Tag::CodeBlock(kind)) = event else { continue };
        let here = || location(path, text, block.start);
        let language = language(&kind).with_context(here)?;
        if !matches!(language, "figure" | "quiz") {
            continue;
        }
        expanded += &page.expand_directives(copied_up_to..block.start)?;
        let fenced = page.expand_directives(block.clone())?;
        let source = inside_fences(&fenced);
        let html = if language == "quiz" {
            quiz::html(source)
        } else {
            has_figure = true;
            figure::html(source, sources)
        };
        expanded += &html.with_context(here)?;
        copied_up_to = block.end;
    }
    expanded += &page.expand_directives(copied_up_to..text.len())?;
    expanded += &scripts::needed_by(&expanded, sources)?;
    if has_figure {
        return Ok(with_viewer(&expanded));
    }
    Ok(expanded)
}

fn inside_fences(block: &str) -> &str {
    let (_opening_fence, rest) = block.split_once('\n').unwrap_or_default();
    rest.trim_end().trim_end_matches('`')
}

/// Adds the viewer's style and script. They are inline, because mdBook cannot link to a file
/// outside the book's folder.
fn with_viewer(page: &str) -> String {
    // theme/course.js puts the legend under each player. In a script, search does not read it.
    let legend = format!("<script type=\"text/html\" class=\"legend\">{}</script>", legend());
    format!("<style>\n{STYLE}</style>\n\n{page}\n\n{legend}\n\n<script>\n{SCRIPT}</script>\n")
}

/// The label of a code block. `cargo test` would run a block that has none as Rust, and would skip
/// one with `ignore`, so both are refused.
fn language<'a>(kind: &'a CodeBlockKind<'_>) -> Result<&'a str> {
    match kind {
        CodeBlockKind::Fenced(label) if !label.is_empty() => {
            ensure!(
                !label.split([',', ' ']).any(|word| word == "ignore"),
                "listings must compile; drop `ignore`, and hide the setting on lines that begin `# `"
            );
            Ok(label)
        }
        _ => {
            bail!("this code block names no language; open it with ```text, ```console or ```rust")
        }
    }
}

struct Page<'a> {
    path: &'a str,
    text: &'a str,
    sources: &'a Sources,
}

impl Page<'_> {
    /// That part of the page's text, with each directive replaced by what it gives.
    fn expand_directives(&self, part: Range<usize>) -> Result<String> {
        let mut expanded = String::new();
        let mut rest = &self.text[part.clone()];
        while let Some((before, after)) = rest.split_once("{{#") {
            if let Some(before_backslash) = before.strip_suffix('\\') {
                expanded += before_backslash;
                expanded += "{{#";
                rest = after;
                continue;
            }
            let here = || location(self.path, self.text, part.end - after.len());
            let (inside, after_directive) =
                after.split_once("}}").context("`{{#` is never closed").with_context(here)?;
            expanded += before;
            expanded += &self.directive(inside).with_context(here)?;
            rest = after_directive;
        }
        Ok(expanded + rest)
    }

    fn refuse_an_answer_for_students(&self, file: &str) -> Result<()> {
        let students = Edition { student: true, checkpoints: None };
        ensure!(
            !(students.has(self.path) && listing::is_answer(file)),
            "students get this page, so it may not list an answer; use {{{{#contract}}}}"
        );
        Ok(())
    }

    fn directive(&self, inside: &str) -> Result<String> {
        match inside.split_whitespace().collect::<Vec<_>>()[..] {
            ["contract", file, ref name @ ..] if !name.is_empty() => {
                listing::contract(self.sources, self.path, file, &name.join(" "))
            }
            ["function", file, ref name @ ..] if !name.is_empty() => {
                self.refuse_an_answer_for_students(file)?;
                listing::function(self.sources, file, &name.join(" "))
            }
            ["include", target] => {
                self.refuse_an_answer_for_students(target)?;
                listing::include(self.sources, target)
            }
            ["summary", file, name] => reference::summary(self.sources, file, name),
            ["members", file, owner, ref names @ ..] => {
                reference::members(self.sources, file, owner, names)
            }
            ["count", ref words @ ..] => count::number(words, self.sources),
            _ => bail!(
                "`{inside}` is no directive; there are `contract FILE NAME`, `function FILE NAME`, \
                 `include FILE[:ANCHOR]`, `summary FILE TYPE`, `members FILE TYPE NAME...` and \
                 `count ...`"
            ),
        }
    }
}
