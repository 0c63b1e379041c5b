//! How much of one lab each two submissions share. It is a Jaccard index of their shingles, in which
//! a rare shingle weighs more than a common one.

use super::profile::{LabProfile, SHINGLE_TOKENS};

/// A shingle that more submissions have than this is no evidence, and would make too many pairs.
const COMMON: usize = 100;
/// Everything is rare in a small class, so weights are worked out as if it had this many more students.
const EXTRA_STUDENTS: f64 = 20.0;
/// Two labs are alike if they share this much of the weight that either has.
const ALIKE: f64 = 0.7;

/// Two versions of a lab that are alike, by their indexes. `one` is the lower.
pub(super) struct Overlap {
    pub(super) one: usize,
    pub(super) other: usize,
    /// From 0 to 1.
    pub(super) share: f64,
    /// About how many lines they share, where each counts from 0 to 1 by how rare it is.
    pub(super) rare_lines: f64,
}

/// One shingle in the version with this index.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Occurrence {
    shingle: u64,
    version: usize,
}

/// The pairs of `versions` that are alike. `solution` is the published one.
pub(super) fn alike(
    versions: &[Option<&LabProfile>],
    solution: Option<&LabProfile>,
) -> Vec<Overlap> {
    let mut occurrences = Vec::new();
    for (version, profile) in versions.iter().enumerate() {
        let Some(profile) = profile else { continue };
        occurrences.extend(profile.shingles.iter().map(|&shingle| Occurrence { shingle, version }));
    }
    occurrences.sort_unstable();

    let class_size = versions.iter().flatten().count();
    let mut total_weights = vec![0.0; versions.len()];
    // For each version: the weight of each of its shingles, and the earlier versions that have it.
    let mut in_earlier = vec![Vec::new(); versions.len()];
    for same in occurrences.chunk_by(|one, next| one.shingle == next.shingle) {
        if same.len() > COMMON {
            continue;
        }
        let is_in_solution = solution
            .is_some_and(|solution| solution.shingles.binary_search(&same[0].shingle).is_ok());
        let weight = weight(same.len(), class_size, is_in_solution);
        for (position, occurrence) in same.iter().enumerate() {
            total_weights[occurrence.version] += weight;
            if position > 0 {
                in_earlier[occurrence.version].push((weight, &same[..position]));
            }
        }
    }

    let mut overlaps = Vec::new();
    for (other, shingles) in in_earlier.iter().enumerate() {
        let mut shared_weights = vec![0.0; other];
        for &(weight, earlier) in shingles {
            for occurrence in earlier {
                shared_weights[occurrence.version] += weight;
            }
        }
        for (one, &shared) in shared_weights.iter().enumerate() {
            let share = shared / (total_weights[other] + total_weights[one] - shared);
            if shared > 0.0 && share >= ALIKE {
                let rare_lines = shared / SHINGLE_TOKENS as f64;
                overlaps.push(Overlap { one, other, share, rare_lines });
            }
        }
    }
    overlaps
}

/// The weight of a shingle that so many `submissions` have: 1 for just two, and 0 for everyone.
fn weight(submissions: usize, class_size: usize, is_in_solution: bool) -> f64 {
    let class_size = class_size as f64 + EXTRA_STUDENTS;
    let mut submissions = submissions.max(2) as f64;
    // The hints lead to the solution, so half of the extra students are taken to have its shingles.
    if is_in_solution {
        submissions += EXTRA_STUDENTS / 2.0;
    }
    (class_size / submissions).ln() / (class_size / 2.0).ln()
}
