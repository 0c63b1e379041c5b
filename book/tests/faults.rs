//! The build must refuse what is broken or untrue, say where, and keep answers from students.

use std::path::Path;

use anyhow::Result;
use rstest::rstest;
use serde_json::{Value, json};
use sudoku_book::{Edition, Pages, Sources, prepare, preprocess};

const ANSWER: &str = "solutions/1-grid/src/lib.rs";

fn sources() -> Sources {
    Sources::read(Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()).unwrap()
}

/// A lab chapter that holds `text` on its third line, in a book with a few other pages.
fn chapter(text: &str, edition: &Edition) -> Result<String> {
    let pages = [
        ("labs/1-grid.md", format!("# One\n\n{text}\n")),
        ("labs/2-propagation.md", "# Two\n\n## Task 1: `peers`\n\nPeer\n: A cell.\n".into()),
        ("students/kit.md", "### `Grid`\n".into()),
        ("solutions/1-grid.md", format!("{{{{#function {ANSWER} is_solved}}}}")),
    ];
    let pages: Pages = pages.into_iter().map(|(path, text)| (path.into(), text)).collect();
    Ok(prepare(&pages, &sources(), edition)?.remove("labs/1-grid.md").unwrap())
}

fn assert_refused(text: &str, reason: &str) {
    let error = format!("{:#}", chapter(text, &Edition::default()).unwrap_err());
    assert!(error.starts_with("book/src/labs/1-grid.md:3: ") && error.contains(reason), "{error}");
}

fn figure(keys: &str) -> String {
    format!("```figure\nkind = 'grid'\ncaption = ''\n{keys}\n```")
}

#[rstest]
#[case("[a](3-gone.md)", "lists no page labs/3-gone.md")]
#[case("[a](2-propagation.md#task-2)", "no heading `#task-2`")]
#[case("[a](#two)", "no heading `#two`")]
#[case("![a](gone.png)", "no file book/src/labs/gone.png")]
#[case("[a](../../Cargo.toml)", "leaves the book")]
#[case("{{#include gone.rs}}", "cannot read gone.rs")]
#[case("{{#include puzzles.txt:gone}}", "no `ANCHOR: gone`")]
#[case("{{#contract solutions/1-grid/src/lib.rs is_solve}}", "does not declare `is_solve`")]
#[case("{{#contract labs/1-grid/src/lib.rs is_solved}}", "a learner edits")]
#[case("{{#function solutions/1-grid/src/lib.rs is_solved}}", "may not list an answer")]
#[case("{{#include solutions/1-grid/src/lib.rs}}", "may not list an answer")]
#[case("{{#include solutions/own-project/src/solve.rs}}", "may not list an answer")]
#[case("{{#count givens gone}}", "no puzzle `gone`")]
#[case("{{#count givens twins", "never closed")]
#[case("{{#summary labs/kit/src/grid.rs Gird}}", "does not declare `Gird`")]
#[case("{{#members labs/kit/src/grid.rs Grid cells}}", "`Grid::cells`")]
#[case("{{#members labs/kit/src/unit.rs Unit units}}", "does not declare `Unit::units`")]
#[case("{{#members book/tests/pages/types.rs Bag flags}}", "`Bag::flags` is not public")]
#[case("{{#contract book/tests/pages/types.rs Bag::fmt}}", "more than once")]
#[case("{{#contract puzzles.txt Bag}}", "is not valid Rust")]
#[case("{{#playground a.rs}}", "is no directive")]
#[case("```\nlet\n```", "names no language")]
#[case("```rust,ignore\nlet\n```", "must compile")]
#[case("```quiz\nWell?\n- [ ] a\n  b\n```", "one choice `- [x]`")]
#[case("```quiz\nWell?\n- [x] a\n  b\n- [ ] c\n```", "say why `c`")]
fn refuses_a_broken_page(#[case] text: &str, #[case] reason: &str) {
    assert_refused(text, reason);
}

#[rstest]
#[case("first-steps", "propagation stalls", "propagation solves")]
#[case("first-wall", "propagation solves", "propagation stalls")]
#[case("two-answers", "one solution", "the grid has two")]
#[case("hopeless", "one solution", "the grid has no")]
#[case("two-answers", "r4c1 is 7", "another value there")]
#[case("hopeless", "r1c1 is 6", "no solution")]
#[case("first-steps", "r1c2 has 12", "r1c2 has 1")]
#[case("first-steps", "row 2 has 1 at r2c1", "its places are [r2c4]")]
#[case("first-steps", "r5c1 has 1", "no r5c1")]
#[case("first-steps", "step 1 says anything", "there are 0 steps")]
#[case("first-steps", "is rather pretty", "none of the forms")]
fn refuses_an_untrue_claim(#[case] puzzle: &str, #[case] claim: &str, #[case] reason: &str) {
    assert_refused(&figure(&format!("puzzle = '{puzzle}'\nclaims = ['{claim}']")), reason);
}

#[rstest]
#[case("strike = ['r2c4=1']", "a solution has it there")]
#[case("ring = ['r1c2=3']", "r1c2 has no candidate 3")]
#[case("claim = ['no solution']", "unknown field `claim`")]
fn refuses_a_wrong_mark(#[case] keys: &str, #[case] reason: &str) {
    assert_refused(&figure(&format!("puzzle = 'first-steps'\n{keys}")), reason);
}

