//! A search that learns from its conflicts: a small SAT solver that knows Sudoku's rules.
//!
//! Backtracking answers a contradiction by undoing the latest guess, which may have had nothing
//! to do with it. This search works out which earlier choices were to blame, goes back to the
//! latest of them, and keeps a clause that stops it from ever making them together again.

mod activity;
mod analysis;
mod clauses;
mod cover;
mod groups;
mod literal;
mod schedule;
mod trail;

use std::ops::ControlFlow::{self, Continue};

use sudoku_kit::Shape;

use super::tally::Tally;
use crate::value_set::ValueSet;
use activity::Activity;
use analysis::Analysis;
use clauses::Clauses;
use cover::Cover;
use groups::Groups;
use literal::Literal;
use schedule::Schedule;
use trail::{Reason, Trail};

/// Counts into `tally` the solutions that keep to the candidates in `cells`.
pub fn search(shape: Shape, cells: &[ValueSet], tally: &mut Tally) -> ControlFlow<()> {
    match Cover::new(shape, cells).and_then(Learner::new) {
        Some(mut learner) => learner.run(tally),
        None => Continue(()),
    }
}

struct Learner {
    cover: Cover,
    groups: Groups,
    clauses: Clauses,
    trail: Trail,
    activity: Activity,
    schedule: Schedule,
    /// The levels up to this one record which solutions have been counted, so only plain
    /// backtracking may undo them. It is 0 until the first solution.
    floor: usize,
}

impl Learner {
    /// `None` if some group has no candidate.
    fn new(cover: Cover) -> Option<Self> {
        let count = cover.candidate_count();
        let mut trail = Trail::new(count);
        for group in cover.groups() {
            match *group {
                [] => return None,
                [only] if !trail.holds(only) => trail.assign(only, Reason::Assumed),
                _ => {}
            }
        }
        let groups = Groups::new(&cover);
        let clauses = Clauses::new(count);
        let activity = Activity::new(count);
        let schedule = Schedule::new();
        Some(Self { cover, groups, clauses, trail, activity, schedule, floor: 0 })
    }

    fn run(&mut self, tally: &mut Tally) -> ControlFlow<()> {
        loop {
            if let Err(conflict) = self.propagate() {
                if self.trail.level() > self.floor {
                    self.learn_from(&conflict);
                } else if !self.backtrack() {
                    return Continue(());
                }
            } else if self.schedule.take_restart() {
                self.restart();
            } else if let Some(literal) = self.activity.choose() {
                tally.guess()?;
                self.trail.guess(literal);
            } else {
                tally.solution(|| self.cover.cells(self.trail.literals()))?;
                if !self.backtrack() {
                    return Continue(());
                }
            }
        }
    }

    /// Draws every consequence. The error is a clause whose literals have all turned out false.
    fn propagate(&mut self) -> Result<(), Vec<Literal>> {
        let outcome = self.follow_trail();
        self.activity.catch_up(self.trail.literals());
        outcome
    }

    fn follow_trail(&mut self) -> Result<(), Vec<Literal>> {
        while let Some(literal) = self.trail.next_to_follow() {
            self.groups.follow(literal, &self.cover, &mut self.trail)?;
            let visited = self.clauses.visit(!literal, &mut self.trail);
            visited.map_err(|clause| self.clauses.literals(clause).to_vec())?;
        }
        Ok(())
    }

    fn learn_from(&mut self, conflict: &[Literal]) {
        let analysis = Analysis::new(&self.trail, &self.cover, &self.clauses);
        let learnt = analysis.learn(conflict, &mut self.activity);
        learnt.sources.iter().for_each(|&clause| self.clauses.count_use(clause));
        self.activity.count_conflict();
        self.schedule.count_conflict();
        self.back_to(learnt.level.max(self.floor));
        let reason = match learnt.literals.len() {
            1 => Reason::Assumed,
            _ => Reason::Last(self.clauses.add(&learnt.literals)),
        };
        self.trail.assign(learnt.literals[0], reason);
    }

    /// Swaps the latest guess, which has no solutions left, for its opposite. False if there is
    /// no guess, and so nothing left to search.
    fn backtrack(&mut self) -> bool {
        let Some(guess) = self.trail.latest_guess() else { return false };
        self.floor = self.trail.level() - 1;
        self.back_to(self.floor);
        self.trail.assign(!guess, Reason::Assumed);
        true
    }

    /// Takes back the guesses but keeps the learnt clauses, so that the next guesses are better informed.
    fn restart(&mut self) {
        self.back_to(self.floor);
        if let Some(keep) = self.schedule.take_pruning() {
            self.clauses.prune(keep, &mut self.trail);
        }
    }

    fn back_to(&mut self, level: usize) {
        self.trail.back_to(level, |literal| {
            self.groups.undo(literal);
            self.activity.reopen(literal.candidate());
        });
    }
}
