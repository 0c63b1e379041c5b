use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, SystemTime};

use rstest::rstest;
use xtask::model::Points;

use super::*;
use crate::model::{
    Adjustment, Amount, Enrolment, Grade, GradebookEntry, Graded, ImportLog, ImportRules,
    ImportStatus, Lateness, Outcome, Override, Scale, Score, Student,
};

const RULES: ImportRules = ImportRules {
    system: "Moodle",
    decimals_shown: 2,
    takes_comments: true,
    takes_more_than_maximum: false,
    cannot_excuse: None,
    has_late_policy: true,
    shares_group_grades: false,
};

/// The course is out of 35, and the gradebook is out of 25.
fn scale() -> Scale {
    Scale { course: Points::new(35.0), gradebook: Points::new(25.0) }
}

fn graded(earned: f64, adjustment: Adjustment, lateness: Lateness) -> Grade {
    let code_points = scale().course;
    let graded = Graded { score: Points::new(earned), max_score: code_points, ..Graded::default() };
    let student = Student {
        id: Some("1".into()),
        enrolment: Some(Enrolment::default()),
        ..Student::named("ada")
    };
    let outcome = Outcome::Graded(Box::new(graded));
    let parts = GradeParts { student, outcome, adjustment, lateness, manual: Vec::new() };
    grade(parts, Scheme { code_points, scale: scale() })
}

fn amount(points: f64, out_of: f64) -> Amount {
    Amount { points, out_of: Points::new(out_of) }
}

#[rstest]
#[case(Some(amount(22.0, 25.0)), None, "22", true)]
#[case(Some(amount(22.0, 35.0)), None, "15.71", true)]
#[case(Some(amount(22.01, 25.0)), None, "22.01", true)]
#[case(None, Some(amount(2.0, 25.0)), "22", true)]
#[case(None, Some(amount(-7.0, 35.0)), "15", true)]
#[case(None, Some(amount(-30.0, 25.0)), "0", true)]
#[case(Some(amount(10.0, 20.0)), None, "12.5", false)]
#[case(None, Some(amount(2.0, 20.0)), "22.5", false)]
fn points_keep_the_scale_that_they_were_written_in(
    #[case] total: Option<Amount>,
    #[case] added: Option<Amount>,
    #[case] shown: &str,
    #[case] is_final: bool,
) {
    let add_points = Vec::from_iter(added);
    let adjustment =
        Adjustment { total: total.map(Override::Score), add_points, ..Adjustment::default() };
    let grade = graded(28.0, adjustment, Lateness::OnTime);
    assert_eq!((Score::gradebook_cell(grade.score).as_str(), grade.is_final()), (shown, is_final));
}

#[rstest]
#[case(Some(10.0), false)]
#[case(Some(0.0), true)]
#[case(None, true)]
fn unknown_lateness_holds_a_grade_only_if_it_could_cost(
    #[case] rate: Option<f64>,
    #[case] is_final: bool,
) {
    let adjustment = Adjustment { percent_per_day: rate, ..Adjustment::default() };
    let grade = graded(35.0, adjustment, Lateness::Unknown { is_late: true, why: "Why.".into() });
    assert_eq!(grade.is_final(), is_final);
}

/// One student's cell through several rounds.
struct Rounds {
    rules: ImportRules,
    log: Option<ImportLog>,
}

impl Rounds {
    /// The export shows `cell` and `comment`, and the work now earns `earned` of 35.
    fn next(&mut self, cell: &str, comment: &str, earned: f64) -> ImportStatus {
        let mut grades = [graded(earned, Adjustment::default(), Lateness::OnTime)];
        let entry = GradebookEntry { grade: cell.into(), comment: Some(comment.into()) };
        grades[0].student.enrolment = Some(Enrolment { entry, ..Enrolment::default() });
        let merge = Merge {
            rules: &self.rules,
            scale: scale(),
            log: self.log.as_ref(),
            is_fresh: true,
            was_not_uploaded: false,
            replace: &BTreeSet::new(),
            confirmed: Confirmed::default(),
        };
        let students = merge.apply(&mut grades);
        self.log = Some(ImportLog::of_older_format(SystemTime::UNIX_EPOCH, "", students));
        grades[0].import.clone()
    }
}

fn row(grade: &str) -> ImportStatus {
    ImportStatus::Row(GradebookEntry { grade: grade.into(), comment: Some("Sudoku Labs:".into()) })
}

