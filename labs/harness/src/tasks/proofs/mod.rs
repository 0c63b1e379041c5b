//! The tasks of checkpoint 7. A proof is checked without knowing which rule found it.

mod claims;
mod clash;
mod counterexample;
mod find_proofs;
mod flaws;
mod locked_candidates;
mod naked_pairs;
mod removals;
mod ways;

pub use clash::Clash;
pub use counterexample::Counterexample;
pub use find_proofs::FindProofs;
pub use locked_candidates::LockedCandidates;
pub use naked_pairs::NakedPairs;
pub use ways::Ways;
