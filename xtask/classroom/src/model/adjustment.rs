use xtask::report::Points;

use super::mark::Mark;

#[derive(Default)]
pub struct Adjustment {
    /// The days that count, and the percentage that they cost.
    pub late: Option<(f64, f64)>,
    pub fixed: Option<Mark>,
    /// For the student to read.
    pub note: String,
}

impl Adjustment {
    /// The mark of a student whose work earned `earned`, if it could be graded.
    pub fn apply(&self, earned: Option<Points>) -> Option<Mark> {
        let kept = 100.0 - self.late.map_or(0.0, |(_, percent)| percent);
        self.fixed.or(earned.map(|earned| Mark::Score(Points::new(earned.value() * kept / 100.0))))
    }

    /// Whether it says anything of lateness.
    pub fn settles_lateness(&self) -> bool {
        self.late.is_some() || self.fixed.is_some()
    }

    /// What was done, in sentences.
    pub fn notes(&self) -> Vec<String> {
        let change = match (self.fixed, self.late) {
            (Some(Mark::Excused), _) => Some("Excused by the instructor.".to_owned()),
            (Some(mark), _) => Some(format!("The instructor set the score to {mark}.")),
            (None, Some((days @ 1.0.., percent))) => {
                let unit = if days == 1.0 { "day" } else { "days" };
                Some(format!("{days} {unit} late: {}% off.", Points::new(percent)))
            }
            (None, _) => None,
        };
        change.into_iter().chain((!self.note.is_empty()).then(|| self.note.clone())).collect()
    }
}
