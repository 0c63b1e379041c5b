//! One file for each system, and the list of them.

mod canvas;
mod moodle;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::system::Lms;
use crate::model::Label;

/// Those whose file names are least mistakable come last.
pub const SYSTEMS: &[&dyn Lms] = &[&canvas::Canvas, &moodle::Moodle];

/// The system that made a download. A plain folder has none.
#[derive(Clone, Copy)]
pub struct Layout(pub Option<&'static dyn Lms>);

impl Layout {
    /// The layout that most of `entries` have.
    pub fn detect(entries: &[&str]) -> Self {
        let count = |lms: &dyn Lms| entries.iter().filter_map(|entry| lms.label(entry)).count();
        Self(SYSTEMS.iter().copied().rfind(|&lms| 2 * count(lms) > entries.len()))
    }

    /// What `entry` says, if it is named as this system names things.
    pub fn parse(self, entry: &str) -> Option<Label> {
        self.0?.label(entry)
    }

    /// Reads `--layout`.
    pub fn parser() -> impl TypedValueParser<Value = Self> {
        let plain =
            PossibleValue::new("plain").help("One folder or zip for each student, named for them");
        let systems = SYSTEMS.iter().map(|lms| {
            PossibleValue::new(lms.name().to_lowercase()).help(format!("\"{}\"", lms.menu_item()))
        });
        PossibleValuesParser::new([plain].into_iter().chain(systems)).map(|name| {
            Self(SYSTEMS.iter().copied().find(|lms| lms.name().eq_ignore_ascii_case(&name)))
        })
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case(
        &canvas::Canvas,
        "lovelaceada_12_900_submission.zip",
        "lovelaceada 12 false submission.zip"
    )]
    #[case(&canvas::Canvas, "van_der_berg_LATE_12_900_1_2_a.zip", "van_der_berg 12 true 1_2_a.zip")]
    #[case(&canvas::Canvas, "李_明_7_8_lib-1.rs", "李_明 7 false lib-1.rs")]
    #[case(&canvas::Canvas, "LATE_anon_aB3xZ_900_a.zip", "anon aB3xZ true a.zip")]
    #[case(&moodle::Moodle, "Team_2-Ada L_31_assignsubmission_file_", "Team_2-Ada L 31 false ")]
    #[case(&moodle::Moodle, "Ada_31_assignsubmission_file_my_lab.zip", "Ada 31 false my_lab.zip")]
    fn names_are_taken_apart(#[case] lms: &dyn Lms, #[case] entry: &str, #[case] expected: &str) {
        let Label { name, id, late, file, .. } = lms.label(entry).unwrap();
        assert_eq!(format!("{name} {} {late} {file}", id.unwrap()), expected);
    }

    #[test]
    fn one_odd_name_does_not_make_a_download() {
        assert!(Layout::detect(&["ada.zip", "bo_2026_01_lab.zip", "cy"]).0.is_none());
    }
}
