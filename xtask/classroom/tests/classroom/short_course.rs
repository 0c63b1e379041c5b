//! A course that is quick to load and to grade: the real one's first two checkpoints, with only the
//! first case of each task. Most tests here are about `class`, and `verify` proves the whole suites.

use quote::ToTokens;
use syn::Item;
use xtask::model::{Course, MANIFEST};
use xtask::system::files;

const CHECKPOINTS: usize = 2;

/// The path and the text of each of its files. It has no manifest and no harness, so inside this
/// workspace cargo finds the harness that is built already.
pub fn files(course: &Course) -> Vec<(String, String)> {
    let mut manifest = files::read_text(&course.root.join(MANIFEST)).unwrap();
    let (next_checkpoint, _) = manifest.match_indices("[[checkpoint]]").nth(CHECKPOINTS).unwrap();
    manifest.truncate(next_checkpoint);
    let mut files = vec![(MANIFEST.to_owned(), manifest)];
    // With this folder, the grader asks cargo for the same packages as for the whole course.
    files.push(("labs/tools/.empty".to_owned(), String::new()));
    for lab in &course.checkpoints[..CHECKPOINTS] {
        files.push((format!("labs/{}/tests/suite.rs", lab.name), first_cases(&lab.suite)));
        files.push((lab.solution_file(), course.solution(lab).unwrap()));
    }
    files
}

fn first_cases(suite: &str) -> String {
    let mut suite = syn::parse_file(suite).unwrap();
    for item in &mut suite.items {
        let Item::Mod(task) = item else { continue };
        let Some((_, items)) = &mut task.content else { continue };
        let mut cases = 0;
        items.retain(|item| {
            if !is_case(item) {
                return true;
            }
            cases += 1;
            cases == 1
        });
    }
    suite.to_token_stream().to_string()
}

fn is_case(item: &Item) -> bool {
    let Item::Fn(function) = item else { return false };
    function.attrs.iter().any(|attribute| attribute.path().is_ident("rstest"))
}
