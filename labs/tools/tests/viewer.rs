//! What a page holds before any script runs. The script is tested in a browser, under .ci/browser.

use std::collections::BTreeSet;

use sudoku_kit::steps::{Reason, Step, Trace};
use sudoku_kit::{Cell, Grid, Shape};
use sudoku_tools::viewer::{legend, page};

const CORNER: Cell = Cell::new(0, 0);

fn trace(shape: Shape, steps: impl IntoIterator<Item = Step>) -> Trace {
    let mut start = Grid::empty(shape);
    shape.cells().for_each(|cell| start.set(cell, shape.values().collect()));
    Trace { start, steps: steps.into_iter().collect() }
}

fn guess() -> Step {
    let removed = vec![(CORNER, 2), (CORNER, 3), (CORNER, 4)];
    Step { reason: Reason::Guess { cell: CORNER, value: 1 }, removed }
}

#[test]
fn opens_on_the_first_unjustified_step() {
    let slip =
        |value| Step { reason: Reason::Unjustified, removed: vec![(Cell::new(3, 3), value)] };
    let html = page("", "", &trace(Shape::FOUR, [guess(), slip(2), slip(3)]));
    assert!(html.contains(r#"data-opens-at="2" data-still="2""#));
    assert!(html.contains(r#"<div class="lane blamed">"#));
    assert!(html.contains(">Not justified: r4c4 lost 2, and no rule allows that.</p>"));
}

#[test]
fn a_sound_trace_opens_at_the_start_and_prints_its_end() {
    let html = page("", "", &trace(Shape::FOUR, [guess()]));
    assert!(html.contains(r#"data-opens-at="0" data-still="2""#));
    assert!(!html.contains("First wrong step"));
}

#[test]
fn text_stays_text() {
    let html = page("</title><b>", "a <i> & \"b\"", &trace(Shape::FOUR, []));
    assert!(html.contains("<title>&lt;/title&gt;&lt;b&gt;</title>"));
    assert!(html.contains("a &lt;i&gt; &amp; &quot;b&quot;"));
}

#[test]
fn draws_every_candidate_of_every_shape() {
    let odd = [(3, 2), (2, 12), (3, 4)].map(|(height, width)| Shape::new(height, width).unwrap());
    for shape in odd.into_iter().chain([Shape::TWENTY_FIVE, Shape::NINE.with_diagonals()]) {
        let html = page("", "", &trace(shape, []));
        let marks = |html: &str| html.matches(r#"<text class="small""#).count();
        assert_eq!(marks(&html) - marks(&legend()), shape.size().pow(3));
        assert_eq!(html.contains(r#"<path class="diagonal""#), shape.has_diagonals());
    }
}

#[test]
fn a_value_that_does_not_fit_is_a_question_mark() {
    let mut trace = trace(Shape::FOUR, []);
    trace.start.set(CORNER, BTreeSet::from([0, 1, 200]));
    assert_eq!(page("", "", &trace).matches(">?</text>").count(), 1);
}

#[test]
fn the_tree_says_when_each_guess_is_cut() {
    let undo = Step::noting(Reason::Undo { cell: CORNER, value: 1 });
    let html = page("", "", &trace(Shape::FOUR, [guess(), undo, guess()]));
    assert!(html.contains(r#"data-grown="1" data-cut="2""#));
    assert!(html.contains(r#"data-grown="3" data-cut="Infinity""#));
}

#[test]
fn a_step_that_leaves_its_value_in_a_peer_says_so() {
    let reason = Reason::Known { cell: CORNER, value: 1 };
    let peers = [(0, 1), (0, 2), (0, 3), (1, 0), (1, 1), (2, 0), (3, 0)];
    let after_clearing = |count: usize| {
        let removed = peers[..count].iter().map(|&(row, column)| (Cell::new(row, column), 1));
        page("", "", &trace(Shape::FOUR, [guess(), Step { reason, removed: removed.collect() }]))
    };
    assert!(after_clearing(2).contains("After this step, 5 other peers still have 1."));
    assert!(after_clearing(6).contains("After this step, r4c1 still has it."));
    assert!(!after_clearing(7).contains("After this step"));
}
