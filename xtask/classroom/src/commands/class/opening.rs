//! Opens the results folder. A newer grader must not change a grade by itself, so the first run
//! after an upgrade notes each score that it would work out differently, and keeps the given one.

use anyhow::{Context, Result};

use super::inputs::{Inputs, policy_for};
use super::scores::MatchedRows;
use crate::grading::{Reports, cache_key};
use crate::model::{FileRole, Grade, GradeRecord, KeptScore, Outcome, Scale, Score};
use crate::roster::Lookup;
use crate::scoring::{self, feedback_plan};
use crate::store::{CourseCopy, Imports, State};
use crate::upgrade::{self, OldReports, OpenContext, Opened};

pub fn open(context: OpenContext<'_>) -> Result<State> {
    let Opened { mut state, old_reports } = upgrade::open(context)?;
    let version = context.backend.grader_version();
    if state.scored_by == version {
        return Ok(state);
    }
    let mut upgraded = keep_given_scores(state.clone(), old_reports.as_ref(), context);
    if upgraded.is_err() && old_reports.is_some() {
        // Format 1 kept no copy of the adjustments, which may be about another class by now.
        state.class.settings.files.remove(&FileRole::Adjustments);
        upgraded = keep_given_scores(state.clone(), old_reports.as_ref(), context).or(upgraded);
    }
    let mut state = match upgraded {
        // The run itself meets the same fault, unless its command line puts that right.
        Err(_) if old_reports.is_none() => state,
        upgraded => upgraded.with_context(|| {
            format!(
                "cannot open {}, which is from an earlier version",
                context.folder.path.display()
            )
        })?,
    };
    state.scored_by = version;
    // The run is about to replace the files that an older format was read from.
    if old_reports.is_some() && !context.folder.is_dry_run() {
        context.folder.write_state(&state)?;
    }
    Ok(state)
}

fn keep_given_scores(
    mut state: State,
    old_reports: Option<&OldReports>,
    context: OpenContext<'_>,
) -> Result<State> {
    let folder = context.folder;
    let class = &mut state.class;
    let Some(snapshot) = class.snapshot.clone() else { return Ok(state) };
    let copy = CourseCopy::open(folder, &snapshot.course, context.course)?;
    let policy = policy_for(&copy.course, &class.settings)?;
    let inputs = Inputs::parse(class, &policy, folder)?;
    let students = inputs.roster(class)?.students;
    let lookup = Lookup::new(&students);
    let rows = MatchedRows::new(class, &inputs, &lookup, state.run)?;
    let class_key = cache_key::of_class(&policy, &snapshot)?;
    let reports = Reports { policy: &policy, folder, class_key: &class_key };
    if let Some(old_reports) = old_reports {
        old_reports.adopt(&students, reports)?;
    }
    let outcomes = students.iter().map(|student| reports.stored_outcome(student));
    let outcomes: Vec<Outcome> = outcomes.collect::<Result<_>>()?;
    class.kept_scores.clear();
    let (grades, causes) = rows.score(class, outcomes, &policy, &snapshot)?;

    let indexes = scoring::match_up(&state.grades, grades.iter().map(|grade| &grade.student));
    for ((grade, causes), index) in grades.iter().zip(causes).zip(indexes) {
        let Some(record) = index.map(|index| &mut state.grades[index]) else { continue };
        record.causes = causes;
        let name = grade.student.id_or_key();
        let is_ungraded = grade.outcome.graded().is_some_and(|graded| graded.is_graded_now);
        if !is_ungraded && Score::course_cell(grade.score) != record.score {
            let given = given_score(record, inputs.scale);
            class.kept_scores.insert(name.to_owned(), KeptScore { given, recomputed: grade.score });
        }
        if old_reports.is_some() {
            complete_log(&mut state.imports, grade);
        }
    }
    Ok(state)
}

fn given_score(record: &GradeRecord, scale: Scale) -> Option<Score> {
    if record.score == Score::EXCUSED {
        return Some(Score::Excused);
    }
    record.score.parse().ok().map(|points| scale.score(points))
}

/// The older formats did not record their comments, or whose page was in `feedback.zip`.
fn complete_log(imports: &mut Imports, grade: &Grade) {
    let logs =
        imports.values_mut().filter_map(|log| log.students.get_mut(grade.student.id_or_key()));
    for log in logs {
        if let Some(sent) = &mut log.sent {
            sent.comment = Some(scoring::comment(grade));
        }
        if grade.student.feedback_path.is_some() {
            log.feedback = feedback_plan::feedback_digest(grade);
        }
    }
}
