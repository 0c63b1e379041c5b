//! Decides whether two submissions have enough in common to be listed, and puts that in words.

use std::collections::{BTreeMap, BTreeSet};

use xtask::model::Checkpoint;

use super::overlap::Overlap;
use super::profile::{Profile, SHINGLE_TOKENS};

/// The first lines of a lab follow from its hints, so beginners write the same ones. Code counts as
/// evidence only if the labs that are alike hold this many lines of each student's own.
const OWN_LINES: usize = 16;
/// Labs that are alike are listed once they share this many rare lines.
const RARE_LINES: f64 = 12.0;
/// They are also listed once this many labs have the same tokens, however common each is.
const WHOLE_LABS: usize = 3;
const COMMENT_CHARACTERS_SHOWN: usize = 100;

/// What a pair has in common in one lab, and most of the class does not.
#[derive(Default)]
pub(super) struct Shared<'a> {
    pub(super) overlap: Option<Overlap>,
    pub(super) comments: Vec<&'a str>,
    pub(super) has_rare_mistake: bool,
}

/// What a pair has in common, over all the labs.
#[derive(Default)]
pub(super) struct Evidence<'a> {
    /// The names of the labs that it is about.
    pub(super) labs: Vec<String>,
    same_text: Vec<&'a str>,
    same_tokens: Vec<&'a str>,
    /// A phrase for each lab that is partly the same, and for each rare mistake.
    details: Vec<String>,
    comments: BTreeSet<&'a str>,
    own_shingles: usize,
    rare_lines: f64,
    has_rare_mistake: bool,
    /// Whether the second of the pair is the published solution.
    is_with_solution: bool,
}

impl<'a> Evidence<'a> {
    /// `shared` goes by the indexes of `labs`.
    pub(super) fn gather(
        labs: &[&'a Checkpoint],
        one: &Profile,
        other: &Profile,
        shared: &BTreeMap<usize, Shared<'a>>,
    ) -> Self {
        let mut evidence = Self { is_with_solution: other.is_solution(), ..Self::default() };
        let nothing = Shared::default();
        for (index, lab) in labs.iter().enumerate() {
            let (Some(one), Some(other)) = (&one.labs[index], &other.labs[index]) else { continue };
            let name = lab.name.as_str();
            let shared = shared.get(&index).unwrap_or(&nothing);
            if one.text_hash == other.text_hash {
                evidence.same_text.push(name);
            } else if one.tokens_hash == other.tokens_hash {
                evidence.same_tokens.push(name);
            } else if let Some(overlap) = &shared.overlap {
                let percent = overlap.share * 100.0;
                evidence.details.push(format!("{percent:.0}% of the rarer code of {name}"));
            }
            if shared.has_rare_mistake {
                evidence.details.push(format!("the same rare mistake in {name}"));
                evidence.has_rare_mistake = true;
            }
            evidence.comments.extend(&shared.comments);
            if let Some(overlap) = &shared.overlap {
                evidence.rare_lines += overlap.rare_lines;
            }
            let is_alike = one.tokens_hash == other.tokens_hash || shared.overlap.is_some();
            if is_alike {
                evidence.own_shingles += one.shingles.len().min(other.shingles.len());
            }
            if is_alike || !shared.comments.is_empty() {
                evidence.labs.push(name.to_owned());
            }
        }
        evidence
    }

    /// `has_same_rare_text` says that both have the same text in every lab, and few others have it.
    pub(super) fn is_enough(&self, has_same_rare_text: bool) -> bool {
        if self.is_with_solution && !self.comments.is_empty() {
            return true;
        }
        // Two students may have quoted one lecture, so their code must be alike too.
        if self.comments.len() >= 2 && self.rare_lines > 0.0 {
            return true;
        }
        if self.own_shingles < OWN_LINES * SHINGLE_TOKENS {
            return false;
        }
        has_same_rare_text
            || self.whole_labs() >= WHOLE_LABS
            || self.rare_lines >= RARE_LINES
            || self.has_rare_mistake
    }

    /// Pairs are listed in the order of this number, greatest first.
    pub(super) fn strength(&self) -> f64 {
        self.rare_lines + RARE_LINES * self.whole_labs() as f64 + self.comments.len() as f64
    }

    pub(super) fn phrases(&self) -> Vec<String> {
        let mut phrases = Vec::new();
        if !self.same_text.is_empty() {
            phrases.push(format!("the same text in {}", self.same_text.join(", ")));
        }
        if !self.same_tokens.is_empty() {
            let labs = self.same_tokens.join(", ");
            phrases.push(format!("the same tokens after renaming in {labs}"));
        }
        phrases.extend(self.details.iter().cloned());
        if let Some(longest) = self.comments.iter().max_by_key(|comment| comment.len()) {
            let what = if self.is_with_solution {
                "the published solution's own comments"
            } else {
                "the same rare comments"
            };
            let example: String = longest.chars().take(COMMENT_CHARACTERS_SHOWN).collect();
            phrases.push(format!("{what} ({}), such as \"{example}\"", self.comments.len()));
        }
        phrases
    }

    fn whole_labs(&self) -> usize {
        self.same_text.len() + self.same_tokens.len()
    }
}
