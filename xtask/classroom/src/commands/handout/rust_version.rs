//! The version of Rust that a class, or its autograder, is tied to.

use anyhow::{Context, Result};
use xtask::grading::Toolchain;
use xtask::model::Course;

const OLDEST: &str = env!("CARGO_PKG_RUST_VERSION");

/// The name that rustup has for the compiler in use. A nightly or a beta cannot be named exactly.
pub fn in_use(course: &Course) -> Result<String> {
    let version = Toolchain::version_of(course)?;
    let release = version.lines().find_map(|line| line.strip_prefix("release: "));
    let release = release.context("`rustc -vV` gave no release")?;
    for channel in ["nightly", "beta"] {
        if release.contains(channel) {
            return Ok(channel.to_owned());
        }
    }
    Ok(release.to_owned())
}

/// Accepts a version that the course can be built with.
pub fn parse(text: &str) -> Result<String, String> {
    let version = numbers(text);
    let is_version = version.as_ref().is_some_and(|numbers| matches!(numbers.len(), 2 | 3));
    if !is_version || version < numbers(OLDEST) {
        return Err(format!("give a version of Rust, {OLDEST} or later, as in 1.95.0"));
    }
    Ok(text.to_owned())
}

fn numbers(version: &str) -> Option<Vec<u32>> {
    version.split('.').map(|number| number.parse().ok()).collect()
}

/// A `rust-toolchain.toml`, with which rustup installs and uses that version by itself.
pub fn toolchain_file(version: &str) -> String {
    format!("[toolchain]\nchannel = \"{version}\"\nprofile = \"default\"\n")
}
