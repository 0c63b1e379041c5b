//! All the work that a results folder has been given. A download adds to it. It takes away only an
//! attempt that it shows to have been filed under the wrong name.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

use super::attempt::{Attempt, Content, Sender};
use super::digest::{digest, digest_of_value};
use super::time::LocalTime;

const WENT_BACK: &str = "one download has newer work, another has the earlier work again, and neither says when. Give the right one, with --forget and this name";

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Ledger {
    /// The system that the downloads came from.
    pub lms: Option<String>,
    /// By key.
    pub senders: BTreeMap<String, Sender>,
    /// A digest of each download, by which one that has been moved is known.
    downloads: BTreeSet<String>,
    /// By key: a digest of each attempt that `--forget` dropped. Later downloads still have them.
    #[serde(default)]
    forgotten: BTreeMap<String, BTreeSet<String>>,
}

/// One download: each sender's attempts, oldest first.
pub type Arrivals = BTreeMap<String, Vec<Attempt>>;

impl Ledger {
    /// Takes the forgotten attempts out of `arrivals`, and returns the keys that had any. The keys
    /// in `wanted` were forgotten in order to be given this download, so their attempts count again.
    pub fn pass_over_forgotten(
        &mut self,
        arrivals: &mut Arrivals,
        wanted: &[String],
    ) -> Vec<String> {
        let mut keys = Vec::new();
        for (key, attempts) in arrivals.iter_mut() {
            let Some(forgotten) = self.forgotten.get_mut(key) else { continue };
            if wanted.contains(key) {
                forgotten.retain(|old| attempts.iter().all(|new| fingerprint(new) != *old));
            }
            let count = attempts.len();
            attempts.retain(|attempt| !forgotten.contains(&fingerprint(attempt)));
            if attempts.len() < count {
                keys.push(key.clone());
            }
        }
        arrivals.retain(|_, attempts| !attempts.is_empty());
        keys
    }

    /// Adds the download at `origin`, and returns the senders who have later work than it has.
    pub fn add(&mut self, origin: &str, arrivals: Arrivals) -> Vec<String> {
        self.drop_misread(&arrivals);
        let digests = Vec::from_iter(arrivals.values().map(|attempts| digest_of(attempts)));
        let is_known = !self.downloads.insert(digest(digests.iter().map(String::as_bytes)));
        let is_alone = arrivals.len() == 1;
        let mut outdated = Vec::new();
        for ((key, attempts), digest) in arrivals.into_iter().zip(digests) {
            let sender = self.senders.entry(key.clone()).or_default();
            sender.attempts.retain(|attempt| !is_unreadable(attempt));
            // What this path held for them in an earlier run, if it held anything.
            let mut before = None;
            if !attempts.iter().any(is_unreadable) {
                before = sender.seen.insert(origin.to_owned(), digest.clone());
            }
            let was_replaced = before.map(|before| before != digest);
            let newest = attempts.last().map(|attempt| attempt.content.identity().to_owned());
            for attempt in attempts {
                if attempt.label.order.is_some() || attempt.label.unread_time.is_some() {
                    add_by_name(sender, attempt, is_known && was_replaced != Some(true));
                    continue;
                }
                // One student's zip that the instructor names is their choice of work.
                let is_chosen = is_alone && !is_known && !attempt.label.is_from_lms;
                let was_replaced = was_replaced.or(is_chosen.then_some(true));
                add_as_latest(sender, attempt, was_replaced, is_known);
            }
            Attempt::sort(&mut sender.attempts);
            if newest.as_deref() != Some(sender.latest().content.identity()) {
                outdated.push(key);
            }
        }
        outdated
    }

    /// Drops each attempt whose file now has another sender, because a gradebook or `--layout` has
    /// changed how its name is read.
    fn drop_misread(&mut self, arrivals: &Arrivals) {
        let mut owners = BTreeMap::new();
        for (key, attempts) in arrivals {
            for file in attempts.iter().flat_map(|attempt| &attempt.files) {
                owners.insert(file, key);
            }
        }
        self.senders.retain(|key, sender| {
            // Format 1 kept no file names, but its keys were the start of them.
            let began_with_key = |attempt: &Attempt| {
                let separator = if attempt.label.is_from_lms { '_' } else { '.' };
                let follows = |rest: &str| rest.is_empty() || rest.starts_with(separator);
                let begins = |file: &str| file.strip_prefix(key.as_str()).is_some_and(follows);
                owners.keys().any(|file| begins(file) || begins(&file.replace("_LATE", "")))
            };
            sender.attempts.retain(|attempt| match &attempt.files[..] {
                [] => arrivals.contains_key(key) || !began_with_key(attempt),
                files => {
                    files.iter().all(|file| owners.get(file).is_none_or(|owner| *owner == key))
                }
            });
            !sender.attempts.is_empty()
        });
    }

