//! Plays one term: runs, uploads of the import, grades set by hand, and mistakes.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::{env, fs};

use anyhow::Result;
use fastrand::Rng;
use rstest::rstest;
use tempfile::TempDir;
use xtask::model::Course;

use super::check::{self, FinishedRun, Import, PersonRow};
use super::course::{self, FakeBackend};
use super::files;
use super::instructor::{self, Instructor};
use super::world::{
    AdjustmentRow, ClassMember, GradebookCell, KnownToFolder, LABS, MOST_EARNED, OUT_OF, System,
    Upload, World,
};
use crate::commands::class::request::Request;
use crate::commands::class::stages::Runner;
use crate::store::Folder;

const NAMES: [(&str, &str); 5] =
    [("Ada", "Lovelace"), ("Zoë", "Müller"), ("明", "李"), ("Ada", "Byron"), ("Bo", "Byron")];
const ANOTHER: &str = "another assignment's download";

struct Term {
    seed: u64,
    random: Rng,
    world: World,
    desk: TempDir,
    /// The instructor's clone, and what each lab is worth there.
    course: Course,
    worth: u64,
    backend: FakeBackend,
    runs: usize,
    rows: Vec<PersonRow>,
    /// What the folder had been told before the last run, if that run can be undone for certain.
    before_last_run: Option<KnownToFolder>,
    /// The person whose grade the last run replaced, and that grade.
    last_replaced: Option<(usize, u64)>,
    /// By person: a grade that was set by hand, and replaced by a run that was undone.
    to_restore: BTreeMap<usize, u64>,
    /// How many uploads there were at the last export.
    last_exported: usize,
    /// Whether the last import was left on the desk.
    is_import_forgotten: bool,
    /// Whether the last import changed a grade.
    has_import_changed_grades: bool,
    /// How often each thing of interest has happened.
    counts: Counts,
}

#[derive(Clone, Copy, Debug, Default)]
struct Counts {
    rows_imported: usize,
    left_to_a_person: usize,
    downloads_refused: usize,
    grades_undone: usize,
}

#[rstest]
fn every_run_keeps_the_five_rules(
    #[values(
        System::Canvas,
        System::Moodle,
        System::Blackboard,
        System::Brightspace,
        System::Plain
    )]
    system: System,
) {
    let terms = env::var("TERMS").map_or(15, |terms| terms.parse().unwrap());
    let mut counts = Counts::default();
    for seed in 0..terms {
        let mut term = Term::new(system, seed, counts);
        for _ in 0..term.random.usize(3..8) {
            term.play_a_day();
        }
        counts = term.counts;
    }
    println!("{system:?}: {counts:?}");
    let Counts { rows_imported, left_to_a_person, downloads_refused, grades_undone } = counts;
    assert!(rows_imported > terms as usize, "{counts:?}");
    assert!(left_to_a_person.min(downloads_refused).min(grades_undone) > 0, "{counts:?}");
}

impl Term {
    fn new(system: System, seed: u64, counts: Counts) -> Self {
        let mut random = Rng::with_seed(seed);
        let count = random.usize(2..6);
        let has_group = random.u8(..3) == 0;
        let mut people: Vec<ClassMember> = Vec::new();
        for index in 0..count {
            let (first, last) = NAMES[if random.u8(..5) == 0 { 0 } else { index }];
            let joins_last = has_group && index > 0 && random.bool();
            let author = if joins_last { people[index - 1].author } else { index };
            people.push(ClassMember { first, last, author, has_group });
        }
        let worth = 10;
        let told = KnownToFolder {
            worth,
            graded_labs: random.usize(1..=LABS),
            fallback: true,
            seed: random.u64(..100),
            adjustments: vec![AdjustmentRow::default(); count],
            has_old_points: vec![false; count],
            talks: vec![None; count],
            ..KnownToFolder::default()
        };
        let desk = TempDir::new().unwrap();
        let course = course::write(&desk.path().join("course"), worth, told.graded_labs);
        let gradebook = vec![GradebookCell::default(); count];
        let world = World { system, people, uploads: Vec::new(), gradebook, told };
        let backend = FakeBackend { version: 0 };
        let rows = Vec::new();
        Self {
            seed,
            random,
            world,
            desk,
            course,
            worth,
            backend,
            runs: 0,
            rows,
            before_last_run: None,
            last_replaced: None,
            to_restore: BTreeMap::new(),
            last_exported: 0,
            is_import_forgotten: false,
            has_import_changed_grades: false,
            counts,
        }
    }

