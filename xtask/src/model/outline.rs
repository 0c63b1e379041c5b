//! What one source file declares. It is read from tokens, so the file need not compile.

use std::ops::RangeInclusive;

use rustc_lexer::TokenKind;

use super::tokens::{Token, begins_with, code};

/// A header or an import with more tokens than this is read only this far.
const LONGEST_HEADER: usize = 500;

/// What one source file declares.
#[derive(Debug, Default)]
pub struct Outline {
    pub(crate) functions: Vec<Function>,
    pub(crate) imports: Vec<Import>,
    /// The name after each `mod`.
    pub(crate) modules: Vec<String>,
    /// Each string that names a Rust file, as in `#[path = "..."]` and `include!("...")`.
    pub(crate) paths: Vec<String>,
}

#[derive(Debug)]
pub(crate) struct Function {
    pub(crate) name: String,
    /// From its `fn` to its last brace.
    pub(crate) lines: RangeInclusive<usize>,
    pub(crate) is_public: bool,
    /// It is inside a function, an `impl` or test code, where no suite can call it.
    pub(crate) is_nested: bool,
    /// The types of its parameters and of its result, with no spaces.
    pub(crate) types: String,
    /// Its body holds more than a starter's does.
    pub(crate) has_work: bool,
    /// The line of the first `todo!` in its body.
    pub(crate) todo_line: Option<usize>,
}

/// One name that a `use` brings in.
#[derive(Debug)]
pub(crate) struct Import {
    pub(crate) name: String,
    pub(crate) line: usize,
    pub(crate) is_public: bool,
    pub(crate) is_renamed: bool,
}

/// A pair of braces that is still open.
#[derive(Clone, Copy, Default)]
struct Block {
    /// Whatever is declared in it is nested.
    hides_items: bool,
    /// The index of the function whose body it is, or lies in.
    function: Option<usize>,
}

impl Outline {
    /// Reads the outline from the tokens of `source`.
    pub fn of(source: &[u8]) -> Self {
        let text = String::from_utf8_lossy(source);
        let tokens = code(&text);
        let mut outline = Self::default();
        let mut open: Vec<Block> = Vec::new();
        let mut is_for_tests = false;
        let mut index = 0;
        while let Some(token) = tokens.get(index) {
            let (before, rest) = tokens.split_at(index);
            let around = open.last().copied().unwrap_or_default();
            let is_hidden = around.hides_items || is_for_tests;
            let name = rest.get(1).filter(|next| next.is_word()).map(Token::name);
            match (token.text, name) {
                ("fn", Some(name)) => {
                    let header = header(rest);
                    index += header.len();
                    if tokens.get(index).is_some_and(|next| next.text == "{") {
                        let function = Some(outline.functions.len());
                        open.push(Block { hides_items: true, function });
                        outline.add_function(name, before, &tokens[index..], header, is_hidden);
                        index += 1;
                    }
                    is_for_tests = false;
                    continue;
                }
                ("mod", Some(name)) => outline.modules.push(name.to_owned()),
                ("use", _) if !is_hidden => outline.add_imports(rest, follows_pub(before)),
                ("#", _) => is_for_tests |= begins_with(rest, &["#", "[", "cfg", "(", "test", ")"]),
                ("{", _) => {
                    open.push(Block { hides_items: is_hidden || !opens_items(before), ..around });
                    is_for_tests = false;
                }
                ("}", _) => _ = open.pop(),
                (";", _) => is_for_tests = false,
                _ => outline.add_path(token),
            }
            if let Some(function) = around.function {
                outline.functions[function].extend_over(rest);
            }
            index += 1;
        }
        outline
    }

    /// The function of this name that a suite could call.
    pub(crate) fn function(&self, name: &str) -> Option<&Function> {
        self.functions.iter().find(|function| function.name == name && !function.is_nested)
    }

    /// The line on which `name` is declared, or on which something is renamed to it.
    pub fn declaration_line(&self, name: &str) -> Option<usize> {
        if let Some(function) = self.function(name) {
            return Some(*function.lines.start());
        }
        let renamed = self.imports.iter().find(|import| import.is_renamed && import.name == name);
        renamed.map(|import| import.line)
    }

