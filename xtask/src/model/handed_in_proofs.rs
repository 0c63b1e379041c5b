//! Gives a trace the reasons that the solver handed in itself, as proofs.

use std::collections::BTreeMap;

use sudoku_kit::proofs::{Candidate, Proof, padded};
use sudoku_kit::steps::{Reason, Step, Trace};

/// Makes each proof the reason for its removal. A wrong proof becomes the trace's last step.
pub(super) fn add_to_trace(trace: &mut Trace, proofs: &[Proof]) {
    let Some(last_proof) = proofs.last() else { return };
    let mut reasons = BTreeMap::new();
    for proof in proofs {
        reasons.insert(proof.removes, Reason::Proved { needs: padded(&proof.needs) });
    }
    trace.steps = with_reasons(std::mem::take(&mut trace.steps), &reasons);

    // The program stops at a wrong proof, and does not make its removal.
    let end = trace.end();
    let (cell, value) = last_proof.removes;
    if end.candidates(cell).contains(&value)
        && let Some(choice) = last_proof.overlooked(&end)
    {
        let needs = padded(&last_proof.needs);
        let reason = Reason::Overlooked { needs, choice: padded(&choice) };
        trace.steps.push(Step { reason, removed: vec![(cell, value)] });
    }
}

/// Splits each step that holds a proved removal, so that every removal has its own reason.
fn with_reasons(old_steps: Vec<Step>, reasons: &BTreeMap<Candidate, Reason>) -> Vec<Step> {
    let mut steps: Vec<Step> = Vec::new();
    for step in old_steps {
        if !step.removed.iter().any(|removal| reasons.contains_key(removal)) {
            steps.push(step);
            continue;
        }
        for removal in step.removed {
            let reason = reasons.get(&removal).copied().unwrap_or(step.reason);
            match steps.last_mut() {
                Some(last) if last.reason == reason => last.removed.push(removal),
                _ => steps.push(Step { reason, removed: vec![removal] }),
            }
        }
    }
    steps
}
