//! Where to guess: at the candidate that was most involved in recent conflicts.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::literal::{Candidate, Literal};
use super::trail::Trail;

/// Each conflict counts this much more than the one before, so that old ones fade.
const GROWTH: f32 = 1.04;
/// Scores are scaled down when the reward reaches this.
const LARGEST_REWARD: f32 = 1e6;

pub struct Activity {
    scores: Vec<f32>,
    reward: f32,
    /// Every open candidate, at its present score. Stale entries are skipped when they come up.
    queue: BinaryHeap<Entry>,
    is_queued: Vec<bool>,
}

/// The bits of positive floats sort as the floats do. Ties go to the earlier candidate.
type Entry = (u32, Reverse<u32>);

impl Activity {
    pub fn new(candidates: usize) -> Self {
        Self::with_scores(vec![0.0; candidates])
    }

    fn with_scores(scores: Vec<f32>) -> Self {
        let queue = (0..scores.len()).map(|candidate| entry(&scores, candidate)).collect();
        Self { queue, is_queued: vec![true; scores.len()], scores, reward: 1.0 }
    }

    /// Notes that `candidate`, which is not open, had a part in the present conflict.
    pub fn bump(&mut self, candidate: Candidate) {
        self.scores[candidate] += self.reward;
        self.is_queued[candidate] = false;
    }

    /// Notes that a conflict has been dealt with.
    pub fn decay(&mut self) {
        self.reward *= GROWTH;
        if self.reward > LARGEST_REWARD {
            *self =
                Self::with_scores(self.scores.iter().map(|score| score / self.reward).collect());
        }
    }

    /// Notes that `candidate` is open again.
    pub fn reopen(&mut self, candidate: Candidate) {
        if !std::mem::replace(&mut self.is_queued[candidate], true) {
            self.queue.push(entry(&self.scores, candidate));
        }
    }

    /// The guess to make, or `None` if nothing is open. It always calls a candidate wrong: most
    /// are, so the guess seldom leaves the solution behind. On a hard 25x25 that matters more than
    /// the many consequences of calling one right.
    pub fn choose(&mut self, trail: &Trail) -> Option<Literal> {
        if trail.literals().len() == self.scores.len() {
            return None;
        }
        loop {
            let (_, Reverse(candidate)) = self.queue.pop()?;
            let literal = !Literal::positive(candidate as Candidate);
            self.is_queued[literal.candidate()] = false;
            if trail.is_open(literal) {
                return Some(literal);
            }
        }
    }
}

fn entry(scores: &[f32], candidate: Candidate) -> Entry {
    (scores[candidate].to_bits(), Reverse(candidate as u32))
}
