//! `--map`: the instructor's word on whose a submission is.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use crate::inputs::pairs::Pair;
use crate::model::Sender;
use crate::model::names::{normal_id, without_zeros};

/// In place of a student, it leaves the submission out.
pub const NOBODY: &str = "-";

pub struct Mapping<'a> {
    /// By a sender's key: the row about them.
    pub rows: BTreeMap<&'a str, &'a Pair>,
    /// The submissions that the file names, and that have not come.
    pub unused: Vec<&'a str>,
}

pub fn apply<'a>(rows: &'a [Pair], senders: &'a BTreeMap<String, Sender>) -> Result<Mapping<'a>> {
    let mut mapping = Mapping { rows: BTreeMap::new(), unused: Vec::new() };
    if rows.is_empty() {
        return Ok(mapping);
    }
    let spellings = keys_by_spelling(senders);
    for row in rows {
        let submission = &row.value;
        let keys = match senders.get_key_value(submission) {
            Some((key, _)) => vec![key.as_str()],
            None => spellings.get(&spelling(submission)).into_iter().flatten().copied().collect(),
        };
        match keys[..] {
            [] => mapping.unused.push(submission),
            [key] => {
                if let Some(other) = mapping.rows.insert(key, row)
                    && other.subject.who != row.subject.who
                {
                    let owner = &other.subject.who;
                    let message = format!("`{key}` is given to `{owner}` already; keep one row");
                    return Err(row.subject.error(message));
                }
            }
            [one, other, ..] => {
                return Err(row.subject.error(format!(
                    "`{submission}` could be `{one}` or `{other}`; write one of those"
                )));
            }
        }
    }
    Ok(mapping)
}

/// For each way in which a row may name a submission: the senders that it could mean.
fn keys_by_spelling(senders: &BTreeMap<String, Sender>) -> BTreeMap<String, BTreeSet<&str>> {
    let mut front_counts: BTreeMap<&str, usize> = BTreeMap::new();
    for (front, _) in senders.keys().flat_map(|key| splits_at_dashes(key)) {
        *front_counts.entry(front).or_default() += 1;
    }
    let mut keys: BTreeMap<String, BTreeSet<&str>> = BTreeMap::new();
    for (key, sender) in senders {
        let latest = sender.latest();
        let label = &latest.label;
        let own_names = [key, &label.name].into_iter().chain(&label.id).chain(&latest.files);
        let mut names = Vec::from_iter(own_names.map(String::as_str));
        // A clone is named `<classroom>-<assignment>-<user>`. Any part can hold a dash, so the
        // front must be one that most of the folders have.
        for (front, user) in splits_at_dashes(key) {
            if !label.is_from_lms && 2 * front_counts[front] > senders.len() {
                names.push(user);
            }
        }
        for name in names {
            keys.entry(spelling(name)).or_default().insert(key);
        }
    }
    keys
}

fn splits_at_dashes(key: &str) -> impl Iterator<Item = (&str, &str)> {
    key.match_indices('-').map(|(dash, _)| key.split_at(dash + 1))
}

fn spelling(name: &str) -> String {
    without_zeros(&normal_id(name.trim_start_matches('@'))).to_owned()
}
