//! Makes an outline in one pass over a file's tokens.

use rustc_lexer::TokenKind;

use super::headers::{self, LONGEST_HEADER, Owner};
use super::items::{Definition, Function, Import, Outline, TraitImpl};
use crate::model::tokens::{self, Token, begins_with};

impl Outline {
    /// Reads the outline from the tokens of `source`.
    pub fn of(source: &[u8]) -> Self {
        let text = String::from_utf8_lossy(source);
        let tokens = tokens::code(&text);
        let mut reader = Reader::default();
        let mut index = 0;
        while index < tokens.len() {
            let (before, rest) = tokens.split_at(index);
            index += reader.read(before, rest);
        }
        reader.outline
    }
}

#[derive(Default)]
struct Reader<'a> {
    outline: Outline,
    open_blocks: Vec<Block<'a>>,
    /// The item that is being read has `#[cfg(test)]`.
    is_for_tests: bool,
    /// The traits that the next type derives.
    derived_traits: Vec<&'a str>,
}

/// A pair of braces that is still open.
#[derive(Clone, Copy, Default)]
struct Block<'a> {
    /// Whatever is declared in it is nested.
    hides_items: bool,
    /// The index of the function whose body it is, or lies in.
    function: Option<usize>,
    /// The `impl` or the `trait` whose body it is.
    owner: Option<Owner<'a>>,
}

impl<'a> Reader<'a> {
    /// Reads the first of `rest`, or the whole header that it begins. Returns how many tokens that is.
    fn read(&mut self, before: &[Token<'a>], rest: &[Token<'a>]) -> usize {
        let block = self.block();
        let is_hidden = self.is_hidden();
        let is_module_level = !is_hidden && block.owner.is_none();
        let next_word = rest.get(1).filter(|next| next.is_word()).map(Token::name);
        match (rest[0].text, next_word) {
            ("fn", Some(name)) => return self.read_function(name, before, rest),
            ("impl", _) if is_module_level => return self.read_impl(rest),
            ("trait", Some(name)) if is_module_level => return self.read_trait(name, before, rest),
            ("const", Some("fn")) => {}
            ("struct" | "enum" | "type" | "const" | "static", Some(name)) if is_module_level => {
                self.add_definition(name, before, &rest[0]);
            }
            ("mod", Some(name)) => self.outline.modules.push(name.to_owned()),
            ("use", _) if is_module_level => self.add_imports(rest, headers::follows_pub(before)),
            ("#", _) => self.read_attribute(rest),
            ("{", _) => {
                let hides_items = is_hidden || !headers::opens_items(before);
                self.open(Block { hides_items, ..block });
            }
            ("}", _) => _ = self.open_blocks.pop(),
            (";", _) => self.end_attributes(),
            _ => self.add_path(&rest[0]),
        }
        if let Some(index) = block.function {
            extend_body(&mut self.outline.functions[index], rest);
        }
        1
    }

    fn block(&self) -> Block<'a> {
        self.open_blocks.last().copied().unwrap_or_default()
    }

    fn is_hidden(&self) -> bool {
        self.block().hides_items || self.is_for_tests
    }

    fn open(&mut self, block: Block<'a>) {
        self.open_blocks.push(block);
        self.end_attributes();
    }

    fn end_attributes(&mut self) {
        self.is_for_tests = false;
        self.derived_traits.clear();
    }

    fn read_attribute(&mut self, tokens: &[Token<'a>]) {
        if begins_with(tokens, &["#", "[", "cfg", "(", "test", ")"]) {
            self.is_for_tests = true;
        }
        if begins_with(tokens, &["#", "[", "derive", "("]) {
            self.derived_traits.extend(headers::derived_traits(tokens));
        }
    }

    fn read_function(&mut self, name: &str, before: &[Token<'a>], tokens: &[Token<'a>]) -> usize {
        let header = headers::header(tokens);
        let after = &tokens[header.len()..];
        let has_body = begins_with(after, &["{"]);
        let owner = self.block().owner;
        // Only a trait's method may have no body.
        if !has_body && (owner.is_none() || after.is_empty()) {
            self.end_attributes();
            return header.len();
        }
        let index = self.outline.functions.len();
        self.outline.functions.push(Function {
            name: match owner {
                Some(owner) => format!("{}::{name}", owner.name),
                None => name.to_owned(),
            },
            trait_name: owner.and_then(|owner| owner.trait_name).map(str::to_owned),
            lines: header[0].line..=after[0].line,
            is_public: headers::follows_pub(before) || owner.is_some_and(|it| it.is_all_public),
            is_nested: self.is_hidden(),
            types: headers::types(header.get(2..).unwrap_or_default(), owner),
            is_unwritten: has_body && headers::is_starter_body(&after[1..]),
            todo_line: None,
        });
        if !has_body {
            return header.len();
        }
        self.open(Block { hides_items: true, function: Some(index), owner: None });
        header.len() + 1
    }

    fn read_impl(&mut self, tokens: &[Token<'a>]) -> usize {
        let Some(owner) = headers::owner_of_impl(headers::header(tokens)) else { return 1 };
        if let Some(trait_name) = owner.trait_name {
            self.add_trait_impl(trait_name, owner.name);
        }
        self.open_methods(owner, tokens)
    }

    fn read_trait(&mut self, name: &'a str, before: &[Token<'a>], tokens: &[Token<'a>]) -> usize {
        self.add_definition(name, before, &tokens[0]);
        self.open_methods(Owner { name, trait_name: None, is_all_public: true }, tokens)
    }

    /// Reads the header of an `impl` or a `trait`, with its `{`.
    fn open_methods(&mut self, owner: Owner<'a>, tokens: &[Token<'a>]) -> usize {
        let length = headers::header(tokens).len();
        if !begins_with(&tokens[length..], &["{"]) {
            return length;
        }
        self.open(Block { hides_items: false, function: None, owner: Some(owner) });
        length + 1
    }

    fn add_definition(&mut self, name: &str, before: &[Token<'_>], keyword: &Token<'_>) {
        self.outline.definitions.push(Definition {
            keyword: keyword.text.to_owned(),
            name: name.to_owned(),
            line: keyword.line,
            is_public: headers::follows_pub(before),
        });
        for trait_name in std::mem::take(&mut self.derived_traits) {
            self.add_trait_impl(trait_name, name);
        }
    }

    fn add_trait_impl(&mut self, trait_name: &str, type_name: &str) {
        let found =
            TraitImpl { trait_name: trait_name.to_owned(), type_name: type_name.to_owned() };
        self.outline.trait_impls.push(found);
    }

    fn add_imports(&mut self, item: &[Token<'_>], is_public: bool) {
        for window in item.windows(3).take(LONGEST_HEADER) {
            let [before, name, after] = window else { continue };
            if name.text == ";" || name.text == "use" {
                return;
            }
            if name.is_word() && [",", "}", ";"].contains(&after.text) {
                self.outline.imports.push(Import {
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
            self.outline.paths.push(text.to_owned());
        }
    }
}

/// Takes the first of `tokens` as part of the body of `function`.
fn extend_body(function: &mut Function, tokens: &[Token<'_>]) {
    let line = tokens[0].line;
    function.lines = *function.lines.start()..=line;
    if function.todo_line.is_none() && begins_with(tokens, &["todo", "!"]) {
        function.todo_line = Some(line);
    }
}
