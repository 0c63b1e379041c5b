//! `FromStr` for `Values`, and `ParseError`.

use fastrand::Rng;

use super::check::Call;
use super::contract::{BuiltOn, Contract, blaming};
use super::sets::{Set, show_set};
use super::texts::{Fault, Text, quoted};
use crate::runtime::Failure;

/// What a `ParseError` says about itself.
pub struct Refusal {
    /// What `column` returned.
    pub column: usize,
    /// What `to_string` returned.
    pub message: String,
}

/// Which texts are sets, and the column of each fault.
pub struct ParseTask {
    /// Parses the text, and gives the set or the error's column.
    pub function: fn(&str) -> Result<Set, usize>,
    /// The tasks that it calls.
    pub built_on: BuiltOn,
}

impl ParseTask {
    /// Expects `text` to be the set of `values`.
    pub fn reads(&self, text: &str, values: &[u8]) {
        let meaning = Ok(values.to_vec());
        Call::new(self, Text { text: text.into(), meaning }).keeps_its_contract();
    }

    /// Expects `text` to be refused for the `fault` in `column`.
    pub fn refuses(&self, text: &str, fault: Fault, column: usize) {
        let meaning = Err((fault, column));
        Call::new(self, Text { text: text.into(), meaning }).keeps_its_contract();
    }
}

impl Contract for ParseTask {
    type Input = Text;
    type Output = Result<Set, usize>;
    type Answer = ();

    fn name(&self) -> &'static str {
        "Values::from_str"
    }

    fn describe(&self, input: &Text) -> String {
        let call = format!("The call was:\n  {}.parse::<Values>()", quoted(&input.text));
        match input.text.chars().find(|it| it.is_whitespace() && !it.is_ascii()) {
            Some(space) => {
                let written = space.escape_unicode();
                format!("{call}\n`{written}` is one character, which is a kind of space.")
            }
            None => call,
        }
    }

    fn call(&self, input: &Text) -> Self::Output {
        (self.function)(&input.text)
    }

    fn check(&self, input: &Text, output: &Self::Output) -> Option<Failure> {
        if *output == input.meaning.clone().map_err(|(_, column)| column) {
            return None;
        }
        let answer = match output {
            Ok(set) => format!("the set {}", show_set(set)),
            Err(column) => format!("an error for column {column}"),
        };
        let right = match &input.meaning {
            Ok(set) => format!("the set {}", show_set(set)),
            &Err((fault, column)) => {
                format!(
                    "an error for column {column}, where {}",
                    input.describe_fault(fault, column)
                )
            }
        };
        let text = quoted(&input.text);
        let failure =
            Failure::new(format!("Parsing {text} gave {answer}. It should give {right}."));
        Some(match (&input.meaning, output) {
            (&Err((fault, _)), Ok(_)) => fault_accepted(failure, fault),
            (&Err((fault, right)), &Err(column)) => {
                wrong_column(failure, input, fault, right, column)
            }
            (Ok(_), &Err(column)) => space_refused(failure, input, column),
            (Ok(_), Ok(_)) => failure,
        })
    }

    fn answer(&self, _: Self::Output) {}

    fn generate(&self, random: &mut Rng, size: usize) -> Text {
        Text::random(random, size)
    }

    fn samples(&self) -> usize {
        400
    }

    fn built_on(&self) -> BuiltOn {
        self.built_on
    }
}

fn fault_accepted(failure: Failure, fault: Fault) -> Failure {
    let (name, text) = match fault {
        Fault::Unexpected => (
            "character-accepted",
            "A text with a character in the wrong place was accepted. After each part of the \
             text, list what may come next, and refuse all else. That goes on after the `}` too. \
             Note that `\"+1\".parse::<u8>()` succeeds.",
        ),
        Fault::Unfinished => (
            "end-accepted",
            "A text that ends before its `}` was accepted. When the characters run out, check \
             that the set was closed.",
        ),
        Fault::TooLarge => (
            "large-number-accepted",
            "A number above 255 was read with no error. `as u8` keeps only the low bits of a number, and \
             never fails. `u8::try_from` and `parse::<u8>` do fail.",
        ),
        Fault::Repeated => (
            "repeat-accepted",
            "A repeated value was read with no error. `insert` says nothing about a repeat, so \
             ask `contains` first.",
        ),
    };
    failure.caused_by(name, text)
}

