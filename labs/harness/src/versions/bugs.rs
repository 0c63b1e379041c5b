//! The bugs, each with a hint that points at the contract and does not name the bug.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bug {
    SkipsColumns,
    SkipsBoxes,
    TurnsBoxes,
    AllowsOpenCells,
    AllowsEmptyCells,
    OneSweep,
    SkipsLargestValue,
    HidesContradiction,
    PlacesSingles,
    WorksOnCopy,
    OneTurn,
    NoSinglesInBoxes,
    MissesNoPlace,
    TriesOneCandidate,
    ReturnsDeadEnd,
    HidesRefusal,
    GuessesInSecret,
    ReopensCells,
}

pub(super) type Faulty = (Bug, &'static str);

pub(super) const OF_IS_SOLVED: &[Faulty] = &[
    (Bug::AllowsOpenCells, "The contract asks for two things. Do you try each without the other?"),
    (Bug::SkipsColumns, "A full grid can break one kind of rule and keep the others."),
    (Bug::SkipsBoxes, "A full grid can break one kind of rule and keep the others. Try each kind."),
    (Bug::AllowsEmptyCells, "A cell can be something other than known or open."),
    (Bug::TurnsBoxes, "Are the boxes square in all of your grids?"),
];

pub(super) const OF_PROPAGATE: &[Faulty] = &[
    (Bug::HidesContradiction, "There are three outcomes. Does your test expect each of them?"),
    (Bug::OneSweep, "One removal can lead to another. How long is your longest chain?"),
    (Bug::SkipsBoxes, "A cell has several kinds of peer. Does any of your grids depend on each?"),
    (Bug::SkipsLargestValue, "Mistakes are often at the ends of a range."),
    (Bug::PlacesSingles, "A function can be wrong by doing more than it promises."),
];

pub(super) const OF_DEDUCE: &[Faulty] = &[
    (Bug::WorksOnCopy, "The outcome is not the only result of a call."),
    (Bug::OneTurn, "The rules may need many turns. Try a 9x9 with very few givens."),
    (Bug::NoSinglesInBoxes, "Can you make a grid that has one hidden single and no other?"),
    (Bug::MissesNoPlace, "There are two kinds of contradiction. Try each without the other."),
];

pub(super) const OF_SEARCH: &[Faulty] = &[
    (Bug::TriesOneCandidate, "Are your puzzles hard enough that a search has to be wrong first?"),
    (Bug::ReturnsDeadEnd, "Try a puzzle where guesses fail, and look closely at the result."),
    (Bug::HidesRefusal, "There are three kinds of result. Does your test expect each of them?"),
    (Bug::GuessesInSecret, "The contract says what happens to `guesses`, too."),
    (Bug::ReopensCells, "A grid can say more than a puzzle can. Must a solution respect that?"),
];
