use std::fmt;

/// A doubt about one student's grade. While it stands, the grade is not imported and no feedback
/// is sent.
#[derive(Clone, Debug, PartialEq)]
pub struct Hold {
    pub cause: String,
    /// What the instructor can do to settle it.
    pub cure: String,
}

impl Hold {
    pub fn new(cause: impl Into<String>, cure: impl Into<String>) -> Self {
        Self { cause: cause.into(), cure: cure.into() }
    }
}

impl fmt::Display for Hold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.cause, self.cure)
    }
}
