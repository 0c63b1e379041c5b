//! Turns the book's pages into plain mdBook pages, and refuses any that says something untrue.
//!
//! The maintainers' chapter "Writing the book" describes what a page may hold.

mod count;
mod doc_comment;
mod edition;
mod figure;
mod folds;
mod links;
mod listing;
mod markdown;
mod page;
mod paths;
mod prepare;
mod quiz;
mod reference;
#[cfg(feature = "build")]
mod render;
mod rust_file;
mod scripts;
mod sets;
mod solver;
mod sources;

#[cfg(doctest)]
#[allow(non_snake_case, reason = "the modules are named after files")]
mod pages {
    include!(concat!(env!("OUT_DIR"), "/pages.rs"));
}

pub use edition::{Edition, Pages};
pub use folds::without_folds;
pub use prepare::{prepare, preprocess};
#[cfg(feature = "build")]
pub use render::build;
pub use sources::Sources;