fn wrong_column(
    failure: Failure,
    input: &Text,
    fault: Fault,
    right: usize,
    column: usize,
) -> Failure {
    let bytes: usize = input.text.chars().take(right - 1).map(char::len_utf8).sum();
    if column == bytes + 1 {
        let text = "That column counts bytes. `len`, `find` and `char_indices` count bytes, and a \
                    character that is not ASCII has several. Count the items of `chars()`.";
        return failure.caused_by("bytes-for-characters", text);
    }
    if column + 1 == right {
        let text = "The column is one too small. The first character is in column 1, and the end \
                    of the text is one past the last character.";
        return failure.caused_by("column-too-small", text);
    }
    let is_number = matches!(fault, Fault::TooLarge | Fault::Repeated);
    let digits = input.text.chars().skip(right - 1).take_while(char::is_ascii_digit).count();
    if is_number && column == input.text.chars().count() + 1 && column == right + digits {
        let text = "That column is the end of the text, but the number before it has a fault, \
                    which comes first. Test each number as soon as its last digit is read, even \
                    if the text ends there. Its column is that of its first digit.";
        return failure.caused_by("last-number-not-tested", text);
    }
    if is_number && column > right && column <= right + digits {
        let text = "The column is inside the number or just after it. Note the column before you \
                    read the first digit.";
        return failure.caused_by("column-after-number", text);
    }
    if is_number && column > right {
        return fault_accepted(failure, fault);
    }
    space_refused(failure, input, column)
}

fn space_refused(failure: Failure, input: &Text, column: usize) -> Failure {
    let blamed = input.text.chars().nth(column.wrapping_sub(1));
    if !blamed.is_some_and(char::is_whitespace) {
        return failure;
    }
    let text = "The character in the column that you gave is white space, which is never a fault. \
                Skip it before each part of the text. `char::is_whitespace` knows every kind.";
    failure.caused_by("space-refused", text)
}

/// The messages of `ParseError`.
pub struct MessagesTask {
    /// Parses the text, and gives the error if there is one.
    pub function: fn(&str) -> Option<Refusal>,
    /// The tasks that it calls.
    pub built_on: BuiltOn,
}

impl MessagesTask {
    /// The messages for four texts that each have another kind of fault in `column`, from 5 up.
    pub fn in_column(&self, column: usize) -> Call<'_, Self> {
        Call::new(self, column)
    }
}

/// The only digit in these texts is 7, so it is easy to tell what a message quotes from them.
fn four_faults(column: usize) -> [String; 4] {
    let spaces = " ".repeat(column - 5);
    [(' ', "77}"), (',', ""), (',', "777}"), (',', "77}")]
        .map(|(separator, end)| format!("{{77{separator}{spaces}{end}"))
}

/// The `message` for one of the four faults, without what it quotes from its `text`.
fn own_words(message: &str, text: &str) -> String {
    message.replace(text.trim_end(), "").replace('7', "")
}

impl Contract for MessagesTask {
    type Input = usize;
    type Output = [Option<Refusal>; 4];
    type Answer = ();

    fn name(&self) -> &'static str {
        "ParseError::fmt"
    }

    fn describe(&self, column: &usize) -> String {
        let texts = four_faults(*column).map(|text| quoted(&text)).join("\n  ");
        format!("These texts were parsed, and `to_string` was called on each error:\n  {texts}")
    }

    fn call(&self, column: &usize) -> Self::Output {
        four_faults(*column).map(|text| (self.function)(&text))
    }

    fn check(&self, column: &usize, refusals: &Self::Output) -> Option<Failure> {
        let mut earlier: Vec<(String, &String, String)> = Vec::new();
        for (parsed, refusal) in four_faults(*column).iter().zip(refusals) {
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
            if let Some((other, its_message, _)) = earlier.iter().find(|(.., it)| *it == words) {
                let failure = Failure::new(format!(
                    "The message for {text} is {}, and the message for {other} is {}. Their words \
                     should differ, because the two faults are of different kinds.",
                    quoted(message),
                    quoted(its_message)
                ));
                let advice = "Two kinds of fault have one message. Give each kind a variant, and \
                              `match` on `self` to choose the words.";
                return Some(blaming(self.name(), failure.caused_by("same-message", advice)));
            }
            earlier.push((text, message, words));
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
