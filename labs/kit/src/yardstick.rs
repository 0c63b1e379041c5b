//! The job by which `cargo xtask bench` measures the speed of a machine.
//!
//! Every par in `bench.toml` is a multiple of this job's time, so a change here changes every par.
//! The job is in the kit because the pars were measured at the kit's level of optimisation.

use std::collections::BTreeSet;
use std::hint::black_box;

/// Builds and drops small sets, as most of the labs do.
#[inline(never)]
pub fn fixed_job() {
    for start in 0..2000_u32 {
        let mut set = BTreeSet::new();
        for step in 0..9 {
            set.insert((black_box(start) + step * 4) as u8 % 9);
        }
        black_box(set);
    }
}
