//! Questions that a reader answers before reading on. Each choice is a `<details>`, so they need
//! no script.

use anyhow::{Result, bail, ensure};

/// `source` is a question, then choices that begin `- [ ]` or `- [x]`, each with its reason below.
pub(crate) fn html(source: &str) -> Result<String> {
    let mut parts = source.split("\n- [");
    let question = parts.next().unwrap_or_default();
    let choices = parts.map(Choice::parse).collect::<Result<Vec<_>>>()?;
    let correct_count = choices.iter().filter(|choice| choice.is_correct).count();
    ensure!(
        correct_count == 1 && choices.len() > 1,
        "a quiz needs one choice `- [x]` and at least one `- [ ]`"
    );
    let choices: String = choices.iter().map(Choice::html).collect();
    Ok(format!("<div class=\"quiz\">\n\n{question}\n\n{choices}</div>\n"))
}

struct Choice<'a> {
    is_correct: bool,
    label: &'a str,
    reason: &'a str,
}

impl<'a> Choice<'a> {
    /// `text` is what follows a choice's `- [`.
    fn parse(text: &'a str) -> Result<Self> {
        let (first_line, reason) = text.split_once('\n').unwrap_or((text, ""));
        let Some((tick @ ("x" | " "), label)) = first_line.split_once("] ") else {
            bail!("begin each choice with `- [ ] ` or `- [x] `");
        };
        let reason = reason.trim();
        ensure!(!reason.is_empty(), "say why `{label}` is right or wrong, on the next line");
        Ok(Self { is_correct: tick == "x", label, reason })
    }

    fn html(&self) -> String {
        let Self { is_correct, label, reason } = *self;
        let class = if is_correct { "correct" } else { "mistaken" };
        let verdict = if is_correct { "Correct." } else { "Not correct." };
        format!(
            "<details class=\"{class}\"><summary>\n\n{label}\n\n</summary>\n\n\
             **{verdict}** {reason}\n\n</details>\n"
        )
    }
}
