//! Holds the files that a run wrote against the model.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::files;
use super::world::{OUT_OF, System, World};

/// By person: the grade in hundredths, and the comment.
pub type Import = BTreeMap<usize, (u64, Option<String>)>;

/// What `grades.csv` says of one person.
#[derive(Clone, Debug, PartialEq)]
pub struct PersonRow {
    key: String,
    /// In hundredths of the gradebook's points.
    pub grade: Option<u64>,
    is_final: bool,
}

/// A run that has just ended well.
pub struct FinishedRun<'a> {
    pub world: &'a World,
    pub out: &'a Path,
    pub summary: &'a str,
    /// Whether it was given a new export.
    pub has_export: bool,
    /// The person whom `--replace` named.
    pub replaced: Option<usize>,
    /// By person: the grade that `--undo` has asked for again.
    pub to_restore: &'a BTreeMap<usize, u64>,
    /// What to print if a check fails.
    pub context: &'a str,
}

impl FinishedRun<'_> {
    /// Returns everyone's row, and the import if there is one. `before` are the last run's rows.
    pub fn check(&self, before: &[PersonRow]) -> (Vec<PersonRow>, Option<Import>) {
        let rows = read_grades(self.world, self.out);
        for (person, row) in rows.iter().enumerate() {
            self.check_grade(person, row, before.get(person));
        }
        let import = fs::read_to_string(self.out.join("gradebook-filled.csv")).ok();
        assert_eq!(import.is_some(), self.has_export, "{}", self.context);
        let Some(import) = import else {
            assert!(self.summary.contains("--gradebook NEW.csv"), "{}", self.context);
            assert!(!self.out.join("feedback.zip").exists(), "{}", self.context);
            return (rows, None);
        };
        assert!(!import.to_lowercase().contains("essay"), "{import}");
        let import = read_import(self.world, &import);
        for (person, row) in rows.iter().enumerate() {
            self.check_import(person, row, &import);
        }
        (rows, Some(import))
    }

    /// Rules 1, 4 and 5: the grade follows from what was named, or else it is held and listed.
    fn check_grade(&self, person: usize, row: &PersonRow, before: Option<&PersonRow>) {
        let context = format!("person {person}, {}", self.context);
        let expected = self.world.grade(person);
        if row.is_final || self.world.is_certain(person) {
            assert_eq!(row.grade, expected, "{context}");
            assert_eq!(row.is_final, expected.is_some(), "{context}");
        }
        if row.grade.is_some() && !row.is_final {
            let (_, to_look_at) = self.summary.split_once("Look at these").expect(&context);
            assert!(to_look_at.contains(&row.key), "{context}");
        }
        // Until `--map` says whose it is, their work has its grade in another row, under this key.
        let before = before.filter(|before| before.key == row.key || before.grade.is_some());
        if let (Some(grade), Some(before)) = (row.grade, before)
            && before.grade != row.grade
        {
            let start = format!("- {}: ", row.key);
            let line = self.summary.lines().find(|line| line.starts_with(&start)).expect(&context);
            assert!(line.contains(&format!(" to {}", files::points(grade))), "{context}");
        }
    }

    /// Rules 2 and 4: a row goes only where it is needed and safe.
    fn check_import(&self, person: usize, row: &PersonRow, import: &Import) {
        let context = format!("person {person}, {import:?}, {}", self.context);
        let world = self.world;
        let cell = &world.gradebook[person];
        let may_write = !cell.is_by_hand || self.replaced == Some(person);
        let grade_after =
            |person| import.get(&person).map(|row| row.0).or(world.gradebook[person].grade);
        if let Some((grade, comment)) = import.get(&person) {
            if row.grade != Some(*grade) && self.to_restore.get(&person) == Some(grade) {
                assert!(!cell.is_by_hand, "{context}");
                return;
            }
            assert!(may_write && row.is_final && row.grade == Some(*grade), "{context}");
            let has_new_comment = comment.as_ref().is_some_and(|new| *new != cell.comment);
            assert!(cell.grade != row.grade || has_new_comment, "{context}");
            let is_penalised =
                world.told.adjustments[person].total.is_none() && world.late_percent(person) > 0;
            let is_at_risk = is_penalised && world.may_be_penalised_twice(person);
            assert!(!is_at_risk || *grade == 0 || cell.grade == row.grade, "{context}");
            if world.may_share_grade(person) {
                assert!(
                    world.team(person).into_iter().all(|one| grade_after(one) == row.grade),
                    "{context}"
                );
            }
            return;
        }
        let Some(grade) = row.grade else { return };
        let is_dropped = world.system == System::Moodle && grade > 100 * OUT_OF;
        if !row.is_final || cell.grade == row.grade || is_dropped {
            return;
        }
        assert!(!may_write, "{context}");
        let theirs = cell.grade.map_or("no grade".to_owned(), files::points);
        let start = format!("- {}: The gradebook has {theirs}", row.key);
        let line = self.summary.lines().find(|line| line.starts_with(&start)).expect(&context);
        assert!(line.ends_with(&format!("has {} of {OUT_OF}.", files::points(grade))), "{context}");
    }
}

fn hundredths(cell: &str) -> Option<u64> {
    cell.parse().ok().map(|points: f64| (100.0 * points).round() as u64)
}

fn read_grades(world: &World, out: &Path) -> Vec<PersonRow> {
    let mut grades = csv::Reader::from_path(out.join("grades.csv")).unwrap();
    let rows: Vec<BTreeMap<String, String>> = grades.deserialize().map(Result::unwrap).collect();
    let row_of = |person: usize| {
        let id = files::id(world.system, person);
        let row = rows.iter().find(|row| row["id"] == id).unwrap();
        let grade = hundredths(&row["gradebook_score"]);
        PersonRow { key: row["student"].clone(), grade, is_final: row["final"] == "yes" }
    };
    (0..world.people.len()).map(row_of).collect()
}

fn read_import(world: &World, import: &str) -> Import {
    let (id_column, front, grade_column, comment_column) = match world.system {
        System::Canvas | System::Plain => (1, "", 4, None),
        System::Moodle => (0, "Participant ", 5, Some(10)),
        System::Blackboard => (2, "", 3, Some(6)),
        System::Brightspace => (0, "#", 2, None),
    };
    let mut cells = Import::new();
    for row in csv::Reader::from_reader(import.as_bytes()).into_records().map(Result::unwrap) {
        let is_theirs = |&person: &usize| {
            row[id_column] == format!("{front}{}", files::id(world.system, person))
        };
        if row[id_column].is_empty() {
            continue;
        }
        let person = (0..world.people.len()).find(is_theirs).unwrap();
        let comment = comment_column.and_then(|column| row.get(column)).map(str::to_owned);
        cells.insert(person, (hundredths(&row[grade_column]).unwrap(), comment));
    }
    cells
}

/// Every file of a results folder. With `all` false, its cache is left out.
pub fn snapshot(out: &Path, all: bool) -> BTreeMap<PathBuf, Vec<u8>> {
    let entries =
        WalkDir::new(out).into_iter().filter_entry(|entry| all || entry.file_name() != ".graded");
    let files = entries.flatten().filter(|entry| entry.file_type().is_file());
    files.map(|file| (file.path().to_owned(), fs::read(file.path()).unwrap())).collect()
}
