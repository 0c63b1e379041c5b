//! Markdown, read as mdBook reads it.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// The events of `text`, each with the bytes that it covers.
pub(crate) fn events(text: &str) -> impl Iterator<Item = (Event<'_>, Range<usize>)> {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_HEADING_ATTRIBUTES
        | Options::ENABLE_DEFINITION_LIST;
    Parser::new_ext(text, options).into_offset_iter()
}

/// `text` with some of its links replaced by their labels. `should_go` is given each link's target.
pub(crate) fn without_links<'a>(
    text: &str,
    mut events: impl Iterator<Item = (Event<'a>, Range<usize>)>,
    should_go: impl Fn(&str) -> bool,
) -> String {
    let mut kept = String::new();
    let mut copied_up_to = 0;
    while let Some((event, link)) = events.next() {
        let Event::Start(Tag::Link { dest_url, .. }) = event else { continue };
        if !should_go(&dest_url) {
            continue;
        }
        let label_start = link.start + "[".len();
        let label = events.by_ref().take_while(|(event, _)| *event != Event::End(TagEnd::Link));
        let label_end = label.map(|(_, range)| range.end).max().unwrap_or(label_start);
        kept += &text[copied_up_to..link.start];
        kept += &text[label_start..label_end];
        copied_up_to = link.end;
    }
    kept + &text[copied_up_to..]
}

/// The file and the line of `offset` in a page, for an error message.
pub(crate) fn location(path: &str, text: &str, offset: usize) -> String {
    let line = text[..offset].matches('\n').count() + 1;
    format!("book/src/{path}:{line}")
}
