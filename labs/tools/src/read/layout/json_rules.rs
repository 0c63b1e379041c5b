//! The rules that a JSON object gives for its boards.

use super::json_members::Members;
use crate::read::mention::{Mention, Place};
use crate::read::recognise::cells;

/// How far a list of rules is followed into lists and objects.
const DEEPEST_RULE: usize = 4;

/// The variant that an object names: in its title, in a list of rules, or by a key such as `cages`.
pub fn variant(members: &Members, line: usize) -> Option<Mention> {
    let mut mentions = named_by(members, line);
    for (key, value) in members.clone() {
        if ["metadata", "meta", "info", "options", "settings"].contains(&key.as_str()) {
            mentions.extend(named_by(&Members::of(value), line));
        }
    }
    Mention::strongest(mentions)
}

fn named_by(members: &Members, line: usize) -> Vec<Mention> {
    // In ipuz, the zones of a diagonal Sudoku are its diagonals.
    let is_diagonal_kind = members.get(&["kind"]).is_some_and(|kind| kind.contains("diagonal"));
    let mut mentions = Vec::new();
    for (key, value) in members.clone() {
        mentions.extend(match key.as_str() {
            "title" | "name" => Mention::find(value, line, Place::Title),
            "kind" | "type" => Mention::find(value, line, Place::Rules),
            "rule" | "rules" | "ruleset" | "variant" | "variants" | "constraint"
            | "constraints" => in_rules(value, line, 0),
            "boxes" if value == "false" => Mention::find("irregular", line, Place::Title),
            "zones" if is_diagonal_kind => None,
            // These keys are as likely to describe the screen as a variant.
            "x" | "window" | "frame" | "offset" | "sum" => None,
            _ if is_switched_on(value) => {
                Mention::find(key.trim_start_matches("is"), line, Place::Rules)
            }
            _ => None,
        });
    }
    mentions
}

/// The variant in a rule, or in a list of them. A rule is a name, or an object that has one.
fn in_rules(json: &str, line: usize, depth: usize) -> Option<Mention> {
    if json.starts_with('"') {
        return Mention::of_rule(json, line);
    }
    let members = Members::of(json);
    if depth == DEEPEST_RULE || members.get(&["enabled", "active"]) == Some("false") {
        return None;
    }
    if let Some(name) = members.get(&["name", "type", "kind"]) {
        return in_rules(name, line, depth + 1);
    }
    Mention::strongest(members.filter_map(|(key, value)| {
        let is_named_by_key = !key.is_empty() && is_switched_on(value);
        if is_named_by_key {
            Mention::of_rule(&key, line)
        } else {
            in_rules(value, line, depth + 1)
        }
    }))
}

/// Whether a value is `true`, or a list or an object with something in it.
fn is_switched_on(json: &str) -> bool {
    json == "true" || json.starts_with(['[', '{']) && cells::words(json).next().is_some()
}
