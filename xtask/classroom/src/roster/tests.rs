use std::collections::BTreeMap;

use rstest::rstest;

use super::{Evidence, build};
use crate::inputs::RowSubject;
use crate::inputs::pairs::Pair;
use crate::lms;
use crate::model::{Attempt, Content, Enrolment, KnownStudent, Label, Sender, Student};

fn enrolled(name: &str, id: &str) -> Student {
    Student {
        key: format!("{name}_{id}"),
        name: name.into(),
        id: Some(id.into()),
        enrolment: Some(Enrolment::default()),
        ..Student::default()
    }
}

/// Each label's work is different.
fn senders(labels: Vec<Label>) -> BTreeMap<String, Sender> {
    let sender = |label: Label| {
        let content =
            Content::Labs { digest: label.key.clone(), notes: Vec::new(), unread: Vec::new() };
        let key = label.key.clone();
        let attempt = Attempt {
            label,
            files: Vec::new(),
            run: 1,
            listed_at: None,
            content,
            checksums: Vec::new(),
        };
        (key, Sender { attempts: vec![attempt], ..Sender::default() })
    };
    labels.into_iter().map(sender).collect()
}

fn pairs(rows: &[(&str, &str)]) -> Vec<Pair> {
    let pair = |&(who, value): &(&str, &str)| Pair {
        subject: RowSubject { who: who.into(), ..RowSubject::default() },
        value: value.into(),
    };
    rows.iter().map(pair).collect()
}

/// For each student of a Canvas class: their id, whose work they have, and whether they are held.
fn roster(labels: Vec<Label>, groups: &[(&str, &str)], dropped: &[Student]) -> Vec<String> {
    let class = [enrolled("ada", "1"), enrolled("bo", "2"), enrolled("cy", "3")];
    let people: BTreeMap<String, KnownStudent> =
        dropped.iter().map(|student| (student.id.clone().unwrap(), student.person())).collect();
    let evidence = Evidence {
        senders: &senders(labels),
        lms: lms::by_name("canvas"),
        enrolled: Some(&class),
        people: &people,
        groups: &pairs(groups),
        map: &[],
        sections: &pairs(&[("4", "Monday")]),
    };
    let describe = |student: Student| {
        let work = student.attempts.last().map_or("nothing", |attempt| attempt.content.identity());
        let held = if student.holds.is_empty() { "" } else { ", held" };
        format!("{}: {work}{held}", student.id.unwrap_or_default())
    };
    let mut students = Vec::from_iter(build(evidence).unwrap().students.into_iter().map(describe));
    students.sort();
    students
}

#[rstest]
#[case("Solo", "solo")]
#[case("Null", "null")]
#[case("🦀", "")]
#[case("🦀", "🦀")]
fn a_group_may_have_any_name(#[case] group: &str, #[case] in_download: &str) {
    let students = roster(vec![Label::of(in_download, "1")], &[("1", group), ("2", group)], &[]);
    assert_eq!(
        students,
        [format!("1: {in_download}_1"), format!("2: {in_download}_1"), "3: nothing".into()]
    );
}

#[test]
fn a_word_that_may_mean_no_group_gives_nobody_the_work_of_another() {
    let labels = vec![Label::of("ada", "1"), Label::of("bo", "2")];
    let students = roster(labels, &[("1", "solo"), ("2", "solo"), ("3", "solo")], &[]);
    assert_eq!(students, ["1: ada_1", "2: bo_2", "3: nothing, held"]);
}

#[rstest]
#[case("E\u{301}quipe 1.1", true)]
#[case("équipe1.1.", true)]
#[case("Équipe １.１", true)]
#[case("Équipe 11", false)]
fn a_group_is_one_group_however_its_name_is_typed(#[case] spelling: &str, #[case] is_same: bool) {
    let students =
        roster(vec![Label::of("ada", "1")], &[("1", "Équipe 1.1"), ("2", spelling)], &[]);
    assert_eq!(students[1], if is_same { "2: ada_1" } else { "2: nothing" });
}

#[test]
fn the_work_of_a_student_who_has_dropped_still_grades_her_group() {
    let groups = [("1", "Red"), ("4", "Red")];
    let students = roster(vec![Label::of("red", "4")], &groups, &[enrolled("di", "4")]);
    assert_eq!(students, ["1: red_4", "2: nothing", "3: nothing", "4: red_4"]);
}

#[test]
fn rows_about_someone_who_was_never_in_the_class_do_not_stop_it() {
    let students =
        roster(vec![Label::of("red", "1")], &[("1", "Red"), ("2", "Red"), ("4", "Red")], &[]);
    assert_eq!(students, ["1: red_1", "2: red_1", "3: nothing"]);
}

#[test]
fn attempts_whose_dates_cannot_be_read_are_not_put_in_order() {
    let label = |date: &str| Label { unread_time: Some(date.into()), ..Label::of("ada", "1") };
    let mut senders = senders(vec![label("5. marraskuuta")]);
    let attempts = &mut senders.get_mut("ada_1").unwrap().attempts;
    let content = Content::Unusable("other work".into());
    attempts.push(Attempt { label: label("30. lokakuuta"), content, ..attempts[0].clone() });
    let people = &BTreeMap::new();
    let evidence = Evidence {
        senders: &senders,
        lms: None,
        enrolled: None,
        people,
        groups: &[],
        map: &[],
        sections: &[],
    };
    let holds = build(evidence).unwrap().students.remove(0).holds;
    assert!(holds[0].cause.contains("`5. marraskuuta` could not be read"), "{holds:?}");
}

#[rstest]
#[case::not_yet_confirmed(&[], "red_7", true)]
#[case::confirmed_in_the_old_team(&[("1", "Red")], "red_7", false)]
#[case::confirmed_in_the_new_team(&[("1", "Blue")], "blue_8", false)]
fn next_weeks_team_does_not_change_this_weeks_work(
    #[case] groups: &[(&str, &str)],
    #[case] work: &str,
    #[case] is_held: bool,
) {
    let in_team = |name, id, team: &str| Student { group: Some(team.into()), ..enrolled(name, id) };
    let evidence = Evidence {
        senders: &senders(vec![Label::of("red", "7"), Label::of("blue", "8")]),
        lms: lms::by_name("moodle"),
        enrolled: Some(&[in_team("ada", "1", "Blue"), in_team("bo", "2", "Red")]),
        people: &BTreeMap::from([("1".into(), in_team("ada", "1", "Red").person())]),
        groups: &pairs(groups),
        map: &[],
        sections: &[],
    };
    let students = build(evidence).unwrap().students;
    assert_eq!(
        (students[0].attempts[0].content.identity(), !students[0].holds.is_empty()),
        (work, is_held)
    );
    assert!(students[1].holds.is_empty());
}
