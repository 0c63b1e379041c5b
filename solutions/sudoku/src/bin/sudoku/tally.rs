//! The figures behind a summary.

use std::time::Duration;

use crate::status::Status;
use crate::verdict::Verdict;
use crate::words::{counted, number, rate, time};

#[derive(Default)]
pub struct Tally {
    /// How often each verdict was given, in order of first appearance.
    verdicts: Vec<(Verdict, u64)>,
    pub total_time: Duration,
    pub worst_time: Duration,
    pub moves: u64,
}

impl Tally {
    pub fn record(&mut self, verdict: Verdict, time: Duration) {
        self.add(verdict, 1);
        self.total_time += time;
        self.worst_time = self.worst_time.max(time);
    }

    pub fn merge(&mut self, other: &Self) {
        for &(verdict, count) in &other.verdicts {
            self.add(verdict, count);
        }
        self.total_time += other.total_time;
        self.worst_time = self.worst_time.max(other.worst_time);
        self.moves += other.moves;
    }

    fn add(&mut self, verdict: Verdict, count: u64) {
        match self.verdicts.iter_mut().find(|(known, _)| *known == verdict) {
            Some((_, total)) => *total += count,
            None => self.verdicts.push((verdict, count)),
        }
    }

    pub fn puzzles(&self) -> u64 {
        self.verdicts.iter().map(|(_, count)| count).sum()
    }

    pub fn count_of(&self, verdict: Verdict) -> u64 {
        self.verdicts.iter().find(|(known, _)| *known == verdict).map_or(0, |&(_, count)| count)
    }

    pub fn mean_time(&self) -> Duration {
        self.total_time.div_f64(self.puzzles().max(1) as f64)
    }

    pub fn status(&self, must_be_unique: bool) -> Status {
        if self.count_of(Verdict::GaveUp) > 0 {
            Status::GaveUp
        } else if must_be_unique
            && self.count_of(Verdict::NoSolution) + self.count_of(Verdict::SeveralSolutions) > 0
        {
            Status::NotUnique
        } else {
            Status::Done
        }
    }

    /// Such as `3 puzzles: 2 solved, 1 with no solution`.
    pub fn verdicts(&self) -> String {
        let phrase = |&(verdict, count): &(Verdict, u64)| {
            let with = if [Verdict::NoSolution, Verdict::SeveralSolutions].contains(&verdict) {
                "with "
            } else {
                ""
            };
            format!("{} {with}{verdict}", number(count))
        };
        let phrases: Vec<String> = self.verdicts.iter().map(phrase).collect();
        format!("{}: {}", counted(self.puzzles(), "puzzle"), phrases.join(", "))
    }

    /// The verdicts and the times, for a run that took `elapsed` in all.
    pub fn summary(&self, elapsed: Duration) -> String {
        let moves = match self.moves {
            0 => String::new(),
            moves => format!(", {}", counted(moves, "move")),
        };
        format!(
            "{}. Mean {}, worst {}; {} in all, {} a second{moves}.",
            self.verdicts(),
            time(self.mean_time()),
            time(self.worst_time),
            time(elapsed),
            rate(self.puzzles(), elapsed)
        )
    }
}
