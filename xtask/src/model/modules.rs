//! Which files of a lab the compiler reads, and under which names it looks for them.

use std::collections::{BTreeMap, BTreeSet};

use super::outline::{Definition, Function, Outline};

/// `lib.rs`, and the files that it names, directly or through another.
pub struct Modules<'a> {
    /// By their path within `src/`, with `lib.rs` first.
    pub(crate) files: Vec<(&'a str, Outline)>,
    /// Each file name and folder name that their code asks for.
    names: BTreeSet<String>,
    /// The same names, by their lower case.
    by_lower_case: BTreeMap<String, String>,
}

impl<'a> Modules<'a> {
    /// Follows the `mod` lines from `lib.rs`.
    pub fn of(sources: &'a BTreeMap<String, Vec<u8>>) -> Self {
        let mut modules =
            Self { files: Vec::new(), names: BTreeSet::new(), by_lower_case: BTreeMap::new() };
        let mut unread: Vec<&str> = sources.keys().map(String::as_str).collect();
        while let Some(index) = unread.iter().position(|path| modules.is_asked_for(path)) {
            let path = unread.remove(index);
            let outline = Outline::of(&sources[path]);
            for name in names_in(&outline) {
                modules.by_lower_case.insert(name.to_lowercase(), name.clone());
                modules.names.insert(name);
            }
            modules.files.push((path, outline));
        }
        modules
    }

    /// Whether `path` is `lib.rs`, or is named by one of the files that have been read so far.
    fn is_asked_for(&self, path: &str) -> bool {
        if path == "lib.rs" {
            return true;
        }
        let path = path.to_lowercase();
        let module = path.strip_suffix("/mod.rs").unwrap_or(&path);
        let name = module.rsplit('/').next().unwrap_or(module);
        self.by_lower_case.contains_key(name)
    }

    /// Whether the file at `path` is compiled.
    pub fn includes(&self, path: &str) -> bool {
        self.files.iter().any(|(file, _)| *file == path)
    }

    pub(crate) fn declares(&self, item: &str) -> bool {
        self.declaration(item).is_some()
    }

    /// The file and the line at which a function, a type or a `Type::method` is declared.
    pub(crate) fn declaration(&self, item: &str) -> Option<(&'a str, usize)> {
        if let Some((path, function)) = self.function(item) {
            return Some((path, *function.lines.start()));
        }
        self.find(|outline| outline.declaration_line(item))
    }

    /// The function or method of this name, and its file.
    pub(crate) fn function(&self, name: &str) -> Option<(&'a str, &Function)> {
        self.find(|outline| outline.function(name))
    }

    /// The lab's version of one of its starter's functions, and its file.
    pub(crate) fn counterpart(&self, given: &Function) -> Option<(&'a str, &Function)> {
        self.find(|outline| outline.counterpart(given))
    }

    /// The function or method `item`, or each method of the type `item`, with its file.
    pub(crate) fn functions_of(&self, item: &str) -> Vec<(&'a str, &Function)> {
        let mut found = Vec::new();
        for (path, outline) in &self.files {
            let own = outline.reachable_functions().filter(|function| function.is_part_of(item));
            found.extend(own.map(|function| (*path, function)));
        }
        found
    }

    /// The type, trait or constant of this name, and its file.
    pub(crate) fn definition(&self, name: &str) -> Option<(&'a str, &Definition)> {
        self.find(|outline| outline.definition(name))
    }

    /// Whether `type_name` is only another name for some type, by `type` or by `use ... as`.
    pub(crate) fn is_alias(&self, type_name: &str) -> bool {
        match self.definition(type_name) {
            Some((_, definition)) => definition.keyword == "type",
            None => self.declares(type_name),
        }
    }

    /// Whether the type has an `impl` or a `#[derive]` of the trait.
    pub(crate) fn implements(&self, type_name: &str, trait_name: &str) -> bool {
        let mut impls = self.files.iter().flat_map(|(_, outline)| &outline.trait_impls);
        impls.any(|found| found.type_name == type_name && found.trait_name == trait_name)
    }

    /// What `look` finds in the first file in which it finds anything.
    fn find<'m, T>(&'m self, look: impl Fn(&'m Outline) -> Option<T>) -> Option<(&'a str, T)> {
        self.files.iter().find_map(|(path, outline)| Some((*path, look(outline)?)))
    }

    /// `path` with the capital letters that the code gives it.
    ///
    /// Windows and macOS open `Helpers.rs` for `mod helpers;`, and Linux does not.
    pub(crate) fn spelling(&self, path: &str) -> String {
        let parts: Vec<&str> = path.split('/').map(|part| self.spelling_of_name(part)).collect();
        parts.join("/")
    }

    fn spelling_of_name<'n>(&'n self, name: &'n str) -> &'n str {
        if self.names.contains(name) {
            return name;
        }
        if name.eq_ignore_ascii_case("mod.rs") {
            return "mod.rs";
        }
        self.by_lower_case.get(&name.to_lowercase()).map_or(name, String::as_str)
    }
}

fn names_in(outline: &Outline) -> Vec<String> {
    let mut names = Vec::new();
    for module in &outline.modules {
        names.push(module.clone());
        names.push(format!("{module}.rs"));
    }
    for path in &outline.paths {
        names.extend(path.split('/').map(str::to_owned));
    }
    names
}
