//! `Display` for `ParseError`.

use fastrand::Rng;

use super::check::Call;
use super::contract::{BuiltOn, Contract, blaming};
use super::texts::{Fault, quoted};
use crate::runtime::Failure;

/// What a `ParseError` says about itself.
pub struct Refusal {
    /// What `column` returned.
    pub column: usize,
    /// What `to_string` returned.
    pub message: String,
}

/// The messages of `ParseError`.
pub struct MessagesTask {
    /// Parses the text, and gives the error if there is one.
    pub function: fn(&str) -> Option<Refusal>,
    /// The tasks that it calls.
    pub built_on: BuiltOn,
}

impl MessagesTask {
    /// The messages for texts that have each kind of fault in `column`, from 5 up.
    pub fn in_column(&self, column: usize) -> Call<'_, Self> {
        Call::new(self, column)
    }
}

/// What comes before a fault and from it on. The texts differ only in 7s and in signs, so
/// it is easy to tell what a message quotes from them.
const FAULTS: [(Fault, &str, &str); 17] = [
    (Fault::Unexpected, "{77 ", "77}"),
    (Fault::Unfinished, "{77,", ""),
    (Fault::TooLarge, "{77,", "777}"),
    (Fault::Repeated, "{77,", "77}"),
    (Fault::Unexpected, "", "77}"),
    (Fault::Unexpected, "{", "@}"),
    (Fault::Unexpected, "{77,", "@}"),
    (Fault::Unexpected, "{77}", "77"),
    (Fault::Unfinished, "", ""),
    (Fault::Unfinished, "{", ""),
    (Fault::Unfinished, "{77", ""),
    (Fault::TooLarge, "{77,", "777"),
    (Fault::TooLarge, "{", "7777777777777777777777777777777777777777}"),
    (Fault::Repeated, "{77,", "77"),
    // A parser may use one of these characters to mark the end of a text.
    (Fault::Unexpected, "{77,", "\0"),
    (Fault::Unexpected, "{77,", "$"),
    (Fault::Unexpected, "{77,", "\u{10ffff}"),
];

/// The texts of [`FAULTS`], with spaces that bring each fault to `column`.
fn texts(column: usize) -> Vec<String> {
    let width = column - 1;
    FAULTS.iter().map(|(_, start, rest)| format!("{start:width$}{rest}")).collect()
}

/// The `message` for a fault, without what it quotes from its `text`.
fn own_words(message: &str, text: &str) -> String {
    message.replace(text.trim_end(), "").replace(['7', '@'], "")
}

impl Contract for MessagesTask {
    type Input = usize;
    type Output = Vec<Option<Refusal>>;
    type Answer = ();

    fn name(&self) -> &'static str {
        "ParseError::fmt"
    }

    fn describe(&self, column: &usize) -> String {
        format!(
            "Texts with a fault in column {column} were parsed. A message is an error's `to_string()`."
        )
    }

    fn call(&self, column: &usize) -> Self::Output {
        texts(*column).iter().map(|text| (self.function)(text)).collect()
    }

    fn check(&self, column: &usize, refusals: &Self::Output) -> Option<Failure> {
        let mut earlier: Vec<(Fault, String, &String, String)> = Vec::new();
        for ((parsed, refusal), (fault, ..)) in texts(*column).iter().zip(refusals).zip(FAULTS) {
            let text = quoted(parsed);
            let Some(Refusal { column, message }) = refusal else {
                let sentence = format!("Parsing {text} gave a set. It should give an error.");
                return Some(blaming("Values::from_str", Failure::new(sentence)));
            };
            // The error's own column, so that a wrong column is not counted here again.
            let mut numbers = message.split(|character: char| !character.is_ascii_digit());
            if !numbers.any(|digits| digits.parse() == Ok(*column)) {
                let failure = Failure::new(format!(
                    "The message for {text} is {}. It should have the error's column, {column}.",
                    quoted(message)
                ));
                let advice = "The message does not say where the fault is. Write `self.column()` \
                              into it, for every variant.";
                return Some(blaming(self.name(), failure.caused_by("column-not-said", advice)));
            }
            let words = own_words(message, parsed);
            let twin = earlier.iter().find(|(kind, .., said)| *kind != fault && *said == words);
            if let Some((_, other, its_message, _)) = twin {
                let failure = Failure::new(format!(
                    "The message for {text} is {}, and the message for {other} is {}. Their words \
                     should differ, because the two faults are of different kinds.",
                    quoted(message),
                    quoted(its_message)
                ));
                if parsed.ends_with(char::is_control) {
                    let advice = "The fault is a control character, and it was taken for the end. \
                                  Any `char` may be in a text, so none can stand for its end.";
                    let failure = failure.caused_by("control-character", advice);
                    return Some(blaming("Values::from_str", failure));
                }
                let advice = "Two kinds of fault have one message. Does the parser choose the \
                              right variant for both? Give each kind a variant, and `match` on \
                              `self` to choose the words.";
                return Some(blaming(self.name(), failure.caused_by("same-message", advice)));
            }
            earlier.push((fault, text, message, words));
        }
        None
    }

    fn answer(&self, _: Self::Output) {}

    fn generate(&self, _: &mut Rng, size: usize) -> usize {
        4 + size
    }

    fn samples(&self) -> usize {
        6
    }

    fn built_on(&self) -> BuiltOn {
        self.built_on
    }
}
