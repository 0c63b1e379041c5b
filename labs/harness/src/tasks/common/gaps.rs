//! The family of mutants in which a loop misses something: an end, or a kind of unit.

use sudoku_kit::UnitKind;

use crate::diagnose::{Mutant, Output};
use crate::inputs::Input;
use crate::reference::scope::{Axis, Reach, Scope};
use crate::runtime::Pattern;

/// What a function makes of an input if it is right within a scope.
pub type Within = fn(Scope, &Input) -> Output;

pub const WITHOUT_ROWS: &[UnitKind] = &[UnitKind::Column, UnitKind::Box];
pub const WITHOUT_COLUMNS: &[UnitKind] = &[UnitKind::Row, UnitKind::Box];
pub const WITHOUT_BOXES: &[UnitKind] = &[UnitKind::Row, UnitKind::Column];
pub const ALL_KINDS: &[UnitKind] = &[UnitKind::Row, UnitKind::Column, UnitKind::Box];
/// Every choice of kinds that lacks one or two.
pub const SOME_KINDS: [&[UnitKind]; 6] = [
    WITHOUT_BOXES,
    WITHOUT_COLUMNS,
    WITHOUT_ROWS,
    &[UnitKind::Row],
    &[UnitKind::Column],
    &[UnitKind::Box],
];

/// The axes of a loop over the whole grid.
pub const OVER_CELLS: &[Axis] = &[Axis::Cells, Axis::Rows, Axis::Columns, Axis::RowsAndColumns];

/// A mutant for each way of missing part of one of these `axes`.
pub fn along(axes: &[Axis], within: Within) -> Vec<Mutant> {
    let mut mutants = Vec::new();
    for &axis in axes {
        let lengths: &[usize] = match axis {
            Axis::Cells => &[81, 255, 256],
            Axis::Units => &[27, 48],
            Axis::Peers => &[20],
            _ => &[9, 16],
        };
        let mut reaches =
            vec![Reach::AllButFirst, Reach::AllButLast, Reach::OnlyFirst, Reach::OnlyLast];
        reaches.extend(lengths.iter().map(|&length| Reach::Fixed(length)));
        for reach in reaches {
            let call = Box::new(move |input: &Input| within(Scope::Part(axis, reach), input));
            mutants.push(Mutant { pattern: pattern(axis, reach), call });
        }
    }
    mutants
}

/// A mutant for each way of missing a kind of unit.
pub fn of_kinds(within: Within) -> Vec<Mutant> {
    let mutant = |kinds: &'static [UnitKind]| {
        let text =
            format!("$f looks at {}, but never at {}.", list(kinds, " and "), missing(kinds));
        Mutant::new("units-skipped", &text, move |input| within(Scope::Kinds(kinds), input))
    };
    SOME_KINDS.into_iter().map(mutant).collect()
}

/// Such as `rows and boxes`.
pub fn list(kinds: &[UnitKind], separator: &str) -> String {
    let plural = |kind: &UnitKind| match kind {
        UnitKind::Box => "boxes".to_owned(),
        kind => format!("{kind}s"),
    };
    kinds.iter().map(plural).collect::<Vec<String>>().join(separator)
}

/// The kinds that are not among `kinds`, such as `rows or boxes`.
pub fn missing(kinds: &[UnitKind]) -> String {
    let others: Vec<UnitKind> =
        ALL_KINDS.iter().copied().filter(|it| !kinds.contains(it)).collect();
    list(&others, " or ")
}

fn pattern(axis: Axis, reach: Reach) -> Pattern {
    let (item, items) = match axis {
        Axis::Cells => ("cell of the grid", "cells"),
        Axis::Rows => ("row", "rows"),
        Axis::Columns => ("column", "columns"),
        Axis::RowsAndColumns => ("row and column", "rows and columns"),
        Axis::Members => ("cell of a unit", "cells of a unit"),
        Axis::Peers => ("peer", "peers"),
        Axis::Units => ("unit", "units"),
        Axis::UnitNumbers => ("row, column and box", "rows, columns and boxes"),
        Axis::Values => ("value", "values"),
    };
    let (name, text) = match reach {
        Reach::AllButLast if axis == Axis::Values => (
            "last-value-missing",
            "$f leaves out the largest value. `1..size` stops before `size`, and `shape.values()` \
             does not."
                .to_owned(),
        ),
        Reach::AllButFirst => (
            "first-missed",
            format!(
                "$f leaves out the first {item}. Does a loop begin one too late, or `skip` an item?"
            ),
        ),
        Reach::AllButLast => (
            "last-missed",
            format!(
                "$f leaves out the last {item}. Does a loop end one too soon? `0..n` already stops before `n`."
            ),
        ),
        Reach::OnlyFirst => (
            "first-only",
            format!(
                "$f uses only the first {item}. Does the loop `return` or `break` on its first turn, whatever it finds?"
            ),
        ),
        Reach::OnlyLast => (
            "last-only",
            format!(
                "$f uses only the last {item}. Does each turn of the loop overwrite what the earlier turns found?"
            ),
        ),
        Reach::Fixed(length) => (
            "fixed-size",
            format!(
                "On the grids that were tried, $f acts as if there were only {length} {items}. Is a number fixed, in a range, an array or a narrow integer? Ask the shape instead."
            ),
        ),
    };
    Pattern { name, text }
}
