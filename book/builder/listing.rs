//! Listings, cut from files that the workspace compiles.

use anyhow::{Context, Result, ensure};

use crate::Sources;
use crate::reference::{self, as_prose};

/// Whether `file` is part of a checkpoint's solution.
pub(crate) fn is_answer(file: &str) -> bool {
    is_numbered_under("solutions/", file) && file.contains("/src/")
}

fn is_numbered_under(folder: &str, file: &str) -> bool {
    file.strip_prefix(folder).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

fn read(sources: &Sources, file: &str) -> Result<String> {
    ensure!(
        !(is_numbered_under("labs/", file) && file.contains("/src/")),
        "a learner edits {file}, so the book cannot rely on it; name its twin under solutions/"
    );
    sources.file(file)
}

/// The function `name`, without its doc comment or the markers that make a starter of it.
pub(crate) fn function(sources: &Sources, file: &str, name: &str) -> Result<String> {
    let text = read(sources, file)?;
    let Function { code, .. } = Function::find(&text, file, name)?;
    Ok(fenced(code.into_iter().filter(|line| !line.trim_start().starts_with("// lab:"))))
}

/// The doc comment and the signature of `name`, without the example or the body, for the page at
/// `path`. The kit's types in the signature are linked to their reference.
pub(crate) fn contract(sources: &Sources, path: &str, file: &str, name: &str) -> Result<String> {
    let text = read(sources, file)?;
    let Function { comment, code } = Function::find(&text, file, name)?;
    let opening = code.iter().position(|line| line.ends_with('{')).unwrap_or(0);
    let signature = fenced(code[..=opening].iter().map(|line| line.trim_end_matches(['{', ' '])));
    let lines = comment.iter().map(|line| line.trim_start_matches('/').trim_start());
    let prose: Vec<String> =
        lines.take_while(|line| !line.starts_with("```")).map(as_prose).collect();
    let links = match reference::links(sources, path, &signature)?.join(", ") {
        links if links.is_empty() => links,
        links => format!("<small>In the kit: {links}</small>\n\n"),
    };
    Ok(format!(
        "<div class=\"contract\">\n\n{signature}\n\n{}\n\n{links}</div>",
        prose.join("\n").trim_end()
    ))
}

/// A whole file, or with `file:name` the lines between `ANCHOR: name` and `ANCHOR_END: name`.
pub(crate) fn include(sources: &Sources, target: &str) -> Result<String> {
    let Some((file, anchor)) = target.split_once(':') else {
        return Ok(read(sources, target)?.trim_end().to_owned());
    };
    let text = read(sources, file)?;
    let lines: Vec<&str> = text.lines().collect();
    let find = |kind: &str| {
        let marker = format!("{kind}: {anchor}");
        let ends_with_marker =
            |line: &&str| line.trim_end_matches([' ', '-', '>']).ends_with(&marker);
        lines.iter().position(ends_with_marker).with_context(|| format!("{file} has no `{marker}`"))
    };
    let inside = lines.get(find("ANCHOR")? + 1..find("ANCHOR_END")?);
    Ok(inside.with_context(|| format!("in {file}, `{anchor}` ends before it begins"))?.join("\n"))
}

fn fenced<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    format!("```rust\n{}\n```", lines.collect::<Vec<_>>().join("\n"))
}

/// A function's lines, moved to the left margin.
struct Function<'a> {
    comment: Vec<&'a str>,
    code: Vec<&'a str>,
}

impl<'a> Function<'a> {
    /// Relies on rustfmt: a function ends at the first `}` that is indented as it is.
    fn find(text: &'a str, file: &str, name: &str) -> Result<Self> {
        let declares = |line: &str| {
            let follows = line.split_once(&format!("fn {name}")).map(|(_, follows)| follows);
            follows.is_some_and(|follows| follows.starts_with(['(', '<'])) && !line.contains("//")
        };
        let found: Vec<_> = text.lines().enumerate().filter(|(_, line)| declares(line)).collect();
        ensure!(found.len() < 2, "{file} has several functions `{name}`; use an anchor");
        let &(first, line) =
            found.first().with_context(|| format!("{file} has no function `{name}`"))?;
        let indent = &line[..line.len() - line.trim_start().len()];
        let lines: Vec<&str> =
            text.lines().map(|line| line.strip_prefix(indent).unwrap_or(line)).collect();

        let (before, rest) = lines.split_at(first);
        let last = rest.iter().position(|&line| line == "}");
        let last = last.with_context(|| format!("`{name}` in {file} has no end; run cargo fmt"))?;
        let above = before.iter().rev().take_while(|line| line.starts_with(['/', '#'])).count();
        let comment =
            before[first - above..].iter().copied().filter(|line| line.starts_with("///"));
        Ok(Self { comment: comment.collect(), code: rest[..=last].to_vec() })
    }
}
