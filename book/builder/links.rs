//! Checks every link, and turns those to left-out pages into plain text.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};
use pulldown_cmark::{Event, Tag, TagEnd};

use crate::markdown::{events, place, without_links};
use crate::{Edition, Pages, Sources};

/// `written` is the pages before expansion, where an author will look for the fault.
pub(crate) fn check(pages: &Pages, written: &Pages, sources: &Sources) -> Result<()> {
    let anchors: BTreeMap<_, _> = pages.iter().map(|(path, text)| (path, anchors(text))).collect();
    let follow = |from: &str, link: &str| {
        let Some((path, anchor)) = resolve(from, link) else { return Ok(()) };
        match (anchors.get(&path), anchor) {
            (Some(ids), Some(id)) => ensure!(ids.contains(id), "{path} has no heading `#{id}`"),
            (Some(_), None) => {}
            (None, _) => {
                ensure!(!path.starts_with(".."), "it leaves the book; give the path as `code`");
                ensure!(!path.ends_with(".md"), "SUMMARY.md lists no page {path}");
                let exists = sources.root.join("book/src").join(&path).is_file();
                ensure!(exists, "there is no file book/src/{path}");
            }
        }
        Ok(())
    };
    for (path, text) in pages {
        for (event, _) in events(text) {
            if let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event {
                follow(path, &dest_url).with_context(|| {
                    let offset = written[path].find(&*dest_url).unwrap_or(0);
                    format!("{}: broken link {dest_url}", place(path, &written[path], offset))
                })?;
            }
        }
    }
    Ok(())
}

/// `text` without its links to pages that `edition` leaves out.
pub(crate) fn unlink(path: &str, text: &str, edition: &Edition) -> String {
    let is_left_out = |link: &str| resolve(path, link).is_some_and(|(page, _)| !edition.has(&page));
    without_links(text, events(text), is_left_out)
}

/// The path under book/src and the anchor that `link` leads to, unless it leads to the web.
fn resolve<'a>(from: &str, link: &'a str) -> Option<(String, Option<&'a str>)> {
    let (file, anchor) = link.split_once('#').map_or((link, None), |(file, id)| (file, Some(id)));
    if file.contains(':') {
        return None;
    }
    let mut parts: Vec<&str> = from.split('/').collect();
    if !file.is_empty() {
        parts.pop();
    }
    for part in file.split('/').filter(|part| !matches!(*part, "" | ".")) {
        if part != ".." || parts.pop_if(|last| *last != "..").is_none() {
            parts.push(part);
        }
    }
    Some((parts.join("/"), anchor))
}

/// The ids that mdBook gives a page's headings and defined terms.
fn anchors(text: &str) -> BTreeSet<String> {
    let (mut ids, mut words, mut chosen) = (BTreeSet::new(), String::new(), None);
    for (event, _) in events(text) {
        match event {
            Event::Start(Tag::Heading { id, .. }) => (words, chosen) = (String::new(), id),
            Event::Start(Tag::DefinitionListTitle) => words.clear(),
            Event::Text(more) | Event::Code(more) => words += &more,
            Event::End(TagEnd::Heading(_) | TagEnd::DefinitionListTitle) => {
                let base = chosen.take().map_or_else(|| slug(&words), String::from);
                let numbered = (1..).map(|number| format!("{base}-{number}"));
                let unused =
                    [base.clone()].into_iter().chain(numbered).find(|id| !ids.contains(id));
                ids.extend(unused);
            }
            _ => {}
        }
    }
    ids
}

fn slug(words: &str) -> String {
    let hyphenated = words.trim().to_lowercase().replace(char::is_whitespace, "-");
    hyphenated.chars().filter(|&c| c.is_alphanumeric() || c == '-' || c == '_').collect()
}
