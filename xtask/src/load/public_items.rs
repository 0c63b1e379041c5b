//! The public items and the imports of a starter, as parsed by `syn`.

use quote::ToTokens;
use syn::spanned::Spanned;
use syn::{ImplItem, ItemImpl, Type, UseTree, Visibility};

use crate::model::tokens;

/// What a file offers to a suite.
pub(crate) struct PublicItems {
    /// In the order of the file.
    pub(super) items: Vec<Item>,
    imports: Vec<UseLine>,
}

/// A public item. Each `text` is its source, from its doc comment to its end.
pub(super) enum Item {
    /// A function, a type, a trait, a constant or a method.
    Named(NamedItem),
    TraitImpl {
        trait_name: String,
        type_name: String,
        text: String,
    },
    /// An `impl` of no trait. Its `header` ends with its `{`.
    Methods {
        type_name: String,
        header: String,
        methods: Vec<NamedItem>,
    },
}

pub(super) struct NamedItem {
    pub(super) name: String,
    pub(super) text: String,
}

/// One name that a `use` brings in.
pub(crate) struct UseLine {
    pub(crate) name: String,
    /// What follows `use`.
    path: String,
}

impl PublicItems {
    /// Never give this someone else's work: code that is nested deeply enough overflows the stack.
    pub(crate) fn parse(source: &str) -> syn::Result<Self> {
        let mut found = Self { items: Vec::new(), imports: Vec::new() };
        for item in &syn::parse_file(source)?.items {
            if let Some(name) = public_name(item) {
                found.items.push(Item::Named(NamedItem { name, text: source_text(item) }));
            }
            match item {
                syn::Item::Impl(block) => found.items.extend(impl_item(block)),
                syn::Item::Use(import) => flatten(&[], &import.tree, &mut found.imports),
                _ => {}
            }
        }
        Ok(found)
    }

    pub(crate) fn imports(&self, name: &str) -> bool {
        self.imports.iter().any(|import| import.name == name)
    }

    /// The imports whose names stand in `code`.
    pub(crate) fn imports_for(&self, code: &str) -> Vec<&UseLine> {
        let tokens = tokens::code(code);
        let is_used = |import: &&UseLine| tokens.iter().any(|token| token.text == import.name);
        self.imports.iter().filter(is_used).collect()
    }
}

impl UseLine {
    /// The import as a line of code.
    pub(crate) fn code(&self) -> String {
        format!("use {};\n", self.path)
    }
}

fn public_name(item: &syn::Item) -> Option<String> {
    let (visibility, name) = match item {
        syn::Item::Fn(item) => (&item.vis, &item.sig.ident),
        syn::Item::Struct(item) => (&item.vis, &item.ident),
        syn::Item::Enum(item) => (&item.vis, &item.ident),
        syn::Item::Trait(item) => (&item.vis, &item.ident),
        syn::Item::Type(item) => (&item.vis, &item.ident),
        syn::Item::Const(item) => (&item.vis, &item.ident),
        syn::Item::Static(item) => (&item.vis, &item.ident),
        _ => return None,
    };
    is_public(visibility).then(|| name.to_string())
}

fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

fn source_text(item: &impl Spanned) -> String {
    item.span().source_text().unwrap_or_default()
}

fn impl_item(block: &ItemImpl) -> Option<Item> {
    let type_name = type_name(&block.self_ty)?;
    let text = source_text(block);
    if let Some((path, _)) = &block.trait_ {
        let trait_name = path.segments.last()?.ident.to_string();
        return Some(Item::TraitImpl { trait_name, type_name, text });
    }
    let mut methods = Vec::new();
    for item in &block.items {
        if let ImplItem::Fn(method) = item
            && is_public(&method.vis)
        {
            let name = format!("{type_name}::{}", method.sig.ident);
            methods.push(NamedItem { name, text: source_text(method) });
        }
    }
    let braces = block.brace_token.span.join().source_text()?;
    let header = format!("{}{{", text.strip_suffix(&braces)?);
    Some(Item::Methods { type_name, header, methods })
}

/// The bare name in a type such as `&'a sets::Iter<'a>`.
fn type_name(of: &Type) -> Option<String> {
    match of {
        Type::Path(path) => Some(path.path.segments.last()?.ident.to_string()),
        Type::Reference(reference) => type_name(&reference.elem),
        _ => None,
    }
}

/// Adds one import for each name in `tree`, which stands after the path `modules`.
fn flatten(modules: &[String], tree: &UseTree, imports: &mut Vec<UseLine>) {
    let parent = modules.join("::");
    let whole_path = || [modules, &[tree.to_token_stream().to_string()]].concat().join("::");
    match tree {
        UseTree::Path(path) => {
            flatten(&[modules, &[path.ident.to_string()]].concat(), &path.tree, imports);
        }
        UseTree::Group(group) => {
            for tree in &group.items {
                flatten(modules, tree, imports);
            }
        }
        UseTree::Glob(_) => {}
        UseTree::Name(leaf) if leaf.ident == "self" => {
            let name = modules.last().cloned().unwrap_or_default();
            imports.push(UseLine { name, path: parent });
        }
        UseTree::Name(leaf) => {
            imports.push(UseLine { name: leaf.ident.to_string(), path: whole_path() });
        }
        UseTree::Rename(leaf) => {
            imports.push(UseLine { name: leaf.rename.to_string(), path: whole_path() });
        }
    }
}
