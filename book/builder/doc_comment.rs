//! Turns a doc comment into prose for the book.

use std::mem;

use pulldown_cmark::{BrokenLink, Event, Options, Parser, Tag};

use crate::markdown::without_links;

/// The paragraphs of a doc comment, up to its first example. Links become plain text, because they
/// lead into rustdoc's pages, and a heading becomes a bold label.
pub(crate) fn paragraphs(doc_comment: &str) -> Vec<String> {
    // rustdoc reads [`Grid`] as a link, though the comment gives no target for it.
    let link_to_item = |link: BrokenLink<'_>| {
        let names_an_item = link.reference.starts_with('`');
        names_an_item.then(|| ("".into(), "".into()))
    };
    let parser =
        Parser::new_with_broken_link_callback(doc_comment, Options::empty(), Some(link_to_item));
    let text = without_links(doc_comment, parser.into_offset_iter(), |_| true);

    let mut paragraphs = Vec::new();
    let mut label = String::new();
    let mut end_of_last_block = 0;
    for (event, range) in Parser::new(&text).into_offset_iter() {
        if range.start < end_of_last_block {
            continue;
        }
        end_of_last_block = range.end;
        let block = text[range].trim_end();
        match event {
            Event::Start(Tag::CodeBlock(_)) => break,
            Event::Start(Tag::Heading { .. }) => {
                label = format!("**{}:**\n", block.trim_start_matches(['#', ' ']));
            }
            _ => paragraphs.push(mem::take(&mut label) + block),
        }
    }
    paragraphs
}
