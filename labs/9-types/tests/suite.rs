//! What checkpoint 9 must do, from the smallest step up.
//!
//! Each task begins with an example. You can copy the lines inside it into a test of your own.
//! The examples of the models also need `allows`, from below.
//!
//! In the other cases, a `TASK` calls your code and checks its whole contract. The calls are in the
//! module `calls`, at the end of this file. In `sets`, each word is one variable's domain, and `!`
//! is the empty set.

use lab9_types::{
    AllDifferent, Cage, Conflict, Constraint, ParseError, Problem, Sum, Values, classic, colouring,
    jigsaw, killer, timetable,
};
use rstest::{fixture, rstest};
use sudoku_harness::Exam;
use sudoku_harness::tasks::types::Step::{Insert, Remove};
use sudoku_harness::tasks::types::{
    AllDifferentTask, DisplayTask, EqualityTask, Fault, IterTask, MessagesTask, Model, ModelKind,
    ModelTask, OrderTask, ParseTask, ProblemTask, Rule, Set, SolutionsTask, Spec, SumTask,
    ValuesTask, check, digits, every_value, first, inserting, sets, solved_sudoku,
};

const VALUES: ValuesTask = ValuesTask { function: calls::look_at };
const EQUALITY: EqualityTask = EqualityTask { function: calls::compare, built_on: &[&VALUES] };
const ITER: IterTask = IterTask { function: calls::walk, built_on: &[&VALUES] };
const DISPLAY: DisplayTask = DisplayTask { function: calls::write, built_on: &[&VALUES, &ITER] };
const PARSE: ParseTask = ParseTask { function: calls::parse, built_on: &[&VALUES] };
const MESSAGES: MessagesTask = MessagesTask { function: calls::refusal, built_on: &[] };
const ALL_DIFFERENT: AllDifferentTask =
    AllDifferentTask { function: calls::all_different, built_on: &[&VALUES, &ITER] };
const SUM: SumTask = SumTask { function: calls::sum, built_on: &[&VALUES, &ITER] };
const PROBLEM: ProblemTask =
    ProblemTask { function: calls::propagate, built_on: &[&VALUES, &ITER] };
const SOLUTIONS: SolutionsTask =
    SolutionsTask { function: calls::search, built_on: &[&VALUES, &ITER, &PROBLEM] };

const JIGSAW: ModelTask = ModelTask {
    kind: ModelKind::Jigsaw,
    function: calls::ask,
    built_on: &[&VALUES, &ITER, &ALL_DIFFERENT, &PROBLEM],
};
const CLASSIC: ModelTask = ModelTask { kind: ModelKind::Classic, ..JIGSAW };
const KILLER: ModelTask = ModelTask {
    kind: ModelKind::Killer,
    function: calls::ask,
    built_on: &[&VALUES, &ITER, &ALL_DIFFERENT, &SUM, &PROBLEM, &CLASSIC],
};
const COLOURING: ModelTask = ModelTask { kind: ModelKind::Colouring, ..JIGSAW };
const TIMETABLE: ModelTask = ModelTask { kind: ModelKind::Timetable, ..JIGSAW };
const ORDER: OrderTask =
    OrderTask { function: calls::propagate, built_on: &[&VALUES, &ITER, &PROBLEM] };

/// A search in the problem of one model. If it fails, these tasks are looked at too.
macro_rules! search_in {
    ($($task:ident),+) => {
        SolutionsTask {
            function: calls::search,
            built_on: &[&VALUES, &ITER, &ALL_DIFFERENT, &PROBLEM, &SOLUTIONS, $(&$task),+],
        }
    };
}

#[fixture]
fn exam() -> Exam {
    Exam::begin(9)
}

/// Whether `problem` allows its variables to be the digits of `text`, in order.
fn allows(problem: &Problem, text: &str) -> bool {
    let mut domains = problem.domains();
    let values = digits(text);
    let fits = |domains: &[Values]| domains.iter().zip(&values).all(|(set, &it)| set.contains(it));
    if domains.len() != values.len() || !fits(&domains) {
        return false;
    }
    for (domain, &value) in domains.iter_mut().zip(&values) {
        *domain = Values::from_iter([value]);
    }
    problem.propagate(&mut domains).is_ok() && fits(&domains)
}

/// `iter` after this many `calls` of `next`.
fn advanced<I: Iterator>(mut iter: I, calls: usize) -> I {
    for _ in 0..calls {
        iter.next();
    }
    iter
}

/// Whether the `size_hint` of `iter` allows that it has `left` more items.
fn hint_allows(iter: &impl Iterator, left: usize) -> bool {
    let (least, most) = iter.size_hint();
    least <= left && left <= most.unwrap_or(usize::MAX)
}

mod task_1_values {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_values(_exam: Exam) {
        check::example(&VALUES, || {
            let mut values = Values::empty();
            values.insert(7);
            values.insert(2);
            assert_eq!(values.len(), 2, "The set should hold 2 and 7.");
            values.remove(2);
            assert!(!values.contains(2), "The set should not contain 2 once that is removed.");
            assert_eq!(values.only(), Some(7), "7 should be the only value left.");
        });
    }

    #[rstest]
    fn begins_empty_and_can_become_empty(_exam: Exam) {
        VALUES.after(&[]).gives(vec![]);
        VALUES.after(&[Insert(3)]).gives(vec![3]);
        VALUES.after(&[Insert(3), Remove(3)]).gives(vec![]);
    }

    #[rstest]
    fn holds_a_value_only_once(_exam: Exam) {
        VALUES.after(&[Insert(4), Insert(4)]).gives(vec![4]);
        VALUES.after(&[Insert(4), Insert(1), Insert(4), Remove(4)]).gives(vec![1]);
    }

    #[rstest]
    fn removing_an_absent_value_changes_nothing(_exam: Exam) {
        VALUES.after(&[Remove(2)]).gives(vec![]);
        VALUES.after(&[Insert(5), Remove(2)]).gives(vec![5]);
        VALUES.after(&[Insert(5), Insert(1), Remove(1), Remove(1)]).gives(vec![5]);
    }

    #[rstest]
    fn collects_values_in_any_order_with_repeats(_exam: Exam) {
        VALUES.collecting(&[], &[]).gives(vec![]);
        VALUES.collecting(&[6, 2, 6, 9, 2], &[]).gives(vec![2, 6, 9]);
        VALUES.collecting(&[9, 6, 2], &[Remove(9), Insert(2)]).gives(vec![2, 6]);
    }

    #[rstest]
    fn holds_any_value_from_0_to_255(_exam: Exam) {
        for value in [0, 31, 32, 63, 64, 127, 128, 191, 192, 254, 255] {
            VALUES.after(&[Insert(value)]).gives(vec![value]);
            VALUES.after(&[Insert(value), Insert(9)]).keeps_its_contract();
            VALUES.after(&[Insert(9), Insert(value), Remove(value)]).gives(vec![9]);
        }
        VALUES.after(&inserting(&[1, 65, 129, 193])).gives(vec![1, 65, 129, 193]);
        check::extreme_inputs(&VALUES);
    }

    #[rstest]
    fn holds_all_256_values_at_once(_exam: Exam) {
        VALUES.after(&inserting(&every_value())).gives(every_value());
        VALUES.collecting(&every_value().repeat(2), &[]).gives(every_value());
        VALUES.collecting(&every_value(), &[Remove(255)]).gives((0..255).collect());
    }

