//! The instructor's changes to one student's score.

use serde::Serialize;
use xtask::model::Points;

use super::score::Scale;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Adjustment {
    pub days_late: Option<f64>,
    pub extension_days: Option<f64>,
    pub percent_per_day: Option<f64>,
    /// These are added after any penalty. They may be negative.
    pub add_points: Vec<Amount>,
    pub total: Option<Override>,
    /// The student reads this.
    pub note: Option<String>,
}

/// A total that the instructor has set.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Override {
    Score(Amount),
    Excused,
}

/// Points together with their scale, such as `22 of 25`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Amount {
    pub points: f64,
    pub out_of: Points,
}

impl Amount {
    pub fn in_course(self, scale: Scale) -> f64 {
        if self.out_of == scale.course {
            return self.points;
        }
        self.points * scale.course.value() / self.out_of.value()
    }

    /// Whether it was written for a total that the assignment still has.
    pub fn fits(self, scale: Scale) -> bool {
        self.points == 0.0 || self.out_of == scale.course || self.out_of == scale.gradebook
    }
}

impl Adjustment {
    /// This adjustment, with its gaps filled from a `wider` one: the group's, or everyone's.
    pub fn or(mut self, wider: &Self) -> Self {
        self.add_points.extend(&wider.add_points);
        Self {
            days_late: self.days_late.or(wider.days_late),
            extension_days: self.extension_days.or(wider.extension_days),
            percent_per_day: self.percent_per_day.or(wider.percent_per_day),
            add_points: self.add_points,
            total: self.total.or(wider.total),
            note: self.note.or_else(|| wider.note.clone()),
        }
    }

    pub fn has_late_penalty(&self) -> bool {
        self.percent_per_day.is_some_and(|percent| percent > 0.0)
    }

    /// The whole days that count, of work that was `days` late.
    pub fn counted_days(&self, days: f64) -> f64 {
        // Round to millionths first, so that 2.2 less 1.2 is one day and not two.
        let beyond = ((days - self.extension_days.unwrap_or(0.0)) * 1e6).round() / 1e6;
        if beyond > 0.0 { beyond.ceil() } else { 0.0 }
    }
}
