//! What a run says when it ends. Each function gives one paragraph, or nothing.

use std::collections::BTreeMap;
use std::path::Path;

use super::attention::{self, ActionItem};
use super::check_off::{KEYS, SHEETS};
use super::conclusion::{Conclusion, ImportOutcome, MissingExport};
use super::results::{
    CHANGES, EARLIER_FEEDBACK_ZIP, FEEDBACK, FEEDBACK_ZIP, GRADES, IMPORT, OVERVIEW, SIMILAR,
    Written,
};
use super::{mark_sheets, records};
use crate::model::{Grade, ImportStatus};

const NAMES_SHOWN: usize = 20;
const ITEMS_SHOWN: usize = 20;

/// `written` is `None` after a dry run. `folder` is the results folder, as the user calls it.
pub fn summary(conclusion: &Conclusion<'_>, written: Option<&Written>, folder: &Path) -> String {
    let paragraphs = [
        opening(conclusion),
        changes(conclusion, written.is_none()),
        set_by_hand(conclusion),
        to_look_at(conclusion),
        awaited_marks(conclusion),
        feedback_by_hand(conclusion, folder),
        written.map_or_else(|| dry_run(conclusion), |written| places(conclusion, written, folder)),
        missing_export(conclusion, folder),
    ];
    let paragraphs = paragraphs.into_iter().filter(|lines| !lines.is_empty());
    let one_paragraph = |lines: Vec<String>| {
        Vec::from_iter(lines.iter().map(|line| line.replace('\n', " "))).join("\n")
    };
    Vec::from_iter(paragraphs.map(one_paragraph)).join("\n\n")
}

fn under(heading: &str, lines: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut lines = Vec::from_iter(lines.into_iter().map(|line| format!("- {line}")));
    if !lines.is_empty() {
        lines.insert(0, heading.to_owned());
    }
    lines
}

fn opening(conclusion: &Conclusion<'_>) -> Vec<String> {
    let graded =
        Vec::from_iter(conclusion.grades.iter().filter_map(|grade| grade.outcome.graded()));
    let all = conclusion.grades.len();
    let new = graded.iter().filter(|graded| graded.is_graded_now).count();
    let unchanged = graded.len() - new;
    let ungraded = all - graded.len();
    let out_of = conclusion.scale.gradebook;
    let seed = conclusion.policy.seed;
    let students = if all == 1 { "student" } else { "students" };
    let mut lines = vec![format!(
        "{all} {students}: {new} graded now, {unchanged} graded before, {ungraded} not graded. Out of {out_of}, on seed {seed}."
    )];
    lines.extend(conclusion.remarks.clone());
    lines
}

fn changes(conclusion: &Conclusion<'_>, is_dry_run: bool) -> Vec<String> {
    let heading = if is_dry_run { "These would change:" } else { "Changed since the last run:" };
    let changes = conclusion.changes.iter();
    under(
        heading,
        changes.map(|change| format!("{}: {}. {}", change.student, change.in_words, change.why)),
    )
}

fn set_by_hand(conclusion: &Conclusion<'_>) -> Vec<String> {
    let listed = attention::set_by_hand(conclusion);
    let lines = listed.iter().map(|(grade, numbers)| format!("{}: {numbers}", grade.student.key));
    let mut lines = under("Set by a person, and left out of the import:", lines);
    if let Some((first, _)) = listed.first() {
        let who = first.student.id_or_key();
        lines.push(format!(
            "To import this folder's grade instead, give your next export with --replace {who}."
        ));
    }
    lines
}

fn to_look_at(conclusion: &Conclusion<'_>) -> Vec<String> {
    let items = attention::to_look_at(conclusion);
    let line = |ActionItem { grades, text }: &ActionItem<'_>| match grades[..] {
        [] => text.clone(),
        [only] if only.score.is_some() => {
            format!("{} ({}): {text}", only.student.key, conclusion.show(only))
        }
        _ => format!("{}: {text}", names(grades)),
    };
    let mut lines = Vec::from_iter(items.iter().take(ITEMS_SHOWN).map(line));
    if items.len() > ITEMS_SHOWN {
        lines.push(format!("{OVERVIEW} lists {} more.", items.len() - ITEMS_SHOWN));
    }
    under("Look at these:", lines)
}

fn names(grades: &[&Grade]) -> String {
    let keys =
        Vec::from_iter(grades.iter().take(NAMES_SHOWN).map(|grade| grade.student.key.as_str()));
    match grades.len().saturating_sub(NAMES_SHOWN) {
        0 => keys.join(", "),
        more => format!("{}, and {more} more in {OVERVIEW}", keys.join(", ")),
    }
}

fn awaited_marks(conclusion: &Conclusion<'_>) -> Vec<String> {
    let mut lines = Vec::new();
    for item in &conclusion.policy.manual {
        let waiting = conclusion.awaiting(&item.name);
        if !waiting.is_empty() {
            let name = &item.name;
            let count = waiting.len();
            lines.push(format!(
                "No mark for {name} yet, and so no total, for {count} of them: {}.",
                names(&waiting)
            ));
        }
    }
    lines
}