    #[rstest]
    fn a_clone_is_a_separate_set(_exam: Exam) {
        VALUES.after(&[Insert(2), Insert(5), Remove(2), Insert(200)]).gives(vec![5, 200]);
        check::example(&VALUES, || {
            let mut values = Values::empty();
            values.insert(2);
            values.insert(255);
            let mut copy = values.clone();
            assert!(copy.len() == 2 && copy.contains(255), "A clone should have the same values.");
            copy.remove(2);
            assert!(values.contains(2), "Removing 2 from a clone should not change the first set.");
            values.insert(7);
            assert!(!copy.contains(7), "Inserting 7 in a set should not change its clone.");
            assert!(!format!("{copy:?}").is_empty(), "`{{:?}}` should show something of a set.");
        });
    }

    #[rstest]
    fn sets_with_the_same_values_are_equal(exam: Exam) {
        check::generated_inputs(&EQUALITY, &exam);
        check::extreme_inputs(&EQUALITY);
    }

    #[rstest]
    fn follows_generated_changes(exam: Exam) {
        check::generated_inputs(&VALUES, &exam);
    }
}

mod task_2_iter {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_iter(_exam: Exam) {
        check::example(&ITER, || {
            let values = Values::from_iter([2_u8, 5]);
            let mut iter = values.iter();
            assert_eq!(iter.next(), Some(2), "The smallest value of the set 2, 5 comes first.");
            assert_eq!(iter.next(), Some(5), "The second call should go on from 2 to 5.");
            assert_eq!(iter.next(), None, "The set 2, 5 has no third value.");
        });
    }

    #[rstest]
    fn gives_the_values_in_rising_order(_exam: Exam) {
        ITER.after(&inserting(&[8, 3, 5, 4])).gives(vec![3, 4, 5, 8]);
        ITER.after(&[Insert(1), Insert(2), Insert(3), Remove(1)]).gives(vec![2, 3]);
    }

    #[rstest]
    fn gives_nothing_for_the_empty_set(_exam: Exam) {
        ITER.after(&[]).gives(vec![]);
        ITER.after(&[Insert(6)]).gives(vec![6]);
    }

    #[rstest]
    fn walks_from_0_to_255_and_stays_at_the_end(_exam: Exam) {
        ITER.after(&inserting(&[0, 255])).gives(vec![0, 255]);
        ITER.after(&inserting(&[200, 64, 63])).gives(vec![63, 64, 200]);
        check::extreme_inputs(&ITER);
        check::example(&ITER, || {
            let values = Values::from_iter([2_u8]);
            let mut iter = advanced(values.iter(), 1);
            let is_over = (0..600).all(|_| iter.next().is_none());
            assert!(is_over, "After the last value, each of 600 more calls should give `None`.");
        });
    }

    #[rstest]
    fn each_walk_has_its_own_position(_exam: Exam) {
        ITER.after(&inserting(&[2, 5])).gives(vec![2, 5]);
        check::example(&ITER, || {
            let values = Values::from_iter([2_u8, 5]);
            let mut one = values.iter();
            one.next();
            let mut other = values.iter();
            assert_eq!(other.next(), Some(2), "A second walk of the set 2, 5 should begin at 2.");
            other.next();
            assert_eq!(one.next(), Some(5), "The first walk gave 2, so it should go on to 5.");
        });
    }

    /// `Iterator` gives you these methods. They can be wrong only if you write your own.
    #[rstest]
    fn other_methods_agree_with_next(_exam: Exam) {
        ITER.after(&inserting(&[0, 5, 70, 200])).gives(vec![0, 5, 70, 200]);
        check::example(&ITER, || {
            let values = Values::from_iter([0_u8, 5, 70, 200]);
            for given in 0..=4 {
                let rest = &[0, 5, 70, 200][given..];
                let walk = || advanced(values.iter(), given);
                let when = format!("After {given} calls of `next` for the set 0, 5, 70, 200");
                assert!(hint_allows(&walk(), rest.len()), "{when}, `size_hint` is wrong.");
                assert_eq!(walk().count(), rest.len(), "{when}, `count` is wrong.");
                assert_eq!(walk().last(), rest.last().copied(), "{when}, `last` is wrong.");
                assert_eq!(walk().min(), rest.first().copied(), "{when}, `min` is wrong.");
                assert_eq!(walk().max(), rest.last().copied(), "{when}, `max` is wrong.");
                let mut iter = walk();
                assert_eq!(iter.nth(1), rest.get(1).copied(), "{when}, `nth(1)` is wrong.");
                assert_eq!(iter.next(), rest.get(2).copied(), "{when}, `nth(1)` moves on wrongly.");
            }
        });
    }

    #[rstest]
    fn walks_through_generated_sets(exam: Exam) {
        check::generated_inputs(&ITER, &exam);
    }
}

mod task_3_display {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_display(_exam: Exam) {
        check::example(&DISPLAY, || {
            let values = Values::from_iter([2_u8, 5, 10]);
            assert_eq!(values.to_string(), "{2, 5, 10}", "A set is written between braces.");
        });
    }

    #[rstest]
    fn writes_no_comma_for_one_value_or_none(_exam: Exam) {
        DISPLAY.on(&[]).gives("{}".into());
        DISPLAY.on(&[7]).gives("{7}".into());
    }

    #[rstest]
    fn writes_any_value_in_the_order_of_numbers(_exam: Exam) {
        DISPLAY.on(&[100, 9, 255, 0, 20]).gives("{0, 9, 20, 100, 255}".into());
        DISPLAY.on(&every_value()).keeps_its_contract();
    }

    #[rstest]
    fn writes_generated_sets(exam: Exam) {
        check::generated_inputs(&DISPLAY, &exam);
        check::extreme_inputs(&DISPLAY);
    }
}

mod task_4_parse {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_parse(_exam: Exam) {
        check::example(&PARSE, || {
            let size = "{5, 2}".parse::<Values>().ok().map(|values| values.len());
            assert_eq!(size, Some(2), "This text is a set of two values.");
            let column = "{5; 2}".parse::<Values>().err().map(|error| error.column());
            assert_eq!(column, Some(3), "The `;` cannot come after the 5, and is in column 3.");
        });
    }

    #[rstest]
    fn reads_sets_of_any_size(_exam: Exam) {
        PARSE.reads("{}", &[]);
        PARSE.reads("{7}", &[7]);
        PARSE.reads("{12,3,007}", &[3, 7, 12]);
        PARSE.reads("{0, 000000000000000000000000255}", &[0, 255]);
        let list = format!("{:?}", every_value());
        PARSE.reads(&list.replace('[', "{").replace(']', "}"), &every_value());
    }

    #[rstest]
    fn allows_white_space_but_not_inside_a_number(_exam: Exam) {
        PARSE.reads("  { 1 ,2,  3 }  ", &[1, 2, 3]);
        PARSE.reads("{ }", &[]);
        PARSE.reads("\t{1,\r\n2}\n", &[1, 2]);
        PARSE.refuses("{1 2}", Fault::Unexpected, 4);
        PARSE.refuses("  { 1 ,  x }", Fault::Unexpected, 10);
    }

