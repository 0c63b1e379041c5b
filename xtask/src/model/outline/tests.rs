use rstest::rstest;

use super::items::Outline;

#[rstest]
#[case::plain("\npub fn peers() {}", Some(2))]
#[case::in_a_module("mod a {\n pub fn peers(a: [u8; 2]) {} }", Some(2))]
#[case::renamed("pub use a::{b,\n c as peers};", Some(2))]
#[case::after_a_url("const A: &str = \"http://\"; fn peers() {}", Some(1))]
#[case::after_a_quote("const A: char = '\"'; fn a<'a>() { '{'; }\nfn peers() {}", Some(2))]
#[case::in_a_comment("/* /* */ pub fn peers() {} */", None)]
#[case::in_a_string("const A: &str = r#\"\" fn peers() {}\"#;", None)]
#[case::in_a_function("fn a() { fn peers() {} }", None)]
#[case::a_method("impl A { pub fn peers(&self) {} }", None)]
#[case::only_for_tests("#[cfg(test)] mod tests { fn peers() {} }", None)]
#[case::a_cast("fn a() { 1 as peers; }", None)]
#[case::cut_short("} } fn peers(", None)]
fn only_code_declares_a_function(#[case] source: &str, #[case] line: Option<usize>) {
    assert_eq!(Outline::of(source.as_bytes()).declaration_line("peers"), line);
}

#[test]
fn any_text_has_an_outline_that_lies_within_it() {
    let pieces = "fn a|impl A|for |trait B|struct C|#[derive(|<|{|}|(|)|;|pub |use |mod b|as |#[cfg(test)]|todo!|let _ =|r#|\"|'|b|/*|*/|//|\\|é|0x|.|\n";
    let pieces: Vec<&str> = pieces.split('|').collect();
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..3000 {
        let source: String =
            (0..rng.usize(..30)).filter_map(|_| rng.choice(&pieces).copied()).collect();
        for function in Outline::of(source.as_bytes()).functions {
            assert!(*function.lines.end() <= source.lines().count(), "{source:?}");
        }
    }
}

#[test]
fn a_function_has_its_lines_its_types_and_its_todo() {
    let source = "pub fn a(mut x: a::B,) -> u8 {\n let _ = &x;\n todo!(\"a\")\n}\nfn b() {\n c();\n todo!()\n}";
    let outline = Outline::of(source.as_bytes());
    let [a, b] = &outline.functions[..] else { panic!("{outline:?}") };
    assert_eq!(a.lines, 1..=4);
    assert_eq!(a.types, "(:a::B)->u8");
    assert!(a.is_public && a.is_unwritten);
    assert!(!b.is_public && !b.is_unwritten);
    assert_eq!(b.todo_line, Some(7));
}

#[rstest]
#[case::inherent("impl Set { pub fn next(&self) {} }", None)]
#[case::of_a_trait("impl<'a> iter::Iterator for a::Set<'a> { fn next() {} }", Some("Iterator"))]
#[case::for_a_reference("impl<'a> From<Vec<u8>> for &'a Set { fn next() {} }", Some("From"))]
#[case::with_bounds("impl<F: Fn() -> u8> Set<F> where F: Copy { pub fn next() {} }", None)]
#[case::in_a_trait("pub trait Set: Clone { fn next(&self); }", None)]
fn a_method_is_named_after_its_type(#[case] source: &str, #[case] trait_name: Option<&str>) {
    let outline = Outline::of(source.as_bytes());
    let method = outline.function("Set::next").unwrap();
    assert_eq!(method.trait_name.as_deref(), trait_name);
    assert!(method.is_public);
}

#[test]
fn a_type_has_its_line_and_its_traits() {
    let source = "#[derive(Clone, std::hash::Hash)]
        pub struct Set(u8);
        enum Fault {}
        impl Debug for Set { fn fmt() {} }
        impl Display for Set { type Inner = u8; fn fmt(a: Self) {} }";
    let outline = Outline::of(source.as_bytes());
    let lines = ["Set", "Fault", "Set::fmt", "Inner"].map(|name| outline.declaration_line(name));
    assert_eq!(lines, [Some(2), Some(3), Some(5), None]);
    assert_eq!(outline.function("Set::fmt").unwrap().types, "(:Set)");
    let impls = outline.trait_impls.iter().map(|it| format!("{}:{}", it.type_name, it.trait_name));
    assert_eq!(Vec::from_iter(impls), ["Set:Clone", "Set:Hash", "Set:Debug", "Set:Display"]);
}
