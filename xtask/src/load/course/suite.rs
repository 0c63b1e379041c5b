//! Lists a suite's cases from its source.
//!
//! So the list is known even when a lab does not compile, and it keeps the author's order, which
//! libtest would sort away.

use anyhow::{Error, Result, anyhow, bail};
use proc_macro2::Span;
use syn::{Attribute, Expr, ExprLit, FnArg, Item, ItemFn, Lit, Pat, ReturnType, Type};

/// A case as its suite declares it.
pub(super) struct ListedCase {
    pub(super) name: String,
    pub(super) task: String,
    pub(super) note: String,
    pub(super) uses_seed: bool,
}

pub(super) fn list_cases(source: &str, file: &str) -> Result<Vec<ListedCase>> {
    let at =
        |span: Span, message: &str| -> Error { anyhow!("{file}:{}: {message}", span.start().line) };
    let syntax = syn::parse_file(source).map_err(|error| at(error.span(), &error.to_string()))?;
    let mut tests = Vec::new();
    collect_tests(&syntax.items, &[], &mut tests);

    let mut cases = Vec::new();
    for (modules, test) in tests {
        let at_test = |message: &str| at(test.sig.ident.span(), message);
        let task = modules.first().and_then(|module| task_of(module));
        let task =
            task.ok_or_else(|| at_test("put this test in a module named `task_<number>_<name>`"))?;
        let names = case_names(test).map_err(|error| at_test(&error.to_string()))?;
        cases.extend(names.iter().map(|name| ListedCase {
            name: format!("{}::{name}", modules.join("::")),
            task: task.to_owned(),
            note: doc_comment(test),
            uses_seed: uses_its_exam(test),
        }));
    }
    Ok(cases)
}

fn collect_tests<'a>(
    items: &'a [Item],
    modules: &[String],
    tests: &mut Vec<(Vec<String>, &'a ItemFn)>,
) {
    for item in items {
        match item {
            Item::Fn(function)
                if has_attribute(&function.attrs, "rstest")
                    || has_attribute(&function.attrs, "test") =>
            {
                tests.push((modules.to_vec(), function));
            }
            Item::Mod(module) => {
                let items = module.content.as_ref().map_or(&[][..], |(_, items)| items);
                collect_tests(items, &[modules, &[module.ident.to_string()]].concat(), tests);
            }
            _ => {}
        }
    }
}

fn doc_comment(test: &ItemFn) -> String {
    let line = |attribute: &Attribute| match &attribute.meta.require_name_value().ok()?.value {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) if is_named(attribute, "doc") => {
            Some(text.value())
        }
        _ => None,
    };
    test.attrs.iter().filter_map(line).collect::<String>().trim().to_owned()
}

/// The seed reaches a case only through its first parameter. An unused one is named `_exam`.
fn uses_its_exam(test: &ItemFn) -> bool {
    let Some(FnArg::Typed(exam)) = test.sig.inputs.first() else { return false };
    !matches!(&*exam.pat, Pat::Ident(name) if name.ident == "_exam")
}

/// The task of a module whose name is like `task_1_new_grid`.
fn task_of(module: &str) -> Option<&str> {
    Some(module.strip_prefix("task_")?.split_once('_')?.1)
}

/// The names that rstest gives to the cases of `test`.
fn case_names(test: &ItemFn) -> Result<Vec<String>> {
    let parameters: Vec<&syn::PatType> = test
        .sig
        .inputs
        .iter()
        .filter_map(|input| if let FnArg::Typed(typed) = input { Some(typed) } else { None })
        .collect();
    let is_exam = |typed: &&syn::PatType| matches!(&*typed.ty, Type::Path(path) if path.path.is_ident("Exam"));
    if !parameters.first().is_some_and(is_exam) {
        bail!(
            "a case must be an #[rstest] whose first parameter is `exam: Exam`, which proves to the grader that it ran"
        );
    }
    let expects_otherwise =
        ["should_panic", "ignore", "timeout"].iter().any(|name| has_attribute(&test.attrs, name));
    if expects_otherwise || !matches!(test.sig.output, ReturnType::Default) {
        bail!(
            "a case passes by returning and fails by panicking; remove its return type, #[should_panic], #[ignore] or #[timeout]"
        );
    }
    if parameters
        .iter()
        .any(|typed| has_attribute(&typed.attrs, "values") || has_attribute(&typed.attrs, "files"))
    {
        bail!("the grader cannot list #[values] or #[files]; write a #[case] for each");
    }

    let name = &test.sig.ident;
    let cases: Vec<&Attribute> =
        test.attrs.iter().filter(|attribute| is_named(attribute, "case")).collect();
    if cases.is_empty() {
        return Ok(vec![name.to_string()]);
    }
    let width = cases.len().to_string().len();
    let case_name = |(number, case): (usize, &Attribute)| {
        let description: String = case
            .path()
            .segments
            .iter()
            .skip(1)
            .map(|segment| format!("_{}", segment.ident))
            .collect();
        format!("{name}::case_{number:0width$}{description}")
    };
    Ok((1..).zip(cases).map(case_name).collect())
}

fn has_attribute(attributes: &[Attribute], name: &str) -> bool {
    attributes.iter().any(|attribute| is_named(attribute, name))
}

fn is_named(attribute: &Attribute, name: &str) -> bool {
    attribute.path().segments.first().is_some_and(|segment| segment.ident == name)
}