    #[rstest]
    fn finds_a_character_that_cannot_come_next(_exam: Exam) {
        PARSE.reads("{1, 2}", &[1, 2]);
        for (text, column) in [
            ("1, 2}", 1),
            ("{,1}", 2),
            ("{{1}", 2),
            ("{1,,2}", 4),
            ("{1, 2,}", 7),
            ("{+1}", 2),
            ("{-1}", 2),
            ("{12x}", 4),
            ("{1}}", 4),
            ("{1} 2", 5),
            ("{}{}", 3),
        ] {
            PARSE.refuses(text, Fault::Unexpected, column);
        }
    }

    #[rstest]
    fn finds_that_the_text_ends_too_soon(_exam: Exam) {
        PARSE.reads("{1}", &[1]);
        for (text, column) in [("{1, 2", 6), ("{1,", 4), ("{1  ", 5), ("{", 2), ("", 1), ("  ", 3)]
        {
            PARSE.refuses(text, Fault::Unfinished, column);
        }
    }

    #[rstest]
    fn finds_a_number_that_is_too_large(_exam: Exam) {
        PARSE.reads("{25}", &[25]);
        for number in
            ["256", "0300", "65537", "4294967297", "340282366920938463463374607431768211457"]
        {
            PARSE.refuses(&format!("{{2, {number}}}"), Fault::TooLarge, 5);
        }
    }

    #[rstest]
    fn finds_a_repeated_value(_exam: Exam) {
        PARSE.reads("{1, 11}", &[1, 11]);
        PARSE.refuses("{1, 1}", Fault::Repeated, 5);
        PARSE.refuses("{12, 5, 12, 3}", Fault::Repeated, 9);
        PARSE.refuses("{7, 007}", Fault::Repeated, 5);
    }

    #[rstest]
    fn reports_the_first_of_several_faults(_exam: Exam) {
        PARSE.refuses("{x, 300", Fault::Unexpected, 2);
        PARSE.refuses("{300x}", Fault::TooLarge, 2);
        PARSE.refuses("{1, 300", Fault::TooLarge, 5);
        PARSE.refuses("{4, 4", Fault::Repeated, 5);
        PARSE.refuses("{4, 4 x}", Fault::Repeated, 5);
    }

    /// `\u{a0}` and `\u{3000}` are kinds of white space. Each takes several bytes, as `é` does.
    #[rstest]
    fn counts_columns_in_characters(_exam: Exam) {
        PARSE.refuses("{é}", Fault::Unexpected, 2);
        PARSE.refuses("{1, ٣}", Fault::Unexpected, 5);
        PARSE.refuses("{1²}", Fault::Unexpected, 3);
        PARSE.reads("\u{3000}{1,\u{a0}2}", &[1, 2]);
        PARSE.refuses("{\u{3000}1,\u{a0}x}", Fault::Unexpected, 6);
        PARSE.refuses("{\u{3000}1,\u{a0}1}", Fault::Repeated, 6);
        PARSE.refuses("{\u{3000}\u{a0}256}", Fault::TooLarge, 4);
        PARSE.refuses("{1,\u{3000}", Fault::Unfinished, 5);
        PARSE.refuses("{1,\n x}", Fault::Unexpected, 6);
        PARSE.refuses(&format!("{{{}x}}", " ".repeat(300)), Fault::Unexpected, 302);
    }

    #[rstest]
    fn messages_give_the_column_and_the_kind(_exam: Exam) {
        for column in [5, 17, 400] {
            MESSAGES.in_column(column).keeps_its_contract();
        }
        check::example(&MESSAGES, || {
            let shown = "x".parse::<Values>().err().map(|error| format!("{error:?}"));
            assert!(
                shown.is_some_and(|it| !it.is_empty()),
                "`{{:?}}` should show the error for x."
            );
        });
    }

    #[rstest]
    fn parses_generated_texts(exam: Exam) {
        check::generated_inputs(&PARSE, &exam);
        check::extreme_inputs(&PARSE);
    }
}

mod task_5_all_different {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_all_different(_exam: Exam) {
        check::example(&ALL_DIFFERENT, || {
            let mut domains = [Values::from_iter([1_u8]), Values::from_iter([1_u8, 2, 3])];
            let result = AllDifferent::new(vec![0, 1]).narrow(&mut domains);
            assert!(result.is_ok(), "`narrow` should return Ok, as the variables can be 1 and 2.");
            assert!(!domains[1].contains(1), "Variable 0 is 1, so variable 1 should lose its 1.");
            assert_eq!(domains[1].len(), 2, "Variable 1 can still be 2 or 3.");
        });
    }

    #[rstest]
    fn takes_each_known_value_from_all_the_others(_exam: Exam) {
        ALL_DIFFERENT.on(&first(3), sets("123 2 123")).gives(Some(sets("13 2 13")));
        ALL_DIFFERENT.on(&first(4), sets("1234 4 1234 1")).gives(Some(sets("23 4 23 1")));
        ALL_DIFFERENT.on(&first(2), sets("12 12")).gives(Some(sets("12 12")));
    }

    #[rstest]
    fn looks_only_at_its_own_variables(_exam: Exam) {
        ALL_DIFFERENT.on(&[3, 1], sets("2 123 12 1")).gives(Some(sets("2 23 12 1")));
        ALL_DIFFERENT.on(&[1], sets("1 1")).gives(Some(sets("1 1")));
        ALL_DIFFERENT.on(&[], sets("1 1")).gives(Some(sets("1 1")));
    }

    #[rstest]
    fn two_equal_known_values_are_a_conflict(_exam: Exam) {
        ALL_DIFFERENT.on(&first(3), sets("1 2 3")).gives(Some(sets("1 2 3")));
        ALL_DIFFERENT.on(&first(3), sets("1 2 1")).gives(None);
        ALL_DIFFERENT.on(&first(3), sets("345 2 2")).gives(None);
    }

    #[rstest]
    fn a_variable_with_nothing_left_is_a_conflict(_exam: Exam) {
        ALL_DIFFERENT.on(&first(3), sets("1 123 2")).gives(Some(sets("1 3 2")));
        ALL_DIFFERENT.on(&first(3), sets("1 12 2")).gives(None);
    }

    #[rstest]
    fn keeps_256_variables_different(_exam: Exam) {
        let mut domains: Vec<Set> = (0..300).map(|variable| vec![(variable % 256) as u8]).collect();
        let variables: Vec<usize> = (44..300).collect();
        let known = domains.clone();
        domains[299] = vec![0, 43, 255];
        ALL_DIFFERENT.on(&variables, domains.clone()).gives(Some(known));
        ALL_DIFFERENT.on(&[255, 0, 256], domains).gives(None);
    }

    #[rstest]
    fn narrows_generated_groups(exam: Exam) {
        check::generated_inputs(&ALL_DIFFERENT, &exam);
        check::extreme_inputs(&ALL_DIFFERENT);
    }
}

mod task_6_sum {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_sum(_exam: Exam) {
        check::example(&SUM, || {
            let mut domains = [Values::from_iter([1_u8, 2]), Values::from_iter([1_u8, 3, 4, 9])];
            let result = Sum::new(vec![0, 1], 5).narrow(&mut domains);
            assert!(result.is_ok(), "`narrow` should return Ok, as 1 + 4 makes the total 5.");
            assert!(!domains[1].contains(9), "Variable 1 should lose 9, as even 1 + 9 is above 5.");
            assert!(!domains[1].contains(1), "Variable 1 should lose 1, as even 2 + 1 is below 5.");
            assert_eq!(domains[1].len(), 2, "Variable 1 can still be 3 or 4.");
        });
    }

