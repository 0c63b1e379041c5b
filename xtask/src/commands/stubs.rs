//! Finds the items that a newer starter has, for `update` to add to a lab that has been begun.

use crate::load::{MissingItems, PublicItems};
use crate::model::{Modules, Sources};

/// What a lab lacks.
pub(super) struct Stubs {
    pub(super) names: Vec<String>,
    /// The code to put at the end of `lib.rs`. There is none if that file has a syntax error.
    pub(super) code: Option<String>,
}

pub(super) fn missing_from(sources: &Sources, starter: &str) -> Option<Stubs> {
    let lib = String::from_utf8_lossy(sources.get("lib.rs")?);
    let starter = PublicItems::parse(starter).ok()?;
    let modules = Modules::of(sources);
    let missing = MissingItems::find(&starter, &modules);
    if missing.names.is_empty() {
        return None;
    }
    let Ok(own) = PublicItems::parse(&lib) else {
        return Some(Stubs { names: missing.names, code: None });
    };

    let mut code = String::new();
    for import in starter.imports_for(&missing.code) {
        if !own.imports(&import.name) && !modules.declares(&import.name) {
            code += &format!("\n{}", import.code());
        }
    }
    code += &missing.code;
    if lib.contains("\r\n") {
        code = code.replace('\n', "\r\n");
    }
    Some(Stubs { names: missing.names, code: Some(code) })
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::{Sources, Stubs, missing_from};

    const STARTER: &str = "use std::fmt::{self, Display};
/// A set.
pub struct Set {}
impl Set {
    pub fn new() -> Self { todo!() }
    /// Its size.
    pub fn len(&self) -> usize { todo!() }
}
impl Display for Set { fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result { todo!() } }
impl Default for Set { fn default() -> Self { todo!() } }
/// A rule.
pub trait Rule {}
";

    fn stubs_for(lib: &str) -> Option<Stubs> {
        missing_from(&Sources::from([("lib.rs".into(), lib.into())]), STARTER)
    }

    #[test]
    fn a_method_an_impl_and_a_trait_are_added_once() {
        let lib = "#[derive(Default)] pub struct Set(u8); impl Set { pub fn new() {} }";
        let stubs = stubs_for(lib).unwrap();
        assert_eq!(stubs.names, ["Set::len", "impl Display for Set", "Rule"]);
        let code = stubs.code.unwrap();
        let expected = "
use std::fmt;

use std::fmt::Display;

impl Set {
    /// Its size.
    pub fn len(&self) -> usize { todo!() }
}

impl Display for Set { fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result { todo!() } }

/// A rule.
pub trait Rule {}
";
        assert_eq!(code, expected);
        assert!(stubs_for(&format!("{lib}{code}")).is_none());
    }

    #[test]
    fn a_missing_type_comes_with_its_methods() {
        let stubs = stubs_for("pub trait Rule {}").unwrap();
        assert_eq!(stubs.names, ["Set"]);
        assert!(stubs_for(&format!("pub trait Rule {{}}{}", stubs.code.unwrap())).is_none());
    }

    #[test]
    fn an_alias_gets_no_methods() {
        assert!(stubs_for("pub trait Rule {} pub type Set = Vec<u8>;").is_none());
    }
}