#[rstest]
#[case::our_own("20", "Sudoku Labs:", Ok("25"))]
#[case::cleared("", "", Err("The gradebook has no grade, and"))]
#[case::set_by_hand("0", "Sudoku Labs:", Err("The gradebook has 0, and this folder has 25 of 25."))]
#[case::excused("EX", "", Err("The gradebook has EX, and"))]
#[case::a_comment_by_hand("20", "See me.", Err("The gradebook has 20 and a person's comment"))]
#[case::our_comment_added_to("20", "Sudoku Labs: See me.", Err("a person's comment"))]
fn only_our_own_grade_is_replaced(
    #[case] cell: &str,
    #[case] comment: &str,
    #[case] expected: Result<&str, &str>,
) {
    let mut rounds = Rounds { rules: RULES, log: None };
    assert_eq!(rounds.next("", "", 28.0), row("20"));
    match (rounds.next(cell, comment, 35.0), expected) {
        (ImportStatus::SetByHand(said), Err(words)) => assert!(said.contains(words), "{said}"),
        (status, expected) => assert_eq!(Ok(status), expected.map(row)),
    }
}

#[test]
fn a_grade_that_a_person_set_back_to_our_earlier_one_is_theirs() {
    let mut rounds = Rounds { rules: RULES, log: None };
    rounds.next("", "", 28.0);
    assert_eq!(rounds.next("20", "Sudoku Labs:", 35.0), row("25"));
    assert!(matches!(rounds.next("20", "Sudoku Labs:", 35.0), ImportStatus::SetByHand(_)));
}

#[test]
fn a_grade_that_the_export_rounds_is_still_ours() {
    let mut rounds = Rounds { rules: ImportRules { decimals_shown: 0, ..RULES }, log: None };
    assert_eq!(rounds.next("", "", 22.0), row("15.71"));
    assert_eq!(rounds.next("16", "Sudoku Labs:", 22.0), ImportStatus::UpToDate);
    assert_eq!(rounds.next("16", "Sudoku Labs:", 22.1), row("15.79"));
}

#[rstest]
#[case::shows_the_import("new", 9, "25", Freshness::Fresh)]
#[case::set_by_hand_since("new", 11, "3", Freshness::Fresh)]
#[case::saved_earlier("new", 9, "20", Freshness::OlderThanImport)]
#[case::the_same_file("last", 5, "20", Freshness::OlderThanImport)]
#[case::a_copy_of_it("last", 11, "20", Freshness::NoTrace)]
#[case::saved_again_by_a_spreadsheet("new", 11, "20", Freshness::NoTrace)]
#[case::a_copy_of_an_older_one("first", 11, "", Freshness::LacksGrades)]
#[case::an_older_one("first", 3, "", Freshness::Superseded)]
#[case::really_back_as_it_was("first", 11, "25", Freshness::Fresh)]
fn an_export_must_be_newer_than_the_last_import(
    #[case] digest: &str,
    #[case] second: u64,
    #[case] cell: &str,
    #[case] expected: Freshness,
) {
    let at = |second| SystemTime::UNIX_EPOCH + Duration::from_secs(second);
    let mut rounds = Rounds { rules: RULES, log: None };
    rounds.next("", "", 28.0);
    rounds.next("20", "Sudoku Labs:", 35.0);
    let exports = vec!["first".into(), "last".into()];
    let log = ImportLog {
        written_at: at(10),
        exports,
        export_saved_at: Some(at(5)),
        ..rounds.log.unwrap()
    };
    let mut student = graded(0.0, Adjustment::default(), Lateness::OnTime).student;
    student.enrolment.as_mut().unwrap().entry.grade = cell.into();
    let export = Export { digest, saved_at: Some(at(second)), students: &[student], rules: &RULES };
    assert_eq!(freshness(&export, &log), expected);
}

#[test]
fn an_override_is_held_once_the_work_has_changed() {
    let own =
        Adjustment { total: Some(Override::Score(amount(22.0, 25.0))), ..Adjustment::default() };
    let grade_of = |work: &str| {
        let mut grade = graded(28.0, own.clone(), Lateness::OnTime);
        grade.outcome =
            Outcome::Graded(Box::new(Graded { work: work.into(), ..Graded::default() }));
        grade
    };
    let first = hold_if_work_changed(&mut grade_of("first"), &own, &BTreeMap::new()).unwrap();
    let known = BTreeMap::from([("1".to_owned(), first)]);
    let is_held = |work: &str, own: &Adjustment| {
        let mut grade = grade_of(work);
        hold_if_work_changed(&mut grade, own, &known);
        !grade.is_final()
    };
    let confirmed = Adjustment { note: Some("Seen again.".into()), ..own.clone() };
    assert_eq!(
        [is_held("first", &own), is_held("second", &own), is_held("second", &confirmed)],
        [false, true, false]
    );
}
