//! Adds the functions that a newer starter has to a lab that the student has begun.

use crate::load::{Signature, Signatures};
use crate::model::{Modules, Sources};

/// What a lab lacks.
pub(super) struct Stubs {
    pub(super) names: Vec<String>,
    /// The code to put at the end of `lib.rs`, unless that is too unfinished to be understood.
    pub(super) code: Option<String>,
}

pub(super) fn missing_from(sources: &Sources, starter: &str) -> Option<Stubs> {
    let signatures = Signatures::parse(starter).ok()?;
    let modules = Modules::of(sources);
    let is_missing = |function: &&Signature| !modules.declares(&function.name);
    let missing: Vec<&Signature> = signatures.functions.iter().filter(is_missing).collect();
    let lib = String::from_utf8_lossy(sources.get("lib.rs")?);
    let code = |own: Signatures| {
        let mut code = String::new();
        for import in signatures.imports_for(&missing).iter().filter(|it| !own.imports(&it.name)) {
            code += &format!("\nuse {};\n", import.path);
        }
        for function in &missing {
            let lines = (1..).zip(starter.lines()).filter(|(at, _)| function.lines.contains(at));
            code += "\n";
            code.extend(lines.map(|(_, line)| format!("{line}\n")));
        }
        if lib.contains("\r\n") { code.replace('\n', "\r\n") } else { code }
    };
    let names: Vec<String> = missing.iter().map(|it| format!("`{}`", it.name)).collect();
    (!names.is_empty()).then(|| Stubs { names, code: Signatures::parse(&lib).ok().map(code) })
}
