//! Paths with `/` between their parts, as links and imports write them on every system.

/// The path that `relative` names, counted from the folder of `file`. It begins with `..` if it
/// leaves the top folder.
pub(crate) fn beside(file: &str, relative: &str) -> String {
    let mut parts: Vec<&str> = file.split('/').collect();
    parts.pop();
    for part in relative.split('/') {
        let can_go_up = parts.last().is_some_and(|last| *last != "..");
        match part {
            "" | "." => {}
            ".." if can_go_up => {
                parts.pop();
            }
            _ => parts.push(part),
        }
    }
    parts.join("/")
}
