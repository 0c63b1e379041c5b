//! `cargo xtask quiz`: practice for check-off, with questions about the student's own code.

use std::process::ExitCode;

use anyhow::{Result, bail};
use sudoku_kit::{Cell, Drawing};

use super::workspace::Workspace;
use crate::grading::DEFAULT_SEED;
use crate::questions::{self, Kind, Question};
use crate::system::terminal::{Style, ask, say};
use crate::system::text::wrap;

const QUESTIONS: usize = 5;

/// The command's arguments.
#[derive(clap::Args)]
pub struct Options {
    /// Its number [default: all that you have begun]
    checkpoint: Option<String>,
    /// Get the same questions again [default: new ones each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub(crate) fn run(workspace: &Workspace<'_>, options: &Options) -> Result<ExitCode> {
    let course = workspace.course;
    let style = workspace.style;
    let sources = workspace.sources()?;
    let seed = options.seed.unwrap_or_else(|| fastrand::u64(..10_000));
    let mut labs = course.select(options.checkpoint.as_slice())?;
    if labs.iter().any(|lab| sources.has_begun(course, lab)) {
        labs.retain(|lab| sources.has_begun(course, lab));
    } else {
        labs.truncate(1);
    }
    let mut all = questions::ideas(course, seed)?;
    all.retain(|question| labs.iter().any(|lab| lab.name == question.checkpoint));
    workspace.with_grader(|grader| {
        let report = grader.grade(&sources, &labs, DEFAULT_SEED)?;
        all.extend(questions::about_failure(course, &sources, &report));
        all.extend(questions::from_program(grader, &sources, &report, seed)?);
        Ok(())
    })?;
    let chosen = questions::choose(all, QUESTIONS, seed);
    if chosen.is_empty() {
        bail!(
            "there is nothing to ask about {} yet; write one of its functions first",
            labs[0].name
        );
    }

    let mut asked = 0;
    let mut right = 0;
    for question in &chosen {
        let heading =
            format!("Question {} of {} ({})", asked + 1, chosen.len(), question.checkpoint);
        say(&format!("\n{}\n\n{}", style.strong(&heading), show(question)))?;
        let Some(is_right) = take_answer(question, style)? else { break };
        asked += 1;
        right += usize::from(is_right);
    }
    let number = options.checkpoint.as_ref().map_or(String::new(), |number| format!(" {number}"));
    say(&format!(
        "\nYou got {right} of {asked} right. This is practice, and is not graded.\nThe same questions again: cargo xtask quiz{number} --seed {seed}"
    ))?;
    Ok(ExitCode::SUCCESS)
}

fn show(question: &Question) -> String {
    let drawing = question.figure.as_ref().and_then(|figure| {
        let marked = figure.marked.iter().map(|&(row, column)| Cell::new(row, column));
        Some(Drawing::of(&figure.grid()?).focus(marked).to_string())
    });
    let text = wrap(&question.text);
    let listing = question.listing.trim_end().to_owned();
    let parts = match question.kind {
        Kind::Idea => vec![text, listing.lines().map(wrap).collect::<Vec<_>>().join("\n")],
        _ => vec![question.code.trim_end().into(), listing, drawing.unwrap_or_default(), text],
    };
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}

/// Reads an answer, and returns whether it was right. It is `None` if the student wants to stop.
fn take_answer(question: &Question, style: Style) -> Result<Option<bool>> {
    let key = wrap(&format!("{}. {}", question.answer.trim_end_matches('.'), question.why));
    if question.accepted.is_empty() {
        if prompt("Say it in your own words, then press Enter")?.is_none() {
            return Ok(None);
        }
        say(&key)?;
        let is_yes = |typed: &str| ["y", "yes"].contains(&typed.to_lowercase().as_str());
        let is_no = |typed: &str| ["n", "no"].contains(&typed.to_lowercase().as_str());
        let typed =
            prompt_until("Did you find the cause? Type y or n", |it| is_yes(it) || is_no(it))?;
        return Ok(typed.map(|typed| is_yes(&typed)));
    }
    let typed = prompt_until(&format!("Type {}", question.form), |typed| question.can_read(typed))?;
    let Some(typed) = typed else { return Ok(None) };
    let is_right = question.accepts(&typed);
    let verdict =
        if is_right { style.good("Right.") } else { style.bad("Not right. The answer is:") };
    say(&format!("{verdict}\n{key}"))?;
    Ok(Some(is_right))
}

/// Asks until the answer can be read, or the student stops.
fn prompt_until(text: &str, can_read: impl Fn(&str) -> bool) -> Result<Option<String>> {
    while let Some(typed) = prompt(text)? {
        if can_read(&typed) {
            return Ok(Some(typed));
        }
        say("The quiz cannot read that answer, so it does not count. Try again.")?;
    }
    Ok(None)
}

fn prompt(text: &str) -> Result<Option<String>> {
    let text = wrap(&format!("{text}. To stop, type q."));
    let Some(line) = ask(&format!("\n{text}\n> "))? else { return Ok(None) };
    let line = line.trim();
    if line.eq_ignore_ascii_case("q") {
        return Ok(None);
    }
    Ok(Some(line.to_owned()))
}
