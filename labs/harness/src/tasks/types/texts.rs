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
    /// What is at the column of the fault, such as "the text ends too soon".
    pub fn describe_fault(&self, fault: Fault, column: usize) -> String {
        match (fault, self.text.chars().nth(column - 1)) {
            (Fault::TooLarge, _) => "a number above 255 begins".into(),
            (Fault::Repeated, _) => "a value that came before begins".into(),
            (_, Some(character)) => format!("{character:?} cannot come next"),
            (_, None) => "the text has ended too soon".into(),
        }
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
