//! Tells a student's folder from a folder of students, such as a section.

use std::collections::BTreeMap;

use xtask::model::Course;
use xtask::model::handout::TOP_FOLDER;

use super::download::Download;
use crate::locate::Finder;

const DEEPEST: usize = 5;
/// The course's own tools give these names, so they are not the names of students.
const TOOL_NAMES: [&str; 4] = ["submission", "handout", "target", TOP_FOLDER];

/// A folder that holds one lab twice, in two places that could each be a student's.
pub struct InnerClass {
    /// From the top of the download.
    pub path: String,
    pub examples: [String; 2],
}

/// The folder of several submissions that the entry `name` is, or that it leads to.
pub fn find_inner_class(download: &Download, name: &str, course: &Course) -> Option<InnerClass> {
    find(download, name, course, DEEPEST)
}

fn find(download: &Download, name: &str, course: &Course, depth: usize) -> Option<InnerClass> {
    let depth = depth.checked_sub(1)?;
    let inner = download.inside(name)?;
    if inner.is_one_submission(course) {
        return None;
    }
    let is_named_by_tool =
        |child: &str| TOOL_NAMES.iter().any(|tool| child.to_lowercase().starts_with(tool));
    let children = Vec::from_iter(inner.entries.keys().filter(|child| !is_named_by_tool(child)));
    if let Some(deeper) = children.iter().find_map(|child| find(&inner, child, course, depth)) {
        return Some(InnerClass { path: format!("{name}/{}", deeper.path), ..deeper });
    }
    if children.len() < 2 {
        return None;
    }
    let mut first_with_lab = BTreeMap::new();
    for child in children {
        let mut finder = Finder::new(course);
        let Ok(found) = inner.add_to(&mut finder, child).and_then(|()| finder.finish()) else {
            continue;
        };
        for lab in course.checkpoints.iter().filter(|lab| found.submission.sources(lab).is_some()) {
            if let Some(other) = first_with_lab.insert(&lab.name, child) {
                let examples = [other.clone(), child.clone()];
                return Some(InnerClass { path: name.to_owned(), examples });
            }
        }
    }
    None
}
