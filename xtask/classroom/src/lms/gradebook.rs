//! The instructor's own Canvas gradebook or Moodle worksheet. One column is filled in, and no other
//! cell is touched.

use std::path::Path;

use anyhow::Result;
use xtask::report::Points;

use super::sheet::{self, Row, Sheet};
use super::system::{GradeColumn, Lms};
use super::systems::{Layout, SYSTEMS};
use crate::model::{Mark, Student};

pub struct Gradebook {
    sheet: Sheet,
    system: &'static dyn Lms,
    /// The columns of the ids, the names and the grades.
    id: usize,
    name: usize,
    grade: usize,
    /// What the assignment is out of there, as it is written.
    out_of: Option<String>,
}

impl Gradebook {
    /// Reads a gradebook, for a download of this `layout`.
    pub fn read(path: &Path, column: Option<&str>, layout: Layout) -> Result<Self> {
        let titles: Vec<String> = SYSTEMS
            .iter()
            .map(|lms| format!("{}'s {}", lms.name(), lms.required_titles()))
            .collect();
        let wanted = format!("{}; export the file again", titles.join(", or "));
        let system_of = |rows: &[Row]| SYSTEMS.iter().copied().find(|lms| lms.is_gradebook(rows));
        let (sheet, system) = Sheet::read(path, &wanted, system_of)?;
        if let Some(other) = layout.0.filter(|other| other.name() != system.name()) {
            let message = format!(
                "this is from {} and the submissions are from {}, so their ids mean different people",
                system.name(),
                other.name()
            );
            return Err(sheet.error(sheet.header(), message));
        }
        let grade = grade_column(&sheet, system, column)?;
        let ((id, name), out_of) = (system.student_columns(&sheet), system.maximum(&sheet, grade));
        let out_of = out_of
            .filter(|max_score| sheet::number(max_score).is_some_and(|max_score| max_score > 0.0));
        Ok(Self { out_of: out_of.map(str::to_owned), sheet, system, id, name, grade })
    }

    /// The filled-in file, and everything about it that the instructor should look at.
    pub fn fill(
        mut self,
        marks: &[(&Student, Option<Mark>)],
        max_score: Points,
    ) -> Result<(Vec<u8>, Vec<String>)> {
        let rows: Vec<usize> = self
            .sheet
            .body()
            .filter(|(_, row)| !self.id_in(row).is_empty())
            .map(|(index, _)| index)
            .collect();
        let rows_of = |student: &Student| -> Vec<usize> {
            rows.iter().copied().filter(|&row| self.is_of(&self.sheet.rows[row], student)).collect()
        };
        let claims: Vec<Vec<usize>> = marks.iter().map(|(student, _)| rows_of(student)).collect();
        let claimants = |row: usize| claims.iter().filter(|claim| claim.contains(&row)).count();

        let mut notes = Vec::new();
        let out_of = self.out_of.as_deref().and_then(sheet::number).unwrap_or(max_score.value());
        if out_of != max_score.value() {
            notes.push(format!("The gradebook's column is out of {out_of}, so scores out of {max_score} were scaled to it."));
        }
        for (&(student, mark), claim) in marks.iter().zip(&claims) {
            let problem = match claim[..] {
                [] => Some("is not in the gradebook.".to_owned()),
                [row] if claimants(row) == 1 => self.fill_row(row, student, mark, out_of / max_score.value()),
                [_] => Some("shares a row of the gradebook with another submission, so it was left as it was.".into()),
                _ => Some("matches several rows of the gradebook, so none was filled in.".into()),
            };
            notes.extend(problem.map(|problem| format!("{} {problem}", student.key)));
        }
        for row in rows.iter().filter(|&&row| claimants(row) == 0).map(|&row| &self.sheet.rows[row])
        {
            notes.push(format!(
                "{} ({}) is in the gradebook, and has no submission.",
                row.cell(self.name),
                row.cell(self.id)
            ));
        }
        Ok((self.sheet.to_bytes()?, notes))
    }

