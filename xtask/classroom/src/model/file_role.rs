use serde::{Deserialize, Serialize};

/// What one of the instructor's files is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FileRole {
    Gradebook,
    Adjustments,
    Groups,
    Map,
    Times,
    Sections,
}

impl FileRole {
    pub fn flag(self) -> &'static str {
        match self {
            Self::Gradebook => "--gradebook",
            Self::Adjustments => "--adjustments",
            Self::Groups => "--groups",
            Self::Map => "--map",
            Self::Times => "--times",
            Self::Sections => "--sections",
        }
    }
}
