//! What stands in a cell, and which alphabet makes sense of a whole puzzle.

use sudoku_kit::{Shape, Value};

use crate::Alphabet;

const X: Symbol = Symbol::Letter(b'X' - b'A');

/// What stands in a cell, before the alphabet is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symbol {
    /// A field with nothing in it.
    Empty,
    Blank(char),
    Digit(u8),
    /// From 0 for `A`.
    Letter(u8),
    /// Ten or more.
    Number(u8),
    Other,
}

impl Symbol {
    pub(super) fn of_char(character: char) -> Self {
        match character {
            '0'..='9' => Self::Digit(character as u8 - b'0'),
            '０'..='９' => Self::Digit((character as u32 - '０' as u32) as u8),
            'A'..='Z' => Self::Letter(character as u8 - b'A'),
            'a'..='z' => Self::Letter(character as u8 - b'a'),
            '.' | '-' | '*' | '+' | '_' | '?' | '·' | '•' | '□' | '–' | '—' | '−' => {
                Self::Blank(character)
            }
            _ => Self::Other,
        }
    }

    /// A cell that stands apart from its neighbours, and so may be `12`, `05` or `..`.
    pub(crate) fn of_word(word: &str) -> Self {
        if is_null(word) {
            return Self::Blank('.');
        }
        // A program may save its whole numbers as 5.0 or 5e+00.
        if (word.contains(".0") || word.contains('+'))
            && let Ok(number @ 0.0..100.0) = word.parse::<f64>()
            && word.starts_with(|c: char| c.is_ascii_digit())
            && number.fract() == 0.0
        {
            return Self::of_word(&number.to_string());
        }
        let mut symbols = word.chars().map(Self::of_char);
        match [symbols.next(), symbols.next(), symbols.next()] {
            [None, ..] => Self::Empty,
            [Some(only), None, _] => only,
            [Some(Self::Digit(0)), Some(ones @ Self::Digit(_)), None] => ones,
            [Some(Self::Digit(tens)), Some(Self::Digit(ones)), None] => {
                Self::Number(10 * tens + ones)
            }
            [Some(blank @ Self::Blank(_)), Some(again), None] if blank == again => blank,
            _ => Self::Other,
        }
    }

    /// Whether it is a blank in a grid that counts from 1.
    pub(super) fn is_blank(self) -> bool {
        matches!(self, Self::Empty | Self::Blank(_) | Self::Digit(0) | X)
    }

    /// The value, or 0 for a blank, if a grid of this size and alphabet has such a symbol.
    pub(super) fn value(self, alphabet: Alphabet, size: usize) -> Option<Value> {
        let value = match (alphabet, self) {
            (_, Self::Empty | Self::Blank(_)) => 0,
            (_, X) if alphabet != Alphabet::Letters || size < 24 => 0,
            (Alphabet::Hex, Self::Digit(number) | Self::Number(number)) => number + 1,
            (Alphabet::Hex, Self::Letter(letter)) => letter + 11,
            (_, Self::Digit(0)) => 0,
            (Alphabet::Letters, Self::Letter(letter)) => letter + 1,
            (Alphabet::Digits, Self::Letter(letter)) => letter + 10,
            (Alphabet::Digits | Alphabet::Numbers, Self::Digit(digit)) => digit,
            (Alphabet::Numbers, Self::Number(number)) => number,
            _ => return None,
        };
        (usize::from(value) <= size).then_some(value)
    }
}

/// Whether `word` is how a programming language says that there is no value.
pub(super) fn is_null(word: &str) -> bool {
    ["-1", "null", "none", "nil", "nan"].iter().any(|null| word.eq_ignore_ascii_case(null))
}

/// What a puzzle's own symbols say about its alphabet.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Evidence {
    For(Alphabet),
    /// Nothing is given.
    Nothing,
    /// Neither `0` nor the highest value is given: it is the same puzzle as digits or as hex.
    DigitsOrHex,
    /// `0` could be a value, or a second kind of blank in this alphabet.
    ZeroUnclear(Alphabet),
}

