//! Reads the tokens that open an item, and those that stand just before it.

use crate::model::tokens::{Token, begins_with};

/// A header or an import with more tokens than this is read only this far.
pub(super) const LONGEST_HEADER: usize = 500;

/// What the methods in an `impl` or a `trait` belong to.
#[derive(Clone, Copy)]
pub(super) struct Owner<'a> {
    /// The type of an `impl`, or the name of a `trait`.
    pub(super) name: &'a str,
    /// The trait that an `impl` implements.
    pub(super) trait_name: Option<&'a str>,
    /// The methods are public without a `pub`, as a trait's are.
    pub(super) is_all_public: bool,
}

/// The first of `tokens`, up to the item's body or its `;`.
pub(super) fn header<'t, 'a>(tokens: &'t [Token<'a>]) -> &'t [Token<'a>] {
    let tokens = &tokens[..tokens.len().min(LONGEST_HEADER)];
    let mut depth = 0;
    for (index, token) in tokens.iter().enumerate() {
        match token.text {
            "(" | "[" => depth += 1,
            ")" | "]" => depth -= 1,
            "{" | ";" if depth <= 0 => return &tokens[..index],
            _ => {}
        }
    }
    tokens
}

/// The type and the trait in a header such as `impl<'a> fmt::Display for Iter<'a>`.
pub(super) fn owner_of_impl<'a>(header: &[Token<'a>]) -> Option<Owner<'a>> {
    let mut trait_name = None;
    let mut last_word = None;
    let mut depth = 0;
    for pair in header.windows(2) {
        let token = &pair[1];
        match token.text {
            ">" if pair[0].text == "-" => {}
            "<" | "(" | "[" => depth += 1,
            ">" | ")" | "]" => depth -= 1,
            _ if depth > 0 => {}
            "where" => break,
            "for" => trait_name = last_word.take(),
            _ if token.is_word() => last_word = Some(token.name()),
            _ => {}
        }
    }
    Some(Owner { name: last_word?, trait_name, is_all_public: trait_name.is_some() })
}

/// A function's header after its name, without the names of its parameters. `Self` is spelled out.
pub(super) fn types(header: &[Token<'_>], owner: Option<Owner<'_>>) -> String {
    let text = |index: usize| header.get(index).map_or("", |token| token.text);
    let is_name = |index: usize| text(index + 1) == ":" && text(index + 2) != ":";
    let mut types = String::new();
    for (index, token) in header.iter().enumerate() {
        let is_pattern =
            token.is_word() && is_name(index) || token.text == "mut" && is_name(index + 1);
        let is_last_comma = token.text == "," && text(index + 1) == ")";
        if is_pattern || is_last_comma {
            continue;
        }
        types += match owner {
            Some(owner) if token.text == "Self" => owner.name,
            _ => token.text,
        };
    }
    types
}

/// The traits in the `#[derive(...)]` that begins `tokens`.
pub(super) fn derived_traits<'a>(tokens: &[Token<'a>]) -> Vec<&'a str> {
    let mut traits = Vec::new();
    for pair in tokens.windows(2).take(LONGEST_HEADER) {
        if pair[0].text == ")" {
            break;
        }
        if pair[0].is_word() && matches!(pair[1].text, "," | ")") {
            traits.push(pair[0].name());
        }
    }
    traits
}

/// Whether the body that `tokens` begin is only a `todo!`, with or without the starter's `let _`.
pub(super) fn is_starter_body(tokens: &[Token<'_>]) -> bool {
    let mut rest = &tokens[..tokens.len().min(LONGEST_HEADER)];
    if begins_with(rest, &["let", "_", "="]) {
        rest = after_first(rest, ";");
    }
    if !begins_with(rest, &["todo", "!"]) {
        return false;
    }
    rest = after_first(rest, ")");
    begins_with(rest, &["}"]) || begins_with(rest, &[";", "}"])
}

fn after_first<'t, 'a>(tokens: &'t [Token<'a>], text: &str) -> &'t [Token<'a>] {
    match tokens.iter().position(|token| token.text == text) {
        Some(index) => &tokens[index + 1..],
        None => &[],
    }
}

/// Whether a `{` after these tokens opens a module, or a macro that may declare anything.
pub(super) fn opens_items(before: &[Token<'_>]) -> bool {
    let mut last_two = before.iter().rev().take(2);
    last_two.any(|token| token.text == "mod" || token.text == "!")
}

/// Whether the item that comes after these tokens is plain `pub`.
pub(super) fn follows_pub(before: &[Token<'_>]) -> bool {
    let mut words = before.iter().rev().take(2).map(|token| token.text);
    words.find(|&word| word != "const") == Some("pub")
}
