//! A student's work: the `.rs` files of each lab, and their written answers.

use std::collections::BTreeMap;

use super::course::Checkpoint;

/// One checkpoint's files, by their path within `src/`.
pub type Sources = BTreeMap<String, Vec<u8>>;

/// The file beside a lab's `src/` that holds written answers. It changes no score.
pub const ANSWERS: &str = "ANSWERS.md";

/// Each checkpoint's sources.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Submission {
    pub(crate) labs: BTreeMap<String, Sources>,
    pub(crate) answers: BTreeMap<String, Vec<u8>>,
}

impl Submission {
    /// This submission, with `text` as the whole of one checkpoint.
    pub fn with_lib(mut self, checkpoint: &Checkpoint, text: &str) -> Self {
        self.labs
            .insert(checkpoint.name.clone(), Sources::from([("lib.rs".to_owned(), text.into())]));
        self
    }

    /// This submission, with `sources` as one checkpoint's files, if there are any.
    pub fn with_sources(mut self, checkpoint: &Checkpoint, sources: Sources) -> Self {
        if !sources.is_empty() {
            self.labs.insert(checkpoint.name.clone(), sources);
        }
        self
    }

    /// Whether it holds no lab at all.
    pub fn is_empty(&self) -> bool {
        self.labs.is_empty()
    }

    /// The files of one checkpoint, if there are any.
    pub fn sources(&self, checkpoint: &Checkpoint) -> Option<&Sources> {
        self.labs.get(&checkpoint.name)
    }

    /// This submission, with `text` as the written answers to one checkpoint.
    pub fn with_answers(mut self, checkpoint: &Checkpoint, text: &[u8]) -> Self {
        self.answers.insert(checkpoint.name.clone(), text.to_owned());
        self
    }

    /// The written answers to one checkpoint, if there are any.
    pub fn answers(&self, checkpoint: &Checkpoint) -> Option<&[u8]> {
        self.answers.get(&checkpoint.name).map(Vec::as_slice)
    }

    /// Every file, with its path from the top of the submission.
    pub fn files(&self) -> impl Iterator<Item = (String, &[u8])> {
        let sources = self.labs.iter().flat_map(|(lab, sources)| {
            sources.iter().map(move |(path, bytes)| (format!("labs/{lab}/src/{path}"), &bytes[..]))
        });
        let answers = self.answers.iter();
        sources.chain(answers.map(|(lab, text)| (format!("labs/{lab}/{ANSWERS}"), &text[..])))
    }
}