    #[rstest]
    fn removes_values_that_are_too_large(_exam: Exam) {
        SUM.on(&first(3), 6, sets("123456 123456 123456")).gives(Some(sets("1234 1234 1234")));
    }

    #[rstest]
    fn removes_values_that_are_too_small(_exam: Exam) {
        SUM.on(&first(3), 16, sets("123456 123456 123456")).gives(Some(sets("456 456 456")));
    }

    #[rstest]
    fn allows_repeated_values(_exam: Exam) {
        SUM.on(&first(2), 4, sets("2 1234")).gives(Some(sets("2 2")));
        SUM.on(&first(3), 9, sets("3 3 3")).gives(Some(sets("3 3 3")));
        SUM.on(&first(2), 2, sets("12 12")).gives(Some(sets("1 1")));
    }

    #[rstest]
    fn known_values_must_make_the_total_exactly(_exam: Exam) {
        SUM.on(&first(3), 7, sets("1 2 4")).gives(Some(sets("1 2 4")));
        for total in [6, 8, 0] {
            SUM.on(&first(3), total, sets("1 2 4")).gives(None);
        }
    }

    #[rstest]
    fn a_total_that_is_out_of_reach_is_a_conflict(_exam: Exam) {
        SUM.on(&first(2), 6, sets("23 23")).gives(Some(sets("3 3")));
        SUM.on(&first(2), 7, sets("23 23")).gives(None);
        SUM.on(&first(2), 3, sets("23 23")).gives(None);
        SUM.on(&first(2), 5, sets("2 19")).gives(None);
    }

    #[rstest]
    fn adds_up_only_its_own_variables(_exam: Exam) {
        SUM.on(&[3, 1], 5, sets("9 1234 19 1")).gives(Some(sets("9 4 19 1")));
        SUM.on(&[1], 2, sets("123 123")).gives(Some(sets("123 2")));
    }

    #[rstest]
    fn adds_up_to_any_total(_exam: Exam) {
        SUM.on(&first(2), 0, sets("01 02")).gives(Some(sets("0 0")));
        SUM.on(&first(2), 256 + 3, sets("1 2")).gives(None);
        SUM.on(&first(2), u32::MAX, sets("1 2")).gives(None);
        SUM.on(&first(2), 300, vec![vec![45, 200], vec![0, 100, 255]]).keeps_its_contract();
        let mut domains = vec![vec![255]; 260];
        domains[259] = vec![0, 254, 255];
        SUM.on(&first(260), 260 * 255, domains).gives(Some(vec![vec![255]; 260]));
    }

    #[rstest]
    fn narrows_generated_sums(exam: Exam) {
        check::generated_inputs(&SUM, &exam);
        check::extreme_inputs(&SUM);
    }
}

/// The rule that a variable is not 1.
#[derive(Clone, Debug)]
struct NotOne(usize);

impl Constraint for NotOne {
    fn narrow(&self, domains: &mut [Values]) -> Result<(), Conflict> {
        domains[self.0].remove(1);
        if domains[self.0].is_empty() { Err(Conflict) } else { Ok(()) }
    }
}

/// From here on, `Spec::with` adds a constraint of the suite's own, which your code has never seen.
mod task_7_problem {
    use super::*;
    use pretty_assertions::assert_eq;

    /// The rule that every variable is 0. If it is slow, it removes one value in each call.
    #[derive(Clone, Debug)]
    struct AllZero {
        is_slow: bool,
    }

    impl Constraint for AllZero {
        fn narrow(&self, domains: &mut [Values]) -> Result<(), Conflict> {
            for domain in domains {
                if !domain.contains(0) {
                    return Err(Conflict);
                }
                if !self.is_slow {
                    *domain = Values::from_iter([0_u8]);
                } else if domain.len() > 1 {
                    let other = (1..=255).find(|&value| domain.contains(value)).ok_or(Conflict)?;
                    domain.remove(other);
                    break;
                }
            }
            Ok(())
        }
    }

    #[rstest]
    fn example_of_problem(_exam: Exam) {
        check::example(&PROBLEM, || {
            let mut problem = Problem::new(vec![Values::from_iter([1_u8, 2])]);
            problem.require(NotOne(0));
            let mut domains = problem.domains();
            assert!(problem.propagate(&mut domains).is_ok(), "`propagate` should return Ok for 2.");
            assert_eq!(domains[0].only(), Some(2), "The constraint `NotOne` removes the 1.");
        });
    }

    #[rstest]
    fn uses_every_constraint(_exam: Exam) {
        PROBLEM.on(Spec::new(sets("12 3"))).gives(Some(sets("12 3")));
        let spec = Spec::new(sets("12 12 12 12"));
        let spec = spec.with(Rule::rising(&[0, 1])).with(Rule::rising(&[3, 2]));
        PROBLEM.on(spec).gives(Some(sets("1 2 2 1")));
    }

    #[rstest]
    fn goes_on_until_nothing_changes(_exam: Exam) {
        for pairs in [[[0, 1], [1, 2], [2, 3]], [[2, 3], [1, 2], [0, 1]]] {
            let mut spec = Spec::new(sets("1234 1234 1234 1234"));
            for pair in pairs {
                spec = spec.with(Rule::rising(&pair));
            }
            PROBLEM.on(spec).gives(Some(sets("1 2 3 4")));
        }
        let spec = Spec::new(sets("123456")).with_slow(Rule::within(0, &[1, 6]));
        PROBLEM.on(spec).gives(Some(sets("16")));
    }

    #[rstest]
    fn passes_a_conflict_on(_exam: Exam) {
        let spec = Spec::new(sets("12 12")).with_test(Rule::equal(&[0, 1]));
        PROBLEM.starting_from(spec.clone(), sets("2 2")).gives(Some(sets("2 2")));
        PROBLEM.starting_from(spec.clone(), sets("1 2")).gives(None);
        PROBLEM.on(spec.with(Rule::rising(&[0, 1]))).gives(None);
    }

    #[rstest]
    fn narrows_the_domains_that_it_is_given(_exam: Exam) {
        let spec = Spec::new(sets("123 123")).with(Rule::equal(&[0, 1]));
        PROBLEM.starting_from(spec.clone(), sets("2 123")).gives(Some(sets("2 2")));
        PROBLEM.starting_from(spec, sets("123 13")).gives(Some(sets("13 13")));
    }

    #[rstest]
    fn an_empty_domain_is_a_conflict(_exam: Exam) {
        PROBLEM.on(Spec::new(vec![])).gives(Some(vec![]));
        PROBLEM.on(Spec::new(sets("12 !"))).gives(None);
        PROBLEM.starting_from(Spec::new(sets("12 12")), sets("12 !")).gives(None);
        PROBLEM.on(Spec::new(sets("! 12")).with(Rule::equal(&[0, 1]))).gives(None);
    }

    #[rstest]
    fn takes_300_constraints_or_300_rounds(_exam: Exam) {
        let mut wide = Spec::new(vec![vec![1, 2]; 300]);
        for variable in 0..300 {
            wide = wide.with(Rule::within(variable, &[2]));
        }
        PROBLEM.on(wide).gives(Some(vec![vec![2]; 300]));
        let long = Spec::new(vec![(0..=150).collect(); 2]).with_slow(Rule::sum(&[0, 1], 300));
        PROBLEM.on(long).gives(Some(vec![vec![150]; 2]));
    }

