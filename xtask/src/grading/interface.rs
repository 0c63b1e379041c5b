//! The code that stands between suites that are compiled once and each student's labs.
//!
//! The suites are compiled against *declarations* of a starter's functions. For each student, small
//! *definitions* of the same symbols call that student's functions. They compile only if every
//! function has exactly the starter's type.

use std::collections::BTreeMap;

use crate::load::{Signature, Signatures};
use crate::model::Checkpoint;
use crate::system::scratch::Scratch;

/// The file that holds the compiled suites.
pub(super) const OBJECT: &str = "suites.o";

#[derive(Debug)]
pub(super) struct PrebuiltSuites {
    pub(super) folder: Scratch,
    /// By the name of the checkpoint, the source of each suite that is in the object.
    pub(super) sources: BTreeMap<String, String>,
    pub(super) interfaces: BTreeMap<String, Interface>,
}

#[derive(Debug)]
pub(super) struct Interface {
    /// A crate that takes the lab's place while the suites are compiled.
    pub(super) declarations: String,
    /// A module that calls the lab.
    pub(super) definitions: String,
    /// The same for a lab that is not being graded, whose cases are never run.
    pub(super) placeholders: String,
}

impl Interface {
    pub(super) fn new(checkpoint: &Checkpoint, starter: &Signatures) -> Self {
        let lab = checkpoint.crate_name();
        let imports = starter.use_lines(&Vec::from_iter(&starter.functions));
        let each = |code: &dyn Fn(String, &Signature) -> String| -> String {
            starter.functions.iter().map(|it| code(format!("\"{lab}__{}\"", it.name), it)).collect()
        };
        let module = |body: &dyn Fn(&Signature) -> String| {
            let functions = each(&|symbol, it| {
                format!("#[unsafe(export_name = {symbol})] {} {{ {} }}\n", it.header(), body(it))
            });
            format!("mod calls_{lab} {{\n{imports}{functions}}}\n")
        };
        let call = |Signature { name, parameters, result, .. }: &Signature| {
            let arguments: String =
                (0..parameters.len()).map(|index| format!("a{index},")).collect();
            let types = parameters.join(", ");
            format!("let function: fn({types}) {result} = {lab}::{name}; function({arguments})")
        };
        let declared =
            each(&|symbol, it| format!("#[link_name = {symbol}] pub safe {};\n", it.header()));
        Self {
            declarations: format!("{imports}unsafe extern \"Rust\" {{\n{declared}}}\n"),
            definitions: module(&call),
            placeholders: module(&|_| "unreachable!()".into()),
        }
    }
}
