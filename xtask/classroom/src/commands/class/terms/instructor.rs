//! An instructor's next command, chosen at random. It says only what has changed since the last.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use fastrand::Rng;

use super::files;
use super::world::{AdjustmentRow, DUE, LABS, MOST_EARNED, OUT_OF, System, TALK, Upload, World};
use crate::commands::class::request::Request;

pub struct Instructor<'a> {
    pub random: &'a mut Rng,
    pub world: &'a mut World,
    pub desk: &'a Path,
    /// How many runs there have been.
    pub run: usize,
}

/// Saves a file with the exact time, since the kernel's own file times are coarse.
pub fn save(desk: &Path, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
    let path = desk.join(name);
    fs::write(&path, contents).unwrap();
    File::options().write(true).open(&path).unwrap().set_modified(SystemTime::now()).unwrap();
    path
}

impl Instructor<'_> {
    pub fn next_request(&mut self) -> Request {
        let mut request =
            Request { out: self.desk.join("out"), no_sheets: true, ..Request::default() };
        let before = self.world.clone();
        let is_first = self.run == 0;
        for _ in 0..self.random.usize(usize::from(is_first)..5) {
            self.upload();
        }
        match if is_first { 0 } else { self.random.u8(..6) } {
            0..=2 => self.download_all(&mut request),
            3 => {
                let author = self.world.uploads.last().unwrap().author;
                request.path = Some(self.download(Some(author)));
            }
            4 => {
                let uploads = self.random.choice(&self.world.told.downloads).unwrap();
                let name = format!("moved-{}.zip", self.run);
                request.path = Some(self.save(&name, files::download(self.world, uploads)));
            }
            _ => {}
        }
        if is_first {
            self.set_up(&mut request);
        }
        self.change_settings(&mut request);
        self.change_files(&mut request);
        self.note_old_points(&before);
        request
    }

    fn one_in(&mut self, count: u8) -> bool {
        self.random.u8(..count) == 0
    }

    fn save(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        save(self.desk, name, contents)
    }

    fn upload(&mut self) {
        let Self { random, world, .. } = self;
        let author = world.people[random.usize(..world.people.len())].author;
        let time = world.uploads.last().map_or(1440, |last| last.time) + random.i64(1..900);
        let labs = match random.u8(..10) {
            0 => Vec::new(),
            1..=3 => vec![random.usize(..LABS)],
            _ => Vec::from_iter(0..random.usize(2..=LABS)),
        };
        let labs = labs.into_iter().map(|lab| (lab, random.u64(..=MOST_EARNED))).collect();
        world.uploads.push(Upload { author, time, labs });
    }

    /// Now and then the instructor forgets to export the gradebook and the times again.
    fn download_all(&mut self, request: &mut Request) {
        request.path = Some(self.download(None));
        if self.run > 0 && self.one_in(4) {
            return;
        }
        self.world.told.exported = self.world.uploads.len();
        request.gradebook = Some(self.save("gradebook.csv", files::gradebook(self.world)));
        if matches!(self.world.system, System::Canvas | System::Plain) {
            request.times = Some(self.save("times.csv", files::times(self.world)));
        }
    }

    /// Everyone's work or one author's, under a new name or over the last download.
    fn download(&mut self, only: Option<usize>) -> PathBuf {
        let name = format!("download-{}.zip", if self.random.bool() { self.run } else { 0 });
        let world = &mut *self.world;
        let has_every_attempt = matches!(world.system, System::Blackboard | System::Brightspace);
        let uploads = Vec::from_iter((0..world.uploads.len()).filter(|&number| {
            let author = world.uploads[number].author;
            let is_latest = world.uploads[number + 1..].iter().all(|later| later.author != author);
            only.is_none_or(|only| only == author) && (has_every_attempt || is_latest)
        }));
        world.told.downloaded.extend(&uploads);
        world.told.downloads.push(uploads.clone());
        self.save(&name, files::download(self.world, &uploads))
    }

    fn set_up(&mut self, request: &mut Request) {
        let is_moodle = self.world.system == System::Moodle;
        request.seed = Some(self.world.told.seed);
        request.column = Some(if is_moodle { "Grade" } else { "Lab" }.into());
        if !is_moodle || self.random.bool() {
            request.due = Some(files::clock(DUE));
        }
        if !is_moodle {
            request.groups = Some(self.save("groups.csv", files::groups(self.world)));
        }
    }

    fn change_settings(&mut self, request: &mut Request) {
        if self.one_in(6) {
            let count = self.random.usize(1..=LABS);
            self.world.told.graded_labs = count;
            request.checkpoints = (1..=count).map(|lab| lab.to_string()).collect();
        }
        if self.one_in(5) {
            self.world.told.fallback ^= true;
            request.fallback = self.world.told.fallback;
            request.no_fallback = !request.fallback;
        }
        if self.one_in(6) {
            self.world.told.grace = self.random.i64(0..300);
            request.grace = Some(60 * self.world.told.grace);
        }
        request.no_late_policy = self.one_in(2);
        request.graded_individually = self.one_in(2);
        self.world.told.no_late_policy |= request.no_late_policy;
        self.world.told.graded_individually |= request.graded_individually;
    }

    fn change_files(&mut self, request: &mut Request) {
        let people = self.world.people.len();
        if self.world.system == System::Brightspace && self.one_in(4) {
            self.world.told.is_mapped = true;
            request.map = Some(self.save("map.csv", files::map(self.world)));
        }
        for assistant in 0..2 {
            if self.one_in(2) {
                for person in (assistant..people).step_by(2) {
                    let mark = (!self.one_in(6)).then(|| self.random.u64(..=TALK));
                    self.world.told.talks[person] = mark;
                }
                let marks = files::marks(self.world, assistant);
                request.marks.push(self.save(&format!("marks-{assistant}.csv"), marks));
            }
        }
        if self.one_in(2) {
            let random = &mut self.random;
            let told = &mut self.world.told;
            told.percent_per_day = 10 * random.i64(0..3);
            told.adjustments[random.usize(..people)] = AdjustmentRow {
                extension_days: random.i64(0..3),
                add_points: random.i64(-3..3),
                total: (random.u8(..4) == 0).then(|| random.u64(..=OUT_OF)),
            };
            request.adjustments =
                Some(self.save("adjustments.csv", files::adjustments(self.world)));
        }
    }

    fn note_old_points(&mut self, before: &World) {
        let old = &before.told;
        let new = self.world.told.clone();
        let has_changed_for_all =
            old.graded_labs != new.graded_labs || old.is_mapped != new.is_mapped;
        for person in 0..self.world.people.len() {
            let has_new_work = has_changed_for_all || old.downloaded != new.downloaded;
            let points = |row: AdjustmentRow| {
                row.total.map_or((None, row.add_points), |total| (Some(total), 0))
            };
            let is_same_row = points(old.adjustments[person]) == points(new.adjustments[person]);
            let is_old = is_same_row && (old.has_old_points[person] || has_new_work);
            self.world.told.has_old_points[person] = is_old;
        }
    }
}