    #[rstest]
    fn takes_1200_rounds_or_76000_values(_exam: Exam) {
        let slow = Spec::new(vec![every_value()]).with_slow(Rule::within(0, &[0]));
        PROBLEM.starting_from(slow, sets("012")).gives(Some(sets("0")));
        check::example(&PROBLEM, || {
            for (variables, is_slow) in [(5, true), (300, false)] {
                let mut problem = Problem::new(vec![Values::from_iter(every_value()); variables]);
                problem.require(AllZero { is_slow });
                let mut domains = problem.domains();
                let is_ok = problem.propagate(&mut domains).is_ok();
                assert!(
                    is_ok && domains[variables - 1].len() == 1,
                    "{variables} variables start with 256 values each, and must all be 0. \
                     `propagate` should go on until they are, however many rounds that takes."
                );
            }
        });
    }

    #[rstest]
    fn propagates_in_generated_problems(exam: Exam) {
        check::generated_inputs(&PROBLEM, &exam);
        check::extreme_inputs(&PROBLEM);
    }
}

mod task_8_solutions {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_solutions(_exam: Exam) {
        SOLUTIONS.all_of(Spec::new(sets("12 7"))).gives(2);
        check::example(&SOLUTIONS, || {
            let problem =
                Problem::new(vec![Values::from_iter([1_u8, 2]), Values::from_iter([7_u8])]);
            let mut solutions: Vec<Vec<u8>> = problem.solutions().take(3).collect();
            solutions.sort();
            assert_eq!(
                solutions,
                [[1, 7], [2, 7]],
                "With no constraints, each choice is a solution."
            );
        });
    }

    #[rstest]
    fn gives_every_solution_once(_exam: Exam) {
        SOLUTIONS.all_of(Spec::new(sets("12345 012"))).gives(15);
        SOLUTIONS.all_of(Spec::new(sets("1234 1234 1234")).with(Rule::rising(&[2, 0, 1]))).gives(4);
    }

    #[rstest]
    fn goes_on_after_a_wrong_guess(_exam: Exam) {
        for total in [3, 6, 9] {
            let spec = Spec::new(sets("123 123 123")).with_test(Rule::equal(&first(3)));
            SOLUTIONS.all_of(spec.with_test(Rule::sum(&first(3), total))).gives(1);
        }
    }

    #[rstest]
    fn gives_nothing_if_there_is_no_solution(_exam: Exam) {
        let all_differ = |text| Spec::new(sets(text)).with_test(Rule::different(&first(3)));
        SOLUTIONS.all_of(all_differ("12 12 123")).gives(2);
        SOLUTIONS.all_of(all_differ("12 12 12")).gives(0);
        SOLUTIONS.all_of(Spec::new(sets("12 ! 12"))).gives(0);
    }

    /// A problem with no variables has one solution, which is the empty list.
    #[rstest]
    fn tests_a_problem_that_needs_no_guess(_exam: Exam) {
        SOLUTIONS.all_of(Spec::new(sets("1 2")).with_test(Rule::rising(&[0, 1]))).gives(1);
        SOLUTIONS.all_of(Spec::new(sets("2 1")).with_test(Rule::rising(&[0, 1]))).gives(0);
        SOLUTIONS.all_of(Spec::new(vec![])).gives(1);
    }

    /// This problem has more than two thousand million solutions.
    #[rstest]
    fn finds_only_the_solutions_that_are_asked_for(_exam: Exam) {
        let mut spec = Spec::new(vec![vec![1, 2, 3]; 24]);
        for pair in first(24).chunks(2) {
            spec = spec.with(Rule::different(pair));
        }
        SOLUTIONS.works_only_when_asked(40, spec);
        SOLUTIONS.does_not_look_ahead();
    }

    /// One guess and propagation settle all 24 variables. Guesses alone take millions of tries.
    #[rstest]
    fn propagates_before_each_guess(_exam: Exam) {
        let mut spec = Spec::new(vec![vec![1, 2]; 24]);
        for pair in first(24).windows(2) {
            spec = spec.with(Rule::different(pair));
        }
        SOLUTIONS.finds(2, spec);
        SOLUTIONS.propagates_fully_before_each_guess();
    }

    #[rstest]
    fn counts_more_than_1000_solutions(_exam: Exam) {
        SOLUTIONS
            .all_of(Spec::new(vec![vec![1, 2, 3]; 6]).with(Rule::even_sum(&[0, 5])))
            .gives(405);
        SOLUTIONS.all_of(Spec::new(vec![every_value()])).gives(256);
        SOLUTIONS.all_of(Spec::new(vec![(1..=11).collect(); 3])).gives(1331);
    }

    #[rstest]
    fn makes_more_than_255_guesses_in_a_row(_exam: Exam) {
        let pair_at = |last: usize| {
            Spec::new(vec![vec![1, 2]; last + 1]).with(Rule::different(&[last - 1, last]))
        };
        SOLUTIONS.finds(2, pair_at(23));
        SOLUTIONS.finds_deep_down(2, pair_at(257));
    }

    #[rstest]
    fn each_search_has_its_own_position(_exam: Exam) {
        SOLUTIONS.all_of(Spec::new(sets("12 12"))).gives(4);
        check::example(&SOLUTIONS, || {
            let problem = Problem::new(vec![Values::from_iter([1_u8, 2]); 2]);
            let mut one = advanced(problem.solutions(), 1);
            let mut other = problem.solutions();
            for call in 1..=5 {
                let when = format!("Two searches share a problem with 4 solutions. Call {call} of");
                assert_eq!(other.next().is_some(), call <= 4, "{when} the second is wrong.");
                assert_eq!(one.next().is_some(), call <= 3, "{when} the paused first is wrong.");
            }
        });
    }

    /// `Iterator` gives you these methods. They can be wrong only if you write your own.
    #[rstest]
    fn other_methods_agree_with_the_search(_exam: Exam) {
        SOLUTIONS.all_of(Spec::new(sets("12 123"))).gives(6);
        check::example(&SOLUTIONS, || {
            let domains = vec![Values::from_iter([1_u8, 2]), Values::from_iter([1_u8, 2, 3])];
            let mut problem = Problem::new(domains);
            problem.require(NotOne(1));
            for left in 0..=4 {
                let search = || advanced(problem.solutions(), 4 - left);
                let when = format!("With {left} of 4 solutions left");
                assert!(hint_allows(&search(), left), "{when}, `size_hint` is wrong.");
                assert_eq!(search().count(), left, "{when}, `count` is wrong.");
                assert_eq!(search().nth(1).is_some(), left > 1, "{when}, `nth(1)` is wrong.");
            }
        });
    }

    #[rstest]
    fn solves_generated_problems(exam: Exam) {
        check::generated_inputs(&SOLUTIONS, &exam);
        check::extreme_inputs(&SOLUTIONS);
    }
}

mod task_9_jigsaw {
    use super::*;
    use pretty_assertions::assert_eq;

    const REGIONS: &str = "0001 2011 2231 2333";

