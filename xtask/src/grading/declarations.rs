//! Compares what a lab declares with its starter, to say why a suite cannot use it.

use std::collections::BTreeMap;

use super::diagnostics::Place;
use crate::model::{Checkpoint, Course, Function, Modules, Outline, Sources, tokens};
use crate::system::text::{printable, wrap};

/// The derives for which the grader has a stand-in: each one's name, its path and its method.
const DERIVES: [(&str, &str, &str); 3] = [
    ("Clone", "::std::clone::Clone", "fn clone(&self) -> Self"),
    ("PartialEq", "::std::cmp::PartialEq", "fn eq(&self, _: &Self) -> bool"),
    (
        "Debug",
        "::std::fmt::Debug",
        "fn fmt(&self, _: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result",
    ),
];

/// A lab's sources, beside its starter.
pub(super) struct Declarations<'a> {
    checkpoint: &'a Checkpoint,
    sources: &'a Sources,
    modules: Modules<'a>,
    starter_text: String,
    starter: Outline,
}

impl<'a> Declarations<'a> {
    pub(super) fn new(course: &Course, checkpoint: &'a Checkpoint, sources: &'a Sources) -> Self {
        let starter_text = course.starter(checkpoint).unwrap_or_default();
        let starter = Outline::of(starter_text.as_bytes());
        Self { checkpoint, sources, modules: Modules::of(sources), starter_text, starter }
    }

    /// What to tell the student, by the name of each function or method that the lab lacks, and of
    /// each type that lacks a derive.
    pub(super) fn missing(&self) -> BTreeMap<String, String> {
        let mut messages = BTreeMap::new();
        for given in self.given_functions() {
            let is_declared = match given.trait_name {
                Some(_) => self.modules.counterpart(given).is_some(),
                None => self.modules.declares(&given.name),
            };
            if !is_declared {
                messages.insert(given.name.clone(), printable(&self.why_missing(given)));
            }
        }
        for given in &self.starter.definitions {
            let lost = self.lost_derives(&given.name);
            if !lost.is_empty()
                && let Some(advice) = self.restore_derives(&given.name, &lost)
            {
                messages.insert(given.name.clone(), printable(&advice));
            }
        }
        messages
    }

    /// An `impl` for each derive that the lab has lost. Its `todo!` names the type.
    pub(super) fn stand_ins_for_derives(&self) -> String {
        let mut code = String::new();
        for given in &self.starter.definitions {
            let name = &given.name;
            let lost = self.lost_derives(name);
            for (trait_name, path, method) in DERIVES {
                if lost.contains(&trait_name) {
                    code +=
                        &format!("impl {path} for {name} {{ {method} {{ todo!({name:?}) }} }}\n");
                }
            }
        }
        code
    }

    /// Those of [`DERIVES`] that the starter gives to a task's type, and that the lab's type lacks.
    fn lost_derives(&self, type_name: &str) -> Vec<&str> {
        let is_own = self.modules.declares(type_name) && !self.modules.is_alias(type_name);
        if !is_own || self.checkpoint.task_of(type_name).is_none() {
            return Vec::new();
        }
        let mut lost = Vec::new();
        for given in self.starter.trait_impls.iter().filter(|given| given.type_name == type_name) {
            let trait_name = given.trait_name.as_str();
            // An `impl` that the starter writes out is its own stand-in.
            let is_written_out = self.starter.reachable_functions().any(|method| {
                method.owner() == Some(type_name)
                    && method.trait_name.as_deref() == Some(trait_name)
            });
            let has_a_stand_in = DERIVES.iter().any(|(name, ..)| *name == trait_name);
            if has_a_stand_in && !is_written_out && !self.modules.implements(type_name, trait_name)
            {
                lost.push(trait_name);
            }
        }
        lost
    }

    fn restore_derives(&self, type_name: &str, traits: &[&str]) -> Option<String> {
        let (path, own) = self.modules.definition(type_name)?;
        Some(wrap(&format!(
            "`{type_name}` at {} must implement `{}`, as it does in the starter. Put back its `#[derive({})]` or its `impl`.",
            self.place(path, own.line),
            traits.join("` and `"),
            traits.join(", ")
        )))
    }

