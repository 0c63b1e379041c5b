//! Stops a run that was given the files of another assignment. Most systems' files do not say
//! which assignment they are from, so the sign is that they replace most of what the folder has.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail};

use crate::model::{Arrivals, Attempt, KnownStudent, Ledger, Student, names};

const CURE: &str = "Nothing was changed. If it is another assignment's, give --out another folder. If it does belong here, add --other-assignment";

/// `download` is what messages call the download.
pub fn check_download(download: &str, ledger: &Ledger, arrivals: &Arrivals) -> Result<()> {
    let known = ledger.senders.values().flat_map(|sender| &sender.attempts);
    let ours = BTreeSet::from_iter(known.filter_map(|attempt| attempt.label.assignment.as_ref()));
    let mut theirs = arrivals.values().flatten().filter_map(|new| new.label.assignment.as_ref());
    if let Some(old) = ours.first()
        && let Some(new) = theirs.find(|name| !ours.contains(name))
    {
        bail!("{download} is from the assignment `{new}`, and this class is from `{old}`. {CURE}");
    }

    // Moodle gives each student another id in each assignment, so names count too.
    let absent = ledger.senders.iter().filter(|(key, _)| !arrivals.contains_key(*key));
    let absent_names =
        BTreeSet::from_iter(absent.map(|(_, sender)| names::fold(&sender.latest().label.name)));
    let replaces_work = |(key, attempts): &(&String, &Vec<Attempt>)| match ledger.senders.get(*key)
    {
        Some(sender) => attempts.iter().any(|new| !is_known(new, &sender.attempts)),
        None => attempts.iter().any(|new| absent_names.contains(&names::fold(&new.label.name))),
    };
    let replaced = arrivals.iter().filter(replaces_work).count();
    let all = ledger.senders.len();
    if replaced > 1 && 2 * replaced > all {
        bail!(
            "{download} looks like another assignment's download: it has new work for {replaced} of the {all} submissions here. {CURE}"
        );
    }
    Ok(())
}

fn is_known(new: &Attempt, known: &[Attempt]) -> bool {
    let has_same_number = |old: &Attempt| old.label.order == new.label.order;
    // A folder of format 1 did not record the numbers of its attempts.
    known.iter().any(|old| match old.label.order {
        Some(_) => has_same_number(old),
        None => old.content.identity() == new.content.identity(),
    })
}

/// `people` are those who have been in the folder's gradebooks, by id.
pub fn check_gradebook(
    gradebook: &str,
    people: &BTreeMap<String, KnownStudent>,
    students: &[Student],
) -> Result<()> {
    let known = BTreeSet::from_iter(people.keys().map(|id| names::without_zeros(id)));
    let ids = students.iter().filter_map(|student| student.id.as_deref());
    let shared = ids.filter(|id| known.contains(names::without_zeros(id))).count();
    if 2 * shared < known.len().min(students.len()) {
        bail!(
            "{gradebook} looks like another assignment's gradebook: only {shared} of its {} ids were in the last one. {CURE}",
            students.len()
        );
    }
    Ok(())
}