    #[rstest]
    fn example_of_jigsaw(_exam: Exam) {
        check::example(&JIGSAW, || {
            let problem = jigsaw(2, &[0, 0, 1, 1], &[None, None, None, Some(2)]);
            assert_eq!(problem.domains().len(), 4, "A 2x2 has four cells, and so four variables.");
            assert!(allows(&problem, "21 12"), "The problem should allow the rows 21 and 12.");
            assert!(!allows(&problem, "12 12"), "Its columns should refuse the rows 12 and 12.");
        });
    }

    #[rstest]
    fn regions_take_the_place_of_boxes(_exam: Exam) {
        let blank = Model::jigsaw(REGIONS, ".... .... .... ....");
        JIGSAW.allows(&blank, &digits("1234 2413 3142 4321"));
        JIGSAW.refuses(&blank, &digits("1234 4321 2143 3412"));
    }

    #[rstest]
    fn rows_and_columns_count_too(_exam: Exam) {
        let rows = Model::jigsaw("0000 1111 2222 3333", ".... .... .... ....");
        JIGSAW.allows(&rows, &digits("1234 2341 3412 4123"));
        JIGSAW.refuses(&rows, &digits("1234 1234 1234 1234"));
        let columns = Model::jigsaw("0123 0123 0123 0123", ".... .... .... ....");
        JIGSAW.refuses(&columns, &digits("1111 2222 3333 4444"));
    }

    #[rstest]
    fn a_jigsaw_keeps_its_givens(_exam: Exam) {
        let values = digits("1234 2413 3142 4321");
        JIGSAW.allows(&Model::jigsaw(REGIONS, ".2.. .... .... ...1"), &values);
        JIGSAW.refuses(&Model::jigsaw(REGIONS, ".... .... .... ...2"), &values);
        JIGSAW.refuses(&Model::jigsaw(REGIONS, "11.. .... .... ...."), &values);
    }

    /// Each region is a diagonal that goes on at the other side of the grid.
    #[rstest]
    #[case::of_1x1(1)]
    #[case::of_5x5(5)]
    #[case::of_17x17(17)]
    fn makes_a_jigsaw(_exam: Exam, #[case] size: usize) {
        let cells = || 0..size * size;
        let regions = cells().map(|cell| (cell % size + size - cell / size) % size).collect();
        let values: Vec<u8> = cells().map(|cell| ((cell / size + cell) % size + 1) as u8).collect();
        let mut givens = vec![None; size * size];
        givens[size * size - 1] = values.last().copied();
        JIGSAW.allows(&Model::Jigsaw { size, regions, givens }, &values);
    }

    /// The regions are the rows, but the last two have exchanged one cell.
    #[rstest]
    fn the_last_regions_of_a_25x25_count(_exam: Exam) {
        let mut regions: Vec<usize> = (0..625).map(|cell| cell / 25).collect();
        regions.swap(599, 624);
        let model = Model::Jigsaw { size: 25, regions, givens: vec![None; 625] };
        JIGSAW.refuses(&model, &solved_sudoku(5, 5));
    }

    #[rstest]
    fn makes_generated_jigsaws(exam: Exam) {
        check::generated_inputs(&JIGSAW, &exam);
        check::extreme_inputs(&JIGSAW);
    }

    #[rstest]
    fn your_search_solves_a_jigsaw(_exam: Exam) {
        search_in!(JIGSAW).all_of(Spec::of(Model::jigsaw(REGIONS, "1234 .... .... ...."))).gives(4);
    }
}

mod task_10_classic {
    use super::*;

    #[rstest]
    fn example_of_classic(_exam: Exam) {
        check::example(&CLASSIC, || {
            let problem = classic(2, 2, &[None; 16]);
            let right = "1234 3412 2143 4321";
            assert!(allows(&problem, right), "A blank 4x4 should allow the rows {right}.");
            let wrong = "1234 2341 3412 4123";
            assert!(!allows(&problem, wrong), "Its boxes should refuse the rows {wrong}.");
        });
    }

    #[rstest]
    fn rows_columns_boxes_and_givens_all_count(_exam: Exam) {
        CLASSIC
            .allows(&Model::classic(2, 2, ".2.. .... .... ...1"), &digits("1234 3412 2143 4321"));
        CLASSIC
            .refuses(&Model::classic(2, 2, ".... .... .... ...2"), &digits("1234 3412 2143 4321"));
        for wrong in ["1234 2341 3412 4123", "1234 3412 1234 3412", "1313 2424 3131 4242"] {
            CLASSIC.refuses(&Model::blank(2, 2), &digits(wrong));
        }
    }

    #[rstest]
    #[case::wide(2, 3)]
    #[case::tall(3, 2)]
    fn boxes_need_not_be_square(_exam: Exam, #[case] height: usize, #[case] width: usize) {
        CLASSIC.allows(&Model::blank(height, width), &solved_sudoku(height, width));
        CLASSIC.refuses(&Model::blank(height, width), &solved_sudoku(width, height));
    }

    #[rstest]
    fn boxes_may_have_any_shape(_exam: Exam) {
        for (height, width) in [(1, 1), (1, 3), (3, 1), (2, 4), (4, 2), (2, 5), (5, 2), (4, 3)] {
            CLASSIC.allows(&Model::blank(height, width), &solved_sudoku(height, width));
        }
    }

    #[rstest]
    #[case::of_9x9(3, 3)]
    #[case::of_25x25(5, 5)]
    fn makes_a_sudoku(_exam: Exam, #[case] height: usize, #[case] width: usize) {
        let values = solved_sudoku(height, width);
        let mut givens = vec![None; values.len()];
        givens[values.len() - 1] = values.last().copied();
        CLASSIC.allows(&Model::Classic { box_height: height, box_width: width, givens }, &values);
    }

    #[rstest]
    fn makes_generated_sudokus(exam: Exam) {
        check::generated_inputs(&CLASSIC, &exam);
        check::extreme_inputs(&CLASSIC);
    }

    /// In a thermometer Sudoku, the values rise along a line of cells.
    #[rstest]
    fn your_search_solves_a_sudoku_with_a_new_rule(_exam: Exam) {
        let thermometer = Spec::of(Model::blank(2, 2)).with(Rule::rising(&[0, 1, 5, 6]));
        search_in!(CLASSIC).all_of(thermometer).keeps_its_contract();
        let six = Model::classic(2, 3, "...... .14.6. 5..62. .6...1 .3.... .....4");
        search_in!(CLASSIC).finds(1, Spec::of(six));
    }
}

mod task_11_killer {
    use super::*;

    #[rstest]
    fn example_of_killer(_exam: Exam) {
        check::example(&KILLER, || {
            let problem = killer(2, 2, &[Cage { cells: vec![0, 1], total: 3 }]);
            let right = "1234 3412 2143 4321";
            assert!(allows(&problem, right), "A cage of 1 + 2 = 3 should allow the rows {right}.");
            let wrong = "3412 1234 2143 4321";
            assert!(!allows(&problem, wrong), "That cage should refuse the rows {wrong}.");
        });
    }

    #[rstest]
    fn each_cage_makes_its_total(_exam: Exam) {
        let values = digits("1234 3412 2143 4321");
        KILLER
            .allows(&Model::killer(2, 2, &[(&[0, 1], 3), (&[11, 14, 15], 6), (&[5], 4)]), &values);
        KILLER.refuses(&Model::killer(2, 2, &[(&[0, 1], 3), (&[11, 14, 15], 7)]), &values);
        KILLER.refuses(&Model::killer(2, 2, &[(&[5], 3), (&[0, 1], 3)]), &values);
    }

