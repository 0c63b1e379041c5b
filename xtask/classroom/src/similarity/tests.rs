use xtask::model::{Course, Submission};

use super::{Profiler, compare};
use crate::testing::COURSE;
use crate::verify::catalogue::Catalogue;

/// How many pairs each of these first labs is in.
fn pair_counts(course: &Course, texts: &[String]) -> Vec<usize> {
    let lab = &course.checkpoints[0];
    let profiler = Profiler::new(course, &[lab]).unwrap();
    let profile = |(number, text): (usize, &String)| {
        profiler.profile(&number.to_string(), &Submission::default().with_lib(lab, text), None)
    };
    let mut counts = vec![0; texts.len()];
    for found in compare(&profiler, &Vec::from_iter(texts.iter().enumerate().map(profile))) {
        counts[found.one] += 1;
        if let Some(other) = found.other {
            counts[other] += 1;
        }
    }
    counts
}

/// The first lab of a student who has written its first few functions as the hints say.
fn begun(course: &Course, functions: usize) -> String {
    let lab = &course.checkpoints[0];
    let next = format!("pub fn {}(", lab.tasks[functions].name);
    let solution = course.solution(lab).unwrap();
    let starter = course.starter(lab).unwrap();
    let written = solution[..solution.find(&next).unwrap()].lines();
    let is_solutions_comment = |line: &str| line.trim_start().starts_with("// ");
    let written = Vec::from_iter(written.filter(|line| !is_solutions_comment(line))).join("\n");
    format!("{written}\n{}", &starter[starter.find(&next).unwrap()..])
}

#[test]
fn beginners_who_wrote_the_same_first_functions_are_no_pair() {
    let course = &*COURSE;
    for functions in 1..=3 {
        let text = begun(course, functions);
        assert_eq!(pair_counts(course, &[text.clone(), text]), [0, 0], "{functions} functions");
    }
}

#[test]
fn a_copy_of_any_whole_lab_is_a_pair() {
    let course = &*COURSE;
    for answer in Catalogue::read(course, &course.checkpoints[0]).unwrap().right_answers {
        let counts = pair_counts(course, &[answer.text.clone(), answer.text]);
        assert!(counts.iter().all(|&count| count > 0), "{}", answer.name);
    }
}

#[test]
fn everyone_in_a_ring_is_listed_and_nobody_more_than_five_times() {
    let course = &*COURSE;
    let copy = course.solution(&course.checkpoints[0]).unwrap();
    let counts = pair_counts(course, &vec![copy; 13]);
    assert!(counts.iter().all(|count| (1..=5).contains(count)), "{counts:?}");
}
