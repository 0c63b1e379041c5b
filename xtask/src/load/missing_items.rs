//! The items that a starter has and a student's lab lacks.
//!
//! The grader adds them for one build, so that they cost only their own cases. `update` adds them
//! for good.

use super::public_items::{Item, NamedItem, PublicItems};
use crate::model::Modules;

#[derive(Default)]
pub(crate) struct MissingItems {
    /// Such as `peers`, `Values::insert` or `impl Display for Values`.
    pub(crate) names: Vec<String>,
    /// The starter's code for them. It can stand after the student's own.
    pub(crate) code: String,
}

impl MissingItems {
    pub(crate) fn find(starter: &PublicItems, lab: &Modules<'_>) -> Self {
        let mut missing = Self::default();
        for item in &starter.items {
            match item {
                Item::Named(NamedItem { name, text }) => {
                    if !lab.declares(name) {
                        missing.names.push(name.clone());
                        missing.add_code(text);
                    }
                }
                Item::TraitImpl { trait_name, type_name, text } => {
                    if !lab.is_alias(type_name) && !lab.implements(type_name, trait_name) {
                        missing
                            .add_part_of(type_name, format!("impl {trait_name} for {type_name}"));
                        missing.add_code(text);
                    }
                }
                Item::Methods { type_name, header, methods } => {
                    // Such a type has methods of another type, which a `todo!` would hide.
                    if !lab.is_alias(type_name) && !lab.implements(type_name, "Deref") {
                        missing.add_methods(lab, type_name, header, methods);
                    }
                }
            }
        }
        missing
    }

    fn add_methods(
        &mut self,
        lab: &Modules<'_>,
        type_name: &str,
        header: &str,
        methods: &[NamedItem],
    ) {
        let mut body = String::new();
        for method in methods {
            if !lab.declares(&method.name) {
                self.add_part_of(type_name, method.name.clone());
                body += &format!("\n    {}\n", method.text);
            }
        }
        if !body.is_empty() {
            self.add_code(&format!("{header}{body}}}"));
        }
    }

    /// A method or an `impl` is not named if its whole type is missing.
    fn add_part_of(&mut self, type_name: &str, name: String) {
        if !self.names.iter().any(|missing| missing == type_name) {
            self.names.push(name);
        }
    }

    fn add_code(&mut self, text: &str) {
        self.code += &format!("\n{}\n", text.replace("\r\n", "\n"));
    }
}
