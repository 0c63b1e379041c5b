//! Gives a trace the reasons that the solver handed in itself, as proofs.

use std::collections::BTreeMap;

use sudoku_kit::proofs::{Candidate, Proof, padded};
use sudoku_kit::steps::{Reason, Step, Trace};

/// Puts each removal that a proof made under that proof, and ends with a wrong one if there is one.
pub(super) fn credit(trace: &mut Trace, proofs: &[Proof]) {
    if proofs.is_empty() {
        return;
    }
    let reason = |proof: &Proof| (proof.removes, Reason::Proved { needs: padded(&proof.needs) });
    let proved: BTreeMap<Candidate, Reason> = proofs.iter().map(reason).collect();
    let mut steps: Vec<Step> = Vec::new();
    for step in std::mem::take(&mut trace.steps) {
        if !step.removed.iter().any(|removal| proved.contains_key(removal)) {
            steps.push(step);
            continue;
        }
        for removal in step.removed {
            let reason = proved.get(&removal).copied().unwrap_or(step.reason);
            match steps.last_mut() {
                Some(last) if last.reason == reason => last.removed.push(removal),
                _ => steps.push(Step { reason, removed: vec![removal] }),
            }
        }
    }
    trace.steps = steps;

    // The program stops at a wrong proof, and does not make its removal.
    let end = trace.end();
    if let Some(proof @ &Proof { removes: (cell, value), ref needs }) = proofs.last()
        && end.candidates(cell).contains(&value)
        && let Some(choice) = proof.overlooked(&end)
    {
        let reason = Reason::Overlooked { needs: padded(needs), choice: padded(&choice) };
        trace.steps.push(Step { reason, removed: vec![(cell, value)] });
    }
}
