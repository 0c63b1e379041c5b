//! A page of questions for each student, and its key in a folder apart.

use std::slice;

use anyhow::Result;
use askama::Template;
use sudoku_kit::Shape;
use xtask::model::{Checkpoint, Report, Status};
use xtask::questions::{self, Figure, Kind, Question};

use super::message::{self, Block};
use super::{chapter_questions, html};
use crate::grading::Reports;
use crate::model::{Grade, GradedWork, Policy, Student, digest_of_value, sections};
use crate::store::{OutputFile, Outputs};

pub(super) const SHEETS: &str = "check-off";
pub(super) const KEYS: &str = "check-off-keys";
const QUESTIONS: usize = 5;
/// How much of each file of written answers a sheet shows. The whole file is in `jplag/`.
const CHARACTERS_SHOWN: usize = 6000;

struct QuestionSheet<'a> {
    student: &'a Student,
    /// Why it has no questions about their code, if it has none.
    remark: Option<&'static str>,
    questions: Vec<Question>,
    answers: Vec<WrittenAnswers<'a>>,
}

struct WrittenAnswers<'a> {
    lab: &'a str,
    text: String,
    /// Whether the text is only the start of the file.
    is_cut: bool,
}

#[derive(Template)]
#[template(path = "check-off.html")]
struct SheetsPage<'a> {
    title: &'a str,
    policy: &'a Policy<'a>,
    sheets: &'a [QuestionSheet<'a>],
    is_key: bool,
}

/// Writes each student's sheet and key, and those of each section in one file. `pages_key` stands
/// for all that the class's pages have in common.
pub(super) fn write(
    outputs: &mut Outputs<'_>,
    grades: &[Grade],
    reports: Reports<'_>,
    pages_key: &str,
) -> Result<()> {
    for (section, members) in sections(grades.iter().map(|grade| &grade.student)) {
        let members = Vec::from_iter(members.into_iter().map(|index| &grades[index]));
        let contents = Vec::from_iter(members.iter().map(|grade| sheet_key(grade, reports)));
        let key = digest_of_value(&(pages_key, contents));
        let group = format!("sheets of {section}");
        outputs.write_group(&group, &key, || section_files(&section, &members, reports))?;
    }
    Ok(())
}

/// A digest of all that one student's sheet is made from.
fn sheet_key(Grade { student, outcome, .. }: &Grade, reports: Reports<'_>) -> String {
    let seed = reports.policy.seed_for(student);
    let names = [&student.key, &student.name, &student.slug, &student.work_slug];
    let work = outcome
        .graded()
        .map(|graded| (&graded.cache_key, &graded.work, reports.has_questions(graded, seed)));
    digest_of_value(&(names, &student.section, work))
}

fn section_files(
    section: &str,
    members: &[&Grade],
    reports: Reports<'_>,
) -> Result<Vec<OutputFile>> {
    let policy = reports.policy;
    let ideas = Ideas::read(policy)?;
    let mut files = Vec::new();
    let mut sheets = Vec::new();
    for Grade { student, outcome, .. } in members {
        let work = match outcome.graded() {
            Some(graded) => Some(reports.graded_work(student, graded)?),
            None => None,
        };
        let sheet = QuestionSheet::new(student, work.as_ref(), policy, &ideas);
        files.extend(sheet_and_key(&student.slug, &student.name, policy, slice::from_ref(&sheet))?);
        sheets.push(sheet);
    }
    files.extend(sheet_and_key(&format!("sections/{section}"), section, policy, &sheets)?);
    Ok(files)
}

