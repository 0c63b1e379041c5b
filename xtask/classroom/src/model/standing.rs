//! Where one student stands: what every export says of them.

use xtask::model::Points;

use super::adjustment::Adjustment;
use super::lateness::Lateness;
use super::manual::ManualMark;
use super::mark::Mark;
use super::outcome::{Graded, Outcome};
use super::student::Student;
use super::time::{self, DAY};

#[derive(Clone)]
pub struct Standing<'a> {
    pub student: &'a Student,
    pub outcome: &'a Outcome,
    /// In the course's points. Work that could not be graded has none, and never a zero.
    pub mark: Option<Mark>,
    /// One for each manual item that counts.
    pub manual: Vec<ManualMark>,
    pub is_late: bool,
    /// The days that count, and the percentage that they cost.
    pub penalty: Option<(f64, Points)>,
    /// What was done to the score, in sentences that the student may read.
    pub adjustments: Vec<String>,
    /// The last of those, if it is in the instructor's own words.
    pub note: Option<String>,
    /// Why the mark may be wrong. With any, it is not imported and no feedback is sent.
    pub doubts: Vec<String>,
    /// For the instructor alone.
    pub warnings: Vec<String>,
    /// Their cell in the file to import.
    pub import: Option<String>,
    /// Whether the gradebook will show something other than their mark.
    pub is_refused: bool,
    is_overridden: bool,
}

impl<'a> Standing<'a> {
    pub fn new(
        student: &'a Student,
        outcome: &'a Outcome,
        adjustment: &Adjustment,
        lateness: &Lateness,
        manual: Vec<ManualMark>,
    ) -> Self {
        let is_overridden = adjustment.fixed.is_some();
        let has_marks = manual.iter().any(|mark| mark.score.is_some());
        let mut standing = Self {
            student,
            outcome,
            mark: adjustment.fixed,
            manual,
            is_late: adjustment.days_late.map_or(lateness.is_late(), |days| days > 0.0),
            penalty: None,
            adjustments: Vec::new(),
            note: adjustment.note.clone(),
            // An override does not depend on which work is theirs, but needs a row to go in.
            doubts: match is_overridden && student.enrolment.is_some() {
                true => Vec::new(),
                false => student.doubts.clone(),
            },
            warnings: student.warnings.clone(),
            import: None,
            is_refused: false,
            is_overridden,
        };
        match (adjustment.fixed, standing.earned()) {
            (Some(Mark::Excused), _) => standing.say("Excused by the instructor.".into()),
            (Some(mark), _) => {
                standing.say(format!("The instructor set the score to {mark}."));
                let warning = "An override is the whole total, so their marks are not added.";
                standing.warnings.extend(has_marks.then(|| warning.into()));
            }
            (None, Some(earned)) => {
                standing.doubts.extend(outcome.graded().and_then(|graded| graded.doubt.clone()));
                standing.adjust(earned, adjustment, lateness);
            }
            (None, None) if adjustment.add_points.is_some() => {
                let warning = "There is no score for add_points to change; give an override.";
                standing.warnings.push(warning.into());
            }
            (None, None) if has_marks => {
                let warning = "They have marks, but no graded work; give an override as the total.";
                standing.warnings.push(warning.into());
            }
            (None, None) => {}
        }
        standing.adjustments.extend(adjustment.note.clone());
        standing
    }

    fn adjust(&mut self, earned: Points, adjustment: &Adjustment, lateness: &Lateness) {
        let days = adjustment.days_late.unwrap_or_else(|| self.days_late(adjustment, lateness));
        let days = adjustment.counted_days(days);
        let percent = (days * adjustment.percent_per_day.unwrap_or(0.0)).min(100.0);
        if days > 0.0 && adjustment.percent_per_day.is_some() {
            let unit = if days == 1.0 { "day" } else { "days" };
            let what = if self.manual.is_empty() { "" } else { " the points for the code" };
            self.say(format!("{days} {unit} late: {}% off{what}.", Points::new(percent)));
            self.penalty = (percent > 0.0).then_some((days, Points::new(percent)));
        }
        let added = adjustment.add_points.unwrap_or(0.0);
        if added != 0.0 {
            let verb = if added > 0.0 { "added" } else { "took off" };
            let unit = if added.abs() == 1.0 { "point" } else { "points" };
            self.say(format!("The instructor {verb} {} {unit}.", added.abs()));
        }
        let kept = Points::new(earned.value() * (100.0 - percent) / 100.0);
        let parts = self.manual.iter().map(|mark| mark.score).chain([Some(kept)]);
        let total: Option<Points> = parts.sum();
        self.mark = total.map(|total| Mark::Score(Points::new((total.value() + added).max(0.0))));
    }

