//! Compiles the public suites once, for a grader with many submissions ahead of it.

use std::collections::BTreeMap;
use std::fs;
use std::sync::Arc;

use anyhow::Result;

use super::executable::Visibility;
use super::interface::{Interface, OBJECT, PrebuiltSuites};
use super::rustc::{AS_LIBRARY, Compiler, extern_flag};
use super::toolchain::{Toolchain, scratch_folder};
use crate::load::Signatures;
use crate::model::{Checkpoint, Course};
use crate::system::files;

impl Toolchain {
    /// This toolchain, with the public suites of `checkpoints` compiled so that a submission has
    /// only to be linked. It changes no result: wherever it does not work, as for a starter that
    /// declares a type, each submission's suites are compiled as usual.
    pub fn with_suites(self, course: &Course, checkpoints: &[&Checkpoint]) -> Result<Self> {
        let (scratch, folder) = (scratch_folder(course)?, scratch_folder(course)?);
        let (scratch, libraries) = (scratch.path(), &scratch.path().join("out"));
        let compiler =
            Compiler { course, toolchain: &self, scratch, libraries, incremental: false };
        let (mut interfaces, mut flags) = (BTreeMap::new(), compiler.suite_flags()?);
        for lab in course.with_foundations(checkpoints) {
            let starter = course.starter(lab).ok().and_then(|text| Signatures::parse(&text).ok());
            let Some(starter) = starter else { return Ok(self) };
            let (interface, name) =
                (Interface::new(lab, &starter), format!("interface{}", lab.number));
            let (source, library) = (format!("{name}.rs"), format!("out/lib{name}.rlib"));
            files::write(&scratch.join(&source), &interface.declarations)?;
            let emit = [AS_LIBRARY.into(), format!("--emit=link={library}").into()];
            if compiler.rustc_unchecked(&source, &name, &emit)?.error().is_some() {
                return Ok(self);
            }
            flags.push(extern_flag(&lab.crate_name(), library.as_ref()));
            interfaces.insert(lab.name.clone(), interface);
        }
        let modules = compiler.suite_modules(checkpoints, Visibility::Public)?;
        files::write(&scratch.join("suites.rs"), modules)?;
        flags.extend(["-Awarnings".into(), format!("--emit=obj={OBJECT}").into()]);
        if compiler.rustc_unchecked("suites.rs", "suites", &flags)?.error().is_some() {
            return Ok(self);
        }
        fs::copy(scratch.join(OBJECT), folder.path().join(OBJECT))?;
        let sources = checkpoints.iter().map(|lab| (lab.name.clone(), lab.suite.clone())).collect();
        let mut toolchain = self.clone();
        toolchain.suites = Some(Arc::new(PrebuiltSuites { folder, sources, interfaces }));
        Ok(toolchain)
    }
}