    fn one_in(&mut self, count: u8) -> bool {
        self.random.u8(..count) == 0
    }

    fn out(&self) -> PathBuf {
        self.desk.path().join("out")
    }

    fn bare_request(&self) -> Request {
        Request { out: self.out(), no_sheets: true, ..Request::default() }
    }

    fn run(&self, request: &Request) -> Result<String> {
        let folder = Folder::open(&request.out, request.dry_run)?;
        let runner =
            Runner { folder: &folder, course: &self.course, backend: &self.backend, jobs: 1 };
        Ok(runner.run(request)?.summary)
    }

    fn play_a_day(&mut self) {
        if self.runs > 0 {
            self.edit_without_naming();
            if self.one_in(3) {
                self.set_by_hand();
            }
            if self.one_in(4) {
                self.give_the_wrong_download();
            }
        }
        self.make_a_run();
        if self.one_in(4) {
            self.undo();
        }
    }

    /// Rule 1: none of this may change a grade.
    fn edit_without_naming(&mut self) {
        if self.one_in(3) {
            let zeros =
                (0..self.world.people.len()).map(|person| format!("{},0\n", files::login(person)));
            let zeros = String::from_iter(zeros);
            instructor::save(
                self.desk.path(),
                "adjustments.csv",
                format!("student,override\n{zeros}"),
            );
            instructor::save(self.desk.path(), "marks-0.csv", format!("student,talk\n{zeros}"));
        }
        if self.one_in(3) {
            self.worth = if self.random.bool() { 10 } else { 30 };
            let released = self.random.usize(1..=LABS);
            self.course = course::write(&self.course.root, self.worth, released);
        }
        if self.one_in(5) {
            self.backend.version += 1;
        }
    }

    fn set_by_hand(&mut self) {
        let person = self.random.usize(..self.world.people.len());
        let has_comments = self.world.system == System::Moodle;
        let cell = &mut self.world.gradebook[person];
        if has_comments && self.random.bool() {
            cell.comment = format!("See me about run {}.", self.runs);
        } else if cell.grade.is_some() && !cell.is_by_hand && self.random.bool() {
            cell.grade = None;
        } else {
            // No grade that the folder works out ends in 37.
            cell.grade = Some(100 * self.random.u64(..OUT_OF) + 37);
        }
        cell.is_by_hand = true;
    }

    /// Rule 4: next week's work, from everyone who has any here.
    fn give_the_wrong_download(&mut self) {
        let mut next_week = self.world.clone();
        let first = next_week.uploads.len();
        let mut authors = self.authors();
        authors.dedup();
        if authors.len() < 2 {
            return;
        }
        for author in authors {
            let labs = vec![(0, MOST_EARNED), (1, 1)];
            next_week.uploads.push(Upload { author, time: 29 * 1440, labs });
        }
        let uploads = Vec::from_iter(first..next_week.uploads.len());
        let path = instructor::save(
            self.desk.path(),
            "next-week.zip",
            files::download(&next_week, &uploads),
        );
        let before = check::snapshot(&self.out(), false);
        let error = self.run(&Request { path: Some(path), ..self.bare_request() }).unwrap_err();
        assert!(error.to_string().contains(ANOTHER), "{}: {error:#}", self.context(""));
        assert!(before == check::snapshot(&self.out(), false), "{}", self.context(""));
        self.counts.downloads_refused += 1;
    }

    /// The author of each upload that the folder has, sorted.
    fn authors(&self) -> Vec<usize> {
        let uploads = self.world.told.downloaded.iter();
        let mut authors = Vec::from_iter(uploads.map(|&upload| self.world.uploads[upload].author));
        authors.sort_unstable();
        authors
    }

    fn make_a_run(&mut self) {
        let told_before = self.world.told.clone();
        let desk = self.desk.path();
        let Self { random, world, .. } = self;
        let mut request = Instructor { random, world, desk, run: self.runs }.next_request();
        let has_export = request.gradebook.is_some();
        if self.runs > 0 && self.one_in(5) {
            request.regrade = true;
            self.world.told.worth = self.worth;
        }
        if has_export {
            self.last_exported = self.world.told.exported;
            request.not_uploaded = self.is_import_forgotten;
            request.set_back = !self.is_import_forgotten;
        } else if self.one_in(2) {
            request.gradebook = self.old_export();
        }
        let replaced = self.one_in(5).then(|| self.random.usize(..self.world.people.len()));
        request.replace.extend(replaced.map(files::login));

        self.last_replaced =
            replaced.and_then(|person| Some((person, self.world.gradebook[person].grade?)));

        let tried = self.one_in(3).then(|| self.try_first(&mut request));
        let summary = self.run_confirming(&mut request);
        if let Some(tried) = tried {
            let list = |summary: &str, heading: &str| {
                let (_, rest) = summary.split_once(heading).unwrap_or_default();
                rest.split("\n\n").next().unwrap().to_owned()
            };
            let context = self.context(&format!("{tried}\n{summary}"));
            assert_eq!(
                list(&tried, "would change:"),
                list(&summary, "since the last run:"),
                "{context}"
            );
        }
        let has_changed = self.check(&summary, has_export, replaced);
        self.before_last_run = (has_changed && self.runs > 1).then_some(told_before);
    }

