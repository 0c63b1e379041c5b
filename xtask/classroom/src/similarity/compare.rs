//! Gathers the evidence about each pair, and keeps the pairs for which there is enough.

use std::collections::{BTreeMap, BTreeSet};

use super::overlap::{self, Overlap};
use super::profile::{LabProfile, Profile, Profiler, RUN};

/// The first lines of a lab follow from its hints, so beginners write the same ones. Code counts as
/// evidence only if the labs that are alike hold this many lines of each student's own.
const OWN_LINES: usize = 16;
/// Labs that are alike are listed once they share this many rare lines.
const RARE_LINES: f64 = 12.0;
/// Or once this many labs have the same tokens, however common each is.
const WHOLE_LABS: usize = 3;
/// A comment or a mistake is rare if no more submissions have it than this, or than one in fifty.
const FEW: usize = 3;
/// Each submission is listed with this many others at most, so that a ring of 100 stays readable.
const PARTNERS: usize = 5;

/// Two submissions that are worth a look.
#[derive(Debug)]
pub struct Match {
    /// An index into the list of profiles.
    pub one: usize,
    /// Another, or nothing for the published solution.
    pub other: Option<usize>,
    /// What they have in common, a phrase each.
    pub evidence: Vec<String>,
    /// Each lab that the evidence is about.
    pub labs: Vec<String>,
    strength: f64,
}

/// What is known of a pair in one lab.
#[derive(Default)]
struct Likeness<'a> {
    overlap: Option<Overlap>,
    comments: Vec<&'a str>,
    has_rare_mistake: bool,
}

type Pairs<'a> = BTreeMap<(usize, usize), BTreeMap<usize, Likeness<'a>>>;

/// The pairs among `works` that are worth a look, strongest first.
pub fn compare(profiler: &Profiler<'_>, works: &[Profile]) -> Vec<Match> {
    let solutions = profiler.solutions();
    let all: Vec<&Profile> = works.iter().chain(&solutions).collect();
    let mut pairs = Pairs::new();
    for lab in 0..profiler.labs.len() {
        let labs: Vec<Option<&LabProfile>> =
            all.iter().map(|work| work.labs[lab].as_ref()).collect();
        add_lab(&mut pairs, lab, &labs, works.len());
    }
    // Work that over a hundred have handed in has no rare line, and is found by its tokens alone.
    let whole = |work: &Profile| Vec::from_iter(work.labs.iter().flatten().map(|lab| lab.tokens));
    for same in groups(all.iter().enumerate().map(|(index, work)| (whole(work), index))).values() {
        for (place, &one) in same.iter().enumerate() {
            for &other in same[place + 1..].iter().take(PARTNERS).chain(same.last()) {
                pairs.entry((one, other)).or_default();
            }
        }
    }

    let rare = few_of(works.len());
    let texts = |work: &Profile| Vec::from_iter(work.labs.iter().flatten().map(|lab| lab.text));
    let same_text = groups(all.iter().enumerate().map(|(index, work)| (texts(work), index)));
    let mut matches: Vec<Match> = (pairs.iter())
        .filter(|&(&(one, other), _)| one != other && all[one].team != all[other].team)
        .filter_map(|(&(one, other), likeness)| {
            let text = texts(all[one]);
            let is_rare_text = text == texts(all[other]) && same_text[&text].len() <= rare;
            let found = weigh(profiler, [all[one], all[other]], likeness, is_rare_text)?;
            Some(Match { one, other: (other < works.len()).then_some(other), ..found })
        })
        .collect();
    matches.sort_by(|one, other| other.strength.total_cmp(&one.strength));
    limit_partners(matches, works.len())
}

/// Keeps the strongest pairs, so that nobody is in more than `PARTNERS`. A pair with someone who is
/// in none yet comes first, so that the limit hides as few people as it can.
fn limit_partners(matches: Vec<Match>, works: usize) -> Vec<Match> {
    let mut counts = vec![0; works];
    let mut is_kept = vec![false; matches.len()];
    for needs_newcomer in [true, false] {
        for (found, is_kept) in matches.iter().zip(&mut is_kept) {
            let members = Vec::from_iter([found.one].into_iter().chain(found.other));
            let has_room = members.iter().all(|&index| counts[index] < PARTNERS);
            let has_newcomer = members.iter().any(|&index| counts[index] == 0);
            if !*is_kept && has_room && (has_newcomer || !needs_newcomer) {
                *is_kept = true;
                members.into_iter().for_each(|index| counts[index] += 1);
            }
        }
    }
    matches
        .into_iter()
        .zip(is_kept)
        .filter_map(|(found, is_kept)| is_kept.then_some(found))
        .collect()
}

