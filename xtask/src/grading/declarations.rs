//! Says why a suite cannot call one of a lab's functions.

use std::collections::BTreeMap;

use super::diagnostics::Place;
use crate::model::{Checkpoint, Course, Function, Modules, Outline, Sources, tokens};
use crate::system::text::{printable, wrap};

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

    /// By each task that the lab does not declare, what to tell the student.
    pub(super) fn missing(&self) -> BTreeMap<String, String> {
        let tasks = self.checkpoint.tasks.iter().map(|task| &task.function);
        let missing = tasks.filter(|task| !self.modules.declares(task));
        missing.map(|task| (task.clone(), self.why_missing(task))).collect()
    }

    /// Advice, if the lab's first `error` is about a task whose `&` or `&mut` has been changed.
    /// The compiler would suggest a change to some other line.
    pub(super) fn changed_reference(&self, error: &str) -> Option<String> {
        let references = |function: &Function| -> Vec<bool> {
            function.types.split('&').skip(1).map(|rest| rest.starts_with("mut")).collect()
        };
        let place = Place::first_in(error)?;
        for task in self.checkpoint.tasks.iter().map(|task| &*task.function) {
            let Some((given, (path, own))) =
                self.starter.function(task).zip(self.modules.function(task))
            else {
                continue;
            };
            let file = format!("{}/{path}", self.checkpoint.source_folder());
            let is_inside = place.is_in(&file) && own.lines.contains(&place.line);
            let is_concerned = is_inside || error.contains(&format!("{task}("));
            // A lifetime would stand between an `&` and its `mut`.
            if is_concerned && !own.types.contains('\'') && references(own) != references(given) {
                return self.changed_types(task).map(|advice| printable(&advice));
            }
        }
        None
    }

    fn why_missing(&self, task: &str) -> String {
        let advice = (self.in_a_comment(task))
            .or_else(|| self.nested(task))
            .or_else(|| self.under_another_name(task));
        let advice = advice.unwrap_or_else(|| {
            "Keep every function's name as in the starter. If a newer handout added this function, `cargo xtask update` with that zip puts it in.".into()
        });
        printable(&format!(
            "`{task}` is missing from {}.\n{}",
            self.checkpoint.lab_file(),
            wrap(&advice)
        ))
    }

    /// What to tell a student whose lab compiles, when the `user` of the lab gets these `errors`.
    pub(super) fn why_unusable(&self, user: &str, errors: &str) -> String {
        let tasks = || self.checkpoint.tasks.iter().map(|task| &*task.function);
        // A type may be spelled in two ways, so only the compiler can show that one is wrong.
        let named = || tasks().filter(|task| errors.contains(task));
        let advice = (named().find_map(|task| self.not_public(task)))
            .or_else(|| named().find_map(|task| self.changed_types(task)))
            .or_else(|| tasks().find_map(|task| self.changed_types(task)));
        let advice = advice.unwrap_or_else(|| {
            "Keep every function's name, `pub`, parameters and result as in the starter.".into()
        });
        let lab_file = self.checkpoint.lab_file();
        printable(&format!(
            "{lab_file} compiles, but the {user} cannot use it.\n{advice}\n\n{errors}"
        ))
    }

    fn in_a_comment(&self, task: &str) -> Option<String> {
        let declaration = format!("fn {task}(");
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

    fn nested(&self, task: &str) -> Option<String> {
        let place = self.place_of(|function| function.name == task)?.1;
        Some(format!(
            "The `{task}` at {place} is inside another item, where the suite cannot call it. Check the braces around it, and move it out."
        ))
    }

    fn under_another_name(&self, task: &str) -> Option<String> {
        let types = &self.starter.function(task)?.types;
        let is_given = |name: &str| self.starter.function(name).is_some();
        let (function, place) = self.place_of(|function| {
            function.is_public && function.types == *types && !is_given(&function.name)
        })?;
        Some(format!(
            "`{}` at {place} has the same parameters. If that is this function, rename it to `{task}`.",
            function.name
        ))
    }

    fn not_public(&self, task: &str) -> Option<String> {
        let (path, function) = self.modules.function(task)?;
        let place = self.place(path, *function.lines.start());
        if !function.is_public {
            return Some(wrap(&format!("`{task}` at {place} is private. Write `pub fn {task}`.")));
        }
        let (_, lib) = self.modules.files.first()?;
        match lib.imports.iter().find(|import| import.name == task) {
            Some(import) if !import.is_public => Some(wrap(&format!(
                "The `use` at {} brings `{task}` in for that file only. Write `pub use` there, so that the suite can call it too.",
                self.place("lib.rs", import.line)
            ))),
            None if path != "lib.rs" => {
                let module = path.trim_end_matches("/mod.rs").trim_end_matches(".rs");
                Some(format!(
                    "{}\n    pub use {}::{task};",
                    wrap(&format!(
                        "`{task}` is at {place}, but the suite looks for it in lib.rs. Add this line to lib.rs:"
                    )),
                    self.modules.spelling(module).replace('/', "::")
                ))
            }
            _ => None,
        }
    }

    fn changed_types(&self, task: &str) -> Option<String> {
        let given = self.starter.function(task)?;
        let (path, function) = self.modules.function(task)?;
        if function.types == given.types {
            return None;
        }
        let mut header = String::new();
        for line in self.starter_text.lines().skip(given.lines.start() - 1) {
            header += &format!("\n{}", line.trim_end_matches(" {"));
            if line.ends_with('{') {
                break;
            }
        }
        let place = self.place(path, *function.lines.start());
        let advice = format!("`{task}` at {place} must keep the starter's parameters and result:");
        Some(wrap(&advice) + &header)
    }

    fn place_of(&self, is_wanted: impl Fn(&Function) -> bool) -> Option<(&Function, String)> {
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