    /// Writes one mark, and returns anything odd about it.
    fn fill_row(
        &mut self,
        row: usize,
        student: &Student,
        mark: Option<Mark>,
        scale: f64,
    ) -> Option<String> {
        let row = &mut self.sheet.rows[row];
        let old = row.cell(self.grade).to_owned();
        let mut new = match mark {
            None if old.is_empty() => return None,
            None => return Some(format!("has no score now, and keeps the gradebook's {old}.")),
            Some(Mark::Score(_)) if old.eq_ignore_ascii_case("EX") => {
                return Some("is excused in the gradebook, and stays so.".into());
            }
            Some(Mark::Excused) => match self.system.excused() {
                Ok(cell) => cell.to_owned(),
                Err(advice) => return Some(advice.into()),
            },
            Some(Mark::Score(score)) => Points::new(score.value() * scale).to_string(),
        };
        if self.out_of.as_ref().is_some_and(|max_score| max_score.contains(',')) {
            new = new.replace('.', ",");
        }
        let listed_name = row.cell(self.name).to_owned();
        let replaces = !old.is_empty() && sheet::number(&old) != sheet::number(&new);
        row.cells.resize(row.cells.len().max(self.grade + 1), String::new());
        row.cells[self.grade].clone_from(&new);
        if student.id.is_some() && !could_be_one_name(&student.name, &listed_name) {
            return Some(format!(
                "has the id of {listed_name} in the gradebook. Check that they are one person."
            ));
        }
        replaces.then(|| format!("had {old} in the gradebook, and now has {new}."))
    }

    fn id_in<'r>(&self, row: &'r Row) -> &'r str {
        self.system.id_in(row.cell(self.id))
    }

    /// Rows match on ids, and never on names, which two people can share.
    fn is_of(&self, row: &Row, student: &Student) -> bool {
        if let Some(id) = &student.id {
            return self.id_in(row) == id;
        }
        let titled = ["ID", "SIS User ID", "SIS Login ID", "ID number", "Username"];
        let logins = titled.iter().filter_map(|title| Some(row.cell(self.sheet.column(title)?)));
        let addresses =
            row.cells.iter().filter_map(|cell| Some([cell.trim(), cell.trim().split_once('@')?.0]));
        logins
            .chain(addresses.flatten())
            .any(|login| login.to_lowercase() == student.key.to_lowercase())
    }
}

fn grade_column(sheet: &Sheet, system: &dyn Lms, wanted: Option<&str>) -> Result<usize> {
    let header = sheet.header();
    let columns = system.grade_columns(sheet);
    let is_wanted = |column: &&GradeColumn<'_>| match wanted {
        Some(wanted) => {
            let mut titles = column.names.iter().copied().chain([header.cell(column.index)]);
            titles.any(|title| title.to_lowercase() == wanted.trim().to_lowercase())
        }
        None => column.is_default,
    };
    if let [only] = columns.iter().filter(is_wanted).collect::<Vec<_>>()[..] {
        return Ok(only.index);
    }
    let titles: Vec<String> =
        columns.iter().map(|column| format!("`{}`", header.cell(column.index))).collect();
    Err(sheet.error(
        header,
        match titles.is_empty() {
            true => {
                "there is no assignment's column; make the assignment, then export again".to_owned()
            }
            false => format!(
                "say which column takes the grades, with --column and one of {}",
                titles.join(", ")
            ),
        },
    ))
}

/// Canvas squeezes `Lovelace, Ada` into `lovelaceada`, so only the plain letters are compared.
fn could_be_one_name(downloaded: &str, listed: &str) -> bool {
    let letters = |name: &str| {
        name.to_ascii_lowercase().replace(|letter: char| !letter.is_ascii_lowercase(), "")
    };
    let (downloaded, words) = (letters(downloaded), listed.split_whitespace().map(letters));
    let mut words = words.filter(|word| word.len() > 1).peekable();
    words.peek().is_none() || words.any(|word| downloaded.contains(&word))
}