    /// Cells 1 and 7, and cells 5 and 10, share no row, column or box.
    #[rstest]
    fn no_value_is_in_a_cage_twice(_exam: Exam) {
        let values = digits("1234 3412 2143 4321");
        KILLER.allows(&Model::killer(2, 2, &[(&[1, 2, 3], 9)]), &values);
        KILLER.refuses(&Model::killer(2, 2, &[(&[5, 6, 10], 9)]), &values);
        KILLER.refuses(&Model::killer(2, 2, &[(&[1, 7], 4)]), &values);
    }

    #[rstest]
    fn cages_may_overlap(_exam: Exam) {
        let values = digits("1234 3412 2143 4321");
        KILLER.allows(&Model::killer(2, 2, &[(&[0, 1], 3), (&[1, 2], 5)]), &values);
        KILLER.refuses(&Model::killer(2, 2, &[(&[0, 1], 4), (&[1, 2], 5)]), &values);
        KILLER.refuses(&Model::killer(2, 2, &[(&[0, 1], 3), (&[1, 2], 6)]), &values);
    }

    #[rstest]
    fn the_rules_of_sudoku_still_hold(_exam: Exam) {
        KILLER.allows(&Model::killer(2, 3, &[]), &solved_sudoku(2, 3));
        KILLER.refuses(&Model::killer(2, 2, &[]), &digits("1234 2341 3412 4123"));
    }

    #[rstest]
    fn a_total_may_be_above_255(_exam: Exam) {
        let last_row: Vec<usize> = (552..576).collect();
        KILLER.allows(&Model::killer(4, 6, &[(&last_row, 300)]), &solved_sudoku(4, 6));
        KILLER.refuses(&Model::killer(4, 6, &[(&last_row, 301)]), &solved_sudoku(4, 6));
    }

    #[rstest]
    fn makes_generated_killers(exam: Exam) {
        check::generated_inputs(&KILLER, &exam);
        check::extreme_inputs(&KILLER);
    }

    #[rstest]
    fn your_search_solves_a_killer(_exam: Exam) {
        let cages: [(&[usize], u32); 4] =
            [(&[0, 1], 3), (&[2, 6, 7], 6), (&[4, 8], 5), (&[11, 14, 15], 6)];
        search_in!(SUM, KILLER).all_of(Spec::of(Model::killer(2, 2, &cages))).keeps_its_contract();
    }
}

mod task_12_colouring {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_colouring(_exam: Exam) {
        check::example(&COLOURING, || {
            let problem = colouring(3, &[(0, 1)], 2);
            assert_eq!(problem.domains().len(), 3, "Three countries are three variables.");
            assert!(allows(&problem, "122"), "Countries 1 and 2 should be allowed one colour.");
            assert!(!allows(&problem, "221"), "Neighbours 0 and 1 should be refused one colour.");
        });
    }

    #[rstest]
    fn only_neighbours_must_differ(_exam: Exam) {
        let star = Model::colouring(4, &[(0, 1), (2, 0), (0, 3), (1, 0)], 2);
        COLOURING.allows(&star, &[1, 2, 2, 2]);
        COLOURING.refuses(&star, &[1, 2, 1, 2]);
    }

    #[rstest]
    fn a_country_with_no_border_has_any_colour(_exam: Exam) {
        COLOURING.allows(&Model::colouring(3, &[(0, 1)], 3), &[1, 3, 3]);
        COLOURING.refuses(&Model::colouring(3, &[(0, 1)], 3), &[1, 3, 4]);
        COLOURING.refuses(&Model::colouring(1, &[], 0), &[1]);
        COLOURING.allows(&Model::colouring(0, &[], 3), &[]);
    }

    #[rstest]
    fn takes_300_countries_or_255_colours(_exam: Exam) {
        let borders: Vec<(usize, usize)> = (1..300).map(|country| (country - 1, country)).collect();
        let mut colours = [1, 2].repeat(150);
        COLOURING.allows(&Model::colouring(300, &borders, 2), &colours);
        colours[299] = 1;
        COLOURING.refuses(&Model::colouring(300, &borders, 2), &colours);
        COLOURING.allows(&Model::colouring(2, &[(0, 1)], 255), &[255, 1]);
    }

    #[rstest]
    fn makes_generated_maps(exam: Exam) {
        check::generated_inputs(&COLOURING, &exam);
        check::extreme_inputs(&COLOURING);
    }

    /// Five countries in a ring need three colours.
    #[rstest]
    fn your_search_colours_a_map(_exam: Exam) {
        let ring = [(0, 1), (1, 2), (2, 3), (3, 4), (4, 0)];
        search_in!(COLOURING).all_of(Spec::of(Model::colouring(5, &ring, 3))).gives(30);
        search_in!(COLOURING).all_of(Spec::of(Model::colouring(5, &ring, 2))).gives(0);
    }
}

mod task_13_timetable {
    use super::*;

    #[rstest]
    fn example_of_timetable(_exam: Exam) {
        check::example(&TIMETABLE, || {
            let problem = timetable(vec![Values::from_iter([1_u8, 2]); 2], &[], &[(0, 1)]);
            assert!(allows(&problem, "12"), "The order should allow the times 1 and then 2.");
            assert!(!allows(&problem, "22"), "The order should refuse the times 2 and 2.");
        });
    }

    #[rstest]
    fn each_exam_is_at_one_of_its_own_times(_exam: Exam) {
        TIMETABLE.allows(&Model::timetable(sets("13 0 25"), &[], &[]), &[3, 0, 2]);
        TIMETABLE.refuses(&Model::timetable(sets("13 0 25"), &[], &[]), &[2, 0, 2]);
    }

    #[rstest]
    fn no_student_has_two_exams_at_once(_exam: Exam) {
        let exams =
            Model::timetable(sets("123 123 123 123"), &[&[2, 0, 1], &[], &[3], &[3, 1]], &[]);
        TIMETABLE.allows(&exams, &[1, 2, 3, 1]);
        TIMETABLE.refuses(&exams, &[1, 3, 3, 1]);
        TIMETABLE.refuses(&exams, &[1, 2, 3, 2]);
    }

    #[rstest]
    fn the_first_of_a_pair_comes_strictly_earlier(_exam: Exam) {
        let exams = Model::timetable(sets("1234 1234 1234"), &[], &[(2, 0), (0, 1)]);
        TIMETABLE.allows(&exams, &[2, 4, 1]);
        TIMETABLE.refuses(&exams, &[2, 2, 1]);
        TIMETABLE.refuses(&exams, &[2, 4, 3]);
    }

    #[rstest]
    fn your_constraint_keeps_the_contract_of_narrow(exam: Exam) {
        check::generated_inputs(&ORDER, &exam);
        check::extreme_inputs(&ORDER);
    }

