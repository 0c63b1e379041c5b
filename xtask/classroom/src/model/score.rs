//! A score has two numbers: one in the course's points, and one in the gradebook's.

use serde::{Deserialize, Serialize};
use xtask::model::Points;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Score {
    Points { course: Points, gradebook: Points },
    Excused,
}

/// What the assignment is out of. With no gradebook, the two numbers are equal.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Scale {
    pub course: Points,
    pub gradebook: Points,
}

impl Score {
    pub const EXCUSED: &str = "EX";

    pub fn in_course(self) -> Option<Points> {
        match self {
            Self::Points { course, .. } => Some(course),
            Self::Excused => None,
        }
    }

    pub fn in_gradebook(self) -> Option<Points> {
        match self {
            Self::Points { gradebook, .. } => Some(gradebook),
            Self::Excused => None,
        }
    }

    /// The cell of a table in the course's points. It is empty if there is no score.
    pub fn course_cell(score: Option<Self>) -> String {
        score.map_or(String::new(), |score| cell(score.in_course()))
    }

    /// The cell of a table in the gradebook's points. It is empty if there is no score.
    pub fn gradebook_cell(score: Option<Self>) -> String {
        score.map_or(String::new(), |score| cell(score.in_gradebook()))
    }
}

fn cell(points: Option<Points>) -> String {
    points.map_or(Score::EXCUSED.to_owned(), |points| points.to_string())
}

impl Scale {
    /// Each number is rounded by itself, so `22 of 25` is exactly 22 in the gradebook.
    pub fn score(self, course_points: f64) -> Score {
        let course = Points::new(course_points);
        Score::Points { course, gradebook: self.to_gradebook(course_points) }
    }

    pub fn to_gradebook(self, course_points: f64) -> Points {
        Points::new(course_points * self.gradebook.value() / self.course.value())
    }

    pub fn differs(self) -> bool {
        self.course != self.gradebook
    }

    /// Such as `22 of 25`, in the gradebook's points.
    pub fn show(self, score: Score) -> String {
        match score {
            Score::Points { gradebook, .. } => format!("{gradebook} of {}", self.gradebook),
            Score::Excused => "excused".to_owned(),
        }
    }
}
