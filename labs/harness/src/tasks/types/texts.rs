//! Texts to parse. Each is made together with its meaning, so the harness needs no parser.

use fastrand::Rng;

use super::sets::{Set, random_choice};

/// A longer text loses its middle in a message.
const LONGEST_QUOTED: usize = 60;

const SPACES: [&str; 9] = ["", "", "", " ", " ", "  ", "\t", "\n", "\u{a0}"];
/// Characters that are wrong wherever they stand.
const STRANGE: [&str; 8] = ["x", "-", "+", ".", ";", "é", "٣", "]"];
/// What may follow a fault. Some have a second fault, which must not be the one that is reported.
const TAILS: [&str; 5] = ["", "}", ", 40}", " x", ",, 999}"];

/// Beginnings of a text, one for each point at which the next character decides what happens, and
/// the end that makes a set of each.
const PLACES: [(&str, &str, &[u8]); 6] = [
    ("", "{1}", &[1]),
    ("{", "}", &[]),
    ("{", "1}", &[1]),
    ("{1", ",2}", &[1, 2]),
    ("{1,", "2}", &[1, 2]),
    ("{1}", "", &[1]),
];
/// These look like white space, digits or punctuation, or may be used to mark the end of a text.
const LOOKALIKES: &str =
    "\u{180e}\u{200b}\u{2060}\u{feff}\u{fffd}\u{ffff}\u{10ffff}٣Ⅳ１，｛｝\u{1d7d9}\u{1f600}";

/// The four kinds of fault that a text can have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    /// A character that cannot come next.
    Unexpected,
    /// The text ends too soon.
    Unfinished,
    /// A number above 255.
    TooLarge,
    /// A value that came before.
    Repeated,
}

/// Some text, with the set that it spells or with its first fault and that fault's column.
pub struct Text {
    pub text: String,
    pub meaning: Result<Set, (Fault, usize)>,
}

impl Text {
    /// The character in `column`, if the text has one there.
    pub fn character(&self, column: usize) -> Option<char> {
        self.text.chars().nth(column.checked_sub(1)?)
    }

    /// What is at the column of the fault, such as "the text ends too soon".
    pub fn describe_fault(&self, fault: Fault, column: usize) -> String {
        match (fault, self.character(column)) {
            (Fault::TooLarge, _) => "a number above 255 begins".into(),
            (Fault::Repeated, _) => "a value that came before begins".into(),
            (_, Some(character)) => format!("{character:?} cannot come next"),
            (_, None) => "the text has ended too soon".into(),
        }
    }

    fn of_set(text: String, values: &[u8]) -> Self {
        Self { text, meaning: Ok(values.to_vec()) }
    }

    /// A text whose `fault` is where `rest` begins.
    fn with_fault_after(start: &str, fault: Fault, rest: &str) -> Self {
        Self { text: format!("{start}{rest}"), meaning: Err((fault, start.chars().count() + 1)) }
    }

    /// Each kind of character in each place, each value, and each fault far into a text.
    pub fn extremes() -> Vec<Self> {
        let mut texts = Vec::new();
        // Those from 256 up have the low byte of an ASCII character.
        let spaces = ('\u{180}'..='\u{3000}').filter(|character| character.is_whitespace());
        for character in ('\0'..'\u{180}').chain(spaces).chain(LOOKALIKES.chars()) {
            texts.extend(Self::in_each_place(character));
        }
        for value in 0..=255 {
            texts.extend(Self::with_value(value));
        }
        let past_a_type = [16, 31, 32, 63, 64].map(|bits| (1_u128 << bits) + 7);
        for number in (256..1300).chain(past_a_type) {
            texts.push(Self::with_fault_after("{", Fault::TooLarge, &format!("{number}}}")));
        }
        let every_value: String = (0..=255).map(|value| format!("{value},")).collect();
        for start in [format!("{{0,{}", " ".repeat(300)), format!("{{{every_value}")] {
            texts.push(Self::with_fault_after(&start, Fault::Unexpected, "x}"));
            texts.push(Self::with_fault_after(&start, Fault::Unfinished, ""));
            texts.push(Self::with_fault_after(&start, Fault::TooLarge, "256}"));
            texts.push(Self::with_fault_after(&start, Fault::Repeated, "0}"));
        }
        for (start, ..) in PLACES {
            let start = format!("{start}{}", " ".repeat(300));
            texts.push(Self::with_fault_after(&start, Fault::Unexpected, "x"));
        }
        texts
    }

