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

impl Tokens {
    /// Adds a file. `given` are the functions whose names a student cannot choose.
    pub(super) fn add(&mut self, text: &str, given: &[&str]) {
        let (mut code, mut rest) = (Vec::new(), text);
        for token in rustc_lexer::tokenize(text) {
            let spelling;
            (spelling, rest) = rest.split_at(token.len);
            match token.kind {
                TokenKind::LineComment | TokenKind::BlockComment { .. } => {
                    self.comments.extend(spelling.lines().map(words));
                }
                // rustfmt adds and removes commas.
                TokenKind::Whitespace | TokenKind::Comma => {}
                kind => code.push((kind, spelling)),
            }
        }
        let fields = field_names(&code);
        let mut start = 0;
        let mut depth = 0;
        for (at, &(_, spelling)) in code.iter().enumerate() {
            depth +=
                i32::from(matches!(spelling, "{" | "[")) - i32::from(matches!(spelling, "}" | "]"));
            let item = &code[start..=at];
            // Each method is an item of its own, so that their order does not matter.
            if item[0].1 == "impl" && spelling == "{" {
                start = at + 1;
                depth = 0;
                continue;
            }
            let is_attribute = item[0].1 == "#";
            let is_last = matches!(spelling, "}" | ";") || is_attribute && spelling == "]";
            if depth <= 0 && is_last || at + 1 == code.len() {
                if !is_attribute && item[0].1 != "use" && item.len() > 1 {
                    self.items.push(without_names(item, given, &fields));
                }
                (start, depth) = (at + 1, 0);
            }
        }
    }
}

/// The fields of the structs that `code` declares.
fn field_names<'a>(code: &[(TokenKind, &'a str)]) -> Vec<&'a str> {
    let mut fields = Vec::new();
    let mut is_in_a_struct = false;
    for window in code.windows(3) {
        match [window[0].1, window[1].1, window[2].1] {
            ["struct", _, _] => is_in_a_struct = true,
            ["}" | "fn" | "impl", _, _] => is_in_a_struct = false,
            [name, ":", next] if is_in_a_struct && next != ":" => fields.push(name),
            _ => {}
        }
    }
    fields
}

/// Every name that a student could have changed becomes the same token.
fn without_names(code: &[(TokenKind, &str)], given: &[&str], fields: &[&str]) -> Vec<u64> {
    let spelling = |at: usize| code.get(at).map_or("", |token| token.1);
    let token = |at: usize| {
        let (kind, name) = code[at];
        let before = |steps: usize| spelling(at.wrapping_sub(steps));
        let is_in_a_path =
            before(1) == "." && before(2) != "." || (before(2), before(1)) == (":", ":");
        let is_own_field = fields.contains(&name) && !matches!(spelling(at + 1), "(" | ":");
        let is_fixed = kind != TokenKind::Ident
            || is_in_a_path && !is_own_field
            || KEYWORDS.contains(&name)
            || name.starts_with(char::is_uppercase)
            || spelling(at + 1) == "!" && spelling(at + 2) != "="
            || spelling(at + 1) == "(" && given.contains(&name);
        hash(if is_fixed { name } else { "" })
    };
    (0..code.len()).map(token).collect()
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
