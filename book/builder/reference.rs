//! The kit's reference page, made from the signatures and doc comments in its code.

use anyhow::{Result, ensure};

use crate::rust_file::{Declaration, RustFile};
use crate::{Sources, doc_comment};

/// The page, under book/src. Each type on it has a heading that is its name, as code.
const PAGE: &str = "students/kit.md";

/// The first paragraph of the doc comment of the type `name`.
pub(crate) fn summary(sources: &Sources, path: &str, name: &str) -> Result<String> {
    let file = RustFile::parse(path, sources.file(path)?)?;
    let paragraphs = doc_comment::paragraphs(&find_public(&file, name)?.doc_comment);
    Ok(paragraphs.first().map(|first| first.replace('\n', " ")).unwrap_or_default())
}

/// A list of definitions: these public methods, constants, fields or variants of the type `owner`.
pub(crate) fn members(
    sources: &Sources,
    path: &str,
    owner: &str,
    names: &[&str],
) -> Result<String> {
    let file = RustFile::parse(path, sources.file(path)?)?;
    let mut definitions = Vec::new();
    for name in names {
        let member = find_public(&file, &format!("{owner}::{name}"))?;
        let signature = short_signature(file.text(&member.signature));
        let prose = doc_comment::paragraphs(&member.doc_comment).join(" ").replace('\n', " ");
        definitions.push(format!("`{signature}`\n: {prose}\n"));
    }
    Ok(definitions.join("\n"))
}

/// Links, for the page at `page_path`, to the entry of each type that `code` names, unless
/// its `file` declares a type of that name itself.
pub(crate) fn links(
    sources: &Sources,
    page_path: &str,
    file: &RustFile,
    code: &str,
) -> Result<Vec<String>> {
    let words: Vec<&str> = code.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    let up = "../".repeat(page_path.matches('/').count());
    let mut links = Vec::new();
    for line in sources.file(&format!("book/src/{PAGE}"))?.lines() {
        let Some(heading) = line.strip_prefix("### `") else { continue };
        let name = heading.trim_end_matches('`');
        if words.contains(&name) && file.find(name).is_err() {
            links.push(format!("[{name}]({up}{PAGE}#{})", name.to_lowercase()));
        }
    }
    Ok(links)
}

fn find_public<'a>(file: &'a RustFile, name: &str) -> Result<&'a Declaration> {
    let declaration = file.find(name)?;
    ensure!(declaration.is_public, "`{name}` is not public, so students cannot use it");
    Ok(declaration)
}

/// The signature on one line, without the words that a beginner does not need.
fn short_signature(signature: &str) -> String {
    let words: Vec<&str> = signature.split_whitespace().collect();
    let one_line = words.join(" ").replace("( ", "(").replace(", )", ")");
    one_line.trim_start_matches("pub ").replace("const fn", "fn").replace(" + Clone", "")
}
