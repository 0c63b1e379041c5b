//! Listings, cut from files that the workspace compiles.

use anyhow::{Context, Result, ensure};

use crate::rust_file::{Declaration, RustFile};
use crate::{Sources, doc_comment, reference};

/// The declaration `name`, without its doc comment or the markers that make a starter of it.
pub(crate) fn function(sources: &Sources, path: &str, name: &str) -> Result<String> {
    let file = RustFile::parse(path, read(sources, path)?)?;
    let declaration = file.find(name)?;
    let code = file.text(&declaration.code);
    let lines = code.lines().filter(|line| !line.trim_start().starts_with("// lab:")).collect();
    Ok(code_block(&file, declaration, lines))
}

/// The doc comment of `name` without its example, and the declaration without any function's body.
/// The kit's types in it are linked to their reference, from the page at `page_path`.
pub(crate) fn contract(
    sources: &Sources,
    page_path: &str,
    path: &str,
    name: &str,
) -> Result<String> {
    let file = RustFile::parse(path, read(sources, path)?)?;
    let declaration = file.find(name)?;
    let outline = without_bodies(&file, declaration);
    let code = code_block(&file, declaration, lines_in_the_starter(&outline));
    let prose = doc_comment::paragraphs(&declaration.doc_comment).join("\n\n");

    let mut html = format!("<div class=\"contract\">\n\n{code}\n\n{prose}\n\n");
    let links = reference::links(sources, page_path, &file, &code)?;
    if !links.is_empty() {
        html += &format!("<small>In the kit: {}</small>\n\n", links.join(", "));
    }
    Ok(html + "</div>")
}

/// A whole file, or with `path:name` the lines between `ANCHOR: name` and `ANCHOR_END: name`.
pub(crate) fn include(sources: &Sources, target: &str) -> Result<String> {
    let Some((path, anchor)) = target.split_once(':') else {
        return Ok(read(sources, target)?.trim_end().to_owned());
    };
    let text = read(sources, path)?;
    let lines: Vec<&str> = text.lines().collect();
    let line_of = |kind: &str| {
        let marker = format!("{kind}: {anchor}");
        // In Markdown, the marker is inside a comment that ends with `-->`.
        let has_marker = |line: &&str| line.trim_end_matches([' ', '-', '>']).ends_with(&marker);
        lines.iter().position(has_marker).with_context(|| format!("{path} has no `{marker}`"))
    };
    let start = line_of("ANCHOR")?;
    let end = line_of("ANCHOR_END")?;
    ensure!(start < end, "in {path}, `{anchor}` ends before it begins");
    Ok(lines[start + 1..end].join("\n"))
}

/// Whether the file at `path` is part of a checkpoint's solution, or of the worked project.
pub(crate) fn is_answer(path: &str) -> bool {
    is_source_of_a_checkpoint("solutions/", path) || path.starts_with("solutions/own-project/")
}

fn is_source_of_a_checkpoint(folder: &str, path: &str) -> bool {
    let Some(inside) = path.strip_prefix(folder) else { return false };
    inside.starts_with(|c: char| c.is_ascii_digit()) && inside.contains("/src/")
}

fn read(sources: &Sources, path: &str) -> Result<String> {
    ensure!(
        !is_source_of_a_checkpoint("labs/", path),
        "a learner edits {path}, so the book cannot rely on it; name the same file under solutions/"
    );
    sources.file(path)
}

/// A function's signature, or any other declaration with only the signatures of its functions.
fn without_bodies(file: &RustFile, declaration: &Declaration) -> String {
    let mut outline = String::new();
    let mut copied_up_to = declaration.signature.start;
    for function in file.functions_in(declaration) {
        outline += file.text(&(copied_up_to..function.with_attributes.start));
        outline += file.text(&function.signature);
        outline += ";";
        copied_up_to = function.code.end;
    }
    outline + file.text(&(copied_up_to..declaration.signature.end))
}

/// The lines of `code` as a student gets them, by its `// lab:` markers.
fn lines_in_the_starter(code: &str) -> Vec<&str> {
    let mut kept: Vec<&str> = Vec::new();
    let mut is_hidden = false;
    for line in code.lines() {
        let words = line.trim_start();
        if words.starts_with("// lab:begin") {
            is_hidden = true;
            kept.pop_if(|last| last.is_empty());
        } else if words.starts_with("// lab:end") {
            is_hidden = false;
        } else if !is_hidden && !words.starts_with("// lab:") {
            kept.push(line);
        }
    }
    kept
}

/// A Markdown block of the declaration's `#[derive]` attributes and `lines`, at the left margin.
fn code_block(file: &RustFile, declaration: &Declaration, lines: Vec<&str>) -> String {
    let indent = file.indent_of(declaration);
    let derives = declaration.derives.iter().map(|derive| file.text(derive));
    let lines = lines.into_iter().map(|line| line.strip_prefix(indent).unwrap_or(line));
    let code: Vec<&str> = derives.chain(lines).collect();
    format!("```rust\n{}\n```", code.join("\n"))
}
