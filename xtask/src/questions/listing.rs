//! Quotes a student's function in a question.

use crate::model::{Checkpoint, Modules, Submission, tokens};
use crate::system::text::printable;

const LINES_OF_CODE: usize = 20;
const LONGEST_LINE: usize = 120;

/// The student's own text of a function or of a type's methods, or its beginning.
pub(super) fn listing(submission: &Submission, lab: &Checkpoint, item: &str) -> String {
    let Some(sources) = submission.sources(lab) else { return String::new() };
    let modules = Modules::of(sources);
    let mut functions = modules.functions_of(item);
    let Some(&(path, _)) = functions.first() else { return String::new() };
    functions.retain(|&(file, _)| file == path);
    let is_own = |line: &usize| functions.iter().any(|(_, function)| function.lines.contains(line));
    // A comment could give the answer away.
    let code = tokens::without_comments(&String::from_utf8_lossy(&sources[path]));
    let own_lines = (1..).zip(code.lines()).filter(|(number, _)| is_own(number));
    let mut lines = own_lines.map(|(_, line)| line.trim_end()).filter(|line| !line.is_empty());

    let mut listing = String::new();
    for line in lines.by_ref().take(LINES_OF_CODE) {
        listing.extend(line.chars().take(LONGEST_LINE).chain(['\n']));
    }
    if lines.next().is_some() {
        listing += "...\n";
    }
    printable(&listing)
}