    /// The export that the last import was made from, or a new copy of it. There is none if an undo
    /// has taken it back.
    fn old_export(&mut self) -> Option<PathBuf> {
        if self.world.told.exported != self.last_exported {
            return None;
        }
        let path = self.desk.path().join("gradebook.csv");
        // A copy would also pass for a worksheet that tells of the latest attempts.
        let is_copied =
            self.has_import_changed_grades && self.world.system != System::Moodle && self.one_in(2);
        Some(if is_copied {
            instructor::save(self.desk.path(), "copy.csv", fs::read(path).unwrap())
        } else {
            path
        })
    }

    /// Rule 3: a dry run writes nothing.
    fn try_first(&self, request: &mut Request) -> String {
        let before = check::snapshot(&self.out(), true);
        request.dry_run = true;
        let summary = self.run_confirming(request);
        request.dry_run = false;
        assert!(before == check::snapshot(&self.out(), true), "{}", self.context(&summary));
        assert_eq!(self.out().exists(), self.runs > 0);
        summary
    }

    /// In so small a class, real resubmissions often replace most of the work.
    fn run_confirming(&self, request: &mut Request) -> String {
        let mut result = self.run(request);
        if result.as_ref().is_err_and(|error| error.to_string().contains(ANOTHER)) {
            request.other_assignment = true;
            result = self.run(request);
        }
        result.unwrap_or_else(|error| panic!("{}", self.context(&format!("{error:#}"))))
    }

    /// Rule 3: the grades are again those that the run before gave.
    fn undo(&mut self) {
        let Some(told) = self.before_last_run.take() else { return };
        self.world.told = told;
        self.to_restore.extend(self.last_replaced);
        let summary = self.run(&Request { undo: true, ..self.bare_request() }).unwrap();
        self.counts.grades_undone += usize::from(self.check(&summary, false, None));
    }

    /// Checks a run, and perhaps uploads its import. Returns whether any grade changed.
    fn check(&mut self, summary: &str, has_export: bool, replaced: Option<usize>) -> bool {
        let context = self.context(summary);
        let out = self.out();
        let finished = FinishedRun {
            world: &self.world,
            out: &out,
            summary,
            has_export,
            replaced,
            to_restore: &self.to_restore,
            context: &context,
        };
        let (rows, import) = finished.check(&self.rows);
        let has_changed =
            !rows.iter().map(|row| row.grade).eq(self.rows.iter().map(|row| row.grade));
        self.rows = rows;
        self.runs += 1;
        self.counts.left_to_a_person += summary.matches("The gradebook has").count();
        if let Some(import) = import {
            self.counts.rows_imported += import.len();
            self.upload(import);
        }
        has_changed
    }

    /// The instructor may forget the upload, or may set grades back to what they were before.
    fn upload(&mut self, import: Import) {
        self.is_import_forgotten = self.one_in(5);
        let gradebook = &mut self.world.gradebook;
        self.has_import_changed_grades =
            import.iter().any(|(&person, row)| gradebook[person].grade != Some(row.0));
        if self.is_import_forgotten {
            return;
        }
        let are_some_set_back = self.random.u8(..4) == 0;
        for (person, (grade, comment)) in import {
            let old_grade = gradebook[person].grade;
            let cell = &mut gradebook[person];
            // A row that is not the folder's grade puts back a person's.
            *cell = GradebookCell {
                grade: Some(grade),
                comment: comment.unwrap_or_default(),
                is_by_hand: self.rows[person].grade != Some(grade),
            };
            if are_some_set_back
                && old_grade.is_some_and(|old| old != grade)
                && self.random.u8(..4) > 0
            {
                cell.grade = old_grade;
                cell.is_by_hand = true;
            }
        }
    }

    fn context(&self, said: &str) -> String {
        format!("term {}, run {}:\n{said}\n{:?}", self.seed, self.runs, self.world)
    }
}
