//! Predict-then-reveal questions. Each choice is a `<details>`, so they need no script.

use anyhow::{Result, ensure};

/// `source` is a question, then choices that begin `- [ ]` or `- [x]`, each with its reason below.
pub(crate) fn html(source: &str) -> Result<String> {
    let mut parts = source.split("\n- [");
    let question = parts.next().unwrap_or_default();
    let mut html = format!("<div class=\"quiz\">\n\n{question}\n\n");
    let (mut right, mut wrong) = (0, 0);
    for part in parts {
        let (first, why) = part.split_once('\n').unwrap_or((part, ""));
        let (tick, choice) = first.split_once("] ").unwrap_or((first, ""));
        ensure!(matches!(tick, "x" | " "), "begin each choice with `- [ ] ` or `- [x] `");
        ensure!(!why.trim().is_empty(), "say why `{choice}` is right or wrong, on the next line");
        let (class, verdict, tally) = if tick == "x" {
            ("correct", "Correct.", &mut right)
        } else {
            ("mistaken", "Not correct.", &mut wrong)
        };
        *tally += 1;
        let why = why.trim();
        html += &format!(
            "<details class=\"{class}\"><summary>\n\n{choice}\n\n</summary>\n\n**{verdict}** {why}\n\n</details>\n"
        );
    }
    ensure!(right == 1 && wrong > 0, "a quiz needs one choice `- [x]` and at least one `- [ ]`");
    Ok(html + "</div>\n")
}
