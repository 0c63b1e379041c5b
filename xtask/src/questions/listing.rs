use crate::model::{Checkpoint, Submission, declaration_line};

const LINES_OF_CODE: usize = 20;

/// The student's own text of `function`, or its beginning.
pub(super) fn listing(submission: &Submission, lab: &Checkpoint, function: &str) -> String {
    let mut sources = submission.sources(lab).into_iter().flat_map(|sources| sources.values());
    let found = sources.find_map(|source| Some((source, declaration_line(source, function)?)));
    let Some((source, first)) = found else { return String::new() };
    let text = crate::system::text::printable(&String::from_utf8_lossy(source));
    let (mut listing, mut depth) = (String::new(), 0);
    // A comment could give the answer away.
    let is_code = |line: &&str| !line.trim().is_empty() && !line.trim().starts_with("//");
    for line in text.lines().skip(first - 1).filter(is_code).take(LINES_OF_CODE) {
        listing.extend(line.chars().take(120).chain(['\n']));
        depth += line.matches('{').count() as isize - line.matches('}').count() as isize;
        if depth <= 0 && line.contains('}') {
            return listing;
        }
    }
    listing + "...\n"
}
