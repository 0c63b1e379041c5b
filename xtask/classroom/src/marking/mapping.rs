//! `--map`: the instructor's word on whose a submission is.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use unicode_normalization::UnicodeNormalization;

use super::table::{self, Pair};
use crate::model::Sender;
use crate::model::names::{bare_id, without_zeros};

/// In place of a student, it leaves the submission out.
pub const NOBODY: &str = "-";
const SUBMISSION: &[&str] =
    &["submission", "folder", "file", "repository", "github_username", "github"];

pub fn read(path: Option<&Path>) -> Result<Vec<Pair>> {
    table::read_pairs(path, table::STUDENT, SUBMISSION)
}

/// The row about each sender who has one. A row about work that has not come is no error.
pub fn apply<'a>(
    rows: &'a [Pair],
    senders: &'a BTreeMap<String, Sender>,
    warnings: &mut Vec<String>,
) -> Result<BTreeMap<&'a str, &'a Pair>> {
    let mut by_spelling: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for (key, sender) in senders.iter().filter(|_| !rows.is_empty()) {
        let latest = sender.latest();
        let spellings =
            [key, &latest.label.name].into_iter().chain(&latest.label.id).chain(&latest.files);
        for spelling in spellings.map(String::as_str).chain(users_in(key, senders)) {
            let keys = by_spelling.entry(normal(spelling)).or_default();
            keys.extend((!keys.contains(&key.as_str())).then_some(key.as_str()));
        }
    }
    let mut mapped: BTreeMap<&str, &Pair> = BTreeMap::new();
    let mut unused = Vec::new();
    for row in rows {
        let exact = senders.get_key_value(&row.second).map(|(key, _)| vec![key.as_str()]);
        let key = match exact.or_else(|| by_spelling.get(&normal(&row.second)).cloned()).as_deref()
        {
            None | Some([]) => {
                unused.push(row.second.as_str());
                continue;
            }
            Some(&[key]) => key,
            Some([one, other, ..]) => {
                let who = &row.second;
                return Err(
                    row.error(format!("`{who}` could be `{one}` or `{other}`; write one of those"))
                );
            }
        };
        if let Some(other) = mapped.insert(key, row).filter(|other| other.first != row.first) {
            return Err(
                row.error(format!("`{key}` is given to `{}` already; keep one row", other.first))
            );
        }
    }
    if !unused.is_empty() {
        warnings
            .push(format!("--map names submissions that have not come: {}.", unused.join(", ")));
    }
    Ok(mapped)
}

/// The user in a clone's name, `<classroom>-<assignment>-<user>`. Any part can hold a dash, so the
/// front must be one that most of the folders have.
fn users_in<'a>(key: &'a str, senders: &BTreeMap<String, Sender>) -> Vec<&'a str> {
    if senders[key].latest().label.is_from_lms {
        return Vec::new();
    }
    let is_usual = |front: &str| {
        2 * senders.keys().filter(|other| other.starts_with(front)).count() > senders.len()
    };
    let splits = key.match_indices('-').map(|(dash, _)| key.split_at(dash + 1));
    splits.filter(|(front, _)| is_usual(front)).map(|(_, user)| user).collect()
}

fn normal(text: &str) -> String {
    without_zeros(bare_id(text.trim_start_matches('@')))
        .nfc()
        .flat_map(char::to_lowercase)
        .collect()
}
