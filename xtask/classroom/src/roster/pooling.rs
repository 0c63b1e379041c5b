//! One piece of work for each student or group, from all that was sent in their names.

use std::collections::BTreeMap;

use super::groups;
use super::owners::Owner;
use crate::lms::Lms;
use crate::model::{Attempt, Content, Hold, Sender, Student, names};

/// A sender, and whose their work is.
pub struct OwnedWork<'a> {
    pub key: &'a str,
    pub sender: &'a Sender,
    pub owner: Owner,
}

/// What a student or a group can be graded on, by who handed it in.
type Pool<'a> = BTreeMap<&'a Owner, Vec<&'a OwnedWork<'a>>>;

/// Gives each student their attempts, or a hold.
pub fn share_out(works: &[OwnedWork<'_>], students: &mut [Student], lms: Option<&dyn Lms>) {
    let mut pools: BTreeMap<Owner, Pool<'_>> = BTreeMap::new();
    for work in works {
        let pool = pools.entry(pool_owner(&work.owner, students)).or_default();
        pool.entry(&work.owner).or_default().push(work);
    }
    share_holds(students);
    for index in 0..students.len() {
        let owner = Owner::Student(index);
        let Some(pool) = pools.get(&pool_owner(&owner, students)) else { continue };
        let student = &mut students[index];
        match one_work(pool) {
            Ok(attempts) => student.attempts = attempts,
            Err(hold) => student.holds.push(hold),
        }
        student.holds.extend(hold_for_unknown_order(&student.attempts));
        student.holds.extend(hold_for_work_added_by_hand(&student.attempts));

        let own_attempts = pool.get(&owner).and_then(|works| merge(works).ok());
        let attempts = own_attempts.as_ref().unwrap_or(&student.attempts);
        let Some(uploaded) = attempts.iter().rfind(|attempt| attempt.label.is_from_lms) else {
            continue;
        };
        student.feedback_path = lms.and_then(|lms| lms.feedback_path(uploaded));
        let label = &uploaded.label;
        let is_alone = student.group.is_none() && student.holds.is_empty();
        if is_alone && label.id.is_some() && names::looks_like_a_group(&label.name) {
            student.warnings.push(format!(
                "`{}` looks like a group. For its other members to be graded, give --groups.",
                label.name
            ));
        }
    }
}

fn pool_owner(owner: &Owner, students: &[Student]) -> Owner {
    if let Owner::Student(index) = *owner
        && let Some(group) = &students[index].group
    {
        return Owner::Group(group.clone());
    }
    owner.clone()
}

/// Gives each member's holds to the whole group, since any member's work counts for them all.
fn share_holds(students: &mut [Student]) {
    for members in groups::members(students).into_values() {
        let mut holds: Vec<Hold> = Vec::new();
        for hold in members.iter().flat_map(|&index| &students[index].holds) {
            if !holds.contains(hold) {
                holds.push(hold.clone());
            }
        }
        for index in members {
            students[index].holds.clone_from(&holds);
        }
    }
}

/// Several members may hand in the same work. The first to do so counts.
fn one_work(pool: &Pool<'_>) -> Result<Vec<Attempt>, Hold> {
    let mut works: Vec<Vec<Attempt>> =
        pool.values().map(|works| merge(works)).collect::<Result<_, _>>()?;
    // Work that the system numbered comes first, in that order. The rest goes by its run.
    works.sort_by_key(|work| {
        work.last().map(|last| (last.label.order.is_none(), last.label.order, last.run))
    });
    let latest = Vec::from_iter(works.iter().filter_map(|work| work.last()));
    match latest.iter().find(|other| !other.has_same_content(latest[0])) {
        Some(other) => Err(differ(latest[0], other, "are from one group")),
        None => Ok(works.swap_remove(0)),
    }
}

/// The attempts of one student or group that came under several names.
fn merge(works: &[&OwnedWork<'_>]) -> Result<Vec<Attempt>, Hold> {
    let mut attempts = Vec::from_iter(works.iter().flat_map(|work| work.sender.attempts.clone()));
    Attempt::sort(&mut attempts);
    let Some(last) = attempts.last() else { return Ok(attempts) };
    let is_rival = |other: &&Attempt| {
        let is_ordered = other.label.order.is_some() && last.label.order.is_some();
        other.run == last.run && !is_ordered && !other.has_same_content(last)
    };
    match works.iter().map(|work| work.sender.latest()).find(is_rival) {
        Some(other) => Err(differ(other, last, "are both theirs")),
        None => Ok(attempts),
    }
}

/// With a date that could not be read, any of the attempts could be the last. Work that the
/// instructor has added by hand since then settles it.
fn hold_for_unknown_order(attempts: &[Attempt]) -> Option<Hold> {
    let last = attempts.last()?;
    let date = attempts.iter().find_map(|attempt| attempt.label.unread_time.as_ref())?;
    if !last.label.is_from_lms || attempts.iter().all(|other| other.has_same_content(last)) {
        return None;
    }
    Some(Hold::new(
        format!(
            "The date `{date}` could not be read, so it is not known which attempt is the last."
        ),
        "Give the attempt that counts as a zip named for the student's id.",
    ))
}

/// An attempt that a later download brings may have been sent before the work that came by email.
fn hold_for_work_added_by_hand(attempts: &[Attempt]) -> Option<Hold> {
    let last = attempts.last().filter(|last| last.label.is_from_lms)?;
    let by_hand = attempts.iter().rfind(|attempt| !attempt.label.is_from_lms)?;
    if by_hand.has_same_content(last) || !matches!(by_hand.content, Content::Labs { .. }) {
        return None;
    }
    let key = &by_hand.label.key;
    Some(Hold::new(
        format!(
            "You added {key} by hand, a later download has other work of theirs, and nothing says which was sent last."
        ),
        format!("Give the one that counts again, with --forget {key}."),
    ))
}

fn differ(one: &Attempt, other: &Attempt, relation: &str) -> Hold {
    Hold::new(
        format!(
            "The submissions {} and {} {relation}, and differ.",
            one.label.key, other.label.key
        ),
        "In --map, give the one that does not count to the student `-`.",
    )
}
