//! Finds the pairs that have something rare in common, and lists those with enough evidence.

use std::collections::BTreeMap;

use super::evidence::{Evidence, Shared};
use super::overlap;
use super::profile::{LabProfile, Profile, Profiler};

/// A text, a comment or a mistake is rare if at most this many submissions have it, or one in fifty.
const FEW: usize = 3;
/// Each submission is listed with this many others at most, so that a ring of 100 stays readable.
const PARTNERS: usize = 5;

/// Two submissions that are worth a look.
#[derive(Debug)]
pub struct Match {
    /// An index into the list of profiles.
    pub one: usize,
    /// Another index, or `None` for the published solution.
    pub other: Option<usize>,
    /// A phrase for each thing that they have in common.
    pub evidence: Vec<String>,
    /// Each lab that the evidence is about.
    pub labs: Vec<String>,
    strength: f64,
}

/// The pairs that will be weighed. Most pairs of a class share nothing rare, and are never here.
struct CandidatePairs<'a> {
    /// The students' profiles, and then the published solution's if the course has one.
    profiles: &'a [&'a Profile],
    /// How many of them are students'. This is also the index of the solution.
    students: usize,
    /// By the indexes of a pair, the lower first, and then by the index of a lab.
    shared: BTreeMap<(usize, usize), BTreeMap<usize, Shared<'a>>>,
}

/// The pairs among `works` that are worth a look, strongest first.
pub fn compare(profiler: &Profiler<'_>, works: &[Profile]) -> Vec<Match> {
    let solutions = profiler.solutions();
    let profiles: Vec<&Profile> = works.iter().chain(&solutions).collect();
    let mut pairs =
        CandidatePairs { profiles: &profiles, students: works.len(), shared: BTreeMap::new() };
    for lab in 0..profiler.labs.len() {
        pairs.add_shared_code(lab);
        pairs.add_shared_comments(lab);
    }
    pairs.add_whole_copies();

    let mut matches = pairs.weigh(profiler);
    matches.sort_by(|one, other| other.strength.total_cmp(&one.strength));
    limit_partners(matches, works.len())
}

impl<'a> CandidatePairs<'a> {
    fn is_rare(&self, submissions: usize) -> bool {
        submissions <= FEW.max(self.students / 50)
    }

    fn entry(&mut self, one: usize, other: usize, lab: usize) -> &mut Shared<'a> {
        self.shared.entry((one, other)).or_default().entry(lab).or_default()
    }

    /// Each submission's version of one lab.
    fn versions(&self, lab: usize) -> Vec<Option<&'a LabProfile>> {
        self.profiles.iter().map(|profile| profile.labs[lab].as_ref()).collect()
    }

    fn add_shared_code(&mut self, lab: usize) {
        let versions = self.versions(lab);
        let mistake_of = |index: usize| versions[index]?.mistake_hash;
        let by_mistake = group_indexes(versions.len(), mistake_of);
        let solution = versions.get(self.students).copied().flatten();
        for overlap in overlap::alike(&versions, solution) {
            let mistake = mistake_of(overlap.one);
            let is_same_mistake = mistake.is_some() && mistake == mistake_of(overlap.other);
            let has_rare_mistake = is_same_mistake && self.is_rare(by_mistake[&mistake].len());
            let shared = self.entry(overlap.one, overlap.other, lab);
            shared.has_rare_mistake = has_rare_mistake;
            shared.overlap = Some(overlap);
        }
    }

    fn add_shared_comments(&mut self, lab: usize) {
        let mut writers_by_comment: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        for (index, version) in self.versions(lab).into_iter().enumerate() {
            let Some(version) = version else { continue };
            for comment in &version.comments {
                writers_by_comment.entry(comment).or_default().push(index);
            }
        }
        let solution = self.students;
        for (comment, mut writers) in writers_by_comment {
            if writers.last() == Some(&solution) {
                writers.pop();
                for writer in writers {
                    self.entry(writer, solution, lab).comments.push(comment);
                }
            } else if self.is_rare(writers.len()) {
                for (position, &one) in writers.iter().enumerate() {
                    for &other in &writers[position + 1..] {
                        self.entry(one, other, lab).comments.push(comment);
                    }
                }
            }
        }
    }

    /// Work that over a hundred students have handed in has no rare line, so it is found by its
    /// tokens. Each copy is paired with the next few, and with the last, which may be the solution.
    fn add_whole_copies(&mut self) {
        let profiles = self.profiles;
        let by_tokens = group_indexes(profiles.len(), |index| profiles[index].tokens_hashes());
        for copies in by_tokens.values() {
            for (position, &one) in copies.iter().enumerate() {
                let later = &copies[position + 1..];
                for &other in later.iter().take(PARTNERS).chain(later.last()) {
                    self.shared.entry((one, other)).or_default();
                }
            }
        }
    }

    fn weigh(&self, profiler: &Profiler<'a>) -> Vec<Match> {
        let profiles = self.profiles;
        let by_text = group_indexes(profiles.len(), |index| profiles[index].text_hashes());
        let mut matches = Vec::new();
        for (&(one, other), shared) in &self.shared {
            if profiles[one].team == profiles[other].team {
                continue;
            }
            let text = profiles[one].text_hashes();
            let has_same_rare_text =
                text == profiles[other].text_hashes() && self.is_rare(by_text[&text].len());
            let evidence = Evidence::gather(&profiler.labs, profiles[one], profiles[other], shared);
            if evidence.is_enough(has_same_rare_text) {
                matches.push(Match {
                    one,
                    other: (other < self.students).then_some(other),
                    evidence: evidence.phrases(),
                    strength: evidence.strength(),
                    labs: evidence.labs,
                });
            }
        }
        matches
    }
}

/// Keeps the strongest pairs, so that nobody is in more than `PARTNERS`. A pair with someone who is
/// in none yet comes first, so that the limit hides as few people as it can.
fn limit_partners(matches: Vec<Match>, students: usize) -> Vec<Match> {
    let mut partner_counts = vec![0; students];
    let mut is_listed = vec![false; matches.len()];
    for needs_newcomer in [true, false] {
        for (pair, is_listed) in matches.iter().zip(&mut is_listed) {
            let members = Vec::from_iter([pair.one].into_iter().chain(pair.other));
            let has_room = members.iter().all(|&index| partner_counts[index] < PARTNERS);
            let has_newcomer = members.iter().any(|&index| partner_counts[index] == 0);
            if *is_listed || !has_room || (needs_newcomer && !has_newcomer) {
                continue;
            }
            *is_listed = true;
            for index in members {
                partner_counts[index] += 1;
            }
        }
    }
    let mut listed = Vec::new();
    for (pair, is_listed) in matches.into_iter().zip(is_listed) {
        if is_listed {
            listed.push(pair);
        }
    }
    listed
}

/// The indexes below `count`, grouped by their keys.
fn group_indexes<K: Ord>(count: usize, key_of: impl Fn(usize) -> K) -> BTreeMap<K, Vec<usize>> {
    let mut groups: BTreeMap<K, Vec<usize>> = BTreeMap::new();
    for index in 0..count {
        groups.entry(key_of(index)).or_default().push(index);
    }
    groups
}