#[rstest]
#[case("ask = 'fewest'\nanswer = ['r4c1']", r#"the answer is ["r4c1", "r4c9", "r5c1", "r5c9"]"#)]
#[case("ask = 'repeats'\nanswer = []", "no cell answers `repeats`")]
#[case("ask = 'anything'\nanswer = []", "none of the questions")]
fn refuses_a_wrong_exercise(#[case] keys: &str, #[case] reason: &str) {
    let keys = format!("puzzle = 'two-answers'\nafter = 'propagation'\nwhy = ''\n{keys}");
    assert_refused(&figure(&keys).replace("'grid'", "'exercise'"), reason);
}

#[test]
fn a_contract_has_no_body() {
    let page = chapter(&format!("{{{{#contract {ANSWER} is_solved}}}}"), &Edition::default());
    let contract = "pub fn is_solved(grid: &Grid) -> bool\n```\n\n\
                    Whether every cell is known and no rule is broken.\n\n\
                    <small>In the kit: [Grid](../students/kit.md#grid)</small>\n\n</div>\n";
    assert!(page.unwrap().ends_with(contract));
}

#[rstest]
#[case("contract Bag", "#[derive(Clone)]\npub struct Bag {\n    flags: u32,\n}\n```\n\nA `Bag`.\n")]
#[case("contract Bag::insert", "pub fn insert(&mut self, flag: u32)\n```\n\nAdds “é”.\n")]
#[case("contract impl Bag", "impl Bag {\n    pub fn insert(&mut self, flag: u32);\n}\n```")]
#[case("contract Rule", "pub trait Rule {\n    fn apply(&self);\n\n    fn twice(&self);\n}\n```")]
#[case("contract impl From<u8> for &Bag", "impl<'a> From<u8> for &'a Bag {\n    fn from(")]
#[case("function insert", "pub fn insert(&mut self, flag: u32) {\n    self.flags |= flag;\n}\n```")]
#[case("function impl Debug for Bag", "impl fmt::Debug for Bag {\n    fn fmt(")]
#[case("function impl Debug for Bag::fmt", "fn fmt(&self, _: &mut Formatter) -> Result {\n    Ok(")]
fn a_listing_may_name_any_declaration(#[case] directive: &str, #[case] listing: &str) {
    let directive = directive.replacen(' ', " book/tests/pages/types.rs ", 1);
    let page = chapter(&format!("{{{{#{directive}}}}}"), &Edition::default()).unwrap();
    assert!(page.contains(&format!("```rust\n{listing}")), "{page}");
}

#[rstest]
#[case("cell.rs Cell row", "`row: usize`\n: How many rows are above this cell.")]
#[case("outcome.rs Contradiction NoPlace", "`NoPlace(Unit, Value)`\n: No cell of this unit")]
#[case("unit.rs Unit cells", "`fn cells(self) -> impl Iterator<Item = Cell>`\n: The unit's")]
#[case("board.rs Board box_index", "-> usize`\n: Where the box of `cell` is in `boxes`.\n")]
fn the_reference_comes_from_the_kit(#[case] member: &str, #[case] entry: &str) {
    let page = chapter(&format!("{{{{#members labs/kit/src/{member}}}}}"), &Edition::default());
    assert!(page.as_ref().unwrap().contains(entry), "{page:?}");
}

#[test]
fn a_student_does_not_get_what_is_for_a_clone() {
    let text = "Unzip it.<!-- clone only --> Or clone it.<!-- end --> Go on.";
    let student = Edition { student: true, checkpoints: None };
    assert_eq!(chapter(text, &student).unwrap(), "# One\n\nUnzip it. Go on.\n");
    assert!(chapter(text, &Edition::default()).unwrap().contains("it. Or clone it. Go on."));
    let error = chapter("a<!-- clone only -->b", &student).unwrap_err().to_string();
    assert!(error.contains("has no `<!-- end -->`"), "{error}");
}

#[test]
fn links_to_left_out_pages_become_text() {
    let links = "[the *answer*](../solutions/1-grid.md), [`peers`](2-propagation.md#task-1-peers), \
                 [term](2-propagation.md#peer), [top](#one)";
    assert!(chapter(links, &Edition::default()).unwrap().contains(links));
    let first_week = Edition { student: true, checkpoints: Some(vec!["1".into()]) };
    let page = chapter(links, &first_week).unwrap();
    assert_eq!(page, "# One\n\nthe *answer*, `peers`, term, [top](#one)\n");
}

#[test]
fn refuses_an_unknown_checkpoint() {
    let edition = Edition { student: true, checkpoints: Some(vec!["1-gird".into()]) };
    let error = chapter("", &edition).unwrap_err().to_string();
    assert!(error.ends_with("choose from 1-grid, 2-propagation"), "{error}");
}

#[test]
fn a_part_goes_with_its_last_chapter() {
    let page = |path: &str| json!({"Chapter": {"path": path, "content": "", "sub_items": []}});
    let part = |title: &str| json!({"PartTitle": title});
    let items =
        [part("Labs"), page("labs/1-grid.md"), part("Answers"), page("solutions/1-grid.md")];
    let mut book = json!({"items": items});
    preprocess(&mut book, &sources(), &Edition { student: true, checkpoints: None }).unwrap();
    assert_eq!(book["items"], Value::from(&items[..2]));
}