    fn in_each_place(character: char) -> Vec<Self> {
        let mut texts = Vec::new();
        if character.is_ascii_digit() || "{,}".contains(character) {
            return texts;
        }
        for (start, end, values) in PLACES {
            let rest = format!("{character}{end}");
            if !character.is_whitespace() {
                texts.push(Self::with_fault_after(start, Fault::Unexpected, &rest));
                continue;
            }
            texts.push(Self::of_set(format!("{start}{rest}"), values));
            let start = format!("{start}{character}");
            texts.push(Self::with_fault_after(&start, Fault::Unexpected, "x"));
            if !end.is_empty() {
                texts.push(Self::with_fault_after(&start, Fault::Unfinished, ""));
            }
        }
        if character.is_whitespace() {
            texts.push(Self::with_fault_after(&format!("{{1{character}"), Fault::Unexpected, "2}"));
        }
        texts
    }

    /// `value` with and without zeros before it, twice, and beside a value with the same low bits.
    fn with_value(value: u8) -> [Self; 4] {
        let zeros = "0".repeat(usize::from(value) % 45);
        let other = value ^ (32 << (value % 3));
        [
            Self::of_set(format!("{{{value},{other}}}"), &[value.min(other), value.max(other)]),
            Self::of_set(format!("{{{zeros}{value}}}"), &[value]),
            Self::with_fault_after(&format!("{{{value},"), Fault::Repeated, &format!("{value}}}")),
            Self::with_fault_after(
                &format!("{{{value},{other},"),
                Fault::Repeated,
                &format!("{zeros}{value}}}"),
            ),
        ]
    }

    /// A set of fewer than `size` values. Two texts in three have a fault.
    pub fn random(random: &mut Rng, size: usize) -> Self {
        let count = random.usize(..size);
        let mut values: Set =
            random_choice(random, 25, count).iter().map(|&it| it as u8 + 1).collect();
        let mut tokens = vec!["{".to_owned()];
        for (index, value) in values.iter().enumerate() {
            if index > 0 {
                tokens.push(",".into());
            }
            tokens.push(value.to_string());
        }
        tokens.push("}".into());
        if random.u8(..3) > 0 {
            let kept = random.usize(..=tokens.len());
            return Self::with_fault(random, &tokens[..kept]);
        }
        values.sort_unstable();
        Self { text: spaced(random, &tokens), meaning: Ok(values) }
    }

    /// The right beginning `tokens`, and then a fault.
    fn with_fault(random: &mut Rng, tokens: &[String]) -> Self {
        let last = tokens.last().map_or("", String::as_str);
        let mut choices = vec![(Fault::Unexpected, STRANGE[random.usize(..STRANGE.len())])];
        let out_of_place: &[&str] = match last {
            "" => &["}", ",", "1"],
            "{" => &["{", ","],
            "," => &["{", ",", "}"],
            "}" => &["{", ",", "}", "1"],
            _ => &["{", "1"],
        };
        choices.push((Fault::Unexpected, out_of_place[random.usize(..out_of_place.len())]));
        if last != "}" {
            choices.push((Fault::Unfinished, ""));
        }
        if last == "{" || last == "," {
            choices.push((Fault::TooLarge, ["256", "300", "1000"][random.usize(..3)]));
        }
        if last == "," {
            let earlier = 1 + 2 * random.usize(..tokens.len() / 2);
            choices.extend([(Fault::Repeated, tokens[earlier].as_str()); 2]);
        }
        let (fault, token) = choices[random.usize(..choices.len())];

        let mut text = spaced(random, tokens);
        if token == "1" && text.ends_with(|character: char| character.is_ascii_digit()) {
            text.push(' ');
        }
        let column = text.chars().count() + 1;
        if fault != Fault::Unfinished {
            text = text + token + TAILS[random.usize(..TAILS.len())];
        }
        Self { text, meaning: Err((fault, column)) }
    }
}

/// The tokens, with or without white space around each.
fn spaced(random: &mut Rng, tokens: &[String]) -> String {
    let mut space = || SPACES[random.usize(..SPACES.len())];
    let mut text = space().to_owned();
    for token in tokens {
        text = text + token + space();
    }
    text
}

/// `text` as it is written in Rust.
pub fn quoted(text: &str) -> String {
    let characters: Vec<char> = text.chars().collect();
    if characters.len() <= LONGEST_QUOTED {
        return format!("{text:?}");
    }
    let start = String::from_iter(&characters[..LONGEST_QUOTED / 3]);
    let end = String::from_iter(&characters[characters.len() - LONGEST_QUOTED / 3..]);
    format!("{start:?} ... {end:?} ({} characters)", characters.len())
}