    /// How late the system says that they were. What is unknown is a doubt only if it costs marks.
    fn days_late(&mut self, adjustment: &Adjustment, lateness: &Lateness) -> f64 {
        let cure = "days_late in --adjustments, 0 if it was on time";
        let costs = adjustment.percent_per_day.is_some_and(|percent| percent > 0.0);
        let has_no_rate = adjustment.percent_per_day.is_none();
        match lateness {
            Lateness::OnTime => {}
            Lateness::Draft => self.doubts.push(format!(
                "The work is a draft that was never submitted. To count it, give {cure}."
            )),
            Lateness::Unknown { why, .. } if costs => {
                self.doubts.push(format!("{why} Give {cure}."))
            }
            Lateness::Unknown { why, is_late: true } if has_no_rate => {
                self.warnings.push(format!("{why} No penalty was taken."));
            }
            Lateness::Unknown { .. } => {}
            &Lateness::Late { seconds, grace, doubt } => {
                let (days, how) = ((seconds - grace) as f64 / DAY as f64, time::describe(seconds));
                let counts = adjustment.counted_days(days) > 0.0;
                self.say(format!("It came {how} after the deadline."));
                if let Some(doubt) =
                    doubt.filter(|_| costs && adjustment.counted_days(days + 1.0 / 24.0) > 0.0)
                {
                    self.doubts.push(format!("{doubt} Give {cure}."));
                } else if counts && has_no_rate {
                    self.warnings.push(format!(
                        "It was {how} late, and --adjustments gives no percent_per_day."
                    ));
                }
                return days;
            }
        }
        0.0
    }

    fn say(&mut self, sentence: String) {
        self.adjustments.push(sentence);
    }

    /// What the work earned, before any adjustment.
    pub fn earned(&self) -> Option<Points> {
        self.outcome.graded().map(|graded| graded.score)
    }

    pub fn score(&self) -> Option<Points> {
        if let Some(Mark::Score(score)) = self.mark { Some(score) } else { None }
    }

    /// Whether the total waits for a mark for the item with this name.
    pub fn awaits(&self, item: &str) -> bool {
        self.awaited().any(|name| name == item)
    }

    fn awaited(&self) -> impl Iterator<Item = &str> {
        let has_no_total = self.mark.is_none() && self.earned().is_some();
        let missing = self.manual.iter().filter(move |mark| has_no_total && mark.score.is_none());
        missing.map(|mark| mark.item.name.as_str())
    }

    /// What the checkpoint at `place` in the policy earned.
    pub fn checkpoint(&self, place: usize) -> Option<Points> {
        *self.outcome.graded()?.by_checkpoint.get(place)?
    }

    /// What the student may read.
    pub fn student_notes(&self) -> Vec<String> {
        [self.outcome.notes(), self.adjustments.clone()].concat()
    }

    /// Everything, for the instructor.
    pub fn notes(&self) -> Vec<String> {
        let awaited = self.awaited().map(|item| format!("There is no mark for {item} yet."));
        let doubts = self.doubts.iter().cloned().chain(awaited);
        let doubts = doubts.map(|doubt| format!("Not final: {doubt}"));
        doubts.chain(self.student_notes()).chain(self.warnings.clone()).collect()
    }

    /// What follows their name in a list.
    pub fn in_words(&self) -> String {
        let state = match (self.mark, self.outcome) {
            (Some(Mark::Excused), _) => "is excused.".to_owned(),
            (Some(score), _) => format!("scored {score}."),
            (None, Outcome::Missing) if self.doubts.is_empty() => "has no submission.".to_owned(),
            (None, _) => "has no score.".to_owned(),
        };
        [vec![state], self.notes()].concat().join(" ")
    }

    /// Whether nothing more is awaited.
    pub fn is_final(&self) -> bool {
        self.doubts.is_empty()
            && self.awaited().next().is_none()
            && !matches!(self.outcome, Outcome::GraderError(_))
    }

    pub fn needs_a_look(&self) -> bool {
        let is_plain = |graded: &Graded| !graded.is_irregular && graded.score > Points::default();
        let is_settled = self.is_overridden || self.outcome.graded().is_some_and(is_plain);
        !(is_settled && self.doubts.is_empty() && self.warnings.is_empty())
    }
}
