//! Families of slips that show in the same way in any task: what all the wrong answers share.

mod answers;
mod evidence;
mod grids;
mod runaways;

use evidence::Evidence;

use super::trial::{Pattern, SEVERAL, Trial};
use crate::contract::Function;

pub(super) fn pattern(function: Function, trials: &[Trial]) -> Option<Pattern> {
    let wrong: Vec<&Trial> = trials.iter().filter(|trial| trial.is_wrong).collect();
    let seen = Evidence { function, task: function.task(), trials, wrong };
    if seen.wrong.len() < SEVERAL {
        return None;
    }
    let families = [
        Evidence::loops,
        Evidence::panics,
        Evidence::constants,
        Evidence::early_removals,
        Evidence::errors,
        Evidence::flags,
        Evidence::removals,
        Evidence::outcomes,
        Evidence::sizes,
        Evidence::boxes,
        Evidence::short_lists,
    ];
    families.iter().find_map(|family| family(&seen))
}
