//! Reads what a student types as an answer.

/// What a question tells the student to type.
pub(super) mod form {
    pub(crate) const YES_OR_NO: &str = "true or false";
    pub(crate) const CELLS: &str = "cells, as in r1c2 r3c4, or none";
    pub(crate) const CHANGE: &str = "Ok(true), Ok(false) or Err, then the cells that change";
    pub(crate) const VALUE_OR_NONE: &str = "a value, as in Some(3), or None";
    pub(crate) const NUMBER_OR_NONE: &str = "a number, as in Some(6), or None";
    pub(crate) const CELL_OR_NONE: &str = "a cell, as in r1c2, or None";
    pub(crate) const CELL_AND_VALUE: &str = "a cell and a value, as in r1c2 5";
    pub(crate) const GUESSES: &str =
        "both guesses, as in r1c2 5 r1c2 6. If there is no second guess, type r1c2 5 none";
    pub(crate) const LETTER: &str = "a, b or c";
}

/// Words that do not change the meaning of an answer.
const FILLERS: [&str; 9] =
    ["", "and", "is", "then", "in", "nocandidates", "should", "lose", "some"];

/// The words that count, in lower case. A value that comes before its cell is put after it.
pub(super) fn words(text: &str) -> Vec<String> {
    let text = text.to_lowercase();
    let all: Vec<&str> = text
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let mut words: Vec<&str> = Vec::new();
    for (index, &word) in all.iter().enumerate() {
        if let [.., value, "in"] = all[..index]
            && is_number(value)
            && is_cell(word)
        {
            words.insert(words.len() - 1, word);
        } else if !FILLERS.contains(&word) {
            words.push(word);
        }
    }
    words.into_iter().map(str::to_owned).collect()
}

/// Whether `typed` is an answer of this form, right or wrong.
pub(super) fn has_form(typed: &str, form: &str) -> bool {
    let words = words(typed);
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let are_cells = |words: &[&str]| words == ["none"] || words.iter().all(|word| is_cell(word));
    match (form, &words[..]) {
        (_, []) => false,
        (form::YES_OR_NO, ["true" | "false"]) => true,
        (form::LETTER, ["a" | "b" | "c"]) => true,
        (form::CELLS, cells) => are_cells(cells),
        (form::CHANGE, ["ok", "true", cells @ ..]) => !cells.is_empty() && are_cells(cells),
        (form::CHANGE, ["ok", "false", cells @ ..] | ["err", cells @ ..]) => are_cells(cells),
        (form::VALUE_OR_NONE | form::NUMBER_OR_NONE, [one]) => *one == "none" || is_number(one),
        (form::CELL_OR_NONE, [one]) => *one == "none" || is_cell(one),
        (form::CELL_AND_VALUE, [cell, value]) | (form::GUESSES, [cell, value, "none"]) => {
            is_cell(cell) && is_number(value)
        }
        (form::GUESSES, guesses @ [_, _, _, _]) => {
            guesses.chunks(2).all(|guess| is_cell(guess[0]) && is_number(guess[1]))
        }
        _ => false,
    }
}

fn is_number(word: &str) -> bool {
    word.parse::<u32>().is_ok()
}

fn is_cell(word: &str) -> bool {
    let parts = word.strip_prefix('r').and_then(|rest| rest.split_once('c'));
    parts.is_some_and(|(row, column)| is_number(row) && is_number(column))
}