    /// Notes when the gradebook says that the latest work under `key` was sent, the first time it does.
    pub fn note_time(&mut self, key: &str, time: LocalTime) {
        if let Some(attempt) =
            self.senders.get_mut(key).and_then(|sender| sender.attempts.last_mut())
        {
            attempt.listed_at.get_or_insert(time);
        }
    }

    pub fn forget(&mut self, key: &str) -> Result<()> {
        if let Some(sender) = self.senders.remove(key) {
            let forgotten = self.forgotten.entry(key.to_owned()).or_default();
            forgotten.extend(sender.attempts.iter().map(fingerprint));
        } else if !self.forgotten.contains_key(key) {
            let is_like = |other: &&String| other.to_lowercase().contains(&key.to_lowercase());
            let example = self.senders.keys().find(is_like).or(self.senders.keys().next());
            let example = example.map_or(String::new(), |key| format!(", such as `{key}`"));
            bail!(
                "there is no work from `{key}` to forget; give the name that it came under{example}"
            );
        }
        Ok(())
    }
}

/// The system gives each attempt a name of its own, so downloads may come in any order.
fn add_by_name(sender: &mut Sender, new: Attempt, is_old_download: bool) {
    let has_same_work = |old: &Attempt| old.content.identity() == new.content.identity();
    let is_same = |old: &Attempt| {
        let has_same_number = old.label.order.is_some() && old.label.order == new.label.order;
        let shares_a_file = old.files.iter().any(|file| new.files.contains(file));
        // Format 1 kept no file names.
        has_same_number || shares_a_file || (old.files.is_empty() && has_same_work(old))
    };
    let old = sender.attempts.iter().find(|old| is_same(old));
    // A later download may have taken its `LATE` away, or the instructor may have repaired it.
    if is_old_download && old.is_some() {
        return;
    }
    let run = old.filter(|old| old.has_same_content(&new)).map_or(new.run, |old| old.run);
    sender.attempts.retain(|old| !is_same(old));
    sender.attempts.push(Attempt { run, ..new });
}

/// Nothing says when it was sent, so work that has not been seen before is the latest.
/// `was_replaced` says whether this download's path held other work of theirs, if it held any.
fn add_as_latest(
    sender: &mut Sender,
    mut new: Attempt,
    was_replaced: Option<bool>,
    is_known: bool,
) {
    match sender.attempts.iter().rposition(|old| old.has_same_content(&new)) {
        Some(index) if index + 1 == sender.attempts.len() => {
            new.run = sender.attempts[index].run;
            if is_known {
                new.listed_at = sender.attempts[index].listed_at;
            }
            sender.attempts[index] = new;
            return;
        }
        None => {}
        Some(_) if was_replaced == Some(true) => {}
        // A plain folder is added to by hand, and keeps old work for as long as nobody removes it.
        Some(_) if is_known || was_replaced.is_some() && !new.label.is_from_lms => return,
        Some(_) => new.content = Content::Unusable(WENT_BACK.to_owned()),
    }
    sender.attempts.push(new);
}

fn is_unreadable(attempt: &Attempt) -> bool {
    matches!(attempt.content, Content::Unreadable(_))
}

/// The same work under a new attempt's number is a new attempt.
fn fingerprint(attempt: &Attempt) -> String {
    digest_of_value(&(attempt.label.order, attempt.content.identity(), &attempt.checksums))
}

fn digest_of(attempts: &[Attempt]) -> String {
    let mut parts = Vec::new();
    for attempt in attempts {
        parts.extend(attempt.files.iter().cloned());
        parts.push(attempt.content.identity().to_owned());
        parts.extend(attempt.checksums.iter().map(u64::to_string));
    }
    digest(parts.iter().map(String::as_bytes))
}