    fn add_function(
        &mut self,
        name: &str,
        before: &[Token<'_>],
        body: &[Token<'_>],
        header: &[Token<'_>],
        is_nested: bool,
    ) {
        self.functions.push(Function {
            name: name.to_owned(),
            lines: header[0].line..=body[0].line,
            is_public: follows_pub(before),
            is_nested,
            types: types(header.get(2..).unwrap_or_default()),
            has_work: !is_starter_body(&body[1..]),
            todo_line: None,
        });
    }

    fn add_imports(&mut self, item: &[Token<'_>], is_public: bool) {
        for window in item.windows(3).take(LONGEST_HEADER) {
            let [before, name, after] = window else { continue };
            if name.text == ";" || name.text == "use" {
                return;
            }
            if name.is_word() && [",", "}", ";"].contains(&after.text) {
                self.imports.push(Import {
                    name: name.name().to_owned(),
                    line: name.line,
                    is_public,
                    is_renamed: before.text == "as",
                });
            }
        }
    }

    fn add_path(&mut self, token: &Token<'_>) {
        if !matches!(token.kind, TokenKind::Literal { .. }) {
            return;
        }
        let text = token.text.split('"').nth(1).unwrap_or_default();
        if text.to_lowercase().ends_with(".rs") {
            self.paths.push(text.to_owned());
        }
    }
}

impl Function {
    /// Takes the first of `tokens` as part of the body.
    fn extend_over(&mut self, tokens: &[Token<'_>]) {
        let line = tokens[0].line;
        self.lines = *self.lines.start()..=line;
        if self.todo_line.is_none() && begins_with(tokens, &["todo", "!"]) {
            self.todo_line = Some(line);
        }
    }
}

/// The tokens from the `fn` that begins `tokens` up to its body or its `;`.
fn header<'t, 'a>(tokens: &'t [Token<'a>]) -> &'t [Token<'a>] {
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

/// A header after its name, without the names of its parameters.
fn types(header: &[Token<'_>]) -> String {
    let text = |index: usize| header.get(index).map_or("", |token| token.text);
    let is_name = |index: usize| text(index + 1) == ":" && text(index + 2) != ":";
    let mut types = String::new();
    for (index, token) in header.iter().enumerate() {
        let is_pattern =
            token.is_word() && is_name(index) || token.text == "mut" && is_name(index + 1);
        let is_last_comma = token.text == "," && text(index + 1) == ")";
        if !is_pattern && !is_last_comma {
            types += token.text;
        }
    }
    types
}

/// Whether the body that `tokens` begin is only a `todo!`, with or without the starter's `let _`.
fn is_starter_body(tokens: &[Token<'_>]) -> bool {
    let tokens = &tokens[..tokens.len().min(LONGEST_HEADER)];
    let after = |tokens: &[Token<'_>], end: &str| {
        tokens.iter().position(|token| token.text == end).map_or(tokens.len(), |index| index + 1)
    };
    let mut rest = tokens;
    if begins_with(rest, &["let", "_", "="]) {
        rest = &rest[after(rest, ";")..];
    }
    if !begins_with(rest, &["todo", "!"]) {
        return false;
    }
    rest = &rest[after(rest, ")")..];
    begins_with(rest, &["}"]) || begins_with(rest, &[";", "}"])
}

/// Whether a `{` after these tokens opens a module, or a macro that may declare anything.
fn opens_items(before: &[Token<'_>]) -> bool {
    let mut last_two = before.iter().rev().take(2);
    last_two.any(|token| token.text == "mod" || token.text == "!")
}

/// Whether the item that comes after these tokens is plain `pub`.
fn follows_pub(before: &[Token<'_>]) -> bool {
    let mut words = before.iter().rev().take(2).map(|token| token.text);
    words.find(|&word| word != "const") == Some("pub")
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::Outline;

    #[rstest]
    #[case::plain("\npub fn peers() {}", Some(2))]
    #[case::in_a_module("mod a {\n pub fn peers(a: [u8; 2]) {} }", Some(2))]
    #[case::renamed("pub use a::{b,\n c as peers};", Some(2))]
    #[case::after_a_url("const A: &str = \"http://\"; fn peers() {}", Some(1))]
    #[case::after_a_quote("const A: char = '\"'; fn a<'a>() { '{'; }\nfn peers() {}", Some(2))]
    #[case::in_a_comment("/* /* */ pub fn peers() {} */", None)]
    #[case::in_a_string("const A: &str = r#\"\" fn peers() {}\"#;", None)]
    #[case::in_a_function("fn a() { fn peers() {} }", None)]
    #[case::a_method("impl A { pub fn peers(&self) {} }", None)]
    #[case::only_for_tests("#[cfg(test)] mod tests { fn peers() {} }", None)]
    #[case::a_cast("fn a() { 1 as peers; }", None)]
    #[case::cut_short("} } fn peers(", None)]
    fn only_code_declares_a_function(#[case] source: &str, #[case] line: Option<usize>) {
        assert_eq!(Outline::of(source.as_bytes()).declaration_line("peers"), line);
    }

    #[test]
    fn any_text_has_an_outline_that_lies_within_it() {
        let pieces = "fn a|{|}|(|)|;|pub |use |mod b|as |#[cfg(test)]|todo!|let _ =|r#|\"|'|b|/*|*/|//|\\|é|0x|.|\n";
        let pieces: Vec<&str> = pieces.split('|').collect();
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..3000 {
            let source: String =
                (0..rng.usize(..30)).filter_map(|_| rng.choice(&pieces).copied()).collect();
            for function in Outline::of(source.as_bytes()).functions {
                assert!(*function.lines.end() <= source.lines().count(), "{source:?}");
            }
        }
    }

    #[test]
    fn a_function_has_its_lines_its_types_and_its_todo() {
        let source = "pub fn a(mut x: a::B,) -> u8 {\n let _ = &x;\n todo!(\"a\")\n}\nfn b() {\n c();\n todo!()\n}";
        let outline = Outline::of(source.as_bytes());
        let [a, b] = &outline.functions[..] else { panic!("{outline:?}") };
        assert_eq!((a.lines.clone(), &*a.types), (1..=4, "(:a::B)->u8"));
        assert!(a.is_public && !a.has_work);
        assert!(!b.is_public && b.has_work);
        assert_eq!(b.todo_line, Some(7));
    }
}