    #[rstest]
    fn takes_300_exams_and_times_from_0_to_255(_exam: Exam) {
        let mut times = vec![vec![0]; 300];
        times[298] = vec![0, 255];
        times[299] = vec![0, 255];
        let exams = Model::timetable(times.clone(), &[&[0, 299]], &[(298, 299)]);
        let ending = |last_two: [u8; 2]| [&[0; 298][..], &last_two].concat();
        TIMETABLE.allows(&exams, &ending([0, 255]));
        TIMETABLE.refuses(&exams, &ending([255, 255]));
        let mut students: Vec<&[usize]> = vec![&[0]; 300];
        students.push(&[0, 298]);
        TIMETABLE.refuses(&Model::timetable(times, &students, &[]), &ending([0, 255]));
        let two = Model::timetable(vec![vec![0, 255]; 2], &[], &[(0, 1)]);
        TIMETABLE.refuses(&two, &[0, 0]);
        TIMETABLE.refuses(&two, &[255, 0]);
    }

    #[rstest]
    fn makes_generated_timetables(exam: Exam) {
        check::generated_inputs(&TIMETABLE, &exam);
        check::extreme_inputs(&TIMETABLE);
    }

    #[rstest]
    fn your_search_makes_a_timetable(_exam: Exam) {
        let exams = Model::timetable(sets("1234 1234 24 134"), &[&[0, 2, 3]], &[(0, 1), (3, 1)]);
        search_in!(ORDER, TIMETABLE).all_of(Spec::of(exams)).keeps_its_contract();
        let circle = Model::timetable(sets("123 123"), &[], &[(0, 1), (1, 0)]);
        search_in!(ORDER, TIMETABLE).all_of(Spec::of(circle)).gives(0);
        let no_time = Model::timetable(sets("12 !"), &[&[0, 1]], &[(0, 1)]);
        search_in!(ORDER, TIMETABLE).all_of(Spec::of(no_time)).gives(0);
    }
}

/// The calls that the harness asks for. Each takes plain values and returns plain values, so no
/// result depends on your fields. Only `compare` uses your `==`.
mod calls {
    use std::error::Error;

    use sudoku_harness::tasks::types::{
        History, Propagated, Question, Refusal, Seen, Stranger, Taker, Verdict, members,
    };

    use super::*;

    fn values_of(set: &[u8]) -> Values {
        let mut values = Values::empty();
        for &value in set {
            values.insert(value);
        }
        values
    }

    fn domains_of(sets: &[Set]) -> Vec<Values> {
        sets.iter().map(|set| values_of(set)).collect()
    }

    fn set_of(values: &Values) -> Set {
        members(&|value| values.contains(value))
    }

    fn sets_of(domains: &[Values]) -> Vec<Set> {
        domains.iter().map(set_of).collect()
    }

    fn replay(history: &History) -> Values {
        let mut values = match &history.collected {
            Some(collected) => collected.iter().copied().collect(),
            None => Values::empty(),
        };
        for step in &history.steps {
            match *step {
                Insert(value) => values.insert(value),
                Remove(value) => values.remove(value),
            }
        }
        values
    }

    pub fn look_at(history: &History) -> Seen {
        let values = replay(history);
        Seen {
            members: set_of(&values),
            len: values.len(),
            is_empty: values.is_empty(),
            only: values.only(),
        }
    }

    pub fn compare(one: &History, other: &History) -> [bool; 2] {
        let one = replay(one);
        let other = replay(other);
        [one == other, one != other]
    }

    pub fn walk(history: &History, calls: usize) -> Vec<Option<u8>> {
        let values = replay(history);
        let mut iter = values.iter();
        (0..calls).map(|_| iter.next()).collect()
    }

    pub fn write(history: &History) -> String {
        format!("{}", replay(history))
    }

    pub fn parse(text: &str) -> Result<Set, usize> {
        text.parse().map(|values| set_of(&values)).map_err(|error: ParseError| error.column())
    }

    pub fn refusal(text: &str) -> Option<Refusal> {
        let error = text.parse::<Values>().err()?;
        Some(Refusal { column: error.column(), message: (&error as &dyn Error).to_string() })
    }

    fn narrow(constraint: &dyn Constraint, sets: &[Set]) -> Option<Vec<Set>> {
        let mut domains = domains_of(sets);
        constraint.narrow(&mut domains).ok()?;
        Some(sets_of(&domains))
    }

    pub fn all_different(variables: &[usize], sets: &[Set]) -> Option<Vec<Set>> {
        narrow(&AllDifferent::new(variables.to_vec()), sets)
    }

    pub fn sum(variables: &[usize], total: u32, sets: &[Set]) -> Option<Vec<Set>> {
        narrow(&Sum::new(variables.to_vec(), total), sets)
    }

    /// A constraint that your code has never seen. The harness decides what it removes.
    #[derive(Clone, Debug)]
    struct SuitesOwn(Stranger);

    impl Constraint for SuitesOwn {
        fn narrow(&self, domains: &mut [Values]) -> Result<(), Conflict> {
            let removals = self.0.narrow(&|variable, value| domains[variable].contains(value));
            for (variable, value) in removals.ok_or(Conflict)? {
                domains[variable].remove(value);
            }
            Ok(())
        }
    }

    fn problem_of(spec: &Spec) -> Problem {
        let mut problem = match &spec.model {
            Some(model) => make(model),
            None => Problem::new(domains_of(&spec.domains)),
        };
        for stranger in &spec.strangers {
            problem.require(SuitesOwn(stranger.clone()));
        }
        problem
    }

    pub fn propagate(spec: &Spec, start: &[Set]) -> Propagated {
        let problem = problem_of(spec);
        let mut domains = domains_of(start);
        let narrowed = problem.propagate(&mut domains).ok().map(|()| sets_of(&domains));
        Propagated { domains: sets_of(&problem.domains()), narrowed }
    }

    pub fn search(spec: &Spec, take: Taker<'_>) -> Vec<Option<Vec<u8>>> {
        take(&mut problem_of(spec).solutions())
    }

    fn make(model: &Model) -> Problem {
        match model.clone() {
            Model::Jigsaw { size, regions, givens } => jigsaw(size, &regions, &givens),
            Model::Classic { box_height, box_width, givens } => {
                classic(box_height, box_width, &givens)
            }
            Model::Killer { box_height, box_width, cages } => {
                let cages = cages.into_iter().map(|(cells, total)| Cage { cells, total });
                killer(box_height, box_width, &cages.collect::<Vec<Cage>>())
            }
            Model::Colouring { countries, borders, colours } => {
                colouring(countries, &borders, colours)
            }
            Model::Timetable { times, students, order } => {
                timetable(domains_of(&times), &students, &order)
            }
        }
    }

    pub fn ask(model: &Model, questions: &[Question]) -> Vec<Verdict> {
        let problem = make(model);
        let start = problem.domains();
        questions.iter().map(|question| verdict(&problem, &start, question)).collect()
    }

    fn verdict(
        problem: &Problem,
        start: &[Values],
        Question { values, kept }: &Question,
    ) -> Verdict {
        if start.len() != values.len() {
            return Verdict::Variables(start.len());
        }
        let lacking = |domains: &[Values]| {
            (0..values.len()).find(|&variable| !domains[variable].contains(values[variable]))
        };
        if let Some(variable) = lacking(start) {
            return Verdict::NotInDomain(variable);
        }
        let mut domains = Vec::new();
        for (set, whole) in kept.iter().zip(start) {
            let mut domain = Values::empty();
            for &value in set {
                if whole.contains(value) {
                    domain.insert(value);
                }
            }
            domains.push(domain);
        }
        if problem.propagate(&mut domains).is_err() {
            return Verdict::Conflict;
        }
        lacking(&domains).map_or(Verdict::Allowed, Verdict::Removed)
    }
}