    /// Advice, if the lab's first `error` is about a function whose `&` or `&mut` has been changed.
    /// The compiler would suggest a change to some other line.
    pub(super) fn changed_reference(&self, error: &str) -> Option<String> {
        let place = Place::first_in(error)?;
        for given in self.given_functions() {
            let Some((path, own)) = self.modules.counterpart(given) else { continue };
            let file = format!("{}/{path}", self.checkpoint.source_folder());
            let is_inside = place.is_in(&file) && own.lines.contains(&place.line);
            let is_called = error.contains(&format!("{}(", given.short_name()));
            // A lifetime would stand between an `&` and its `mut`.
            let can_compare = !own.types.contains("&'");
            if (is_inside || is_called) && can_compare && references(own) != references(given) {
                return Some(printable(&self.changed_types(given)?));
            }
        }
        None
    }

    /// What to tell a student whose lab compiles, when the `user` of the lab gets these `errors`.
    pub(super) fn why_unusable(&self, user: &str, errors: &str) -> String {
        let advice = self.advice_on_use(errors).unwrap_or_else(|| {
            "Keep every name, `pub`, parameter and result as in the starter.".into()
        });
        let lab_file = self.checkpoint.lab_file();
        printable(&format!(
            "{lab_file} compiles, but the {user} cannot use it.\n{advice}\n\n{errors}"
        ))
    }

    /// A type may be spelled in two ways, so the items that the compiler names are looked at first.
    fn advice_on_use(&self, errors: &str) -> Option<String> {
        let words: Vec<&str> =
            errors.split(|letter: char| !letter.is_alphanumeric() && letter != '_').collect();
        let named_functions =
            || self.given_functions().filter(|given| words.contains(&given.short_name()));
        for given in &self.starter.definitions {
            if given.is_public
                && words.contains(&given.name.as_str())
                && let Some(advice) = self.hidden_definition(&given.name)
            {
                return Some(advice);
            }
        }
        if let Some(advice) = named_functions().find_map(|given| self.hidden_function(given)) {
            return Some(advice);
        }
        if let Some(advice) = self.missing_trait(&words) {
            return Some(advice);
        }
        named_functions().chain(self.given_functions()).find_map(|given| self.changed_types(given))
    }

    /// The starter's public functions and methods.
    fn given_functions(&self) -> impl Iterator<Item = &Function> {
        self.starter.reachable_functions().filter(|function| function.is_public)
    }

    fn why_missing(&self, given: &Function) -> String {
        let missing_type = given.owner().filter(|owner| !self.modules.declares(owner));
        let item = match (missing_type, given.owner(), &given.trait_name) {
            (Some(name), _, _) => name.to_owned(),
            (None, Some(owner), Some(trait_name)) => format!("impl {trait_name} for {owner}"),
            _ => given.name.clone(),
        };
        let advice = match self.whereabouts(given) {
            Some(advice) if missing_type.is_none() => advice,
            _ => "Keep every name as in the starter. If a newer handout added this, `cargo xtask update` with that zip puts it in.".into(),
        };
        format!("`{item}` is missing from {}.\n{}", self.checkpoint.lab_file(), wrap(&advice))
    }

    /// Where a missing function seems to have gone.
    fn whereabouts(&self, given: &Function) -> Option<String> {
        self.in_a_comment(given)
            .or_else(|| self.in_the_wrong_block(given))
            .or_else(|| self.under_another_name(given))
    }

    fn in_a_comment(&self, given: &Function) -> Option<String> {
        let declaration = format!("fn {}(", given.short_name());
        for (path, _) in &self.modules.files {
            let text = String::from_utf8_lossy(&self.sources[*path]);
            let mut comments = tokens::tokens(&text).into_iter().filter(|token| token.is_comment());
            if let Some(comment) = comments.find(|comment| comment.text.contains(&declaration)) {
                let place = self.place(path, comment.line);
                return Some(format!(
                    "It is inside the comment at {place}, so it is not compiled. Take it out of the comment."
                ));
            }
        }
        None
    }

    fn in_the_wrong_block(&self, given: &Function) -> Option<String> {
        let name = given.short_name();
        // Another type's method of the same name is no sign of a misplaced brace.
        let (function, place) = self.find_function(|function| {
            function.short_name() == name && (given.owner().is_none() || function.owner().is_none())
        })?;
        Some(match given.owner() {
            Some(owner) if !function.is_nested => format!(
                "The `{name}` at {place} is outside the `impl` of `{owner}`. Check the braces around it, and move it in."
            ),
            _ => format!(
                "The `{name}` at {place} is inside another item, where the suite cannot call it. Check the braces around it, and move it out."
            ),
        })
    }

