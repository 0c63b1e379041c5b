//! How much of one lab each two submissions share, with every run of tokens weighed by its rarity.

use super::profile::{LabProfile, RUN};

/// A run that more submissions have than this says nothing, and would be slow to follow up.
const COMMON: usize = 100;
/// A small class is weighed as if it had this many more students, since in it everything is rare.
const UNSEEN: f64 = 20.0;
/// Two labs are alike if they share this much of the weight that either has.
const ALIKE: f64 = 0.7;

/// Two labs that are alike.
pub(super) struct Overlap {
    pub(super) pair: (usize, usize),
    /// From 0 to 1.
    pub(super) share: f64,
    /// About how many lines they share, each counted by how rare it is, from 0 to 1.
    pub(super) rare_lines: f64,
}

/// `solution` is the published one. The hints lead there, so half of the unseen students have its runs.
pub(super) fn alike(labs: &[Option<&LabProfile>], solution: Option<&LabProfile>) -> Vec<Overlap> {
    let mut uses: Vec<(u64, usize)> = Vec::new();
    for (index, lab) in labs.iter().enumerate() {
        uses.extend(lab.iter().flat_map(|lab| &lab.runs).map(|&run| (run, index)));
    }
    uses.sort_unstable();
    let class = labs.iter().flatten().count() as f64 + UNSEEN;
    let (mut totals, mut shared_runs) = (vec![0.0; labs.len()], vec![Vec::new(); labs.len()]);
    for users in uses.chunk_by(|one, next| one.0 == next.0).filter(|users| users.len() <= COMMON) {
        let is_natural = solution.is_some_and(|it| it.runs.binary_search(&users[0].0).is_ok());
        let count = users.len().max(2) as f64 + if is_natural { UNSEEN / 2.0 } else { 0.0 };
        let weight = (class / count).ln() / (class / 2.0).ln();
        for (place, &(_, index)) in users.iter().enumerate() {
            totals[index] += weight;
            shared_runs[index].extend((place > 0).then(|| (weight, &users[..place])));
        }
    }

    let mut overlaps = Vec::new();
    for (one, runs) in shared_runs.iter().enumerate() {
        let mut shared = vec![0.0; one];
        for &(weight, earlier) in runs {
            for &(_, other) in earlier {
                shared[other] += weight;
            }
        }
        for (other, &weight) in shared.iter().enumerate().filter(|(_, weight)| **weight > 0.0) {
            let share = weight / (totals[one] + totals[other] - weight);
            let rare_lines = weight / RUN as f64;
            overlaps.extend((share >= ALIKE).then_some(Overlap {
                pair: (other, one),
                share,
                rare_lines,
            }));
        }
    }
    overlaps
}
