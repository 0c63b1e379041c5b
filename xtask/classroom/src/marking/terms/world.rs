//! What really happened in a term, and the grades that follow. It shares no code with `class`.

use std::collections::BTreeSet;

/// In minutes, as are all times here.
pub const DUE: i64 = 3 * 1440;
pub const LABS: usize = 3;
/// What each lab is worth, and what the gradebook's column is out of.
pub const WORTH: u64 = 10;
pub const OUT_OF: u64 = 60;
/// What the last lab's manual item is worth.
pub const TALK: u64 = 30;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum System {
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
    Plain,
}

#[derive(Debug)]
pub struct Person {
    pub first: &'static str,
    pub last: &'static str,
    /// Who hands in for them: themselves, or the first of their group.
    pub author: usize,
    pub has_group: bool,
}

#[derive(Clone, Debug)]
pub struct Upload {
    pub author: usize,
    pub time: i64,
    /// What each lab in it earns. With one lab it is a bare `lib.rs`, and with none a broken zip.
    pub labs: Vec<(usize, u64)>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Tweak {
    pub extension_days: i64,
    pub add_points: i64,
    pub fixed: Option<u64>,
}

#[derive(Debug)]
pub struct World {
    pub system: System,
    pub people: Vec<Person>,
    /// Oldest first.
    pub uploads: Vec<Upload>,
    /// Those that have been in a download.
    pub downloaded: BTreeSet<usize>,
    /// How many there were when the gradebook and the times were last exported.
    pub exported: usize,
    pub graded_labs: usize,
    pub fallback: bool,
    pub seed: u64,
    pub grace: i64,
    pub percent_per_day: i64,
    pub tweaks: Vec<Tweak>,
    /// Each person's mark for the manual item.
    pub talks: Vec<Option<u64>>,
    pub is_mapped: bool,
    /// Whether the checkpoints have been changed, so that an override may be out of another total.
    pub is_rescaled: bool,
}

/// What the marker gives a lab. Every setting shows in it, so that none can be forgotten unseen.
pub fn marks(labs: &[Option<u64>], lab: usize, fallback: bool, seed: u64) -> u64 {
    let is_blocked = !fallback && lab > 0 && labs[0].is_none_or(|first| first < WORTH / 2);
    labs[lab].filter(|_| !is_blocked).map_or(0, |earned| earned.saturating_sub(seed % 2))
}

impl World {
    /// The cell of `person` in the import, in hundredths.
    pub fn grade(&self, person: usize) -> Option<u64> {
        let (tweak, has_talk) = (self.tweaks[person], self.graded_labs == LABS);
        let most = WORTH * self.graded_labs as u64 + if has_talk { TALK } else { 0 };
        let hundredths = match tweak.fixed {
            Some(fixed) => 100 * fixed as i64,
            None => {
                let (earned, time) = self.earned(person)?;
                let late = time - DUE - self.grace - 1440 * tweak.extension_days;
                let percent = ((late.max(0) + 1439) / 1440 * self.percent_per_day).min(100);
                let talk = if has_talk { self.talks[person]? as i64 } else { 0 };
                (earned as i64 * (100 - percent) + 100 * (talk + tweak.add_points)).max(0)
            }
        } as u64;
        let is_dropped = self.system == System::Moodle && hundredths > 100 * most;
        (!is_dropped).then_some(hundredths * OUT_OF / most)
    }

    /// Whether `class` has all it needs, so that a blank would be a fault too.
    pub fn is_certain(&self, person: usize) -> bool {
        let has_namesake = |person: usize| {
            let name = |one: &Person| (one.first, one.last);
            self.people.iter().filter(|other| name(other) == name(&self.people[person])).count() > 1
        };
        let needs_export = matches!(self.system, System::Canvas | System::Moodle | System::Plain);
        let is_stale = self.seen(person).next_back().is_some_and(|latest| latest >= self.exported);
        let author = self.people[person].author;
        let is_nameless = self.system == System::Brightspace && !self.is_mapped;
        let may_be_anothers = (0..self.people.len())
            .any(|other| self.people[other].author == author && has_namesake(other));
        let uploads = || self.seen(person).map(|upload| &self.uploads[upload].labs);
        let lacks = |lab: usize| uploads().flatten().all(|&(other, _)| other != lab);
        let may_be_in_a_broken_zip =
            uploads().any(Vec::is_empty) && (0..self.graded_labs).any(lacks);
        // Moodle says "1 day" for anything under 25 hours, so a grace period can fall inside that.
        let late = self.earned(person).map_or(0, |(_, time)| time - DUE);
        let is_rough =
            self.system == System::Moodle && late >= 60 && late % 1440 / 60 == self.grace / 60;
        match self.tweaks[person].fixed {
            Some(_) => !self.is_rescaled,
            None => {
                !(needs_export && is_stale && self.percent_per_day > 0
                    || is_nameless && may_be_anothers
                    || may_be_in_a_broken_zip
                    || is_rough)
            }
        }
    }

    fn seen(&self, person: usize) -> impl DoubleEndedIterator<Item = usize> {
        let author = self.people[person].author;
        self.downloaded.iter().copied().filter(move |&upload| self.uploads[upload].author == author)
    }

    fn earned(&self, person: usize) -> Option<(u64, i64)> {
        let latest = &self.uploads[self.seen(person).next_back()?];
        let mut labs = [None; LABS];
        for (lab, earned) in self.seen(person).flat_map(|upload| self.uploads[upload].labs.clone())
        {
            labs[lab] = Some(earned);
        }
        let is_usable =
            !latest.labs.is_empty() && labs[..self.graded_labs].iter().any(Option::is_some);
        let total =
            (0..self.graded_labs).map(|lab| marks(&labs, lab, self.fallback, self.seed)).sum();
        is_usable.then_some((total, latest.time))
    }
}