    fn under_another_name(&self, given: &Function) -> Option<String> {
        let (function, place) = self.find_function(|function| {
            function.is_public
                && function.owner() == given.owner()
                && function.types == given.types
                && self.starter.function(&function.name).is_none()
        })?;
        Some(format!(
            "`{}` at {place} has the same parameters. If that is this function, rename it to `{}`.",
            function.short_name(),
            given.short_name()
        ))
    }

    fn hidden_function(&self, given: &Function) -> Option<String> {
        let (path, own) = self.modules.counterpart(given)?;
        let name = &own.name;
        let place = self.place(path, *own.lines.start());
        if !own.is_public {
            let cure = format!("pub fn {}", own.short_name());
            return Some(wrap(&format!("`{name}` at {place} is private. Write `{cure}`.")));
        }
        if own.owner().is_some() {
            return None;
        }
        self.not_exported(name, path, &place)
    }

    fn hidden_definition(&self, name: &str) -> Option<String> {
        let (path, own) = self.modules.definition(name)?;
        let place = self.place(path, own.line);
        if !own.is_public {
            let cure = format!("pub {} {name}", own.keyword);
            return Some(wrap(&format!("`{name}` at {place} is private. Write `{cure}`.")));
        }
        self.not_exported(name, path, &place)
    }

    /// Advice, if lib.rs does not offer the public item `name`, which is at `place` in `path`.
    fn not_exported(&self, name: &str, path: &str, place: &str) -> Option<String> {
        let (_, lib) = self.modules.files.first()?;
        if let Some(import) = lib.imports.iter().find(|import| import.name == name) {
            if import.is_public {
                return None;
            }
            return Some(wrap(&format!(
                "The `use` at {} brings `{name}` in for that file only. Write `pub use` there, so that the suite can call it too.",
                self.place("lib.rs", import.line)
            )));
        }
        if path == "lib.rs" {
            return None;
        }
        let module = path.trim_end_matches("/mod.rs").trim_end_matches(".rs");
        let module = self.modules.spelling(module).replace('/', "::");
        let advice = wrap(&format!(
            "`{name}` is at {place}, but the suite looks for it in lib.rs. Add this line to lib.rs:"
        ));
        Some(format!("{advice}\n    pub use {module}::{name};"))
    }

    /// Advice, if one of the compiler's `words` is a trait that a type has only in the starter.
    fn missing_trait(&self, words: &[&str]) -> Option<String> {
        for given in &self.starter.trait_impls {
            let type_name = given.type_name.as_str();
            let trait_name = given.trait_name.as_str();
            // The compiler may name only the trait's method, as `clone` for `Clone`.
            let is_named = words.iter().any(|word| word.eq_ignore_ascii_case(trait_name));
            if is_named
                && !self.modules.implements(type_name, trait_name)
                && let Some(advice) = self.restore_derives(type_name, &[trait_name])
            {
                return Some(advice);
            }
        }
        None
    }

    fn changed_types(&self, given: &Function) -> Option<String> {
        let (path, own) = self.modules.counterpart(given)?;
        if own.types == given.types {
            return None;
        }
        let mut advice = wrap(&format!(
            "`{}` at {} must keep the starter's parameters and result:",
            given.name,
            self.place(path, *own.lines.start())
        ));
        for line in self.starter_text.lines().skip(given.lines.start() - 1) {
            advice += &format!("\n{}", line.trim_end_matches(" {"));
            if line.ends_with(['{', ';']) {
                break;
            }
        }
        Some(advice)
    }

    /// The first function that `is_wanted`, nested or not, and its place.
    fn find_function(&self, is_wanted: impl Fn(&Function) -> bool) -> Option<(&Function, String)> {
        for (path, outline) in &self.modules.files {
            if let Some(function) = outline.functions.iter().find(|function| is_wanted(function)) {
                return Some((function, self.place(path, *function.lines.start())));
            }
        }
        None
    }

    fn place(&self, path: &str, line: usize) -> String {
        format!("{}/{path}:{line}", self.checkpoint.source_folder())
    }
}

/// For each reference among the function's types, whether it is a `&mut`.
fn references(function: &Function) -> Vec<bool> {
    function.types.split('&').skip(1).map(|rest| rest.starts_with("mut")).collect()
}
