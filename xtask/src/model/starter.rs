//! Makes a starter from its solution.
//!
//! | marker | in the starter |
//! |---|---|
//! | `// lab:begin name(a, b)` to `// lab:end` | a `todo!("name")` that uses `a` and `b` |
//! | `// lab:begin` to `// lab:end` | nothing |
//! | `// lab:starter TEXT` | `TEXT` |

use anyhow::{Result, bail};

const MARKER: &str = "// lab:";

/// The starter for `solution`, which errors call `file`.
pub fn generate(solution: &str, file: &str) -> Result<String> {
    let mut starter = String::new();
    let mut open_since = None;
    for (number, line) in (1..).zip(solution.lines()) {
        let Some((indent, marker)) = line.split_once(MARKER) else {
            if open_since.is_none() {
                starter += &format!("{line}\n");
            }
            continue;
        };
        if !indent.trim().is_empty() {
            bail!("{file}:{number}: a marker needs a line of its own");
        }
        match (marker.split_once(' ').unwrap_or((marker, "")), open_since) {
            (("end", ""), Some(_)) => open_since = None,
            (("end", ""), None) => bail!("{file}:{number}: this `lab:end` has no `lab:begin`"),
            (("begin" | "starter", _), Some(begun)) => {
                bail!("{file}:{number}: the `lab:begin` on line {begun} needs its `lab:end` first")
            }
            (("begin", call), None) => {
                let Some(body) = body_for(call, indent) else {
                    bail!("{file}:{number}: write the marker as `lab:begin name(first, second)`");
                };
                starter += &body;
                open_since = Some(number);
            }
            (("starter", text), None) => starter += &format!("{indent}{text}\n"),
            _ => bail!("{file}:{number}: unknown marker `lab:{marker}`; use begin, end or starter"),
        }
    }
    if let Some(begun) = open_since {
        bail!("{file}:{begun}: this `lab:begin` has no `lab:end`");
    }
    Ok(starter)
}

/// A body that compiles with no warning about unused parameters.
fn body_for(call: &str, indent: &str) -> Option<String> {
    if call.is_empty() {
        return Some(String::new());
    }
    let (name, parameters) = call.strip_suffix(')')?.split_once('(')?;
    let todo = format!("{indent}todo!(\"{name}\")\n");
    let used = match parameters {
        "" => return Some(todo),
        several if several.contains(',') => format!("({several})"),
        one => one.to_owned(),
    };
    Some(format!("{indent}let _ = {used}; // Replace these two lines with your code.\n{todo}"))
}
