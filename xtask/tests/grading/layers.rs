//! Imports go one way: down the layers, and never in a circle, in every crate of the workspace.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use syn::visit::{self, Visit};
use syn::{ItemMod, ItemUse, UseTree};

use crate::support::COURSE;

const CRATES: [&str; 8] = [
    "xtask/src/lib.rs",
    "xtask/classroom/src/lib.rs",
    "labs/harness/src/lib.rs",
    "labs/kit/src/lib.rs",
    "labs/tools/src/lib.rs",
    "solutions/sudoku/src/lib.rs",
    "solutions/sudoku/src/bin/sudoku/main.rs",
    "book/builder/lib.rs",
];
const LAYERS: [&[&str]; 3] = [
    &["system", "model", "load", "grading", "render", "questions", "commands", "cli"],
    &[
        "bundle",
        "confine",
        "testing",
        "locate",
        "verify",
        "model",
        "inputs",
        "lms",
        "store",
        "intake",
        "roster",
        "grading",
        "scoring",
        "upgrade",
        "similarity",
        "export",
        "commands",
        "cli",
    ],
    &["runtime", "reference", "inputs", "diagnose", "tasks"],
];

type Module = Vec<String>;

/// What one file mentions.
#[derive(Default)]
struct Mentions {
    children: Vec<(String, Option<String>)>,
    /// Each name that a `use` brings in, with its path.
    names: BTreeMap<String, Module>,
    paths: Vec<Module>,
}

impl Mentions {
    fn add_use(&mut self, mut path: Module, tree: &UseTree, is_export: bool) {
        let name = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_use(path, &step.tree, is_export);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|it| self.add_use(path.clone(), it, is_export));
            }
            UseTree::Glob(_) => None,
            UseTree::Name(leaf) => Some((&leaf.ident, &leaf.ident)),
            UseTree::Rename(leaf) => Some((&leaf.ident, &leaf.rename)),
        };
        if let Some((item, name)) = name.filter(|(item, _)| *item != "self") {
            path.push(item.to_string());
            self.names.insert(name.to_string(), path.clone());
        }
        // Passing a name on is not using it.
        self.paths.extend((!is_export).then_some(path));
    }
}

impl Visit<'_> for Mentions {
    fn visit_item_mod(&mut self, module: &ItemMod) {
        if module.content.is_some() {
            return;
        }
        let text = quote::quote!(#module).to_string();
        let file = text.split_once("path = \"").and_then(|(_, rest)| rest.split('"').next());
        self.children.push((module.ident.to_string(), file.map(Into::into)));
    }

    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add_use(Vec::new(), &item.tree, !matches!(item.vis, syn::Visibility::Inherited));
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        let steps: Module = path.segments.iter().map(|step| step.ident.to_string()).collect();
        self.paths.extend((steps.len() > 1).then_some(steps));
        visit::visit_path(self, path);
    }
}

fn read_modules(module: Module, file: &Path, all: &mut BTreeMap<Module, Mentions>) {
    let mut mentions = Mentions::default();
    mentions.visit_file(&syn::parse_file(&std::fs::read_to_string(file).unwrap()).unwrap());
    let owns_folder = module.is_empty() || file.ends_with("mod.rs");
    let folder = if owns_folder { file.parent().unwrap().into() } else { file.with_extension("") };
    for (child, path) in &mentions.children {
        let files: Vec<PathBuf> = match path {
            Some(path) => vec![file.with_file_name(path)],
            None => vec![folder.join(format!("{child}.rs")), folder.join(child).join("mod.rs")],
        };
        let file = files.iter().find(|file| file.is_file()).unwrap();
        read_modules([module.clone(), vec![child.clone()]].concat(), file, all);
    }
    all.insert(module, mentions);
}

/// The module that defines what `path` names in `from`, unless that is in another crate.
fn resolve(all: &BTreeMap<Module, Mentions>, from: &Module, path: &[String]) -> Option<Module> {
    let mut at = from.clone();
    for (index, step) in path.iter().enumerate() {
        let child = [at.clone(), vec![step.clone()]].concat();
        match (step.as_str(), all[&at].names.get(step)) {
            ("crate", _) => at.clear(),
            ("self", _) => {}
            ("super", _) => _ = at.pop(),
            _ if all.contains_key(&child) => at = child,
            (_, Some(source)) if source[0] != *step => {
                return resolve(all, &at, &[source, &path[index + 1..]].concat());
            }
            _ => return (index > 0).then_some(at),
        }
    }
    // A folder's own name imports nothing until something is taken from it.
    Some(at).filter(|at| all[at].children.is_empty())
}

fn imports(root: &Path) -> BTreeSet<(Module, Module)> {
    let mut all = BTreeMap::new();
    read_modules(Vec::new(), root, &mut all);
    let edges = all.iter().flat_map(|(from, mentions)| {
        mentions.paths.iter().filter_map(|path| Some((from.clone(), resolve(&all, from, path)?)))
    });
    edges.filter(|(from, to)| from != to).collect()
}

/// What is left once every import that leads to a dead end, or comes from nowhere, is taken away.
fn circles(mut edges: BTreeSet<(Module, Module)>) -> BTreeSet<(Module, Module)> {
    loop {
        let before = edges.clone();
        edges.retain(|(from, to)| {
            before.iter().any(|edge| edge.0 == *to) && before.iter().any(|edge| edge.1 == *from)
        });
        if edges == before {
            return edges;
        }
    }
}

#[test]
fn no_modules_import_each_other() {
    let mut found = Vec::new();
    for root in CRATES {
        let edges = imports(&COURSE.root.join(root));
        assert!(edges.len() > 10, "{root}");
        let describe = |(from, to): (Module, Module)| {
            format!("{root}: `{}` imports `{}`", from.join("::"), to.join("::"))
        };
        found.extend(circles(edges).into_iter().map(describe));
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn each_layer_imports_only_those_before_it() {
    for (root, layers) in CRATES.iter().zip(LAYERS) {
        let height = |module: &Module| match module.first() {
            Some(top) => layers.iter().position(|layer| layer == top).expect(top),
            None => layers.len(),
        };
        for (from, to) in imports(&COURSE.root.join(root)) {
            assert!(height(&from) >= height(&to), "{root}: {from:?} imports {to:?}");
        }
    }
}

#[test]
fn a_circle_through_a_re_export_is_found() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("lib.rs", "mod a; mod b; mod c; pub use a::A;"),
        ("a.rs", "pub struct A; fn f() { super::b::g() }"),
        ("b.rs", "use crate::A; pub fn g() {}"),
        ("c.rs", "use crate::A;"),
    ];
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    assert_eq!(circles(imports(&folder.path().join("lib.rs"))).len(), 2);
}
