//! Gives a page the scripts of its workbenches and exercises.
//!
//! They are written as modules, but a page that is opened from a file may not import one. So each
//! page holds one module, made of all the files that it needs.

use std::collections::BTreeSet;

use anyhow::{Context, Result};

use crate::{Sources, paths};

const FOLDER: &str = "book/theme/workbench";

/// The `<script>` elements that `page` needs.
pub(crate) fn needed_by(page: &str, sources: &Sources) -> Result<String> {
    let mut html = String::new();
    for name in ["workbench", "exercise"] {
        if page.contains(&format!(r#" class="{name}">"#)) {
            let script = joined(&format!("{FOLDER}/{name}.mjs"), &mut BTreeSet::new(), sources)?;
            html += &format!("\n<script type=\"module\">\n{script}</script>\n");
        }
    }
    Ok(html)
}

/// The file at `path`, with each import replaced by the file that it names, unless that is `seen`.
fn joined(path: &str, seen: &mut BTreeSet<String>, sources: &Sources) -> Result<String> {
    let mut script = String::new();
    if !seen.insert(path.into()) {
        return Ok(script);
    }
    for line in sources.file(path)?.lines() {
        if line.starts_with("import ") {
            let imported = imported_path(path, line).with_context(|| {
                format!(
                    r#"{path}: write each import on one line, as `import {{ a }} from "./a.mjs";`"#
                )
            })?;
            script += &joined(&imported, seen, sources)?;
        } else {
            script.extend([line, "\n"]);
        }
    }
    Ok(script)
}

/// The path of the file that `line` imports. A joined script cannot rename what it imports.
fn imported_path(path: &str, line: &str) -> Option<String> {
    if line.contains(" as ") {
        return None;
    }
    let quoted = line.split('"').nth(1)?;
    Some(paths::beside(path, quoted))
}
