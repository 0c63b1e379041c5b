//! Makes a digest of the grader's sources, so that a results folder can tell when they have changed.

use std::error::Error;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use walkdir::WalkDir;

fn main() -> Result<(), Box<dyn Error>> {
    let mut hasher = DefaultHasher::new();
    // A packaged crate has no `xtask` around it, and then its version says which one it uses.
    for folder in ["src", "../src"].into_iter().filter(|folder| Path::new(folder).is_dir()) {
        println!("cargo::rerun-if-changed={folder}");
        for entry in WalkDir::new(folder).sort_by_file_name() {
            let path = entry?.into_path();
            if path.is_file() && path.extension().is_some_and(|end| end == "rs") {
                fs::read(path)?.hash(&mut hasher);
            }
        }
    }
    println!("cargo::rustc-env=GRADER_SOURCES={:016x}", hasher.finish());
    Ok(())
}
