//! The parts of an outline, and how to look them up.

use std::ops::RangeInclusive;

/// The items of one file.
#[derive(Debug, Default)]
pub struct Outline {
    pub(crate) functions: Vec<Function>,
    pub(crate) definitions: Vec<Definition>,
    pub(crate) trait_impls: Vec<TraitImpl>,
    pub(crate) imports: Vec<Import>,
    /// The name after each `mod`.
    pub(crate) modules: Vec<String>,
    /// Each string that names a Rust file, as in `#[path = "..."]` and `include!("...")`.
    pub(crate) paths: Vec<String>,
}

/// A free function or a method.
#[derive(Debug)]
pub(crate) struct Function {
    /// Such as `peers`, or `Values::insert` for a method.
    pub(crate) name: String,
    /// The trait, if this is a method in an `impl Trait for Type`.
    pub(crate) trait_name: Option<String>,
    /// From its `fn` to its last brace.
    pub(crate) lines: RangeInclusive<usize>,
    pub(crate) is_public: bool,
    /// It is inside another function or in test code, where no suite can call it.
    pub(crate) is_nested: bool,
    /// The types of its parameters and of its result, with no spaces.
    pub(crate) types: String,
    /// Its body is only a `todo!`, as in a starter.
    pub(crate) is_unwritten: bool,
    /// The line of the first `todo!` in its body.
    pub(crate) todo_line: Option<usize>,
}

/// A struct, an enum, a trait, a type alias or a constant.
#[derive(Debug)]
pub(crate) struct Definition {
    /// The word before its name, such as `struct`.
    pub(crate) keyword: String,
    pub(crate) name: String,
    pub(crate) line: usize,
    pub(crate) is_public: bool,
}

/// An `impl Trait for Type`, or one trait in a `#[derive]`.
#[derive(Debug)]
pub(crate) struct TraitImpl {
    pub(crate) trait_name: String,
    pub(crate) type_name: String,
}

/// One name that a `use` brings in.
#[derive(Debug)]
pub(crate) struct Import {
    pub(crate) name: String,
    pub(crate) line: usize,
    pub(crate) is_public: bool,
    pub(crate) is_renamed: bool,
}

impl Outline {
    /// The functions and methods that are not nested.
    pub(crate) fn reachable_functions(&self) -> impl Iterator<Item = &Function> {
        self.functions.iter().filter(|function| !function.is_nested)
    }

    /// The function or method of this name that a suite could call.
    pub(crate) fn function(&self, name: &str) -> Option<&Function> {
        let named = self.reachable_functions().filter(|function| function.name == name);
        // `Display` and `Debug` both have a `fmt`. A task means the one in `Display`.
        named.min_by_key(|function| function.trait_name.as_deref() == Some("Debug"))
    }

    /// This file's version of a function from another file: the same name in the same trait.
    pub(crate) fn counterpart(&self, other: &Function) -> Option<&Function> {
        self.reachable_functions()
            .find(|own| own.name == other.name && own.trait_name == other.trait_name)
    }

    pub(crate) fn definition(&self, name: &str) -> Option<&Definition> {
        self.definitions.iter().find(|definition| definition.name == name)
    }

    /// The line on which `name` is declared, or on which something is renamed to it.
    pub fn declaration_line(&self, name: &str) -> Option<usize> {
        if let Some(function) = self.function(name) {
            return Some(*function.lines.start());
        }
        if let Some(definition) = self.definition(name) {
            return Some(definition.line);
        }
        let renamed = self.imports.iter().find(|import| import.is_renamed && import.name == name);
        renamed.map(|import| import.line)
    }

    /// The innermost function that holds `line`.
    pub(crate) fn function_at(&self, line: usize) -> Option<&Function> {
        self.functions.iter().rfind(|function| function.lines.contains(&line))
    }
}

impl Function {
    /// The type or the trait to which it belongs, if it is a method.
    pub(crate) fn owner(&self) -> Option<&str> {
        let (owner, _) = self.name.split_once("::")?;
        Some(owner)
    }

    /// Its name without its type.
    pub(crate) fn short_name(&self) -> &str {
        self.name.split_once("::").map_or(&self.name, |(_, method)| method)
    }

    /// Whether `item` is this function, or the type to which it belongs.
    pub(crate) fn is_part_of(&self, item: &str) -> bool {
        self.name == item || self.owner() == Some(item)
    }
}
