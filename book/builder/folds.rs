//! What a reader must click to see: hints, answers, and the reasons of a question's choices.

use pulldown_cmark::Event;

use crate::markdown::events;

/// An expanded page without its `<details>` elements.
pub fn without_folds(page: &str) -> String {
    let mut open_text = String::new();
    let mut start_of_open_text = 0;
    let mut depth = 0;
    for (event, range) in events(page) {
        if !matches!(event, Event::Html(_) | Event::InlineHtml(_)) {
            continue;
        }
        for (offset, _) in page[range.clone()].match_indices('<') {
            let at = range.start + offset;
            if page[at..].starts_with("<details") {
                if depth == 0 {
                    open_text += &page[start_of_open_text..at];
                }
                depth += 1;
            } else if page[at..].starts_with("</details>") && depth > 0 {
                depth -= 1;
                start_of_open_text = at + "</details>".len();
            }
        }
    }
    if depth == 0 {
        open_text += &page[start_of_open_text..];
    }
    open_text
}
