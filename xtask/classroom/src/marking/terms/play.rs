//! An instructor's runs, chosen at random. Each says only what has changed since the last.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::Result;
use fastrand::Rng;
use rstest::rstest;
use tempfile::TempDir;
use xtask::model::{CaseReport, CheckpointReport, Course, MANIFEST, Points, Report, Status};

use super::files;
use super::world::{self, DUE, LABS, Person, System, TALK, Tweak, Upload, WORTH, World};
use crate::marking::class::Class;
use crate::marking::fingerprint::Basis;
use crate::marking::marker::{Job, Marked, Marker};
use crate::marking::settings::Request;
use crate::marking::store::Store;
use crate::model::{Policy, Standing};

const NAMES: [(&str, &str); 5] =
    [("Ada", "Lovelace"), ("Zoë", "Müller"), ("明", "李"), ("Ada", "Byron"), ("Bo", "Byron")];

/// Reads what a lab earns from its first line.
struct Reader;

impl Marker for Reader {
    fn basis(&self, _: &Policy<'_>) -> Result<Basis> {
        Ok(Basis::new())
    }

    fn prepare(&self, _: &Policy<'_>) -> Result<()> {
        Ok(())
    }

    fn mark(&self, policy: &Policy<'_>, Job { work, .. }: Job<'_>) -> Result<Marked> {
        let earns = |lab| {
            str::from_utf8(&work.sources(lab)?["lib.rs"]).ok()?.lines().next()?[3..].parse().ok()
        };
        let labs = Vec::from_iter(policy.course.checkpoints.iter().map(earns));
        let reports = policy.checkpoints.iter().enumerate().map(|(place, lab)| {
            let score =
                Points::new(world::marks(&labs, place, policy.fallback, policy.seed) as f64);
            let case = CaseReport::new(&lab.cases[0], Status::Failed, String::new());
            CheckpointReport::new(lab, vec![CaseReport { score, ..case }])
        });
        Ok(Marked { report: Report::new(policy.seed, reports.collect()), questions: Vec::new() })
    }

    fn announce(&self, _: &str) {}
}

struct Term {
    random: Rng,
    course: Course,
    world: World,
    folder: TempDir,
    downloads: Vec<PathBuf>,
    /// By person: the last run's cell.
    imported: BTreeMap<usize, u64>,
}

#[rstest]
fn the_import_is_right_or_blank_with_a_reason(
    #[values(
        System::Canvas,
        System::Moodle,
        System::Blackboard,
        System::Brightspace,
        System::Plain
    )]
    system: System,
) {
    let mut course = Course::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")).unwrap();
    course.checkpoints.truncate(LABS);
    // A course of empty starters and solutions, which are quick to read.
    let root = TempDir::new().unwrap();
    for lab in &mut course.checkpoints {
        lab.cases.truncate(1);
        lab.cases[0].points = Points::new(WORTH as f64);
        xtask::system::files::write(&root.path().join(lab.solution_file()), "").unwrap();
    }
    // It counts only in the runs that grade every lab.
    let manual = format!("[[manual]]\nname = 'talk'\npoints = {TALK}\ncheckpoint = {LABS}");
    xtask::system::files::write(&root.path().join(MANIFEST), format!("format = 1\n{manual}"))
        .unwrap();
    course.root = root.path().to_owned();
    let terms = env::var("TERMS").map_or(15, |terms| terms.parse().unwrap());
    let (mut filled, mut cells) = (0, 0);
    for seed in 0..terms {
        let mut term = Term::new(system, seed, course.clone());
        for run in 0..term.random.usize(2..7) {
            let request = term.next_request(run);
            term.check(&request, run, &format!("term {seed}, run {run}"));
            (filled, cells) = (filled + term.imported.len(), cells + term.world.people.len());
        }
    }
    assert!(3 * filled > cells, "only {filled} of {cells} cells were filled");
}

