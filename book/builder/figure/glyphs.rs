//! mdBook's search reads all the text on a page, so a grid would fill its excerpts with digits.
//! Here a figure's digits become references to the ones in theme/header.hbs, which the search
//! does not read.

const GLYPHS: &str = include_str!("../../theme/header.hbs");

pub(super) fn hide_from_search(html: &str) -> String {
    let mut pieces = html.split("<text ");
    let mut hidden = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        hidden += &as_reference(piece).unwrap_or_else(|| format!("<text {piece}"));
    }
    hidden
}

/// `piece` is what follows a `<text `. Returns `None` if the theme has no glyph for its text.
fn as_reference(piece: &str) -> Option<String> {
    let (attributes, rest) = piece.split_once('>')?;
    let (text, rest) = rest.split_once("</text>")?;
    if !GLYPHS.contains(&format!(r#"id="glyph-{text}""#)) {
        return None;
    }
    Some(format!(r##"<use {attributes} href="#glyph-{text}"></use>{rest}"##))
}
