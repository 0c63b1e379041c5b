//! One student's total: the code's points less any late penalty, plus the marks, plus added points.

use std::collections::BTreeMap;

use xtask::model::Points;

use crate::model::time::{self, DAY};
use crate::model::{
    AdjustedWork, Adjustment, Amount, Grade, Graded, Hold, ImportStatus, KeptScore, Lateness,
    ManualMark, Outcome, Override, Scale, Score, Student, digest_of_value,
};

const GIVE_DAYS: &str = "Give days_late in --adjustments, 0 if it was on time.";

/// What the whole class's totals are out of.
#[derive(Clone, Copy)]
pub struct Scheme {
    /// What the code is worth, in the course's points.
    pub code_points: Points,
    pub scale: Scale,
}

/// All that one student's grade is made from.
pub struct GradeParts {
    pub student: Student,
    pub outcome: Outcome,
    pub adjustment: Adjustment,
    pub lateness: Lateness,
    pub manual: Vec<ManualMark>,
}

pub fn grade(parts: GradeParts, scheme: Scheme) -> Grade {
    let GradeParts { student, outcome, adjustment, lateness, manual } = parts;
    let mut grade = Grade {
        score: None,
        is_overridden: adjustment.total.is_some(),
        is_late: adjustment.days_late.map_or(lateness.is_late(), |days| days > 0.0),
        has_late_penalty: adjustment.has_late_penalty() && student.is_late_in_system(),
        workings: Vec::new(),
        note: adjustment.note.clone(),
        holds: student.holds.clone(),
        warnings: student.warnings.clone(),
        import: ImportStatus::NoGrade,
        replaced: None,
        student,
        outcome: outcome.clone(),
        manual,
    };
    match (adjustment.total, outcome.graded()) {
        (Some(total), _) => set_total(&mut grade, total, scheme.scale),
        (None, Some(graded)) => add_up(&mut grade, graded, &adjustment, &lateness, scheme),
        (None, None) if has_marks(&grade) => {
            let warning = "They have marks, but no graded work. Give an override as the total.";
            grade.warnings.push(warning.into());
        }
        (None, None) => {}
    }
    for note in grade.manual.iter().flat_map(|mark| &mark.private_notes) {
        grade.warnings.push(format!("Private note: {note}"));
    }
    grade
}

fn has_marks(grade: &Grade) -> bool {
    grade.manual.iter().any(|mark| mark.score.is_some())
}

fn set_total(grade: &mut Grade, total: Override, scale: Scale) {
    // An override does not depend on which work is theirs, but it needs a row to go in.
    if grade.student.enrolment.is_some() {
        grade.holds.clear();
    }
    let Override::Score(amount) = total else {
        grade.score = Some(Score::Excused);
        grade.workings.push("Excused by the instructor.".into());
        return;
    };
    let score = scale.score(amount.in_course(scale));
    grade.score = Some(score);
    grade.workings.push(format!("The instructor set the score to {}.", scale.show(score)));
    grade.holds.extend(hold_for_old_scale("override", amount, scale));
}

fn add_up(
    grade: &mut Grade,
    graded: &Graded,
    adjustment: &Adjustment,
    lateness: &Lateness,
    scheme: Scheme,
) {
    let scale = scheme.scale;
    if let Some(doubt) = &graded.doubt {
        grade.holds.push(Hold::new(doubt, "Put that right and add it again, or give an override."));
    }
    if graded.max_score != scheme.code_points {
        grade.holds.push(Hold::new(
            format!(
                "Their code was graded out of {}, and the class's is out of {}.",
                graded.max_score, scheme.code_points
            ),
            "Add --regrade to grade everyone on the course as it is now.",
        ));
    }
    let percent = late_percent(grade, adjustment, lateness);
    let code = Points::new(graded.score.value() * (100.0 - percent) / 100.0);

    let added: f64 = adjustment.add_points.iter().map(|amount| amount.in_course(scale)).sum();
    let shown = scale.to_gradebook(added.abs());
    if shown > Points::default() {
        let verb = if added > 0.0 { "added" } else { "took off" };
        let unit = if shown == Points::new(1.0) { "point" } else { "points" };
        let out_of =
            if scale.differs() { format!(" of {}", scale.gradebook) } else { String::new() };
        grade.workings.push(format!("The instructor {verb} {shown} {unit}{out_of}."));
    }
    for &amount in &adjustment.add_points {
        grade.holds.extend(hold_for_old_scale("add_points", amount, scale));
    }
    let parts = grade.manual.iter().map(|mark| mark.score).chain([Some(code)]);
    let total: Option<Points> = parts.sum();
    grade.score = total.map(|total| scale.score((total.value() + added).max(0.0)));
}