/// One page with the questions of `sheets`, and one with their answers.
fn sheet_and_key(
    name: &str,
    title: &str,
    policy: &Policy<'_>,
    sheets: &[QuestionSheet<'_>],
) -> Result<[OutputFile; 2]> {
    let questions = html::render(&SheetsPage { title, policy, sheets, is_key: false })?;
    let key = html::render(&SheetsPage { title, policy, sheets, is_key: true })?;
    Ok([
        (format!("{SHEETS}/{name}.html"), questions.into_bytes()),
        (format!("{KEYS}/{name}.html"), key.into_bytes()),
    ])
}

/// The questions about the ideas of the graded checkpoints.
struct Ideas {
    /// These may ask the student to point at their code.
    of_chapters: Vec<Question>,
    of_quiz: Vec<Question>,
}

impl Ideas {
    fn read(policy: &Policy<'_>) -> Result<Self> {
        let of_chapter = |lab: &&Checkpoint| chapter_questions::of(policy.course, lab);
        let of_chapters = policy.checkpoints.iter().flat_map(of_chapter).collect();
        Ok(Self { of_chapters, of_quiz: questions::ideas(policy.course, policy.seed)? })
    }

    /// The chapter's questions if the student has written the whole lab, and else the quiz's.
    fn about(&self, lab: &Checkpoint, report: Option<&Report>) -> Vec<Question> {
        let has_chapter_questions =
            self.of_chapters.iter().any(|question| question.checkpoint == lab.name);
        let is_written = report.is_some_and(|report| is_written(lab, report));
        let all =
            if is_written && has_chapter_questions { &self.of_chapters } else { &self.of_quiz };
        all.iter().filter(|question| question.checkpoint == lab.name).cloned().collect()
    }
}

/// Whether the lab compiled, and has no `todo!` left.
fn is_written(lab: &Checkpoint, report: &Report) -> bool {
    let graded = report.checkpoints.iter().find(|graded| graded.name == lab.name);
    graded.is_some_and(|graded| graded.count(Status::Todo) + graded.count(Status::NotCompiled) == 0)
}

impl<'a> QuestionSheet<'a> {
    fn new(
        student: &'a Student,
        work: Option<&GradedWork>,
        policy: &'a Policy<'a>,
        ideas: &Ideas,
    ) -> Self {
        let mut candidates = Vec::new();
        let mut answers = Vec::new();
        if let Some(work) = work {
            candidates.extend(questions::about_failure(
                policy.course,
                &work.submission,
                &work.report,
            ));
            candidates.extend(work.questions.iter().flatten().cloned());
            answers.extend(policy.checkpoints.iter().filter_map(|lab| written_answers(work, lab)));
        }
        for lab in &policy.checkpoints {
            // An extension that they never began is not asked about.
            if lab.required
                || work.is_some_and(|work| work.submission.has_begun(policy.course, lab))
            {
                candidates.extend(ideas.about(lab, work.map(|work| &work.report)));
            }
        }
        let questions = questions::choose(candidates, QUESTIONS, policy.seed_for(student));
        Self { student, remark: why_no_code_questions(work), questions, answers }
    }
}

fn why_no_code_questions(work: Option<&GradedWork>) -> Option<&'static str> {
    let Some(work) = work else { return Some("No work of theirs was graded.") };
    match work.questions.as_deref() {
        None => Some("Their code could not be run for questions. The next run tries again."),
        Some([]) => Some("None of their functions could be run for a question."),
        Some(_) => None,
    }
}

fn written_answers<'a>(work: &GradedWork, lab: &'a Checkpoint) -> Option<WrittenAnswers<'a>> {
    let whole = sudoku_tools::text::decode(work.submission.answers(lab)?);
    let text = String::from_iter(whole.chars().take(CHARACTERS_SHOWN));
    Some(WrittenAnswers { lab: &lab.name, is_cut: text.len() < whole.len(), text })
}

/// `code` with each line that only closes brackets moved up, so that a sheet fits on one page.
fn compact(code: &str) -> String {
    let mut text = String::new();
    for line in code.lines().filter(|line| !line.is_empty()) {
        let only_closes = line.trim().chars().all(|letter| "})];,".contains(letter));
        let follows_comment = text.lines().last().is_some_and(|last| last.contains("//"));
        if only_closes && !follows_comment {
            text += &format!(" {}", line.trim());
        } else {
            text += &format!("\n{line}");
        }
    }
    text.trim_start().to_owned()
}

/// The classes of a figure's cell: the lines that end a box, and whether the question names it.
fn cell_classes(figure: &Figure, row: &usize, column: &usize) -> String {
    let Some(shape) = Shape::for_size(figure.rows.len()) else { return String::new() };
    let mut classes = Vec::new();
    if (row + 1).is_multiple_of(shape.box_height()) {
        classes.push("under");
    }
    if (column + 1).is_multiple_of(shape.box_width()) {
        classes.push("after");
    }
    if figure.rows[*row].get(*column).is_some_and(|cell| cell.len() == 1) {
        classes.push("known");
    }
    if figure.marked.contains(&(*row, *column)) {
        classes.push("marked");
    }
    classes.join(" ")
}
