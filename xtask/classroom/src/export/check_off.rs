//! A page of questions for each student, and its key in a folder apart.

use std::path::Path;

use anyhow::Result;
use askama::Template;
use sudoku_kit::Shape;
use xtask::model::Checkpoint;
use xtask::questions::{self, Figure, Kind, Question};
use xtask::system::files;

use super::message::{self, Block};
use super::{chapter_questions, html};
use crate::model::{GradedWork, Policy, Standing, sections};

pub(super) const SHEETS: &str = "check-off";
pub(super) const KEYS: &str = "check-off-keys";
const QUESTIONS: usize = 5;
/// Of each file of written answers. The whole file is in `jplag/`.
const CHARACTERS_SHOWN: usize = 6000;

struct QuestionSheet<'a> {
    standing: &'a Standing<'a>,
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

/// Writes each student's sheet and key, and those of each section in one file.
pub(super) fn write(
    out: &Path,
    policy: &Policy<'_>,
    standings: &[Standing<'_>],
    work_of: impl Fn(&Standing<'_>) -> Result<Option<GradedWork>>,
) -> Result<()> {
    let ideas = ideas(policy)?;
    let write = |file: &str, title: &str, sheets: &[QuestionSheet<'_>]| {
        [(SHEETS, false), (KEYS, true)].into_iter().try_for_each(|(folder, is_key)| {
            let page = html::render(&SheetsPage { title, policy, sheets, is_key })?;
            files::write(&out.join(folder).join(format!("{file}.html")), page)
        })
    };
    for (section, places) in sections(standings.iter().map(|one| one.student)) {
        let mut sheets = Vec::new();
        for standing in places.into_iter().map(|place| &standings[place]) {
            sheets.push(QuestionSheet::new(standing, work_of(standing)?, policy, &ideas));
            write(&standing.student.slug, &standing.student.name, &sheets[sheets.len() - 1..])?;
        }
        write(&format!("sections/{section}"), &section, &sheets)?;
    }
    Ok(())
}

/// The chapters' questions, or the quiz's for a checkpoint whose chapter has none.
fn ideas(policy: &Policy<'_>) -> Result<Vec<Question>> {
    let quiz = questions::ideas(policy.course, policy.seed)?;
    let of = |lab: &&Checkpoint| match chapter_questions::of(policy.course, lab) {
        none if none.is_empty() => {
            quiz.iter().filter(|it| it.checkpoint == lab.name).cloned().collect()
        }
        found => found,
    };
    Ok(policy.checkpoints.iter().flat_map(of).collect())
}

impl<'a> QuestionSheet<'a> {
    fn new(
        standing: &'a Standing<'a>,
        work: Option<GradedWork>,
        policy: &'a Policy<'a>,
        ideas: &[Question],
    ) -> Self {
        let (mut all, mut answers, mut labs) = (Vec::new(), Vec::new(), policy.checkpoints.clone());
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
        if let Some(GradedWork { submission, report, questions }) = work {
            all.extend(questions::about_failure(policy.course, &submission, &report));
            all.extend(questions.into_iter().flatten());
            for lab in &policy.checkpoints {
                let Some(text) = submission.answers(lab).map(sudoku_kit::text::decode) else {
                    continue;
                };
                let shown = String::from_iter(text.chars().take(CHARACTERS_SHOWN));
                let is_cut = shown.len() < text.len();
                answers.push((lab.name.as_str(), shown, is_cut));
            }
        }
        all.extend(
            ideas.iter().filter(|idea| labs.iter().any(|lab| lab.name == idea.checkpoint)).cloned(),
        );
        let questions = questions::choose(all, QUESTIONS, policy.seed_for(standing.student));
        Self { standing, remark, questions, answers }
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
