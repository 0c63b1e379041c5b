//! Each piece of advice is chosen for what the real compiler says.

use std::process::Command;

use rstest::rstest;

use super::choice::advice_for;

const GIVEN: &str = "
trait Rule { fn holds(&self) -> bool; }
struct Set { items: Vec<u8> }
struct Cells<'a>(&'a [u8]);
impl Rule for Cells<'_> { fn holds(&self) -> bool { true } }
";

#[rstest]
#[case("impl Set { fn a(&self) { self.items.push(1); } }", "can only read the fields")]
#[case("impl Set { fn a(&self) { self.items = vec![]; } }", "can only read the fields")]
#[case("fn a(b: &mut [Set]) { std::mem::swap(&mut b[0], &mut b[1]); }", "only one `&mut`")]
#[case("fn a(b: &mut [Vec<u8>]) { for _ in b[0].iter() { b[1].pop(); } }", "still borrows it")]
#[case("impl Set { fn a(&mut self) { for _ in &self.items { self.a(); } } }", "still borrows it")]
#[case("impl Set { fn a(&self) { for _ in self.items {} } }", "cannot take a field away")]
#[case("fn a(b: &[Set]) -> Set { b[0] }", "taken out of a slice")]
#[case("struct A {\n b: &u8 }", "must name a lifetime")]
#[case("fn a() -> &u8 { &1 }", "what this reference borrows from")]
#[case("struct A<'a>(u8);", "No field of this struct uses")]
#[case("struct A(&'a u8);", "must be declared before")]
#[case("impl Cells {}", "Write `<'_>`")]
#[case("fn a(b: &[u8]) -> Cells<'_> { Cells(&b.to_vec()) }", "dropped when this function returns")]
#[case("fn a(_: impl Rule + 'static) { let b = vec![1]; a(Cells(&b)); }", "Let it own its data")]
#[case("fn a(_: impl Rule + 'static, b: &[u8]) { a(Cells(b), b); }", "Let it own its data")]
#[case("fn a(b: &[u8]) -> Box<dyn Rule> { Box::new(Cells(b)) }", "Let it own its data")]
#[case("fn a() -> u8 { let b; { let c = 1; b = &c; } *b }", "Declare the value earlier")]
#[case("fn a() { let b = vec![1].iter(); b.count(); }", "Give it a name")]
#[case("fn a(b: u8) -> impl Fn() -> u8 { || b }", "Write `move`")]
#[case("impl Cells<'_> { fn a(&mut self, b: &[u8]) { self.0 = b; } }", "longer than it was lent")]
#[case("fn a(b: impl Rule) -> Box<dyn Rule> { Box::new(b) }", "Add `+ 'static`")]
#[case("impl Rule for Set {}", "every item that the trait requires")]
#[case("impl Rule for Set { fn holds(&mut self) -> bool { true } }", "Copy its first line")]
#[case("impl Rule for Set { fn helper() {} }", "block of its own")]
#[case("impl Rule for Set { pub fn holds(&self) -> bool { true } }", "Take this `pub` away")]
#[case("#[derive(Clone, Clone)] struct A;", "implements that trait twice")]
#[case("impl Iterator for Vec<u8> {}", "only for a type of your own")]
#[case("struct A(Vec<Rule>);", "`Box<dyn Trait>`, and put")]
#[case("struct A(Vec<dyn Rule>);", "`Box<dyn Trait>`, and put")]
#[case("fn a(b: &mut Vec<Box<dyn Rule>>) { b.push(Cells(&[])); }", "`Box<dyn Trait>`, and put")]
#[case("#[derive(Clone)]\nstruct A(Vec<Box<dyn Rule>>);", "Take the `#[derive]` away")]
#[case("#[derive(Clone, Copy)] struct A(Vec<u8>);", "Derive only `Clone`")]
#[case("fn a(b: Set) { println!(\"{b}\"); }", "implements `Display`")]
#[case("fn a(b: Set) { println!(\"{b:?}\"); }", "`#[derive(Debug)]`")]
#[case("#[derive(Clone)] struct A(Set);", "`#[derive(Clone)]`")]
#[case("fn a(b: Set) -> bool { b == b }", "`#[derive(PartialEq)]`")]
#[case("fn a(b: Set) { for _ in b {} }", "call its `.iter()`")]
#[case("fn a() -> Result<u8, Set> { Ok(\"1\".parse::<u8>()?) }", "`let Ok(value) =")]
#[case("impl Set { fn a(&self) -> Option<u8> { Err(0)?; None } }", "then `continue`")]
#[case("fn a(b: &mut [Vec<u8>]) { b.clone(); }", "`.to_vec()`")]
#[case("fn a(b: &[usize]) { for c in b { b[c]; } }", "`for &index in")]
#[case("fn a(b: &usize) -> usize { b }", "Write `*` before it")]
#[case("fn a() { u8::from_str(\"1\"); }", "where the trait is imported")]
#[case("fn a() -> Set { Set {} }", "give every field a value")]
#[case("impl Set { fn a(&self) { self.item; } }", "no field of that name")]
#[case("impl Set { fn a(&self) { items.len(); } }", "Write `self.`")]
#[case("impl Set { fn new() { self.items; } }", "no `self` parameter")]
#[case("fn a(b: bool) { match b { true => {} } }", "an arm for every")]
#[case("fn a() { println!(\"{\"); }", "write it twice")]
#[case("fn a(b: u8) -> u32 { b }", "`u32::from(value)`")]
fn an_error_about_types_gets_its_advice(#[case] code: &str, #[case] phrase: &str) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("lib.rs"), format!("{GIVEN}\n\n\n{code}")).unwrap();
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2024", "--crate-type=lib", "--emit=metadata", "-Awarnings"]);
    rustc.arg("--out-dir").arg(folder.path()).arg(folder.path().join("lib.rs"));
    let errors = String::from_utf8(rustc.output().unwrap().stderr).unwrap();
    let advice = advice_for(&errors).unwrap_or_default().replace('\n', " ");
    assert!(advice.contains(phrase), "{advice}\n{errors}");
}
