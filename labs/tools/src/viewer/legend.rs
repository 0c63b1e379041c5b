//! What the marks on a grid mean.

/// A sample of each mark with its meaning, as HTML on one line. It needs [`STYLE`](super::STYLE).
pub fn legend() -> String {
    let large = |value| format!(r#"<text class="large" x="30" y="30">{value}</text>"#);
    let frame = |class| {
        format!(r#"<rect class="{class}" x="2" y="2" width="56" height="56" rx="4"></rect>"#)
    };
    let small = |mark: &str, class: &str| {
        let others = r#"<text class="small" x="12" y="12">1</text><text class="small" x="48" y="48">9</text>"#;
        format!(r#"{others}{mark}<text class="small{class}" x="30" y="30">5</text>"#)
    };
    let struck = small(r#"<path d="M23 37l14 -14"></path>"#, " struck");
    let shade = r#"<rect class="shade" width="60" height="60"></rect>"#;
    let entries = [
        (" given", large('7'), "given"),
        ("", large('4'), "found"),
        ("", small("", ""), "candidates"),
        ("", struck.clone(), "removed"),
        (" given", frame("evidence") + &large('5'), "the reason: a cell"),
        ("", small(r#"<circle cx="30" cy="30" r="9"></circle>"#, ""), "the reason: a candidate"),
        ("", shade.into(), "the unit in use"),
        ("", frame("guess") + &large('2'), "a guess"),
        ("", frame("fault") + &large('!').replace("large", "large empty"), "contradiction"),
        (" blamed", frame("fault") + &struck, "the solver is wrong here"),
    ];
    let entry = |(class, inside, meaning): (&str, String, &str)| {
        format!(
            r#"<div class="sudoku-board"><svg viewBox="-1 -1 62 62" aria-hidden="true"><path class="thin" fill="none" d="M0 0H60V60H0Z"></path><g class="cell{class}">{inside}</g></svg>{meaning}</div>"#
        )
    };
    format!(r#"<div class="sudoku-legend">{}</div>"#, entries.map(entry).concat())
}
