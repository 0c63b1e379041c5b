//! Known slips, each as a function that makes it. The first that agrees with a lab is named.

mod backtracking;
mod grid;
mod hidden_singles;
mod outputs;
mod propagation;

use outputs::Imitation;

use crate::contract::Task;

pub(super) fn of(task: Task) -> &'static [Imitation] {
    match task {
        Task::StartingCandidates | Task::NewGrid => grid::STARTING,
        Task::KnownValue => grid::KNOWN_VALUE,
        Task::HasRepeat => grid::HAS_REPEAT,
        Task::IsImpossible => grid::IS_IMPOSSIBLE,
        Task::IsSolved => grid::IS_SOLVED,
        Task::Peers => propagation::PEERS,
        Task::Eliminate => propagation::ELIMINATE,
        Task::ClearPeers | Task::SweepCells => propagation::CLEARING,
        Task::Places => hidden_singles::PLACES,
        Task::PlaceSingle => hidden_singles::PLACE_SINGLE,
        Task::Propagate | Task::Deduce => hidden_singles::DEDUCING,
        Task::ChooseCell => backtracking::CHOOSE_CELL,
        Task::Assume => backtracking::ASSUME,
        Task::SweepUnits => hidden_singles::SWEEP_UNITS,
        Task::Search => &[],
    }
}
