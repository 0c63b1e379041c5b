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
    Ok(["nightly", "beta"]
        .into_iter()
        .find(|name| release.contains(name))
        .unwrap_or(release)
        .into())
}

/// Accepts a version that the course can be built with.
pub fn parse(text: &str) -> Result<String, String> {
    let numbers =
        |text: &str| text.split('.').map(str::parse).collect::<Result<Vec<u32>, _>>().ok();
    match numbers(text) {
        Some(version)
            if (2..=3).contains(&version.len()) && Some(&version) >= numbers(OLDEST).as_ref() =>
        {
            Ok(text.to_owned())
        }
        _ => Err(format!("give a version of Rust, {OLDEST} or later, as in 1.95.0")),
    }
}

/// A `rust-toolchain.toml`, with which rustup installs and uses that version by itself.
pub fn toolchain_file(version: &str) -> String {
    format!("[toolchain]\nchannel = \"{version}\"\nprofile = \"default\"\n")
}
