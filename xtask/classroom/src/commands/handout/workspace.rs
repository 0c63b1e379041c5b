//! Makes part of the course into a cargo workspace that stands by itself.

use std::env;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};
use toml_edit::{Array, DocumentMut, Item, value};
use xtask::model::Course;
use xtask::system::files;
use xtask::system::scratch::Scratch;
use xtask::system::terminal::note;

use crate::bundle::Bundle;

/// The packages without which nothing can be graded.
pub const GRADER: [&str; 6] = [
    "labs/kit",
    "labs/tools",
    "labs/harness",
    "labs/harness/prebuilt",
    "labs/harness/quiet",
    "xtask",
];
const ALIAS: &str = "[alias]\nxtask = \"run --package xtask --\"\n";
const VENDOR_CONFIG: &str = r#"
[source.crates-io]
replace-with = "vendored"

[source.vendored]
directory = "vendor"
"#;

/// Adds a package of the course's own, without what only its maintainers use.
pub fn add_package(bundle: &mut Bundle, course: &Course, folder: &str) -> Result<()> {
    bundle.add_folder(&course.root, folder)?;
    for part in ["tests", "benches", "examples", "fuzz", "classroom"] {
        bundle.remove_folder(&format!("{folder}/{part}"));
    }
    let path = format!("{folder}/Cargo.toml");
    let mut manifest = read_toml(course, &path)?;
    for key in ["test", "bench", "example", "dev-dependencies"] {
        manifest.remove(key);
    }
    bundle.add(&path, manifest.to_string());
    Ok(())
}

/// Adds the top manifest and the lock file for `members`, and with `vendor` every crate they use.
pub fn complete(
    bundle: &mut Bundle,
    course: &Course,
    members: &[&str],
    tested: &[&str],
    vendor: bool,
) -> Result<()> {
    let mut manifest = read_toml(course, "Cargo.toml")?;
    let workspace =
        manifest["workspace"].as_table_mut().context("Cargo.toml has no [workspace]")?;
    for (key, folders) in [("members", members), ("default-members", tested)] {
        // Taken out first, so that a comment on the old list goes with it.
        workspace.remove(key);
        workspace.insert(key, value(Array::from_iter(folders.iter().copied())));
    }
    if let Some(shared) = workspace.get_mut("dependencies").and_then(Item::as_table_mut) {
        shared.retain(|_, entry| {
            entry.get("path").and_then(Item::as_str).is_none_or(|path| members.contains(&path))
        });
    }
    bundle.add("Cargo.toml", manifest.to_string());
    bundle.add_file(&course.root, "Cargo.lock")?;

    let stage = Scratch::new_in(&env::temp_dir())?;
    bundle.write_folder(stage.path())?;
    let lock = trim_lock_file(stage.path())?;
    drop_profiles_of_absent_packages(&mut manifest, &lock);
    bundle.add("Cargo.toml", manifest.to_string());
    bundle.add("Cargo.lock", lock);

    let mut config = ALIAS.to_owned();
    if vendor {
        let arguments = ["vendor", "--quiet", "--locked", "--respect-source-config"];
        run(cargo(stage.path()).args(arguments), "cannot copy the crates")?;
        bundle.add_tree(&stage.path().join("vendor"), "vendor", |_| true)?;
        config += VENDOR_CONFIG;
    }
    bundle.add(".cargo/config.toml", config);
    Ok(())
}

/// Has cargo drop the unused crates from the lock file in `folder`, and returns the new text. The
/// other crates keep their versions.
fn trim_lock_file(folder: &Path) -> Result<String> {
    let update = ["update", "--workspace", "--quiet"];
    let offline = cargo(folder).args(update).arg("--offline").stderr(Stdio::null()).status();
    if !offline.is_ok_and(|status| status.success()) {
        note("cargo could not write the lock file offline, so it is trying with the network.");
        run(cargo(folder).args(update), "cannot write the lock file")?;
    }
    files::read_text(&folder.join("Cargo.lock"))
}

/// On every build, cargo would warn of each profile for a package that is not in the lock file.
fn drop_profiles_of_absent_packages(manifest: &mut DocumentMut, lock: &str) {
    let Some(profiles) = manifest.get_mut("profile").and_then(Item::as_table_mut) else { return };
    for (_, profile) in profiles.iter_mut() {
        let Some(profile) = profile.as_table_mut() else { continue };
        if let Some(packages) = profile.get_mut("package").and_then(Item::as_table_mut) {
            packages.retain(|name, _| name == "*" || lock.contains(&format!("name = \"{name}\"")));
        }
    }
}

pub fn read_toml(course: &Course, path: &str) -> Result<DocumentMut> {
    files::read_text(&course.root.join(path))?
        .parse()
        .with_context(|| format!("cannot read {path}"))
}

pub fn cargo(folder: &Path) -> Command {
    let mut cargo = xtask::system::cargo::command(folder);
    cargo.stdout(Stdio::null());
    cargo
}

pub fn run(cargo: &mut Command, failure: &str) -> Result<()> {
    let status = cargo.status().context("cannot run cargo; is Rust installed and on the PATH?")?;
    if !status.success() {
        bail!("{failure}; the reason is above");
    }
    Ok(())
}
