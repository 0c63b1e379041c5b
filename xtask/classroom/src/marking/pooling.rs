//! One piece of work for each student or group, from all that was sent in their names.

use std::collections::BTreeMap;

use super::owners::Owner;
use crate::lms::Lms;
use crate::model::{Attempt, Sender, Student, names};

/// A sender, and whose their work is.
pub struct OwnedWork<'a> {
    pub key: &'a str,
    pub sender: &'a Sender,
    pub owner: Owner,
}

/// Gives each student their attempts, or a doubt.
pub fn share_out(works: &[OwnedWork<'_>], students: &mut [Student], lms: Option<&dyn Lms>) {
    let pool_of = |owner: &Owner, students: &[Student]| match *owner {
        Owner::Student(place) => students[place].group.clone().map_or(owner.clone(), Owner::Group),
        _ => owner.clone(),
    };
    let mut pools: BTreeMap<Owner, BTreeMap<&Owner, Vec<&OwnedWork<'_>>>> = BTreeMap::new();
    for work in works {
        let pool = pools.entry(pool_of(&work.owner, students)).or_default();
        pool.entry(&work.owner).or_default().push(work);
    }
    // Work that may be one member's may be the whole group's.
    let mut group_doubts: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for student in students.iter() {
        if let Some(group) = &student.group {
            let doubts = group_doubts.entry(group.clone()).or_default();
            let new = Vec::from_iter(
                student.doubts.iter().filter(|doubt| !doubts.contains(doubt)).cloned(),
            );
            doubts.extend(new);
        }
    }

    for place in 0..students.len() {
        let own = Owner::Student(place);
        let pool = pools.get(&pool_of(&own, students));
        let student = &mut students[place];
        if let Some(doubts) = student.group.as_ref().and_then(|group| group_doubts.get(group)) {
            student.doubts.clone_from(doubts);
        }
        let Some(pool) = pool else { continue };
        match one_work(pool.values()) {
            Ok(attempts) => student.attempts = attempts,
            Err(doubt) => student.doubts.push(doubt),
        }
        let own_attempts = pool.get(&own).and_then(|works| merge(works).ok());
        let attempts = own_attempts.as_ref().unwrap_or(&student.attempts);
        let uploaded = attempts.iter().rfind(|attempt| attempt.label.is_from_lms);
        student.reply_path = uploaded.zip(lms).and_then(|(attempt, lms)| lms.reply_path(attempt));
        let is_alone = student.group.is_none() && student.doubts.is_empty();
        if let Some(attempt) =
            uploaded.filter(|one| is_alone && names::is_a_groups(&one.label.name))
        {
            student.warnings.push(format!(
                "`{}` looks like a group. For its other members to be graded, give --groups.",
                attempt.label.name
            ));
        }
    }
}

/// Several members may hand in the same work. The first to do so counts.
fn one_work<'a>(
    authors: impl Iterator<Item = &'a Vec<&'a OwnedWork<'a>>>,
) -> Result<Vec<Attempt>, String> {
    let mut works: Vec<Vec<Attempt>> =
        authors.map(|works| merge(works)).collect::<Result<_, _>>()?;
    works.sort_by_key(|work| {
        work.last().map(|last| (last.label.order.is_none(), last.label.order, last.run))
    });
    let latest = Vec::from_iter(works.iter().filter_map(|work| work.last()));
    match latest.iter().find(|other| other.content.identity() != latest[0].content.identity()) {
        Some(other) => Err(differ(latest[0], other, "are from one group")),
        None => Ok(works.swap_remove(0)),
    }
}

/// The attempts of one student or group that came under several names.
fn merge(works: &[&OwnedWork<'_>]) -> Result<Vec<Attempt>, String> {
    let mut attempts = Vec::from_iter(works.iter().flat_map(|work| work.sender.attempts.clone()));
    Attempt::sort(&mut attempts);
    let Some(last) = attempts.last() else { return Ok(attempts) };
    let is_rival = |other: &&Attempt| {
        let is_ordered = other.label.order.is_some() && last.label.order.is_some();
        other.run == last.run && !is_ordered && other.content.identity() != last.content.identity()
    };
    match works.iter().map(|work| work.sender.latest()).find(is_rival) {
        Some(other) => Err(differ(other, last, "are both theirs")),
        None => Ok(attempts),
    }
}

fn differ(one: &Attempt, other: &Attempt, relation: &str) -> String {
    format!(
        "The submissions {} and {} {relation}, and differ. In --map, give the one that does not count to the student `-`.",
        one.label.key, other.label.key
    )
}
