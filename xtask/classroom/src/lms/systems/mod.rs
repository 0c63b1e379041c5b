//! One file for each system, and the list of them.

mod blackboard;
mod brightspace;
mod canvas;
mod moodle;

use clap::builder::PossibleValue;
use clap::builder::PossibleValuesParser;

use super::system::{Listing, Lms};

/// They are tried in this order, so those that are easiest to mistake come last.
pub const SYSTEMS: &[&dyn Lms] =
    &[&brightspace::Brightspace, &moodle::Moodle, &blackboard::Blackboard, &canvas::Canvas];

pub fn by_name(name: &str) -> Option<&'static dyn Lms> {
    SYSTEMS.iter().copied().find(|lms| lms.name().eq_ignore_ascii_case(name))
}

/// The system that made a download. A plain folder has none.
#[derive(Clone, Copy)]
pub struct Layout(pub Option<&'static dyn Lms>);

impl Layout {
    /// The layout that most of `entries` have, or else the `expected` one if any has that.
    pub fn detect(entries: &[&str], expected: Option<&'static dyn Lms>) -> Self {
        let count = |lms: &dyn Lms| {
            entries.iter().filter(|entry| !lms.labels(entry, &Listing::EMPTY).is_empty()).count()
        };
        let usual = SYSTEMS.iter().copied().find(|&lms| 2 * count(lms) > entries.len());
        Self(usual.or(expected.filter(|&lms| count(lms) > 0)))
    }

    /// The values of `--layout`.
    pub fn names() -> PossibleValuesParser {
        let plain =
            PossibleValue::new("plain").help("One folder or zip for each student, named for them");
        let systems = SYSTEMS.iter().map(|lms| {
            PossibleValue::new(lms.name().to_lowercase()).help(format!("\"{}\"", lms.menu_item()))
        });
        PossibleValuesParser::new([plain].into_iter().chain(systems))
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("lovelaceada_12_900_submission.zip", "Canvas: lovelaceada, 12")]
    #[case("van_der_berg_LATE_12_900_1_2_a.zip", "Canvas: van_der_berg, 12, late")]
    #[case("李_明_7_8_lib-1.rs", "Canvas: 李_明, 7")]
    #[case("LATE_anon_aB3xZ_900_a.zip", "Canvas: anon, aB3xZ, late")]
    #[case("team_2_129_9029_submission.zip", "Canvas: team_2, 129")]
    #[case("table_2_LATE_129_9029_a.zip", "Canvas: table_2, 129, late")]
    #[case("ada_11_900_1_grid.zip", "Canvas: ada, 11")]
    #[case("team_2_131_text.html", "Canvas: team_2, 131")]
    #[case("Team_2-Ada L_31_assignsubmission_file_", "Moodle: Team_2-Ada L, 31")]
    #[case("Ada_31_assignsubmission_file_my_1_2_lab.zip", "Moodle: Ada, 31")]
    #[case("Default group_assignsubmission_file", "Moodle: Default group, ")]
    #[case("Lab_1_20261_attempt_2026-01-05-10-00-00_a.zip", "Blackboard: , 20261, 1767607200")]
    #[case("Lab_ada_Versuch_2026-01-05-10-00-00.txt", "Blackboard: , ada, 1767607200")]
    #[case("12-34 - Ada - Lo - Jan 5, 2026 1000 AM", "Brightspace: Ada - Lo, 12, 1767607200")]
    #[case("12-34 - Ada - Jan 5, 2026 304 PM - a - b.zip", "Brightspace: Ada, 12, 1767625440")]
    #[case("12-34 - Ada - Jan 5, 2026 12_00 AM", "Brightspace: Ada, 12, 1767571200")]
    #[case("12-34 - Ada - 5 janv. 2026 15 h 04", "Brightspace: Ada, 12, 1767625440")]
    #[case("12-34 - Ada - 5 de enero de 2026 3_04 p. m.", "Brightspace: Ada, 12, 1767625440")]
    #[case("12-34 - Ada - 5. Januar 2026 1504", "Brightspace: Ada, 12, 1767625440")]
    #[case("12-34 - Ada - 5. marraskuuta 2026 1504", "Brightspace: Ada, 12")]
    fn names_are_taken_apart(#[case] entry: &str, #[case] expected: &str) {
        let lms = Layout::detect(&[entry], None).0.unwrap();
        let label = lms.labels(entry, &Listing::EMPTY).remove(0);
        let mut parts = vec![label.name, label.id.unwrap_or_default()];
        if label.late == Some(true) {
            parts.push("late".to_owned());
        }
        parts.extend(label.time.map(|time| i64::from(time).to_string()));
        assert_eq!(format!("{}: {}", lms.name(), parts.join(", ")), expected);
    }

    #[test]
    fn one_odd_name_does_not_make_a_download() {
        assert!(Layout::detect(&["ada.zip", "bo_2026_01_lab.zip", "cy"], None).0.is_none());
    }
}
