/// How late a student's last attempt was, as far as anything but the adjustments can tell.
#[derive(Clone, Debug, PartialEq)]
pub enum Lateness {
    /// Or there is no deadline.
    OnTime,
    /// By `seconds`, of which `grace` are forgiven.
    Late { seconds: i64, grace: i64, doubt: Option<&'static str> },
    /// Nothing says by how much, for this reason.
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