fn feedback_by_hand(conclusion: &Conclusion<'_>, folder: &Path) -> Vec<String> {
    let by_hand = &conclusion.delivery.feedback_plan.by_hand;
    let pages = folder.join(FEEDBACK);
    if !by_hand.is_empty()
        && conclusion.grades.iter().all(|grade| grade.student.feedback_path.is_none())
    {
        let pages = pages.display();
        return vec![format!(
            "There is no {FEEDBACK_ZIP} for these submissions. Each student's page is in {pages}."
        )];
    }
    let mut by_reason: BTreeMap<&str, Vec<&Grade>> = BTreeMap::new();
    for &(index, why) in by_hand {
        by_reason.entry(why).or_default().push(&conclusion.grades[index]);
    }
    let line = |(why, grades): (&str, Vec<&Grade>)| match grades[..] {
        [only] => {
            let page = pages.join(format!("{}.html", only.student.slug));
            format!("{}: {why} Their page is {}.", only.student.key, page.display())
        }
        _ => format!("{}: {why} Their pages are in {}.", names(&grades), pages.display()),
    };
    under("These get no feedback file of their own:", by_reason.into_iter().map(line))
}

fn rows(conclusion: &Conclusion<'_>) -> usize {
    conclusion.grades.iter().filter(|grade| grade.import.row().is_some()).count()
}

fn coverage(conclusion: &Conclusion<'_>) -> String {
    let enrolled =
        conclusion.grades.iter().filter(|grade| grade.student.enrolment.is_some()).count();
    format!("a grade for {} of the gradebook's {enrolled} students", rows(conclusion))
}

fn dry_run(conclusion: &Conclusion<'_>) -> Vec<String> {
    let mut lines = Vec::new();
    if let ImportOutcome::Made(_) = conclusion.delivery.import {
        let mut rows = Vec::new();
        for grade in &conclusion.grades {
            let shown = match &grade.import {
                ImportStatus::Row(_) => conclusion.show(grade),
                ImportStatus::Restored(entry) => {
                    format!("{} of {}", entry.grade, conclusion.scale.gradebook)
                }
                _ => continue,
            };
            rows.push(format!("{}: {shown}", grade.student.key));
        }
        lines = under(&format!("The import would have {}:", coverage(conclusion)), rows);
    }
    if conclusion.changes.is_empty() && lines.is_empty() {
        lines.push("No grade would change.".to_owned());
    }
    lines.push("This was a dry run, and nothing was written.".to_owned());
    lines
}

fn places(conclusion: &Conclusion<'_>, written: &Written, folder: &Path) -> Vec<String> {
    let pairs = match written.similar_pairs {
        1 => ", with 1 pair to compare".to_owned(),
        count => format!(", with {count} pairs to compare"),
    };
    let coverage = format!(", with {}", coverage(conclusion));
    let has_import = matches!(conclusion.delivery.import, ImportOutcome::Made(_));
    let plan = &conclusion.delivery.feedback_plan;
    let has_earlier_pages = !plan.earlier_files.is_empty();
    let only_new = if has_earlier_pages { ", with only the pages that changed" } else { "" };
    let if_skipped = ", to upload only if you skipped an earlier feedback.zip";
    let places = [
        ("Grades:", GRADES, "", true),
        ("Changes:", CHANGES, "", !conclusion.changes.is_empty()),
        ("Overview:", OVERVIEW, "", true),
        ("Feedback:", FEEDBACK, "", true),
        ("Similar:", SIMILAR, &pairs, written.similar_pairs > 0),
        ("Sheets:", SHEETS, "", written.has_sheets),
        ("Keys:", KEYS, "", written.has_sheets),
        ("To mark:", mark_sheets::FOLDER, "", !conclusion.policy.manual.is_empty()),
        ("To import:", IMPORT, &coverage, has_import),
        ("To upload:", FEEDBACK_ZIP, only_new, !plan.files.is_empty()),
        ("The rest:", EARLIER_FEEDBACK_ZIP, if_skipped, has_earlier_pages),
    ];
    let mut lines = Vec::new();
    for (what, file, remark, is_there) in places {
        if is_there {
            lines.push(format!("{what:11}{}{remark}", folder.join(file).display()));
        }
    }
    for file in &written.moved_aside {
        lines.push(format!(
            "A file of yours had the name of a result, and is now {}.",
            file.display()
        ));
    }
    lines
}

fn missing_export(conclusion: &Conclusion<'_>, folder: &Path) -> Vec<String> {
    let ImportOutcome::NeedsExport { why, lms, flags } = &conclusion.delivery.import else {
        return Vec::new();
    };
    let folder = folder.display().to_string();
    let words = ["cargo", "xtask", "class", "--out", &folder, "--gradebook", "NEW.csv"];
    let words = words.into_iter().chain(flags.iter().map(String::as_str));
    let command = Vec::from_iter(words.map(records::quoted)).join(" ");
    let get_one =
        format!("get a new export from {} (\"{}\"), and run:", lms.name(), lms.export_menu_item());
    let why = match why {
        MissingExport::NotGiven => "this run was given no new export of the gradebook",
        MissingExport::TooOld => "that export is older than the last import",
        MissingExport::NoTrace => {
            return vec![
                "There is no import, because that export shows none of the last import's grades."
                    .into(),
                "If you never uploaded that import, run this again with --not-uploaded.".into(),
                "If a person has set all its grades back, run this again with --set-back.".into(),
                format!("Otherwise the export is an old one, so {get_one}"),
                command,
            ];
        }
    };
    let state = match rows(conclusion) {
        0 => "No grade differs from the last import. If you have not uploaded that one,".to_owned(),
        1 => "1 grade is waiting. To import it,".to_owned(),
        count => format!("{count} grades are waiting. To import them,"),
    };
    vec![format!("There is no import, because {why}."), format!("{state} {get_one}"), command]
}
