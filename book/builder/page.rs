//! Expands one page: its `figure` and `quiz` blocks, and its `{{#directives}}`.

use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};
use pulldown_cmark::{CodeBlockKind, Event, Tag};
use sudoku_tools::viewer::{SCRIPT, STYLE, legend};

use crate::markdown::{events, place};
use crate::{Edition, Sources, count, figure, listing, quiz, reference, scripts};

pub(crate) fn expand(path: &str, text: &str, sources: &Sources) -> Result<String> {
    let page = Page { path, text: &text.replace("\r\n", "\n"), sources };
    let (mut expanded, mut done, mut has_figure) = (String::new(), 0, false);
    for (event, range) in events(page.text) {
        let Event::Start(Tag::CodeBlock(kind)) = event else { continue };
        let here = || place(path, page.text, range.start);
        let language = language(&kind).with_context(here)?;
        if !matches!(language, "figure" | "quiz") {
            continue;
        }
        let block = page.with_directives(range.clone())?;
        let body =
            block.split_once('\n').map_or("", |(_, rest)| rest.trim_end().trim_end_matches('`'));
        has_figure |= language == "figure";
        let html = if language == "quiz" { quiz::html(body) } else { figure::html(body, sources) };
        expanded += &page.with_directives(done..range.start)?;
        expanded += &html.with_context(here)?;
        done = range.end;
    }
    expanded += &page.with_directives(done..page.text.len())?;
    expanded += &scripts::needed_by(&expanded, sources)?;
    // Inline, because mdBook cannot link to a file outside the book's folder.
    Ok(if has_figure {
        // theme/course.js puts the legend under each player. In a script, search does not read it.
        let legend = format!("<script type=\"text/html\" class=\"legend\">{}</script>", legend());
        format!(
            "<style>\n{STYLE}</style>\n\n{expanded}\n\n{legend}\n\n<script>\n{SCRIPT}</script>\n"
        )
    } else {
        expanded
    })
}

/// Refuses a block that would look like Rust to `cargo test` by accident, or hide from it.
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
    fn with_directives(&self, Range { mut start, end }: Range<usize>) -> Result<String> {
        let mut expanded = String::new();
        while let Some((before, after)) = self.text[start..end].split_once("{{#") {
            let here = start + before.len();
            start = here + "{{#".len();
            if let Some(before) = before.strip_suffix('\\') {
                expanded += &format!("{before}{{{{#");
                continue;
            }
            let here = || place(self.path, self.text, here);
            let (inside, _) =
                after.split_once("}}").context("`{{#` is never closed").with_context(here)?;
            expanded += before;
            expanded += &self.directive(inside).with_context(here)?;
            start += inside.len() + "}}".len();
        }
        Ok(expanded + &self.text[start..end])
    }

    fn listable<'a>(&self, file: &'a str) -> Result<&'a str> {
        let students = Edition { student: true, checkpoints: None };
        ensure!(
            !(students.has(self.path) && listing::is_answer(file)),
            "students get this page, so it may not list an answer; use {{{{#contract}}}}"
        );
        Ok(file)
    }

    fn directive(&self, inside: &str) -> Result<String> {
        match inside.split_whitespace().collect::<Vec<_>>()[..] {
            ["contract", file, ref name @ ..] if !name.is_empty() => {
                listing::contract(self.sources, self.path, file, &name.join(" "))
            }
            ["function", file, ref name @ ..] if !name.is_empty() => {
                listing::function(self.sources, self.listable(file)?, &name.join(" "))
            }
            ["include", target] => listing::include(self.sources, self.listable(target)?),
            ["summary", file, name] => reference::summary(self.sources, file, name),
            ["members", file, owner, ref names @ ..] => {
                reference::members(self.sources, file, owner, names)
            }
            ["count", ref words @ ..] => count::of(words, self.sources),
            _ => bail!(
                "`{inside}` is no directive; there are `contract FILE NAME`, `function FILE NAME`, \
                 `include FILE[:ANCHOR]`, `summary FILE TYPE`, `members FILE TYPE NAME...` and \
                 `count ...`"
            ),
        }
    }
}
