//! Rust source as tokens, so that a comment or a string is never taken for code.

use rustc_lexer::TokenKind;

/// A word, a literal, a comment or one character of punctuation.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    pub(crate) kind: TokenKind,
    pub(crate) text: &'a str,
    /// The line on which it begins, counted from 1.
    pub(crate) line: usize,
}

impl<'a> Token<'a> {
    pub(crate) fn is_comment(&self) -> bool {
        matches!(self.kind, TokenKind::LineComment | TokenKind::BlockComment { .. })
    }

    pub(crate) fn is_word(&self) -> bool {
        matches!(self.kind, TokenKind::Ident | TokenKind::RawIdent)
    }

    /// The word without the `r#` of a raw identifier.
    pub(crate) fn name(&self) -> &'a str {
        self.text.trim_start_matches("r#")
    }
}

/// The tokens of `source`, without its white space. Any text has tokens, even if it is not Rust.
pub(crate) fn tokens(source: &str) -> Vec<Token<'_>> {
    let mut rest = source.trim_start_matches('\u{feff}');
    let mut line = 1;
    let mut tokens = Vec::new();
    for token in rustc_lexer::tokenize(rest) {
        let (text, after) = rest.split_at(token.len);
        if token.kind != TokenKind::Whitespace {
            tokens.push(Token { kind: token.kind, text, line });
        }
        line += text.bytes().filter(|&byte| byte == b'\n').count();
        rest = after;
    }
    tokens
}

/// The tokens of `source`, without its comments.
pub(crate) fn code(source: &str) -> Vec<Token<'_>> {
    let mut tokens = tokens(source);
    tokens.retain(|token| !token.is_comment());
    tokens
}

/// `source` with its comments taken out, and every other thing on the line where it was.
pub(crate) fn without_comments(source: &str) -> String {
    let mut rest = source;
    let mut code = String::new();
    for token in rustc_lexer::tokenize(source) {
        let (text, after) = rest.split_at(token.len);
        match token.kind {
            TokenKind::LineComment | TokenKind::BlockComment { .. } => {
                code.extend(text.matches('\n'));
            }
            _ => code += text,
        }
        rest = after;
    }
    code
}

/// Whether `tokens` begin with exactly these texts.
pub(crate) fn begins_with(tokens: &[Token<'_>], texts: &[&str]) -> bool {
    tokens.iter().take(texts.len()).map(|token| token.text).eq(texts.iter().copied())
}
