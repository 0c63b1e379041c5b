//! Checks every link, and turns those to left-out pages into plain text.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};
use pulldown_cmark::{Event, Tag, TagEnd};

use crate::markdown::{events, location, without_links};
use crate::{Edition, Pages, Sources, paths};

/// `written` is the pages before expansion, where an author will look for the fault.
pub(crate) fn check(pages: &Pages, written: &Pages, sources: &Sources) -> Result<()> {
    let anchors = pages.iter().map(|(path, text)| (path.as_str(), anchors_of(text))).collect();
    for (path, text) in pages {
        for (event, _) in events(text) {
            let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event
            else {
                continue;
            };
            let Some(target) = resolve(path, &dest_url) else { continue };
            check_target(&target, &anchors, sources).with_context(|| {
                let offset = written[path].find(&*dest_url).unwrap_or(0);
                format!("{}: broken link {dest_url}", location(path, &written[path], offset))
            })?;
        }
    }
    Ok(())
}

fn check_target(
    target: &Target<'_>,
    anchors_by_page: &BTreeMap<&str, BTreeSet<String>>,
    sources: &Sources,
) -> Result<()> {
    let path = &target.path;
    let Some(anchors) = anchors_by_page.get(path.as_str()) else {
        ensure!(!path.starts_with(".."), "it leaves the book; give the path as `code`");
        ensure!(!path.ends_with(".md"), "SUMMARY.md lists no page {path}");
        let file = sources.root.join("book/src").join(path);
        ensure!(file.is_file(), "there is no file book/src/{path}");
        return Ok(());
    };
    if let Some(anchor) = target.anchor {
        ensure!(anchors.contains(anchor), "{path} has no heading `#{anchor}`");
    }
    Ok(())
}

/// `text` without its links to pages that `edition` leaves out.
pub(crate) fn unlink(path: &str, text: &str, edition: &Edition) -> String {
    let is_left_out =
        |link: &str| resolve(path, link).is_some_and(|target| !edition.has(&target.path));
    without_links(text, events(text), is_left_out)
}

/// Where a link leads.
struct Target<'a> {
    /// It counts from book/src.
    path: String,
    anchor: Option<&'a str>,
}

/// Where `link` leads from the page at `page_path`, or `None` if it leads to the web.
fn resolve<'a>(page_path: &str, link: &'a str) -> Option<Target<'a>> {
    let mut pieces = link.splitn(2, '#');
    let file = pieces.next().unwrap_or_default();
    let anchor = pieces.next();
    if file.contains(':') {
        return None;
    }
    if file.is_empty() {
        return Some(Target { path: page_path.to_owned(), anchor });
    }
    Some(Target { path: paths::beside(page_path, file), anchor })
}

/// The ids that mdBook gives a page's headings and defined terms.
fn anchors_of(text: &str) -> BTreeSet<String> {
    let mut ids = BTreeSet::new();
    let mut title = String::new();
    let mut written_id = None;
    for (event, _) in events(text) {
        match event {
            Event::Start(Tag::Heading { id, .. }) => {
                title.clear();
                written_id = id;
            }
            Event::Start(Tag::DefinitionListTitle) => title.clear(),
            Event::Text(words) | Event::Code(words) => title += &words,
            Event::End(TagEnd::Heading(_) | TagEnd::DefinitionListTitle) => {
                let id = written_id.take().map_or_else(|| slug(&title), String::from);
                ids.insert(numbered_if_taken(&id, &ids));
            }
            _ => {}
        }
    }
    ids
}

fn numbered_if_taken(id: &str, taken: &BTreeSet<String>) -> String {
    let mut numbered = id.to_owned();
    let mut number = 0;
    while taken.contains(&numbered) {
        number += 1;
        numbered = format!("{id}-{number}");
    }
    numbered
}

fn slug(words: &str) -> String {
    let hyphenated = words.trim().to_lowercase().replace(char::is_whitespace, "-");
    hyphenated.chars().filter(|&c| c.is_alphanumeric() || c == '-' || c == '_').collect()
}
