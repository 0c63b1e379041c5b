//! The instructor's changes to one student's score.

use super::mark::Mark;

#[derive(Clone, Debug, Default)]
pub struct Adjustment {
    pub days_late: Option<f64>,
    pub extension_days: Option<f64>,
    pub percent_per_day: Option<f64>,
    /// Added after any penalty. It may be negative.
    pub add_points: Option<f64>,
    pub fixed: Option<Mark>,
    /// For the student to read.
    pub note: Option<String>,
}

impl Adjustment {
    /// This, with its gaps filled from a `wider` one: the group's, or everyone's.
    pub fn or(self, wider: &Self) -> Self {
        Self {
            days_late: self.days_late.or(wider.days_late),
            extension_days: self.extension_days.or(wider.extension_days),
            percent_per_day: self.percent_per_day.or(wider.percent_per_day),
            add_points: self
                .add_points
                .into_iter()
                .chain(wider.add_points)
                .reduce(|own, more| own + more),
            fixed: self.fixed.or(wider.fixed),
            note: self.note.or_else(|| wider.note.clone()),
        }
    }

    /// The whole days that count, of work that was `days` late.
    pub fn counted_days(&self, days: f64) -> f64 {
        // In millionths, so that 2.2 less 1.2 is one day and not two.
        let beyond = ((days - self.extension_days.unwrap_or(0.0)) * 1e6).round() / 1e6;
        if beyond > 0.0 { beyond.ceil() } else { 0.0 }
    }
}
