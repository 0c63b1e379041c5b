//! The instructor's own gradebook, and the file that goes back into it.
//!
//! A system takes a blank or an old cell for a change. So the import has no other assignment's
//! column, and no row for a student who gets no grade from us.

use std::path::Path;

use anyhow::Result;
use csv::{QuoteStyle, WriterBuilder};
use xtask::model::Points;

use super::sheet::{self, Row, Sheet};
use super::system::{GradeColumn, ImportFormat, Lms, Source};
use super::systems::SYSTEMS;
use crate::model::names::{bare_id, without_zeros};
use crate::model::{Mark, Standing, Student};

/// How our comments begin, so that they can be told from the instructor's.
const COMMENT: &str = "Sudoku Labs:";

pub struct Gradebook {
    pub lms: &'static dyn Lms,
    pub format: ImportFormat,
    /// What `--column` would be for the column that takes the grades.
    pub column: String,
    pub students: Vec<Student>,
    sheet: Sheet,
    grade: usize,
    /// What the assignment is out of there, if it says, or why nothing can be imported.
    out_of: Result<Option<f64>, String>,
}

impl Gradebook {
    pub fn read(path: &Path, column: Option<&str>, out_of: Option<f64>) -> Result<Self> {
        let titles =
            SYSTEMS.iter().map(|lms| format!("{}'s {}", lms.name(), lms.required_titles()));
        let wanted = format!("{}; export the file again", Vec::from_iter(titles).join(", or "));
        let system_of = |rows: &[Row]| SYSTEMS.iter().copied().find(|lms| lms.is_gradebook(rows));
        let (sheet, lms) = Sheet::read(path, &wanted, system_of)?;
        let (grade, column) = grade_column(&sheet, lms, column)?;

        let mut students = Vec::new();
        for (index, row) in sheet.body() {
            let Some(mut student) = lms.student(&sheet, row, grade) else { continue };
            sheet.check_width(row)?;
            if let Some(id) = student.id.as_ref().filter(|id| is_rounded(id)) {
                let message =
                    format!("a spreadsheet has rounded the id `{id}`; export the file again");
                return Err(sheet.error(row, message));
            }
            student.enrolment.iter_mut().for_each(|enrolment| enrolment.row = index);
            students.push(student);
        }
        if students.is_empty() {
            return Err(sheet.error(sheet.header(), "no student is listed; export the file again"));
        }
        let format = lms.import_format(&sheet, grade);
        let out_of = format.maximum.clone().and_then(|written| {
            let number = written.as_deref().and_then(sheet::number).filter(|&number| number > 0.0);
            match (number.or(out_of), written) {
                (None, Some(text)) => {
                    Err(format!("its maximum is `{text}`. Say what it is out of with --out-of"))
                }
                (number, _) => Ok(number),
            }
        });
        Ok(Self { lms, format, column, students, sheet, grade, out_of })
    }

    /// What the assignment is out of in the gradebook, where the course's is out of `max_score`.
    pub fn out_of(&self, max_score: Points) -> Points {
        self.out_of.clone().ok().flatten().map_or(max_score, Points::new)
    }

    /// What there is to say about the whole column.
    pub fn warning(&self, max_score: Points) -> Option<String> {
        let title = self.sheet.header().cell(self.grade);
        match &self.out_of {
            Err(why) => Some(format!("No grade can be imported into `{title}`: {why}.")),
            Ok(None) => Some(format!(
                "The gradebook does not say what `{title}` is out of, so its scores are out of {max_score}. If that is wrong, add --out-of."
            )),
            Ok(Some(out_of)) => (*out_of != max_score.value()).then(|| {
                format!("The gradebook's column is out of {out_of}, so scores out of {max_score} were scaled to it.")
            }),
        }
    }

    /// Decides a student's cell, or says why they get none. `ours` are the cells of earlier runs.
    pub fn fill(&self, standing: &mut Standing<'_>, max_score: Points, ours: &[String]) {
        let Some(enrolment) = &standing.student.enrolment else { return };
        let old = self.sheet.rows[enrolment.row].cell(self.grade);
        let was_excused = ["EX", "Exempt"].iter().any(|word| old.eq_ignore_ascii_case(word));
        let out_of = self.out_of(max_score);
        let cell = match standing.mark.filter(|_| standing.doubts.is_empty() && self.out_of.is_ok())
        {
            None if sheet::number(old).is_some() => Err(format!("The gradebook keeps its {old}.")),
            None => return,
            Some(Mark::Excused) if was_excused => return,
            Some(_) if was_excused => Err("They are excused in the gradebook, and stay so.".into()),
            Some(_) if enrolment.refusal.is_some() => {
                Err(enrolment.refusal.unwrap_or_default().into())
            }
            Some(Mark::Excused) => self.format.excused.map(str::to_owned).map_err(str::to_owned),
            Some(Mark::Score(score))
                if score > max_score && !self.format.takes_more_than_maximum =>
            {
                let lms = self.lms.name();
                Err(format!(
                    "{lms} would drop a grade above {out_of}. Give an override of {max_score}."
                ))
            }
            Some(Mark::Score(score)) => Ok(Mark::scale(score, max_score, out_of).to_string()),
        };
        match cell {
            Err(why) => {
                standing.is_refused = standing.score().is_some();
                standing.warnings.push(format!("Not imported: {why}"));
            }
            Ok(cell) => {
                let is_old = |other: &str| sheet::number(other) == sheet::number(old);
                if sheet::number(old).is_some()
                    && !is_old(&cell)
                    && !ours.iter().any(|cell| is_old(cell))
                {
                    standing
                        .warnings
                        .push(format!("The import replaces the gradebook's {old} with {cell}."));
                }
                standing.import = Some(cell);
            }
        }
    }

