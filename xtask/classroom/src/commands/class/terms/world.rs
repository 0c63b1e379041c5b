//! What really happened in a term, and the grades that follow. It shares no code with `class`.

use std::collections::BTreeSet;

/// In minutes, as are all times here.
pub const DUE: i64 = 3 * 1440;
pub const LABS: usize = 3;
/// A lab earns a number of tenths of its points.
pub const MOST_EARNED: u64 = 10;
/// What the gradebook's column is out of.
pub const OUT_OF: u64 = 60;
/// What the last lab's manual item is worth.
pub const TALK: u64 = 30;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum System {
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
    /// Plain folders, with a Canvas gradebook.
    Plain,
}

#[derive(Clone, Debug)]
pub struct ClassMember {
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

/// One person's row of the adjustments. Its points are the gradebook's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AdjustmentRow {
    pub extension_days: i64,
    pub add_points: i64,
    pub total: Option<u64>,
}

/// One person's cell of the gradebook.
#[derive(Clone, Debug, Default)]
pub struct GradebookCell {
    /// In hundredths.
    pub grade: Option<u64>,
    pub comment: String,
    pub is_by_hand: bool,
}

/// All that the results folder has been told. `--undo` goes back to an earlier one.
#[derive(Clone, Debug, Default)]
pub struct KnownToFolder {
    /// The uploads that have been in a download.
    pub downloaded: BTreeSet<usize>,
    /// The uploads of each of those downloads.
    pub downloads: Vec<Vec<usize>>,
    /// How many uploads there were when the gradebook and the times were exported.
    pub exported: usize,
    /// What each lab is worth in the folder's course.
    pub worth: u64,
    pub graded_labs: usize,
    pub fallback: bool,
    pub seed: u64,
    pub grace: i64,
    pub percent_per_day: i64,
    pub adjustments: Vec<AdjustmentRow>,
    /// For each person: whether their work may have changed since their points were written.
    pub has_old_points: Vec<bool>,
    /// Each person's mark for the manual item.
    pub talks: Vec<Option<u64>>,
    pub is_mapped: bool,
    pub no_late_policy: bool,
    pub graded_individually: bool,
}

#[derive(Clone, Debug)]
pub struct World {
    pub system: System,
    pub people: Vec<ClassMember>,
    /// Oldest first.
    pub uploads: Vec<Upload>,
    pub gradebook: Vec<GradebookCell>,
    pub told: KnownToFolder,
}

/// The tenths of its points that a lab gets. Every setting shows in it, so that none can be
/// forgotten unseen.
pub fn tenths(labs: &[Option<u64>], lab: usize, fallback: bool, seed: u64) -> u64 {
    let is_blocked = !fallback && lab > 0 && labs[0].is_none_or(|first| first < MOST_EARNED / 2);
    if is_blocked { 0 } else { labs[lab].map_or(0, |earned| earned.saturating_sub(seed % 2)) }
}

impl World {
    /// The grade of `person` in the gradebook's points, in hundredths.
    pub fn grade(&self, person: usize) -> Option<u64> {
        let told = &self.told;
        let row = told.adjustments[person];
        if let Some(total) = row.total {
            return Some(100 * total);
        }
        let has_talk = told.graded_labs == LABS;
        let most = told.worth * told.graded_labs as u64 + if has_talk { TALK } else { 0 };
        let (tenths, _) = self.earned(person)?;
        let code = tenths * told.worth / MOST_EARNED * (100 - self.late_percent(person));
        let talk = if has_talk { told.talks[person]? } else { 0 };
        let scaled = (code + 100 * talk) * OUT_OF / most;
        Some(scaled.saturating_add_signed(100 * row.add_points))
    }

    pub fn late_percent(&self, person: usize) -> u64 {
        let told = &self.told;
        let Some((_, time)) = self.earned(person) else { return 0 };
        let late = time - DUE - told.grace - 1440 * told.adjustments[person].extension_days;
        ((late.max(0) + 1439) / 1440 * told.percent_per_day).min(100) as u64
    }

