//! Fillings to try a model on. A filling is a value for each variable, right or wrong.
//!
//! A model that lacks some rules allows a wrong filling only if that breaks no other rule. So the
//! useful wrong fillings are those that break as few rules as they can.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;

use super::model::{Model, Origin};
use super::rule::Rule;
use super::sets::pairs;

/// How many small changes are made to the first filling.
const CHANGES: usize = 200;
/// About how many values all the chosen fillings have together. A large model gets fewer fillings.
const VALUES_IN_ALL: usize = 500;

/// A value for each variable, and the rules of the model that those values break.
pub struct Filling {
    pub values: Vec<u8>,
    pub broken: Vec<(Origin, Rule)>,
}

/// Every rule that a solution of `model` must obey.
pub fn rules_with_ranges(model: &Model) -> Vec<(Origin, Rule)> {
    let mut rules = model.rules();
    for (variable, range) in model.ranges().iter().enumerate() {
        rules.push((Origin::Range, Rule::within(variable, range)));
    }
    rules
}

/// The filling `first`, and then some right and some wrong fillings that are close to it.
pub fn near(model: &Model, first: &[u8]) -> Vec<Filling> {
    let ranges = model.ranges();
    let rules = rules_with_ranges(model);
    let broken_by = |values: &[u8]| -> Vec<usize> {
        (0..rules.len()).filter(|&index| !rules[index].1.holds(values)).collect()
    };

    let most = (VALUES_IN_ALL / first.len().max(1)).max(6);
    let largest = pairs(&ranges).map(|(_, value)| value).max().unwrap_or_default();
    let mut right = Vec::new();
    let mut wrong = BTreeMap::new();
    for values in changed(first, largest, model.size()) {
        let broken = broken_by(&values);
        if !broken.is_empty() {
            wrong.entry(broken).or_insert(values);
        } else if values != first && !right.contains(&values) && right.len() < most / 5 {
            right.push(values);
        }
    }
    let wrong = least_wrong(wrong, &rules).into_iter().take(most);
    let filling = |values: Vec<u8>| {
        let broken = broken_by(&values).into_iter().map(|index| rules[index].clone()).collect();
        Filling { values, broken }
    };
    [first.to_vec()].into_iter().chain(right).chain(wrong).map(filling).collect()
}

/// Copies of `first` with one small change each. `size` is the side of a Sudoku.
fn changed(first: &[u8], largest: u8, size: Option<usize>) -> Vec<Vec<u8>> {
    let Some(last) = first.len().checked_sub(1) else { return Vec::new() };
    let too_large = largest.saturating_add(1);
    let exchanged = |one: u8, other: u8| -> Vec<u8> {
        let exchange = |&value: &u8| match value {
            _ if value == one => other,
            _ if value == other => one,
            _ => value,
        };
        first.iter().map(exchange).collect()
    };
    let mut all = vec![exchanged(0, 1), exchanged(largest, too_large)];
    if let Some(size @ 3..) = size {
        // These two break the last columns and the last rows, which a large grid would seldom try.
        for other in [last - 2, last - 1 - size] {
            let mut values = first.to_vec();
            values.swap(last - 1, other);
            all.push(values);
        }
    }
    let mut random = Rng::with_seed(0);
    for turn in 0..CHANGES.min(20_000 / first.len()) {
        let mut values = first.to_vec();
        let variable = if turn == 0 { last } else { random.usize(..=last) };
        match (turn % 6, size) {
            (1, _) => values = exchanged(first[variable], random.u8(..=largest)),
            (2, None) => values.swap(variable, random.usize(..=last)),
            // Two neighbours in a row or in a column, which often share a region.
            (2, Some(_)) => values.swap(variable, (variable + 1).min(last)),
            (3, Some(size)) => values.swap(variable, (variable + size) % first.len()),
            (4, Some(size)) => {
                let other = random.usize(..size);
                (0..size)
                    .for_each(|at| values.swap(variable / size * size + at, other * size + at));
            }
            (5, Some(size)) => {
                let other = random.usize(..size);
                values.chunks_mut(size).for_each(|row| row.swap(variable % size, other));
            }
            _ => values[variable] = random.u8(..=too_large),
        }
        all.push(values);
    }
    all
}

/// The fillings for which no other breaks only some of the same rules. `wrong` has each filling
/// under the indexes of the rules that it breaks. Each kind of fault comes once before any twice.
fn least_wrong(wrong: BTreeMap<Vec<usize>, Vec<u8>>, rules: &[(Origin, Rule)]) -> Vec<Vec<u8>> {
    // The last rules come first, because a model that has room for too few rules drops those.
    let mut wrong = Vec::from_iter(wrong.into_iter().rev());
    wrong.sort_by_key(|(broken, _)| broken.len());
    let mut kept: Vec<Vec<usize>> = Vec::new();
    let mut count_of_kind = BTreeMap::new();
    let mut ranked = Vec::new();
    for (broken, values) in wrong {
        if kept.iter().any(|fewer| fewer.iter().all(|index| broken.contains(index))) {
            continue;
        }
        let kind: BTreeSet<Origin> = broken.iter().map(|&index| rules[index].0).collect();
        let kinds = kind.len();
        let count = count_of_kind.entry(kind).or_insert(0);
        *count += 1;
        ranked.push(((*count, kinds), values));
        kept.push(broken);
    }
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().map(|(_, values)| values).collect()
}