/// How much of the code's points lateness costs.
fn late_percent(grade: &mut Grade, adjustment: &Adjustment, lateness: &Lateness) -> f64 {
    let days = adjustment.days_late.unwrap_or_else(|| days_late(grade, adjustment, lateness));
    let days = adjustment.counted_days(days);
    let Some(percent_per_day) = adjustment.percent_per_day else { return 0.0 };
    let percent = (days * percent_per_day).min(100.0);
    if days > 0.0 {
        let unit = if days == 1.0 { "day" } else { "days" };
        let what = if grade.manual.is_empty() { "" } else { " the points for the code" };
        grade.workings.push(format!("{days} {unit} late: {}% off{what}.", Points::new(percent)));
    }
    grade.has_late_penalty |= percent > 0.0;
    percent
}

/// How late the system says that they were. A doubt holds the grade only if it could cost points.
fn days_late(grade: &mut Grade, adjustment: &Adjustment, lateness: &Lateness) -> f64 {
    match lateness {
        Lateness::Draft => grade.holds.push(Hold::new(
            "The work is a draft that was never submitted.",
            "To count it, give days_late in --adjustments, 0 if it was on time.",
        )),
        Lateness::Unknown { why, .. } if adjustment.has_late_penalty() => {
            grade.holds.push(Hold::new(why, GIVE_DAYS));
        }
        Lateness::OnTime | Lateness::Unknown { .. } => {}
        &Lateness::Late { seconds, grace, doubt, rough } => {
            grade.workings.push(format!("It came {} after the deadline.", time::describe(seconds)));
            let in_days = |seconds: i64| (seconds - grace) as f64 / DAY as f64;
            let days = in_days(seconds);
            if adjustment.has_late_penalty() {
                let counted = adjustment.counted_days(days);
                if let Some(doubt) = doubt
                    && counted > 0.0
                {
                    grade.holds.push(Hold::new(doubt, GIVE_DAYS));
                }
                if let Some(rough) = rough
                    && adjustment.counted_days(in_days(seconds + rough.more_seconds)) != counted
                {
                    grade.holds.push(Hold::new(rough.why, GIVE_DAYS));
                }
            }
            return days;
        }
    }
    0.0
}

fn hold_for_old_scale(column: &str, amount: Amount, scale: Scale) -> Option<Hold> {
    if amount.fits(scale) {
        return None;
    }
    let Amount { points, out_of } = amount;
    let now = scale.gradebook;
    Some(Hold::new(
        format!("Their {column} of {points} was written when the total was out of {out_of}."),
        format!(
            "Write it as a number of {now}, such as `{points} of {now}`, and give --adjustments again."
        ),
    ))
}

/// An override, `days_late` or `add_points` was decided by looking at one piece of work, so it is in
/// doubt once there is another. `own` is the student's adjustment without the row for everyone.
pub fn hold_if_work_changed(
    grade: &mut Grade,
    own: &Adjustment,
    before: &BTreeMap<String, AdjustedWork>,
) -> Option<AdjustedWork> {
    let column = match own.total {
        Some(Override::Excused) => return None,
        Some(Override::Score(_)) => "override",
        None if own.days_late.is_some() => "days_late",
        None if !own.add_points.is_empty() => "add_points",
        None => return None,
    };
    let adjustment = digest_of_value(&(own.total, own.days_late, &own.add_points, &own.note));
    let work = grade.outcome.work();
    let now = AdjustedWork { adjustment, work: work.to_owned() };
    let Some(known) = grade.student.recall(before) else { return Some(now) };
    // The instructor may write the row before they add the work.
    let is_awaited = known.work.is_empty() && own.total.is_none();
    if known.adjustment != now.adjustment || is_awaited {
        return Some(now);
    }
    if known.work != work && !work.is_empty() {
        grade.holds.push(Hold::new(
            format!("Their work has changed since their {column} was written."),
            format!("Change or remove the {column}, or change the row's note to keep it, and give --adjustments again."),
        ));
    }
    Some(known.clone())
}

/// Puts back the score that an earlier version gave. Returns whether that score still stands.
pub fn keep_given_score(grade: &mut Grade, kept: &KeptScore, scale: Scale) -> bool {
    if Score::course_cell(grade.score) != Score::course_cell(kept.recomputed) {
        return false;
    }
    let recomputed = grade.score.map_or("no score".to_owned(), |score| scale.show(score));
    grade.score = kept
        .given
        .map(|given| given.in_course().map_or(given, |points| scale.score(points.value())));
    grade.workings.clear();
    grade.holds.push(Hold::new(
        format!("An earlier version gave this score, and this version would give {recomputed}."),
        "Add --regrade to take the new one, or give an override.",
    ));
    true
}