/// `labs` ends with the published solution, at `published`, if the course has one.
fn add_lab<'a>(
    pairs: &mut Pairs<'a>,
    lab: usize,
    labs: &[Option<&'a LabProfile>],
    published: usize,
) {
    let begun = || labs.iter().enumerate().filter_map(|(index, lab)| Some((index, (*lab)?)));
    let mistakes = groups(begun().filter_map(|(index, lab)| Some((lab.mistake?, index))));
    for overlap in overlap::alike(labs, labs.get(published).copied().flatten()) {
        let [one, other] = [overlap.pair.0, overlap.pair.1].map(|index| labs[index]?.mistake);
        let likeness = pairs.entry(overlap.pair).or_default().entry(lab).or_default();
        likeness.has_rare_mistake =
            one == other && one.is_some_and(|it| mistakes[&it].len() <= few_of(published));
        likeness.overlap = Some(overlap);
    }
    let comments = begun().flat_map(|(index, lab)| lab.comments.iter().map(move |it| (it, index)));
    for (comment, writers) in groups(comments) {
        let mut add =
            |pair| pairs.entry(pair).or_default().entry(lab).or_default().comments.push(comment);
        match writers.split_last() {
            Some((&last, others)) if last == published => {
                others.iter().for_each(|&one| add((one, last)))
            }
            _ if writers.len() <= few_of(published) => {
                for (place, &one) in writers.iter().enumerate() {
                    writers[place + 1..].iter().for_each(|&other| add((one, other)));
                }
            }
            _ => {}
        }
    }
}

/// The evidence about a pair, if it is enough.
fn weigh(
    profiler: &Profiler<'_>,
    [one, other]: [&Profile; 2],
    likeness: &BTreeMap<usize, Likeness<'_>>,
    is_rare_text: bool,
) -> Option<Match> {
    let mut text = Vec::new();
    let mut tokens = Vec::new();
    let mut evidence = Vec::new();
    let mut labs = Vec::new();
    let mut own_runs = 0;
    let mut rare_lines = 0.0;
    let mut has_rare_mistake = false;
    let mut comments = BTreeSet::new();
    for (index, lab) in profiler.labs.iter().enumerate() {
        let (Some(one), Some(other)) = (&one.labs[index], &other.labs[index]) else { continue };
        let (name, found) = (lab.name.as_str(), likeness.get(&index));
        let overlap = found.and_then(|found| found.overlap.as_ref());
        if one.text == other.text {
            text.push(name);
        } else if one.tokens == other.tokens {
            tokens.push(name);
        } else if let Some(Overlap { share, .. }) = overlap {
            evidence.push(format!("{:.0}% of the rarer code of {name}", share * 100.0));
        }
        if found.is_some_and(|found| found.has_rare_mistake) {
            evidence.push(format!("the same rare mistake in {name}"));
            has_rare_mistake = true;
        }
        let own_comments = found.map_or(&[][..], |found| &found.comments);
        comments.extend(own_comments.iter().copied());
        rare_lines += overlap.map_or(0.0, |overlap| overlap.rare_lines);
        let is_alike = one.tokens == other.tokens || overlap.is_some();
        if is_alike {
            own_runs += one.runs.len().min(other.runs.len());
        }
        if is_alike || !own_comments.is_empty() {
            labs.push(name.to_owned());
        }
    }
    let whole_labs = text.len() + tokens.len();
    let is_solution = other.team.is_empty();
    // Two students may have quoted one lecture, so their code must be alike too.
    let has_comments =
        if is_solution { !comments.is_empty() } else { comments.len() >= 2 && rare_lines > 0.0 };
    let is_code_alike =
        is_rare_text || whole_labs >= WHOLE_LABS || rare_lines >= RARE_LINES || has_rare_mistake;
    let has_enough_code = own_runs >= OWN_LINES * RUN;
    if !(is_code_alike && has_enough_code || has_comments) {
        return None;
    }
    for (names, what) in [(&tokens, "the same tokens after renaming"), (&text, "the same text")] {
        if !names.is_empty() {
            evidence.insert(0, format!("{what} in {}", names.join(", ")));
        }
    }
    if let Some(longest) = comments.iter().max_by_key(|comment| comment.len()) {
        let whose = if is_solution {
            "the published solution's own comments"
        } else {
            "the same rare comments"
        };
        let longest: String = longest.chars().take(100).collect();
        evidence.push(format!("{whose} ({}), such as \"{longest}\"", comments.len()));
    }
    let strength = rare_lines + RARE_LINES * whole_labs as f64 + comments.len() as f64;
    Some(Match { one: 0, other: None, evidence, labs, strength })
}

fn few_of(class: usize) -> usize {
    FEW.max(class / 50)
}

fn groups<K: Ord>(items: impl Iterator<Item = (K, usize)>) -> BTreeMap<K, Vec<usize>> {
    let mut groups: BTreeMap<K, Vec<usize>> = BTreeMap::new();
    items.for_each(|(key, index)| groups.entry(key).or_default().push(index));
    groups
}
