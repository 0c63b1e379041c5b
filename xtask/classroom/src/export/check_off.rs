//! A page of questions for each student, and its key in a folder apart.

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
/// Of each file of written answers. The whole file is in `jplag/`.
const CHARACTERS_SHOWN: usize = 6000;

struct QuestionSheet<'a> {
    student: &'a Student,
    /// Why it has no questions about their code, if it has none.
    remark: Option<&'static str>,
    questions: Vec<Question>,
    /// By checkpoint, with whether the text was cut.
    answers: Vec<(&'a str, String, bool)>,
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
        let contents = Vec::from_iter(members.iter().map(|Grade { student, outcome, .. }| {
            let seed = reports.policy.seed_for(student);
            let work = outcome.graded().map(|graded| {
                (&graded.cache_key, &graded.work, reports.has_questions(graded, seed))
            });
            (
                [&student.key, &student.name, &student.slug, &student.work_slug],
                &student.section,
                work,
            )
        }));
        let key = digest_of_value(&(pages_key, contents));
        let group = format!("sheets of {section}");
        outputs.write_group(&group, &key, || section_files(&section, &members, reports))?;
    }
    Ok(())
}

fn section_files(
    section: &str,
    members: &[&Grade],
    reports: Reports<'_>,
) -> Result<Vec<OutputFile>> {
    let policy = reports.policy;
    let ideas = Ideas::read(policy)?;
    let mut files = Vec::new();
    let mut add = |file: &str, title: &str, sheets: &[QuestionSheet<'_>]| {
        for (folder, is_key) in [(SHEETS, false), (KEYS, true)] {
            let page = html::render(&SheetsPage { title, policy, sheets, is_key })?;
            files.push((format!("{folder}/{file}.html"), page.into_bytes()));
        }
        anyhow::Ok(())
    };
    let mut sheets = Vec::new();
    for Grade { student, outcome, .. } in members {
        let work =
            outcome.graded().map(|graded| reports.graded_work(student, graded)).transpose()?;
        let sheet = QuestionSheet::new(student, work, policy, &ideas);
        add(&student.slug, &student.name, std::slice::from_ref(&sheet))?;
        sheets.push(sheet);
    }
    add(&format!("sections/{section}"), section, &sheets)?;
    Ok(files)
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
        let of_lab = |questions: &[Question]| {
            Vec::from_iter(
                questions.iter().filter(|question| question.checkpoint == lab.name).cloned(),
            )
        };
        let graded = report
            .and_then(|report| report.checkpoints.iter().find(|graded| graded.name == lab.name));
        let is_written = graded.is_some_and(|graded| {
            graded.count(Status::Todo) + graded.count(Status::NotCompiled) == 0
        });
        let of_chapter = of_lab(&self.of_chapters);
        if is_written && !of_chapter.is_empty() { of_chapter } else { of_lab(&self.of_quiz) }
    }
}

impl<'a> QuestionSheet<'a> {
    fn new(
        student: &'a Student,
        work: Option<GradedWork>,
        policy: &'a Policy<'a>,
        ideas: &Ideas,
    ) -> Self {
        let mut all = Vec::new();
        let mut answers = Vec::new();
        let mut labs = policy.checkpoints.clone();
        // An extension that they never began is not asked about.
        labs.retain(|lab| {
            lab.required
                || work.as_ref().is_some_and(|work| work.submission.has_begun(policy.course, lab))
        });
        let remark = match &work {
            None => Some("No work of theirs was graded."),
            Some(GradedWork { questions: None, .. }) => {
                Some("Their code could not be run for questions. The next run tries again.")
            }
            Some(GradedWork { questions: Some(own), .. }) if own.is_empty() => {
                Some("None of their functions could be run for a question.")
            }
            Some(_) => None,
        };
        let report = work.as_ref().map(|work| &work.report);
        let ideas = Vec::from_iter(labs.iter().flat_map(|lab| ideas.about(lab, report)));
        if let Some(GradedWork { submission, report, questions }) = work {
            all.extend(questions::about_failure(policy.course, &submission, &report));
            all.extend(questions.into_iter().flatten());
            for lab in &policy.checkpoints {
                let Some(text) = submission.answers(lab).map(sudoku_tools::text::decode) else {
                    continue;
                };
                let shown = String::from_iter(text.chars().take(CHARACTERS_SHOWN));
                let is_cut = shown.len() < text.len();
                answers.push((lab.name.as_str(), shown, is_cut));
            }
        }
        all.extend(ideas);
        let questions = questions::choose(all, QUESTIONS, policy.seed_for(student));
        Self { student, remark, questions, answers }
    }
}

/// `code` with each line that only closes brackets moved up, so that a sheet fits on one page.
fn compact(code: &str) -> String {
    let mut text = String::new();
    for line in code.lines().filter(|line| !line.is_empty()) {
        let only_closes = line.trim().chars().all(|letter| "})];,".contains(letter));
        let is_joined = only_closes && !text.lines().last().is_some_and(|last| last.contains("//"));
        text.extend(if is_joined { [" ", line.trim()] } else { ["\n", line] });
    }
    text.trim_start().to_owned()
}

/// The classes of a figure's cell: the lines that end a box, and whether the question names it.
fn cell_classes(figure: &Figure, row: &usize, column: &usize) -> String {
    let Some(shape) = Shape::for_size(figure.rows.len()) else { return String::new() };
    let classes = [
        ("under", (row + 1).is_multiple_of(shape.box_height())),
        ("after", (column + 1).is_multiple_of(shape.box_width())),
        ("known", figure.rows[*row].get(*column).is_some_and(|cell| cell.len() == 1)),
        ("marked", figure.marked.contains(&(*row, *column))),
    ];
    Vec::from_iter(classes.into_iter().filter(|&(_, has)| has).map(|(class, _)| class)).join(" ")
}
