//! What a lab's source declares: its public functions and its imports.

use std::ops::RangeInclusive;

use quote::ToTokens;
use syn::spanned::Spanned;
use syn::{FnArg, Item, ItemFn, UseTree, Visibility};

pub(crate) struct Signatures {
    pub(crate) functions: Vec<Signature>,
    imports: Vec<Import>,
}

pub(crate) struct Signature {
    pub(crate) name: String,
    /// The type of each.
    pub(crate) parameters: Vec<String>,
    /// Such as `-> bool`, or nothing.
    pub(crate) result: String,
    /// From its doc comment to its last brace, counted from 1.
    pub(crate) lines: RangeInclusive<usize>,
}

pub(crate) struct Import {
    pub(crate) name: String,
    /// What follows `use`.
    pub(crate) path: String,
}

impl Signatures {
    /// Never give this someone else's work: code that is nested deeply enough overflows the stack.
    pub(crate) fn parse(source: &str) -> syn::Result<Self> {
        let mut found = Self { functions: Vec::new(), imports: Vec::new() };
        for item in &syn::parse_file(source)?.items {
            match item {
                Item::Fn(function) if matches!(function.vis, Visibility::Public(_)) => {
                    found.functions.push(signature(function));
                }
                Item::Use(item) => flatten("", &item.tree, &mut found.imports),
                _ => {}
            }
        }
        Ok(found)
    }

    pub(crate) fn functions_named(&self, names: &[&str]) -> Vec<&Signature> {
        self.functions.iter().filter(|function| names.contains(&&*function.name)).collect()
    }

    pub(crate) fn imports(&self, name: &str) -> bool {
        self.imports.iter().any(|import| import.name == name)
    }

    /// The imports that these functions' types need.
    pub(crate) fn imports_for(&self, functions: &[&Signature]) -> Vec<&Import> {
        let types = functions.iter().flat_map(|it| it.parameters.iter().chain([&it.result]));
        let is_gap = |letter: char| !letter.is_alphanumeric() && letter != '_';
        let words: Vec<&str> = types.flat_map(|text| text.split(is_gap)).collect();
        self.imports.iter().filter(|import| words.contains(&&*import.name)).collect()
    }

    /// Those imports, as code.
    pub(crate) fn use_lines(&self, functions: &[&Signature]) -> String {
        self.imports_for(functions).iter().map(|import| format!("use {};\n", import.path)).collect()
    }
}

impl Signature {
    /// `fn name(a0: A, a1: B) -> C`.
    pub(crate) fn header(&self) -> String {
        let parameters: Vec<String> =
            (0..).zip(&self.parameters).map(|(index, of)| format!("a{index}: {of}")).collect();
        format!("fn {}({}) {}", self.name, parameters.join(", "), self.result)
    }
}

fn signature(function: &ItemFn) -> Signature {
    let parameter = |input: &FnArg| match input {
        FnArg::Typed(typed) => typed.ty.to_token_stream().to_string(),
        FnArg::Receiver(receiver) => receiver.to_token_stream().to_string(),
    };
    Signature {
        name: function.sig.ident.to_string(),
        parameters: function.sig.inputs.iter().map(parameter).collect(),
        result: function.sig.output.to_token_stream().to_string(),
        lines: function.span().start().line..=function.span().end().line,
    }
}

fn flatten(prefix: &str, tree: &UseTree, imports: &mut Vec<Import>) {
    let name = match tree {
        UseTree::Path(path) => {
            return flatten(&format!("{prefix}{}::", path.ident), &path.tree, imports);
        }
        UseTree::Group(group) => {
            return group.items.iter().for_each(|tree| flatten(prefix, tree, imports));
        }
        UseTree::Glob(_) => return,
        UseTree::Name(leaf) => &leaf.ident,
        UseTree::Rename(leaf) => &leaf.rename,
    };
    let path = format!("{prefix}{}", tree.to_token_stream());
    imports.push(Import { name: name.to_string(), path });
}