impl Term {
    fn new(system: System, seed: u64, course: Course) -> Self {
        let (mut random, mut people) = (Rng::with_seed(seed), Vec::<Person>::new());
        let (count, has_groups) = (random.usize(2..6), random.u8(..3) == 0);
        for place in 0..count {
            let (first, last) = NAMES[if random.u8(..5) == 0 { 0 } else { place }];
            let author = if has_groups && place > 0 && random.bool() {
                people[place - 1].author
            } else {
                place
            };
            people.push(Person { first, last, author, has_group: has_groups });
        }
        let world = World {
            system,
            people,
            uploads: Vec::new(),
            downloaded: [].into(),
            exported: 0,
            graded_labs: random.usize(1..=LABS),
            fallback: true,
            seed: random.u64(..100),
            grace: 0,
            percent_per_day: 0,
            tweaks: vec![Tweak::default(); count],
            talks: vec![None; count],
            is_mapped: false,
            is_rescaled: false,
        };
        let folder = TempDir::new().unwrap();
        Self { random, course, world, folder, downloads: Vec::new(), imported: BTreeMap::new() }
    }

    fn one_in(&mut self, count: u8) -> bool {
        self.random.u8(..count) == 0
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Option<PathBuf> {
        let path = self.folder.path().join(name);
        fs::write(&path, contents).ok().map(|()| path)
    }

    fn next_request(&mut self, run: usize) -> Request {
        let mut request = Request { no_sheets: true, ..Request::default() };
        (0..self.random.usize(usize::from(run == 0)..5)).for_each(|_| self.upload());
        let released = if run == 0 { self.world.graded_labs } else { self.random.usize(1..=LABS) };
        self.course
            .checkpoints
            .iter_mut()
            .for_each(|lab| lab.released = lab.number as usize <= released);
        match if run == 0 { 0 } else { self.random.u8(..6) } {
            0..=2 => self.download_all(&mut request, run),
            3 => request.path = self.download(run, Some(self.world.uploads.last().unwrap().author)),
            4 => request.path = self.random.choice(self.downloads.clone()),
            _ => {}
        }
        if run == 0 {
            let column = if self.world.system == System::Moodle { "Grade" } else { "Lab" };
            (request.seed, request.column) = (Some(self.world.seed), Some(column.into()));
            let has_own_due = self.world.system == System::Moodle && self.random.bool();
            request.due = (!has_own_due).then(|| files::clock(DUE));
            if self.world.system != System::Moodle {
                request.groups = self.write("groups.csv", files::groups(&self.world));
            }
        }
        self.change_settings(&mut request);
        request
    }

    fn upload(&mut self) {
        let (random, world) = (&mut self.random, &mut self.world);
        let author = world.people[random.usize(..world.people.len())].author;
        let time = world.uploads.last().map_or(1440, |last| last.time) + random.i64(1..1200);
        let labs = match random.u8(..10) {
            0 => Vec::new(),
            1..=3 => vec![random.usize(..LABS)],
            _ => Vec::from_iter(0..random.usize(2..=LABS)),
        };
        let labs = labs.into_iter().map(|lab| (lab, random.u64(..=WORTH))).collect();
        world.uploads.push(Upload { author, time, labs });
    }

    /// Now and then the instructor forgets to export the gradebook and the times again.
    fn download_all(&mut self, request: &mut Request, run: usize) {
        request.path = self.download(run, None);
        if run == 0 || !self.one_in(4) {
            self.world.exported = self.world.uploads.len();
            request.gradebook = self.write("gradebook.csv", files::gradebook(&self.world));
            if matches!(self.world.system, System::Canvas | System::Plain) {
                request.times = self.write("times.csv", files::times(&self.world));
            }
        }
    }

    /// Everyone's work or one author's, under a new name or over the last download.
    fn download(&mut self, run: usize, only: Option<usize>) -> Option<PathBuf> {
        let is_new_name = self.random.bool();
        let world = &mut self.world;
        let has_every_attempt = matches!(world.system, System::Blackboard | System::Brightspace);
        let uploads = Vec::from_iter((0..world.uploads.len()).filter(|&number| {
            let author = world.uploads[number].author;
            let is_latest = world.uploads[number + 1..].iter().all(|later| later.author != author);
            only.is_none_or(|only| only == author) && (has_every_attempt || is_latest)
        }));
        world.downloaded.extend(&uploads);
        let name = format!("download-{}.zip", if is_new_name { run } else { 0 });
        let path = self.write(&name, files::download(&self.world, &self.course, &uploads));
        self.downloads.extend(path.clone());
        path
    }

    fn change_settings(&mut self, request: &mut Request) {
        if self.one_in(6) {
            (self.world.graded_labs, self.world.is_rescaled) = (self.random.usize(1..=LABS), true);
            request.checkpoints = (1..=self.world.graded_labs).map(|lab| lab.to_string()).collect();
        }
        if self.one_in(5) {
            self.world.fallback ^= true;
            (request.fallback, request.no_fallback) = (self.world.fallback, !self.world.fallback);
        }
        if self.one_in(6) {
            self.world.grace = self.random.i64(0..300);
            request.grace = Some(60 * self.world.grace);
        }
        if self.world.system == System::Brightspace && self.one_in(4) {
            self.world.is_mapped = true;
            request.map = self.write("map.csv", files::map(&self.world));
        }
        for assistant in 0..2 {
            if self.one_in(2) {
                for place in (assistant..self.world.people.len()).step_by(2) {
                    self.world.talks[place] = (!self.one_in(6)).then(|| self.random.u64(..=TALK));
                }
                let marks = files::marks(&self.world, assistant);
                request.marks.extend(self.write(&format!("marks-{assistant}.csv"), marks));
            }
        }
        if self.one_in(2) {
            let (random, world) = (&mut self.random, &mut self.world);
            world.percent_per_day = 5 * random.i64(0..5);
            world.tweaks[random.usize(..world.people.len())] = Tweak {
                extension_days: random.i64(0..3),
                add_points: random.i64(-3..3),
                fixed: (random.u8(..4) == 0).then(|| random.u64(..=WORTH)),
            };
            request.adjustments = self.write("adjustments.csv", files::adjustments(&self.world));
        }
    }

    fn check(&mut self, request: &Request, run: usize, when: &str) {
        let (world, store) = (&self.world, Store::open(&self.folder.path().join("out")).unwrap());
        let class = Class::open(&self.course, &store, request, &Reader, |_| Ok(()));
        let class = class.unwrap_or_else(|error| panic!("{when}: {error:#}\n{world:?}"));
        let outcomes = class.mark(1).unwrap();
        let (conclusion, history) = class.conclude(&outcomes);
        class.remember(history).unwrap();
        let import =
            class.gradebook.as_ref().unwrap().to_import(&conclusion.standings, |_| String::new());
        let import = String::from_utf8(import.unwrap()).unwrap();
        assert!(!import.to_lowercase().contains("essay"), "{import}");

        let cells = read_import(world, &import);
        for person in 0..world.people.len() {
            let id = files::id(world.system, person);
            let is_theirs = |one: &&Standing<'_>| one.student.gradebook_id() == Some(&id);
            let standing = conclusion.standings.iter().find(is_theirs).unwrap();
            let cell = cells.get(&person).copied();
            let context =
                || format!("{when}, person {person} {}\n{import}\n{world:?}", standing.in_words());
            if cell.is_some() || world.is_certain(person) {
                assert_eq!(cell, world.grade(person), "{}", context());
            }
            let is_listed = standing.needs_a_look() || standing.awaits("talk");
            assert!(cell.is_some() || is_listed, "{}", context());
            let has_moved = run > 0 && cell != self.imported.get(&person).copied();
            let is_listed = conclusion.changes.iter().any(|change| {
                change.student == standing.student.key
                    && change.old_import != change.new_import
                    && !change.why.is_empty()
            });
            assert_eq!(has_moved, is_listed, "{}\n{:?}", context(), conclusion.changes);
        }
        self.imported = cells;
    }
}

/// By person: the grade, in hundredths.
fn read_import(world: &World, import: &str) -> BTreeMap<usize, u64> {
    let (id_column, front, grade_column) = match world.system {
        System::Canvas | System::Plain => (1, "", 4),
        System::Moodle => (0, "Participant ", 5),
        System::Blackboard => (2, "", 3),
        System::Brightspace => (0, "#", 2),
    };
    let rows = csv::Reader::from_reader(import.as_bytes()).into_records().map(Result::unwrap);
    let cell = |row: csv::StringRecord| {
        let is_theirs = |&person: &usize| {
            row[id_column] == format!("{front}{}", files::id(world.system, person))
        };
        let person = (0..world.people.len()).find(is_theirs).unwrap();
        (person, (100.0 * row[grade_column].parse::<f64>().unwrap()).round() as u64)
    };
    rows.filter(|row| !row[id_column].is_empty()).map(cell).collect()
}
