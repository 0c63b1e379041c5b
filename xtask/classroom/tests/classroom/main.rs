//! `sudoku-labs`, run as an instructor runs it.

mod adjustments;
mod check_off;
mod class;
#[cfg(target_os = "linux")]
mod confinement;
mod doubts;
mod exports;
mod faults;
mod feedback;
mod handout;
mod lateness;
mod marks;
mod owners;
mod reruns;
mod rules;
mod short_course;
mod support;
mod upgrades;
