//! What the tasks of several labs share.

pub mod conditions;
pub mod gaps;
pub mod narrowing;
pub mod narrowing_symptoms;
pub mod settling;
pub mod settling_symptoms;
