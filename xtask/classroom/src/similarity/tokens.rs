//! Rust source as the parts that are compared: its code with the names taken out, and its comments.

use std::hash::{DefaultHasher, Hash, Hasher};

use rustc_lexer::TokenKind;

const KEYWORDS: [&str; 22] = [
    "as", "break", "const", "continue", "else", "false", "fn", "for", "if", "impl", "in", "let",
    "loop", "match", "mod", "move", "mut", "pub", "return", "struct", "true", "while",
];

#[derive(Default)]
pub(super) struct Tokens {
    /// The tokens of each function, and of each other item but for imports.
    pub(super) items: Vec<Vec<u64>>,
    /// The words of each line of comment.
    pub(super) comments: Vec<String>,
}

struct Token<'a> {
    kind: TokenKind,
    text: &'a str,
}

impl Tokens {
    /// Adds a file. `given` are the functions whose names a student cannot choose.
    pub(super) fn add(&mut self, source: &str, given: &[&str]) {
        let mut code = Vec::new();
        let mut offset = 0;
        for token in rustc_lexer::tokenize(source) {
            let text = &source[offset..offset + token.len];
            offset += token.len;
            match token.kind {
                TokenKind::LineComment | TokenKind::BlockComment { .. } => {
                    self.comments.extend(text.lines().map(words));
                }
                // rustfmt adds and removes commas.
                TokenKind::Whitespace | TokenKind::Comma => {}
                kind => code.push(Token { kind, text }),
            }
        }
        let fields = field_names(&code);
        for item in split_into_items(&code) {
            let is_attribute_or_import = matches!(item[0].text, "#" | "use");
            if !is_attribute_or_import && item.len() > 1 {
                self.items.push(without_names(item, given, &fields));
            }
        }
    }
}

/// Splits by brackets alone, so that code which does not compile is compared too.
fn split_into_items<'a>(code: &'a [Token<'a>]) -> Vec<&'a [Token<'a>]> {
    let mut items = Vec::new();
    let mut start = 0;
    let mut depth = 0;
    for (index, token) in code.iter().enumerate() {
        match token.text {
            "{" | "[" => depth += 1,
            "}" | "]" => depth -= 1,
            _ => {}
        }
        let first = code[start].text;
        // Each method is an item of its own, so that their order does not matter.
        if first == "impl" && token.text == "{" {
            start = index + 1;
            depth = 0;
            continue;
        }
        let ends_attribute = first == "#" && token.text == "]";
        let ends_item = depth <= 0 && (ends_attribute || matches!(token.text, "}" | ";"));
        if ends_item || index + 1 == code.len() {
            items.push(&code[start..=index]);
            start = index + 1;
            depth = 0;
        }
    }
    items
}

/// The fields of the structs that `code` declares.
fn field_names<'a>(code: &[Token<'a>]) -> Vec<&'a str> {
    let mut fields = Vec::new();
    let mut is_in_a_struct = false;
    for window in code.windows(3) {
        match [window[0].text, window[1].text, window[2].text] {
            ["struct", _, _] => is_in_a_struct = true,
            ["}" | "fn" | "impl", _, _] => is_in_a_struct = false,
            [name, ":", next] if is_in_a_struct && next != ":" => fields.push(name),
            _ => {}
        }
    }
    fields
}

/// A hash of each token. Every name that a student could have changed gets the same hash.
fn without_names(item: &[Token<'_>], given: &[&str], fields: &[&str]) -> Vec<u64> {
    let mut hashes = Vec::new();
    for (index, token) in item.iter().enumerate() {
        let text = if is_own_name(item, index, given, fields) { "" } else { token.text };
        hashes.push(hash(text));
    }
    hashes
}

/// Whether the token at `index` is a name that the student chose.
fn is_own_name(item: &[Token<'_>], index: usize, given: &[&str], fields: &[&str]) -> bool {
    let Token { kind, text: name } = item[index];
    if kind != TokenKind::Ident || KEYWORDS.contains(&name) || name.starts_with(char::is_uppercase)
    {
        return false;
    }
    let text_at = |offset: isize| {
        let token = index.checked_add_signed(offset).and_then(|index| item.get(index));
        token.map_or("", |token| token.text)
    };
    let is_macro = text_at(1) == "!" && text_at(2) != "=";
    let is_given_function = text_at(1) == "(" && given.contains(&name);
    if is_macro || is_given_function {
        return false;
    }
    let follows_dot = text_at(-1) == "." && text_at(-2) != ".";
    let follows_colons = text_at(-1) == ":" && text_at(-2) == ":";
    if follows_dot || follows_colons {
        return fields.contains(&name) && !matches!(text_at(1), "(" | ":");
    }
    true
}

fn words(line: &str) -> String {
    let line = line.trim_matches(|letter: char| "/*!".contains(letter) || letter.is_whitespace());
    Vec::from_iter(line.split_whitespace()).join(" ")
}

pub(super) fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

#[test]
fn the_names_of_fields_and_the_order_of_methods_do_not_count() {
    let items = |text: &str| {
        let mut tokens = Tokens::default();
        tokens.add(text, &[]);
        tokens.items.sort();
        tokens.items
    };
    let own = "struct A { x: u8 } impl A { fn f(&self) { self.x.pow(2); } fn g(&self) { 1; } }";
    let copy = "struct A { y: u8 } impl A { fn g(&self) { 1; } fn f(&self) { self.y.pow(2); } }";
    assert_eq!(items(own), items(copy));
    assert_ne!(items(own), items(&copy.replace("pow", "min")));
}
