//! Makes a starter from its solution.
//!
//! | marker | in the starter |
//! |---|---|
//! | `// lab:begin name(a, b)` to `// lab:end` | a `todo!("name")` that borrows `a` and `b` |
//! | `// lab:begin Type::method(a)` to `// lab:end` | the same, with `todo!("Type::method")` |
//! | `// lab:begin` to `// lab:end` | nothing |
//! | `// lab:starter TEXT` | `TEXT` |

use std::collections::BTreeMap;

use anyhow::{Result, bail};

use super::course::Checkpoint;
use super::outline::Outline;
use super::task::Task;
use super::tokens::{Token, begins_with, tokens};

const MARKER: &str = "// lab:";
/// The most tokens in a line that only silences a warning. It is enough for ten parameters.
const MOST_WARNING_TOKENS: usize = 36;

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
        let (word, text) = marker.split_once(' ').unwrap_or((marker, ""));
        match (word, open_since) {
            ("end", Some(_)) if text.is_empty() => open_since = None,
            ("end", None) if text.is_empty() => {
                bail!("{file}:{number}: this `lab:end` has no `lab:begin`")
            }
            ("begin" | "starter", Some(begun)) => {
                bail!("{file}:{number}: the `lab:begin` on line {begun} needs its `lab:end` first")
            }
            ("begin", None) => {
                let Some(body) = body_for(text, indent) else {
                    bail!("{file}:{number}: write the marker as `lab:begin name(first, second)`");
                };
                starter += &body;
                open_since = Some(number);
            }
            ("starter", None) => starter += &format!("{indent}{text}\n"),
            _ => bail!("{file}:{number}: unknown marker `lab:{marker}`; use begin, end or starter"),
        }
    }
    if let Some(begun) = open_since {
        bail!("{file}:{begun}: this `lab:begin` has no `lab:end`");
    }
    Ok(starter)
}

/// `solution` with a `todo!` in each body that belongs to `task`, and all else as it is.
pub fn with_task_unwritten(solution: &str, checkpoint: &Checkpoint, task: &Task) -> String {
    let mut text = String::new();
    let mut is_in_a_body = false;
    for line in solution.lines() {
        let marker = line.trim().strip_prefix(MARKER).unwrap_or_default();
        if let Some(call) = marker.strip_prefix("begin ")
            && let Some((function, _)) = call.split_once('(')
            && checkpoint.task_of(function).is_some_and(|owner| owner.name == task.name)
        {
            text += &format!("todo!({function:?})\n");
            is_in_a_body = true;
        }
        if !is_in_a_body {
            text += &format!("{line}\n");
        }
        if marker == "end" {
            is_in_a_body = false;
        }
    }
    text
}

/// By the name of each task, the function and the line of its first `todo!` in `starter`.
pub(crate) fn first_todos<'a>(
    starter: &str,
    checkpoint: &'a Checkpoint,
) -> BTreeMap<&'a str, (String, usize)> {
    let mut todos = BTreeMap::new();
    for function in Outline::of(starter.as_bytes()).functions {
        if let Some(line) = function.todo_line
            && let Some(task) = checkpoint.task_of(&function.name)
        {
            todos.entry(task.name.as_str()).or_insert((function.name, line));
        }
    }
    todos
}

/// Fails unless the tasks of `checkpoint` and the `todo!`s of its `starter` name each other.
pub fn check_against_tasks(starter: &str, checkpoint: &Checkpoint) -> Result<()> {
    let outline = Outline::of(starter.as_bytes());
    let file = checkpoint.lab_file();
    for item in checkpoint.tasks.iter().flat_map(|task| &task.items) {
        if outline.declaration_line(item).is_none() {
            bail!("{file} does not declare `{item}`; check its name in course.toml");
        }
    }
    for function in &outline.functions {
        let Some(line) = function.todo_line else { continue };
        let name = &function.name;
        if checkpoint.task_of(name).is_none() {
            bail!("{file}:{line}: `{name}` belongs to no task; add it to a task's `items`");
        }
        let text = starter.lines().nth(line - 1).unwrap_or_default();
        if !text.contains(&format!("todo!({name:?})")) {
            bail!("{file}:{line}: write this function's marker as `lab:begin {name}(...)`");
        }
    }
    Ok(())
}

/// Whether `source` is `starter` with no work added.
///
/// An older or newer handout may differ in its layout, its doc comments and the lines that silence
/// warnings, so those do not count.
pub(crate) fn is_untouched(source: &str, starter: &str) -> bool {
    words_that_count(source) == words_that_count(starter)
}

fn words_that_count(source: &str) -> Vec<&str> {
    let tokens = tokens(source);
    let mut rest = &tokens[..];
    let mut words = Vec::new();
    while let Some(token) = rest.first() {
        if let Some(length) = warning_code_length(rest) {
            rest = &rest[length..];
            continue;
        }
        if !token.text.starts_with("///") && !token.text.starts_with("//!") {
            words.extend(token.text.split_whitespace());
        }
        rest = &rest[1..];
    }
    words
}

/// How many tokens the `#[allow(...)]` or the `let _ = ...;` at the start of `tokens` has.
fn warning_code_length(tokens: &[Token<'_>]) -> Option<usize> {
    let last = if begins_with(tokens, &["#", "[", "allow"]) {
        "]"
    } else if begins_with(tokens, &["let", "_", "="]) {
        ";"
    } else {
        return None;
    };
    Some(tokens.iter().take(MOST_WARNING_TOKENS).position(|token| token.text == last)? + 1)
}

/// A body that compiles with no warning about unused parameters.
///
/// Students often leave its first line in. So that line moves nothing, and cannot break their code.
fn body_for(call: &str, indent: &str) -> Option<String> {
    if call.is_empty() {
        return Some(String::new());
    }
    let (name, parameters) = call.strip_suffix(')')?.split_once('(')?;
    let todo = format!("{indent}todo!(\"{name}\")\n");
    if parameters.is_empty() {
        return Some(todo);
    }
    let borrowed: Vec<String> = parameters.split(',').map(borrow).collect();
    let used = match &borrowed[..] {
        [one] => one.clone(),
        several => format!("({})", several.join(", ")),
    };
    Some(format!("{indent}let _ = {used}; // Replace these two lines with your code.\n{todo}"))
}

fn borrow(parameter: &str) -> String {
    format!("&{}", parameter.trim().trim_start_matches('&'))
}