    /// Whether the system could take a late penalty of its own off their grade, for all we know.
    pub fn may_be_penalised_twice(&self, person: usize) -> bool {
        let has_policy = matches!(self.system, System::Canvas | System::Moodle | System::Plain);
        let is_late =
            |upload: &Upload| upload.author == self.people[person].author && upload.time > DUE;
        has_policy
            && !self.told.no_late_policy
            && self.told.percent_per_day > 0
            && self.uploads.iter().any(is_late)
    }

    /// Whether the system could give their row to their whole group, for all we know.
    pub fn may_share_grade(&self, person: usize) -> bool {
        let is_canvas = matches!(self.system, System::Canvas | System::Plain);
        is_canvas && !self.told.graded_individually && self.team(person).len() > 1
    }

    pub fn team(&self, person: usize) -> Vec<usize> {
        let author = self.people[person].author;
        (0..self.people.len()).filter(|&other| self.people[other].author == author).collect()
    }

    /// Whether `class` has all it needs, so that a held grade would be a fault too.
    pub fn is_certain(&self, person: usize) -> bool {
        let told = &self.told;
        if self.may_be_penalised_twice(person) || self.may_share_grade(person) {
            return false;
        }
        let row = told.adjustments[person];
        if told.has_old_points[person] && (row.total.is_some() || row.add_points != 0) {
            return false;
        }
        if row.total.is_some() {
            return true;
        }
        let has_namesake = |&person: &usize| {
            let name = |one: &ClassMember| (one.first, one.last);
            self.people.iter().filter(|other| name(other) == name(&self.people[person])).count() > 1
        };
        let needs_export = matches!(self.system, System::Canvas | System::Moodle | System::Plain);
        let is_stale = self.seen(person).next_back().is_some_and(|latest| latest >= told.exported);
        // A worksheet may also tell of an attempt that no download has held.
        let author = self.people[person].author;
        let is_ahead =
            self.uploads[..told.exported].iter().rposition(|upload| upload.author == author)
                > self.seen(person).next_back();
        let is_nameless = self.system == System::Brightspace && !told.is_mapped;
        let uploads = || self.seen(person).map(|upload| &self.uploads[upload].labs);
        let lacks = |lab: usize| uploads().flatten().all(|&(other, _)| other != lab);
        let may_be_in_a_broken_zip =
            uploads().any(Vec::is_empty) && (0..told.graded_labs).any(lacks);
        // Moodle says "1 day" for anything under 25 hours, so a grace period can fall inside that.
        let late = self.earned(person).map_or(0, |(_, time)| time - DUE);
        let is_rough =
            self.system == System::Moodle && late >= 60 && late % 1440 / 60 == told.grace / 60;
        let lacks_its_time = needs_export && (is_stale || is_ahead) && told.percent_per_day > 0;
        let may_be_a_namesakes = is_nameless && self.team(person).iter().any(has_namesake);
        !(lacks_its_time || may_be_a_namesakes || may_be_in_a_broken_zip || is_rough)
    }

    pub fn seen(&self, person: usize) -> impl DoubleEndedIterator<Item = usize> {
        let author = self.people[person].author;
        let downloaded = self.told.downloaded.iter().copied();
        downloaded.filter(move |&upload| self.uploads[upload].author == author)
    }

    /// The tenths that their labs got in all, and when their last upload came.
    fn earned(&self, person: usize) -> Option<(u64, i64)> {
        let told = &self.told;
        let latest = &self.uploads[self.seen(person).next_back()?];
        let mut labs = [None; LABS];
        for (lab, earned) in self.seen(person).flat_map(|upload| self.uploads[upload].labs.clone())
        {
            labs[lab] = Some(earned);
        }
        let is_usable =
            !latest.labs.is_empty() && labs[..told.graded_labs].iter().any(Option::is_some);
        let total =
            (0..told.graded_labs).map(|lab| tenths(&labs, lab, told.fallback, told.seed)).sum();
        is_usable.then_some((total, latest.time))
    }
}
