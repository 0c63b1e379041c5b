//! When two spellings of a name, or of an id, are the same one.

use std::collections::BTreeSet;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::digest::digest;

const MAX_SLUG_BYTES: usize = 100;

const GROUP_WORDS: [&str; 8] =
    ["team", "group", "pair", "gruppe", "groupe", "grupo", "equipo", "equipe"];

/// The text with each accent joined to its letter. macOS stores them apart, and gradebooks do not.
pub fn composed(text: &str) -> String {
    if text.is_ascii() { text.to_owned() } else { text.nfc().collect() }
}

/// The one form in which typed names are compared: students, groups, sections and submissions.
/// Letter case, Unicode form, white space and a final full stop do not count.
pub fn normalise(name: &str) -> String {
    let mut name = if name.is_ascii() { name.to_owned() } else { name.nfkc().collect() };
    name.retain(|letter| !letter.is_whitespace() && !letter.is_control());
    name.trim_end_matches('.').to_lowercase()
}

/// The normal form of an id or a login.
pub fn normal_id(id: &str) -> String {
    normalise(bare_id(id))
}

/// What is left of a name after a system has put it in a file name: its letters and digits, with
/// no accents.
pub fn fold(name: &str) -> String {
    let name = normalise(name);
    let mut name = if name.is_ascii() { name } else { name.nfd().collect() };
    name.retain(|letter| letter.is_alphanumeric() && !is_combining_mark(letter));
    name
}

fn words(name: &str) -> Vec<String> {
    let words = name.split(|letter: char| letter.is_whitespace() || ",_".contains(letter));
    words.map(fold).filter(|word| !word.is_empty()).collect()
}

/// The same for `Lovelace, Ada` and `ada lovelace`.
pub fn in_any_order(name: &str) -> String {
    let mut words = words(name);
    words.sort();
    words.join(" ")
}

/// Whether a download's name can be the one `listed` in a gradebook. Systems squeeze names, drop
/// middle names and letters that are not ASCII, and put usernames in front.
pub fn agree(downloaded: &str, listed: &str) -> bool {
    let fits = |downloaded: String, mut words: Vec<String>| {
        words.sort_by_key(|word| std::cmp::Reverse(word.len()));
        let rest = words.iter().fold(downloaded.clone(), |rest, word| rest.replacen(word, "", 1));
        rest.is_empty() || words.iter().all(|word| downloaded.contains(word))
    };
    let ascii = words(&listed.replace(|letter: char| !letter.is_ascii(), ""));
    if fits(fold(downloaded), words(listed)) {
        return true;
    }
    !ascii.is_empty() && fits(fold(downloaded), ascii)
}

/// Whether one word of `name` is such as `team` or `group7`.
pub fn looks_like_a_group(name: &str) -> bool {
    let is_group = |word: &String| GROUP_WORDS.contains(&word.trim_end_matches(char::is_numeric));
    words(name).iter().any(is_group)
}

/// Whether a number that follows `name` is likely to be part of it, as in `team_2`.
pub fn expects_a_number(name: &str) -> bool {
    words(name).last().is_some_and(|word| GROUP_WORDS.contains(&word.as_str()))
}

/// An id without what exports and spreadsheets put around it: `#101`, `="101"`, `'101`, `101.0`.
pub fn bare_id(cell: &str) -> &str {
    let id = cell.trim().trim_start_matches(['#', '=', '\'']).trim_matches('"');
    match id.split_once(['.', ',']) {
        Some((whole, "0" | "00")) if is_number(whole) => whole,
        _ => id,
    }
}

/// A number without its leading zeros, as a spreadsheet leaves it. Anything else is unchanged.
pub fn without_zeros(id: &str) -> &str {
    if !is_number(id) {
        return id;
    }
    let digits = id.trim_start_matches('0');
    if digits.is_empty() { "0" } else { digits }
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `key` as a file name that is safe, and unlike those `taken` even where case does not count.
pub fn slug(key: &str, taken: &mut BTreeSet<String>) -> String {
    let safe = |letter: char| if letter.is_alphanumeric() || letter == '-' { letter } else { '_' };
    let mut slug: String = key.chars().map(safe).collect();
    while slug.len() > MAX_SLUG_BYTES {
        slug.pop();
    }
    let lower = slug.to_lowercase();
    let stem = lower.trim_end_matches(|last: char| last.is_ascii_digit());
    let is_reserved_on_windows = ["con", "prn", "aux", "nul", "com", "lpt"].contains(&stem);
    if is_reserved_on_windows || slug.is_empty() || !taken.insert(lower) {
        // No key gives a slug with a dot, so this one is free.
        slug = format!("_{slug}.{}", &digest([key.as_bytes()])[..12]);
    }
    slug
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    #[rstest]
    #[case("lovelaceada", "Lovelace, Ada King", true)]
    #[case("obrienmary", "O'Brien, Mary", true)]
    #[case("mllerzo", "Müller, Zoë", true)]
    #[case("s123 Zoe\u{308} Muller", "Zoë Müller", true)]
    #[case("Participant", "Participant 31", true)]
    #[case("smithjane", "Smith, John", false)]
    #[case("Team Red", "Participant 7", false)]
    #[case("李明", "王芳", false)]
    fn names_agree(#[case] downloaded: &str, #[case] listed: &str, #[case] agree: bool) {
        assert_eq!(super::agree(downloaded, listed), agree);
    }
}
