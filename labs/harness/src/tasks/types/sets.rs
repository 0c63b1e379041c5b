//! Sets of values as plain lists, and how lists are written in a message.

use std::fmt::Display;

use fastrand::Rng;

/// Values in rising order, with no repeats.
pub type Set = Vec<u8>;

/// A longer list loses its middle.
const LISTED: usize = 12;

/// One set for each word of `text`. Each digit is a value, and `!` is the empty set.
pub fn sets(text: &str) -> Vec<Set> {
    let digits = |word: &str| word.bytes().filter(u8::is_ascii_digit).map(|it| it - b'0').collect();
    text.split_whitespace().map(digits).collect()
}

/// The values for which `contains` is true. The loop is here because the harness is optimised.
pub fn members(contains: &dyn Fn(u8) -> bool) -> Set {
    (0..=255).filter(|&value| contains(value)).collect()
}

/// Some of the values from 0 to `largest`, and at least one. Every third set has only one.
pub fn random_set(random: &mut Rng, largest: u8) -> Set {
    let sure = random.u8(..=largest);
    if random.u8(..3) == 0 {
        return vec![sure];
    }
    (0..=largest).filter(|&value| value == sure || random.bool()).collect()
}

/// `count` different numbers below `end`, in any order.
pub fn random_choice(random: &mut Rng, end: usize, count: usize) -> Vec<usize> {
    let mut numbers: Vec<usize> = (0..end).collect();
    random.shuffle(&mut numbers);
    numbers.truncate(count);
    numbers
}

/// The items with `separator` between them.
pub fn joined<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    let mut words: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if words.len() > LISTED {
        let middle = LISTED / 2..words.len() - LISTED / 3;
        let gap = format!("... {} more ...", middle.len());
        words.splice(middle, [gap]);
    }
    words.join(separator)
}

/// Such as `[3, 1]`.
pub fn show_list<T: Display>(items: &[T]) -> String {
    format!("[{}]", joined(items, ", "))
}

/// Such as `{1, 3}`.
pub fn show_set(set: &[u8]) -> String {
    format!("{{{}}}", joined(set, ", "))
}

/// One line for each variable, under a `heading`.
pub fn show_domains(heading: &str, domains: &[Set]) -> String {
    if domains.is_empty() {
        return format!("{heading}: none, because there are no variables.");
    }
    let line =
        |(variable, domain): (usize, &Set)| format!("variable {variable}: {}", show_set(domain));
    format!("{heading}:\n  {}", joined(domains.iter().enumerate().map(line), "\n  "))
}

/// The first variable and value that `these` domains have and `those` do not.
pub fn first_extra(these: &[Set], those: &[Set]) -> Option<(usize, u8)> {
    pairs(these).find(|(variable, value)| !those[*variable].contains(value))
}

/// Each variable with each of its values.
pub fn pairs(domains: &[Set]) -> impl Iterator<Item = (usize, u8)> {
    let numbered = domains.iter().enumerate();
    numbered.flat_map(|(variable, domain)| domain.iter().map(move |&value| (variable, value)))
}
