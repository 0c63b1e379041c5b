use serde::Serialize;

/// How late a student's last attempt was, as far as anything but the adjustments can tell.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Lateness {
    /// It was on time, or there is no deadline.
    OnTime,
    /// It was `seconds` late, of which `grace` are forgiven.
    Late {
        seconds: i64,
        grace: i64,
        /// Why the work may not have been late at all.
        doubt: Option<&'static str>,
        /// Present if `seconds` was cut short, as Moodle's "1 day 2 hours" is.
        #[serde(skip)]
        rough: Option<Rough>,
    },
    /// Nothing says how late it was, for this reason.
    Unknown { is_late: bool, why: String },
    /// It was never submitted.
    Draft,
}

/// How much later than measured some work may have been.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rough {
    pub more_seconds: i64,
    /// What to say if that could change the number of days.
    pub why: &'static str,
}

impl Lateness {
    pub fn is_late(&self) -> bool {
        match *self {
            Self::Late { seconds, grace, .. } => seconds > grace,
            Self::Unknown { is_late, .. } => is_late,
            Self::OnTime | Self::Draft => false,
        }
    }
}
