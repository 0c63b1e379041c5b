//! The steps that every page goes through.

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
    let kept = expanded.into_iter().filter(|(path, _)| edition.has(path));
    Ok(kept.map(|(path, text)| (path.clone(), links::unlink(&path, &text, edition))).collect())
}

/// Does [`prepare`] to a book in mdBook's JSON form.
///
/// # Errors
/// As [`prepare`], or if `book` is not from mdBook 0.5.
pub fn preprocess(book: &mut Value, sources: &Sources, edition: &Edition) -> Result<()> {
    let items = book["items"].as_array_mut().context("this book needs mdBook 0.5 or later")?;
    let mut pages = Pages::new();
    collect(items, &mut pages);
    replace(items, &prepare(&pages, sources, edition)?);
    Ok(())
}

fn path_of(item: &Value) -> Option<String> {
    Some(item["Chapter"]["path"].as_str()?.replace('\\', "/"))
}

fn collect(items: &[Value], pages: &mut Pages) {
    for item in items {
        let chapter = &item["Chapter"];
        pages.extend(path_of(item).zip(chapter["content"].as_str().map(String::from)));
        collect(chapter["sub_items"].as_array().map_or(&[], Vec::as_slice), pages);
    }
}

/// Puts `pages` into `items`. A chapter that is not among them goes, and its children move up.
fn replace(items: &mut Vec<Value>, pages: &Pages) {
    for mut item in std::mem::take(items) {
        let mut children = Vec::new();
        if let Some(Value::Array(nested)) = item.pointer_mut("/Chapter/sub_items") {
            replace(nested, pages);
            children = nested.clone();
        }
        match path_of(&item).map(|path| pages.get(&path)) {
            Some(None) => items.extend(children),
            Some(Some(text)) => {
                item["Chapter"]["content"] = text.as_str().into();
                items.push(item);
            }
            None => items.push(item),
        }
    }
    let is_chapter = |item: &Value| item.get("Chapter").is_some();
    let mut next_is_chapter: Vec<bool> = items.iter().skip(1).map(is_chapter).collect();
    next_is_chapter.reverse();
    items.retain(|item| next_is_chapter.pop().unwrap_or(false) || item.get("PartTitle").is_none());
}