impl Evidence {
    pub(crate) fn of(symbols: impl Iterator<Item = Symbol>, size: usize) -> Self {
        let mut counts = SymbolCounts::default();
        for symbol in symbols {
            counts.add(symbol);
        }
        let SymbolCounts { blanks, zeros, digits, letters, numbers, .. } = counts;
        if zeros + digits + letters + numbers == 0 {
            return Self::Nothing;
        }
        let is_large = size > 9;
        // A value comes at most once in each row, so more zeros than rows are blanks.
        let zero_may_be_value = blanks > 0 && (1..=size).contains(&zeros);
        let is_lettered = if is_large {
            letters > 0 && digits + numbers == 0 && !zero_may_be_value
        } else {
            // One stray letter, however often it comes, does not make a grid of letters.
            letters > numbers && counts.letters_seen.count_ones() > counts.digits_seen.count_ones()
        };
        if is_lettered {
            return Self::For(Alphabet::Letters);
        }

        let from_one =
            if is_large && numbers > letters { Alphabet::Numbers } else { Alphabet::Digits };
        let has_highest_value = usize::from(counts.highest) >= size;
        let hex_is_likely = is_large && !has_highest_value && from_one == Alphabet::Digits;
        if hex_is_likely && zeros == 0 {
            Self::DigitsOrHex
        } else if hex_is_likely && (zero_may_be_value || zeros == size) {
            Self::For(Alphabet::Hex)
        } else if zero_may_be_value && (is_large || !has_highest_value) {
            Self::ZeroUnclear(from_one)
        } else {
            Self::For(from_one)
        }
    }
}

/// How often each kind of symbol comes in a puzzle.
#[derive(Clone, Copy, Default)]
struct SymbolCounts {
    blanks: usize,
    zeros: usize,
    digits: usize,
    letters: usize,
    numbers: usize,
    /// The highest value, where `A` is 10.
    highest: u8,
    /// One bit for each different digit.
    digits_seen: u32,
    /// One bit for each different letter.
    letters_seen: u32,
}

impl SymbolCounts {
    fn add(&mut self, symbol: Symbol) {
        match symbol {
            Symbol::Empty | Symbol::Blank(_) | X => self.blanks += 1,
            Symbol::Digit(0) => self.zeros += 1,
            Symbol::Digit(digit) => {
                self.digits += 1;
                self.digits_seen |= 1 << digit;
                self.highest = self.highest.max(digit);
            }
            Symbol::Letter(letter) => {
                self.letters += 1;
                self.letters_seen |= 1 << letter;
                self.highest = self.highest.max(letter + 10);
            }
            Symbol::Number(number) => {
                self.numbers += 1;
                self.highest = self.highest.max(number);
            }
            Symbol::Other => {}
        }
    }
}

/// The alphabets of a file so far, so that a hex puzzle that lacks a `0` stays hex.
#[derive(Default)]
pub(super) struct AlphabetHistory {
    /// For each size, whether the last puzzle that showed it was hex.
    hex: [Option<bool>; Shape::MAX_SIZE + 1],
    /// For each size, the first line that was taken for digits with no evidence.
    assumed: [Option<usize>; Shape::MAX_SIZE + 1],
}

impl AlphabetHistory {
    /// The alphabet of the puzzle on `line`, or why it needs a flag.
    pub(super) fn decide(
        &mut self,
        evidence: Evidence,
        size: usize,
        line: usize,
    ) -> Result<Alphabet, String> {
        match (evidence, self.hex[size], self.assumed[size]) {
            (Evidence::For(Alphabet::Hex), None, Some(earlier)) => Err(format!(
                "this puzzle counts from 0, but the one on line {earlier} has no 0 and was read \
                 as counting from 1; pass --alphabet hex"
            )),
            (Evidence::For(alphabet), ..) => {
                self.hex[size] = Some(alphabet == Alphabet::Hex);
                Ok(alphabet)
            }
            (Evidence::DigitsOrHex | Evidence::Nothing, Some(true), _) => Ok(Alphabet::Hex),
            (Evidence::Nothing, ..) => Ok(Alphabet::Digits),
            (Evidence::DigitsOrHex, ..) => {
                self.assumed[size].get_or_insert(line);
                Ok(Alphabet::Digits)
            }
            (Evidence::ZeroUnclear(usual), ..) => Err(format!(
                "this puzzle has both 0 and another blank, so 0 could be a blank \
                 (--alphabet {usual}) or the first value (--alphabet hex); pass one of them"
            )),
        }
    }
}