    /// The file to import. `comment` gives a line about a student's grade.
    pub fn to_import(
        &self,
        standings: &[Standing<'_>],
        comment: impl Fn(&Standing<'_>) -> String,
    ) -> Result<Vec<u8>> {
        // A spreadsheet may have saved it with tabs, which not every system reads.
        let separator = if self.sheet.separator == b';' { b';' } else { b',' };
        let start = if self.sheet.has_bom { "\u{feff}".into() } else { Vec::new() };
        let quotes =
            if self.format.quotes_every_cell { QuoteStyle::Always } else { QuoteStyle::Necessary };
        let mut csv =
            WriterBuilder::new().delimiter(separator).quote_style(quotes).from_writer(start);
        csv.write_record(self.format.columns.iter().map(|(title, _)| title))?;
        for row in self.format.preamble.iter().map(|&row| &self.sheet.rows[row]) {
            csv.write_record(self.cells(row, None, row.cell(self.grade), ""))?;
        }
        let has_decimal_comma =
            matches!(&self.format.maximum, Ok(Some(text)) if text.contains(','));
        let mut filled = Vec::from_iter(standings.iter().filter_map(|standing| {
            Some((standing.student.enrolment.as_ref()?.row, standing.import.as_ref()?, standing))
        }));
        filled.sort_by_key(|&(row, ..)| row);
        for (row, cell, standing) in filled {
            let cell = if has_decimal_comma { cell.replace('.', ",") } else { cell.clone() };
            let (id, comment) =
                (standing.student.id.as_deref(), format!("{COMMENT} {}", comment(standing)));
            csv.write_record(self.cells(&self.sheet.rows[row], id, &cell, &comment))?;
        }
        Ok(csv.into_inner()?)
    }

    fn cells(&self, row: &Row, id: Option<&str>, grade: &str, comment: &str) -> Vec<String> {
        let cell = |&(_, source): &(String, Source)| match source {
            Source::Copy(column) => row.cells.get(column).map_or("", String::as_str),
            Source::Id(column) => match (row.cell(column), bare_id(row.cell(column))) {
                (guarded, _) if guarded.starts_with('#') => guarded,
                (_, bare) => id.filter(|id| without_zeros(id) == bare).unwrap_or(bare),
            },
            Source::Grade => grade,
            Source::Comment(column) => match column.map_or("", |column| row.cell(column)) {
                old if old.is_empty() || old.starts_with(COMMENT) => comment,
                their_own => their_own,
            },
            Source::Fixed(text) => text,
        };
        self.format.columns.iter().map(cell).map(str::to_owned).collect()
    }
}

/// Such as `1.23457E+11`.
fn is_rounded(id: &str) -> bool {
    id.to_lowercase().contains("e+") && sheet::number(id).is_some()
}

/// The column's place, and the name for it that is least likely to change.
fn grade_column(sheet: &Sheet, lms: &dyn Lms, wanted: Option<&str>) -> Result<(usize, String)> {
    let (header, columns) = (sheet.header(), lms.grade_columns(sheet));
    let is_wanted = |column: &&GradeColumn<'_>| match wanted {
        Some(wanted) => {
            let mut titles = column.names.iter().copied().chain([header.cell(column.index)]);
            titles.any(|title| title.to_lowercase() == wanted.trim().to_lowercase())
        }
        None => column.is_default,
    };
    if let [only] = columns.iter().filter(is_wanted).collect::<Vec<_>>()[..] {
        let name = only.names.last().copied().unwrap_or(header.cell(only.index));
        return Ok((only.index, name.to_owned()));
    }
    let titles =
        Vec::from_iter(columns.iter().map(|column| format!("`{}`", header.cell(column.index))));
    let problem = wanted.map_or(String::new(), |wanted| format!("no one column is `{wanted}`; "));
    let message = match titles.is_empty() {
        true => "there is no assignment's column; make the assignment, then export again".into(),
        false => format!(
            "{problem}say which column takes the grades, with --column and one of {}",
            titles.join(", ")
        ),
    };
    Err(sheet.error(header, message))
}
