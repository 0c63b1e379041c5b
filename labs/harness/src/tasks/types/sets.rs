//! Sets of values as plain lists, and how lists are written in a message.

use std::fmt::Display;

use fastrand::Rng;

use super::contract::size_at;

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

/// As [`random_set`], with each value one larger, so that none is 0.
pub fn random_set_from_one(random: &mut Rng, largest: u8) -> Set {
    random_set(random, largest).iter().map(|value| value + 1).collect()
}

/// Every list of `length` sets that hold some of 0, 1 and 2.
pub fn every_list_of_small_sets(length: usize) -> Vec<Vec<Set>> {
    let mut lists = vec![Vec::new()];
    for _ in 0..length {
        let mut longer = Vec::new();
        for list in &lists {
            for set in sets("0 1 2 01 02 12 012") {
                longer.push([list.clone(), vec![set]].concat());
            }
        }
        lists = longer;
    }
    lists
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

/// Rising values that stand for 1, 2, 3 and so on. They are at the ends of a `u8`, around the ends
/// of smaller types, or a multiple of 32 apart, where bits and remainders meet.
const AWKWARD_VALUES: [[u8; 7]; 5] = [
    [0, 1, 2, 3, 4, 5, 6],
    [249, 250, 251, 252, 253, 254, 255],
    [0, 32, 64, 128, 192, 224, 255],
    [0, 63, 64, 127, 128, 254, 255],
    [1, 33, 65, 129, 161, 193, 225],
];

/// `domains` with awkward values in place of those from 1 to 7. Their order stays the same.
pub fn with_awkward_values(random: &mut Rng, domains: &[Set]) -> Vec<Set> {
    let row = &AWKWARD_VALUES[random.usize(..AWKWARD_VALUES.len())];
    let largest = pairs(domains).map(|(_, value)| usize::from(value)).max().unwrap_or_default();
    let mut places = random_choice(random, row.len(), largest);
    places.sort_unstable();
    let rename = |&value: &u8| row[places[usize::from(value) - 1]];
    domains.iter().map(|domain| domain.iter().map(rename).collect()).collect()
}

/// `count` inputs from `make`, which are the same in every run.
pub fn fixed_sample<T>(count: usize, mut make: impl FnMut(&mut Rng, usize) -> T) -> Vec<T> {
    let mut random = Rng::with_seed(9);
    (0..count).map(|index| make(&mut random, size_at(index, count))).collect()
}

/// The numbers from 0 to `count - 1`.
pub fn first(count: usize) -> Vec<usize> {
    (0..count).collect()
}

/// The set of all 256 values.
pub fn every_value() -> Set {
    (0..=255).collect()
}

/// The digits of `text`, in order.
pub fn digits(text: &str) -> Vec<u8> {
    sets(text).concat()
}
