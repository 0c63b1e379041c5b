//! Names the cause of a failure, from how the function behaves on many grids.
//!
//! The function is first held against *imitations* of known slips, which must agree with it on
//! every grid. If none does, its wrong answers may still share a *symptom*, a place or a
//! *condition*. In each case a pattern needs several wrong answers behind it, and its text says what was seen before it asks why.

mod conditions;
mod diagnose;
mod gaps;
mod imitations;
mod probes;
mod search;
mod symptoms;
mod trial;

pub(crate) use diagnose::{Diagnosis, diagnose};
