//! The steps that every page goes through.

use std::mem;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::{Edition, Pages, Sources, links, page};

/// Expands `pages`, checks their links, and returns those that belong to `edition`.
///
/// # Errors
/// At the first broken include or link, or untrue claim, in any edition.
pub fn prepare(pages: &Pages, sources: &Sources, edition: &Edition) -> Result<Pages> {
    edition.check(pages)?;
    let mut expanded = Pages::new();
    for (path, text) in pages {
        let text = page::expand(path, text, sources)?;
        expanded.insert(path.clone(), edition.text_of(path, &text)?);
    }
    links::check(&expanded, pages, sources)?;
    expanded.retain(|path, _| edition.has(path));
    for (path, text) in &mut expanded {
        *text = links::unlink(path, text, edition);
    }
    Ok(expanded)
}

/// Does [`prepare`] to a book in mdBook's JSON form.
///
/// # Errors
/// As [`prepare`], or if `book` is not from mdBook 0.5.
pub fn preprocess(book: &mut Value, sources: &Sources, edition: &Edition) -> Result<()> {
    let items = book["items"].as_array_mut().context("this book needs mdBook 0.5 or later")?;
    let mut pages = Pages::new();
    collect_pages(items, &mut pages);
    let prepared = prepare(&pages, sources, edition)?;
    replace_pages(items, &prepared);
    Ok(())
}

fn path_of(item: &Value) -> Option<String> {
    Some(item["Chapter"]["path"].as_str()?.replace('\\', "/"))
}

fn collect_pages(items: &[Value], pages: &mut Pages) {
    for item in items {
        let chapter = &item["Chapter"];
        if let Some(path) = path_of(item)
            && let Some(text) = chapter["content"].as_str()
        {
            pages.insert(path, text.to_owned());
        }
        if let Some(children) = chapter["sub_items"].as_array() {
            collect_pages(children, pages);
        }
    }
}

/// Puts `pages` into `items`. A chapter that is not among them goes, and its children move up.
fn replace_pages(items: &mut Vec<Value>, pages: &Pages) {
    for mut item in mem::take(items) {
        let mut children = Vec::new();
        if let Some(Value::Array(nested)) = item.pointer_mut("/Chapter/sub_items") {
            replace_pages(nested, pages);
            children = nested.clone();
        }
        if let Some(path) = path_of(&item) {
            let Some(text) = pages.get(&path) else {
                items.extend(children);
                continue;
            };
            item["Chapter"]["content"] = text.as_str().into();
        }
        items.push(item);
    }
    remove_titles_of_empty_parts(items);
}

fn remove_titles_of_empty_parts(items: &mut Vec<Value>) {
    let mut remaining = mem::take(items).into_iter().peekable();
    while let Some(item) = remaining.next() {
        let is_title = item.get("PartTitle").is_some();
        let chapter_follows = remaining.peek().is_some_and(|next| next.get("Chapter").is_some());
        if !is_title || chapter_follows {
            items.push(item);
        }
    }
}
