//! The kit's reference page, made from the signatures and doc comments in its code.

use anyhow::{Context, Result};

use crate::Sources;

/// The page, under book/src. Each type on it has a heading that is its name, as code.
const PAGE: &str = "students/kit.md";

/// The first paragraph of the doc comment of the type `name`.
pub(crate) fn summary(sources: &Sources, file: &str, name: &str) -> Result<String> {
    let text = sources.file(file)?;
    let lines: Vec<&str> = text.lines().collect();
    let found = lines.iter().position(|line| line.starts_with("pub ") && declares(line, name));
    let at = found.with_context(|| format!("{file} has no public `{name}`"))?;
    Ok(comment_above(&lines, at).into_iter().next().unwrap_or_default())
}

/// A list of definitions: these public methods, constants, fields or variants of the type `owner`.
pub(crate) fn members(
    sources: &Sources,
    file: &str,
    owner: &str,
    names: &[&str],
) -> Result<String> {
    let text = sources.file(file)?;
    let lines: Vec<&str> = text.lines().collect();
    let public = public_lines(&lines, owner);
    let definition = |name: &&str| {
        let found = public.iter().copied().find(|&at| declares(lines[at], name));
        let at = found.with_context(|| format!("`{owner}` in {file} has no public `{name}`"))?;
        Ok(format!("`{}`\n: {}\n", signature(&lines[at..]), comment_above(&lines, at).join(" ")))
    };
    Ok(names.iter().map(definition).collect::<Result<Vec<_>>>()?.join("\n"))
}

/// Links, for the page at `from`, to the entry of each type that `code` names.
pub(crate) fn links(sources: &Sources, from: &str, code: &str) -> Result<Vec<String>> {
    let page = sources.file(&format!("book/src/{PAGE}"))?;
    let up = "../".repeat(from.matches('/').count());
    let types = page.lines().filter_map(|line| line.strip_prefix("### `")?.strip_suffix('`'));
    let named = types.filter(|name| words(code).any(|word| word == *name));
    Ok(named.map(|name| format!("[{name}]({up}{PAGE}#{})", name.to_lowercase())).collect())
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

fn declares(line: &str, name: &str) -> bool {
    let is_keyword = |word: &&str| ["pub", "const", "fn", "struct", "enum", "type"].contains(word);
    words(line).find(|word| !is_keyword(word)) == Some(name)
}

/// Where the public members of `owner` begin. Relies on rustfmt, which indents them once.
fn public_lines(lines: &[&str], owner: &str) -> Vec<usize> {
    let (mut found, mut block) = (Vec::new(), "");
    for (at, line) in lines.iter().enumerate() {
        match line.strip_prefix("    ") {
            None if !line.is_empty() => block = line,
            Some(member) if declares(block.trim_start_matches("impl "), owner) => {
                let is_variant =
                    block.starts_with("pub enum") && member.starts_with(char::is_uppercase);
                found.extend((is_variant || member.starts_with("pub ")).then_some(at));
            }
            _ => {}
        }
    }
    found
}

/// The declaration that `lines` begins with, on one line, without its body or its value.
fn signature(lines: &[&str]) -> String {
    let is_function = lines[0].contains("fn ");
    let last = lines.iter().position(|line| !is_function || line.ends_with('{')).unwrap_or(0);
    let joined = lines[..=last].iter().map(|line| line.trim()).collect::<Vec<_>>().join(" ");
    let end = if is_function { " {" } else { " = " };
    let declaration = joined.split_once(end).map_or(joined.trim_end_matches(','), |(head, _)| head);
    let tidy = declaration.trim_start_matches("pub ").replace("const fn", "fn");
    tidy.replace("( ", "(").replace(", )", ")").replace(" + Clone", "")
}

/// The paragraphs of the doc comment above line `at`, up to its first example.
fn comment_above(lines: &[&str], at: usize) -> Vec<String> {
    let is_above = |line: &&&str| line.trim_start().starts_with(['/', '#']);
    let first = at - lines[..at].iter().rev().take_while(is_above).count();
    let comment = lines[first..at].iter().filter_map(|line| line.trim_start().strip_prefix("///"));
    let prose: Vec<String> =
        comment.map(str::trim).take_while(|line| !line.starts_with("```")).map(as_prose).collect();
    prose.split(String::is_empty).map(|paragraph| paragraph.join(" ")).collect()
}

/// A line of a doc comment, without the headings and links that only rustdoc wants.
pub(crate) fn as_prose(line: &str) -> String {
    if let Some(heading) = line.strip_prefix("# ") {
        return format!("**{heading}:**");
    }
    let mut pieces = line.split("`](");
    let first = pieces.next().unwrap_or_default().to_owned();
    let after_target = |piece: &str| format!("`{}", piece.split_once(')').map_or(piece, |it| it.1));
    (first + &pieces.map(after_target).collect::<String>()).replace("[`", "`").replace("`]", "`")
}
