//! `FromStr` for `Values`, and `ParseError::column`.

use fastrand::Rng;

use super::check::Call;
use super::contract::{BuiltOn, Contract};
use super::sets::{Set, show_set};
use super::texts::{Fault, Text, quoted};
use crate::runtime::{Failure, panics};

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
        let is_rare = |it: &char| it.escape_debug().len() > 2 || *it == '\0';
        let Some(rare) = input.text.chars().find(is_rare) else { return call };
        let kind = if rare.is_whitespace() { "a kind of white space" } else { "not white space" };
        format!("{call}\n`{}` is one character, which is {kind}.", rare.escape_debug())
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
            (&Err((fault, right)), Ok(_)) => fault_missed(failure, input, fault, right),
            (&Err((fault, right)), &Err(column)) if column > right => {
                column_too_large(failure, input, fault, right, column)
            }
            (&Err((_, right)), &Err(column)) => {
                self.column_too_small(failure, input, right, column)
            }
            (Ok(_), &Err(column)) => right_part_refused(failure, input, column),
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

    fn extremes(&self) -> Vec<Text> {
        Text::extremes()
    }

    fn built_on(&self) -> BuiltOn {
        self.built_on
    }
}

impl ParseTask {
    /// Several mistakes give the same column on one text. One more space tells them apart.
    fn column_too_small(
        &self,
        failure: Failure,
        input: &Text,
        right: usize,
        column: usize,
    ) -> Failure {
        let before: Vec<char> = input.text.chars().take(right - 1).collect();
        let leading = before.iter().take_while(|it| it.is_whitespace()).count();
        let spaces = before.iter().filter(|it| it.is_whitespace()).count();
        let is_short_by_spaces = column + leading == right || column + spaces == right;
        if is_short_by_spaces && self.column_with_a_space(input, 0) == Some(column) && column > 1 {
            let text = "The column leaves out white space, which counts like any other character. \
                        Count in the text as it was given, and not after `trim` or `filter`.";
            return failure.caused_by("spaces-not-counted", text);
        }
        let moves_with_the_fault = self.column_with_a_space(input, right - 1) == Some(column + 1);
        if column + 1 == right && moves_with_the_fault {
            let text = "The column is one too small. The first character is in column 1, and the \
                        end of the text is one past the last character.";
            return failure.caused_by("column-too-small", text);
        }
        if right > 255 && (column == right % 256 || column == 255) {
            let text = "The right column is above 255, and yours is what a `u8` makes of it. Keep \
                        a column in a `usize`, also in the variants of the error.";
            return failure.caused_by("narrow-integer", text);
        }
        if input.character(right).is_some_and(is_other_digit) {
            return other_digit(failure);
        }
        if moves_with_the_fault {
            return failure;
        }
        right_part_refused(failure, input, column)
    }

    /// The error's column, once a space is put in after this many characters of the text.
    fn column_with_a_space(&self, input: &Text, after: usize) -> Option<usize> {
        let mut characters: Vec<char> = input.text.chars().collect();
        characters.insert(after, ' ');
        panics::catch(|| (self.function)(&String::from_iter(characters))).ok()?.err()
    }
}

fn is_other_digit(character: char) -> bool {
    character.is_numeric() && !character.is_ascii()
}

fn other_digit(failure: Failure) -> Failure {
    let text = "The fault is a character that `is_numeric` accepts, but that is not one of the \
                digits 0 to 9. Test for a digit with `is_ascii_digit`.";
    failure.caused_by("other-digit", text)
}

/// The parser went past the `fault` in column `right`.
fn fault_missed(failure: Failure, input: &Text, fault: Fault, right: usize) -> Failure {
    let character = input.character(right);
    if character.is_some_and(is_other_digit) {
        return other_digit(failure);
    }
    let (name, text) = match fault {
        Fault::Unexpected if character.is_some_and(char::is_control) => (
            "control-character",
            "The fault is a control character, and it was passed over. Any `char` may be in a \
             text, so none can stand for its end. Only `char::is_whitespace` says what to skip.",
        ),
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
            "A number above 255 was read with no error. `as u8` keeps only the low bits of a \
             number, and never fails. `u8::try_from` and `parse::<u8>` do fail.",
        ),
        Fault::Repeated => (
            "repeat-accepted",
            "A repeated value was read with no error. `insert` says nothing about a repeat, so \
             ask `contains` first. Compare values and not digits, because `007` is 7.",
        ),
    };
    failure.caused_by(name, text)
}

fn column_too_large(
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
    let is_number = matches!(fault, Fault::TooLarge | Fault::Repeated);
    let digits = input.text.chars().skip(right - 1).take_while(char::is_ascii_digit).count();
    if is_number && column == input.text.chars().count() + 1 && column == right + digits {
        let text = "That column is the end of the text, but the number before it has a fault, \
                    which comes first. Test each number as soon as its last digit is read, even \
                    if the text ends there. Its column is that of its first digit.";
        return failure.caused_by("last-number-not-tested", text);
    }
    if is_number && column <= right + digits {
        let text = "The column is inside the number or just after it. Note the column before you \
                    read the first digit.";
        return failure.caused_by("column-after-number", text);
    }
    if is_number {
        return fault_missed(failure, input, fault, right);
    }
    failure
}

/// The parser gave an error for `column`, up to which the text is right.
fn right_part_refused(failure: Failure, input: &Text, column: usize) -> Failure {
    let Some(blamed) = input.character(column) else { return failure };
    if blamed.is_whitespace() {
        let text = "The character in the column that you gave is white space, which is never a \
                    fault. Pass over all white space first, and only then note the column and look \
                    at what comes next. White space at the end of a text counts too. \
                    `char::is_whitespace` knows every kind.";
        return failure.caused_by("column-of-a-space", text);
    }
    let is_digit = |column| input.character(column).is_some_and(|it| it.is_ascii_digit());
    if blamed == '0' && is_digit(column + 1) {
        let text = "The number that was refused begins with a zero. A number may begin with any \
                    number of zeros, so only its value says whether it is too large.";
        return failure.caused_by("leading-zeros", text);
    }
    failure
}
