use serde::Serialize;

/// How late a student's last attempt was, as far as anything but the adjustments can tell.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Lateness {
    /// It was on time, or there is no deadline.
    OnTime,
    /// It was `seconds` late, of which `grace` are forgiven.
    Late { seconds: i64, grace: i64, doubt: Option<&'static str> },
    /// Nothing says how late it was, for this reason.
    Unknown { is_late: bool, why: String },
    /// It was never submitted.
    Draft,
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
