//! One grid as SVG. `drawCell` in viewer.js redraws a cell in the same way.

use std::collections::BTreeSet;
use std::fmt;

use sudoku_kit::proofs::Need;
use sudoku_kit::steps::{Reason, Step};
use sudoku_kit::{Cell, Contradiction, Grid, Shape, Unit, Value, symbol};

/// The side of a cell, and the room for the labels, in the picture's own coordinates.
const CELL: usize = 60;
const MARGIN: usize = 24;

/// What a [`Picture`] points out. Each kind of mark has a shape of its own, as well as a colour.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    /// Units that are shaded.
    pub shaded: Vec<Unit>,
    /// Cells that are the reason, in a solid frame.
    pub evidence: Vec<Cell>,
    /// Cells with a contradiction, in a frame of dots. A player draws a solid frame instead if the
    /// solver is to blame.
    pub faults: Vec<Cell>,
    /// Cells that hold a guess, in a frame of dashes.
    pub guessed: Vec<Cell>,
    /// Candidates that are the reason, in a ring.
    pub ringed: Vec<(Cell, Value)>,
    /// Candidates that have just left the grid, struck through.
    pub struck: Vec<(Cell, Value)>,
}

impl Marks {
    /// The marks that show why `step` is allowed, for `grid` as it is after the step.
    pub fn of(step: &Step, grid: &Grid) -> Self {
        let mut marks = Self { struck: step.removed.clone(), ..Self::default() };
        let cells = step.evidence();
        let ring = |values: &[Value]| {
            cells.iter().flat_map(|&cell| values.iter().map(move |&value| (cell, value))).collect()
        };
        match step.reason {
            Reason::Known { cell, .. } => {
                (marks.shaded, marks.evidence) = (grid.shape().units_of(cell).collect(), cells);
            }
            Reason::HiddenSingle { unit, cell, value } => {
                (marks.shaded, marks.evidence) = (vec![unit], vec![cell]);
                marks.ringed = vec![(cell, value)];
            }
            Reason::LockedCandidates { value, within, clears } => {
                marks.ringed = ring(&[value]);
                marks.shaded = vec![within, clears];
                marks.evidence = cells;
                marks.evidence.retain(|&cell| grid.candidates(cell).contains(&value));
            }
            Reason::NakedPair { unit, values, .. } => {
                marks.ringed = ring(&values);
                (marks.shaded, marks.evidence) = (vec![unit], cells);
            }
            Reason::Proved { needs } => {
                for need in needs.into_iter().flatten() {
                    marks.ringed.extend(need.ways_in(grid));
                    match need {
                        Need::Cell(cell) => marks.evidence.push(cell),
                        Need::Unit(unit, _) => marks.shaded.push(unit),
                    }
                }
            }
            Reason::Overlooked { choice, .. } => {
                marks.ringed = choice.into_iter().flatten().collect();
                (marks.evidence, marks.faults) = (cells, step.changed_cells());
            }
            Reason::Guess { cell, value } => marks.ringed = vec![(cell, value)],
            Reason::Undo { .. } | Reason::Refuted { .. } => marks.evidence = cells,
            Reason::Contradiction(Contradiction::NoPlace(unit, _)) => {
                (marks.shaded, marks.faults) = (vec![unit], cells);
            }
            Reason::Contradiction(Contradiction::NoCandidates(_)) => marks.faults = cells,
            Reason::PutBack { cell, value } | Reason::NotACandidate { cell, value } => {
                (marks.faults, marks.ringed) = (cells, vec![(cell, value)]);
            }
            Reason::Unjustified => marks.faults = step.changed_cells(),
        }
        marks
    }
}

/// A grid with its pencil marks. Displayed, it is an `<svg>` element on one line.
#[derive(Clone, Debug)]
pub struct Picture<'a> {
    /// The candidates to draw.
    pub grid: &'a Grid,
    /// The cells to draw in bold, as the puzzle's own.
    pub givens: &'a BTreeSet<Cell>,
    /// What to point out.
    pub marks: Marks,
    /// Whether open cells show their candidates. Without them, it looks like a printed puzzle.
    pub pencil_marks: bool,
}

/// Where in its cell each candidate stands. Slot 0, in the corner, is for any value that does not fit.
pub(super) struct Slots {
    pub(super) centres: Vec<[usize; 2]>,
    pub(super) radius: usize,
}

impl Slots {
    pub(super) fn of(shape: Shape) -> Self {
        let across = (shape.size() - 1).isqrt() + 1;
        let down = shape.size().div_ceil(across);
        let centre = |slot: usize, slots: usize| 3 + (CELL - 6) * (2 * slot + 1) / (2 * slots);
        let values =
            (0..shape.size()).map(|at| [centre(at % across, across), centre(at / across, down)]);
        let radius = ((CELL - 6) / across / 2).min(10);
        Self { centres: [[CELL - 5, 7]].into_iter().chain(values).collect(), radius }
    }
}

/// A set of values as bits. Bit 0 stands for all the values that `shape` does not have.
pub(super) fn bits(shape: Shape, values: impl IntoIterator<Item = Value>) -> u32 {
    let slot = |value| if shape.values().contains(&value) { value } else { 0 };
    values.into_iter().fold(0, |bits, value| bits | 1 << slot(value))
}

impl Picture<'_> {
    fn cell(&self, f: &mut fmt::Formatter<'_>, cell: Cell, slots: &Slots) -> fmt::Result {
        let (shape, marks) = (self.grid.shape(), &self.marks);
        let here = |marked: &[(Cell, Value)]| {
            bits(shape, marked.iter().filter(|mark| mark.0 == cell).map(|mark| mark.1))
        };
        let (struck, ringed) = (here(&marks.struck), here(&marks.ringed));
        let shown = bits(shape, self.grid.candidates(cell).iter().copied()) | struck;

        let (x, y) = (cell.column * CELL, cell.row * CELL);
        let given = if self.givens.contains(&cell) { " given" } else { "" };
        write!(f, r#"<g class="cell{given}" transform="translate({x} {y})">"#)?;
        if marks.shaded.iter().any(|unit| unit.contains(cell)) {
            write!(f, r#"<rect class="shade" width="60" height="60"></rect>"#)?;
        }
        let frames =
            [("fault", &marks.faults), ("evidence", &marks.evidence), ("guess", &marks.guessed)];
        if let Some((class, _)) = frames.iter().find(|(_, cells)| cells.contains(&cell)) {
            write!(
                f,
                r#"<rect class="{class}" x="2" y="2" width="56" height="56" rx="4"></rect>"#
            )?;
        }
        let is_large = shown.count_ones() == 1;
        if shown == 0 {
            write!(f, r#"<text class="large empty" x="30" y="30">!</text>"#)?;
        }
        let is_drawn = |slot: &usize| shown >> slot & 1 == 1 && (is_large || self.pencil_marks);
        for slot in (0..slots.centres.len()).filter(is_drawn) {
            let ([x, y], r) =
                if is_large { ([30, 30], 18) } else { (slots.centres[slot], slots.radius) };
            let (is_struck, is_ringed) = (struck >> slot & 1 == 1, ringed >> slot & 1 == 1);
            if is_ringed {
                write!(f, r#"<circle cx="{x}" cy="{y}" r="{r}"></circle>"#)?;
            }
            let size = if is_large { "large" } else { "small" };
            let state = if is_struck { " struck" } else { "" };
            let text = symbol(slot as Value);
            write!(f, r#"<text class="{size}{state}" x="{x}" y="{y}">{text}</text>"#)?;
            if is_struck {
                let half = r - 2;
                write!(f, r#"<path d="M{} {}l{2} -{2}"></path>"#, x - half, y + half, 2 * half)?;
            }
        }
        f.write_str("</g>")
    }

    fn lines(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shape = self.grid.shape();
        let side = shape.size() * CELL;
        for (class, across, down) in
            [("thin", 1, 1), ("thick", shape.box_width(), shape.box_height())]
        {
            write!(f, r#"<path class="{class}" d=""#)?;
            (0..=side).step_by(across * CELL).try_for_each(|x| write!(f, "M{x} 0V{side}"))?;
            (0..=side).step_by(down * CELL).try_for_each(|y| write!(f, "M0 {y}H{side}"))?;
            f.write_str(r#""></path>"#)?;
        }
        if shape.has_diagonals() {
            write!(
                f,
                r#"<path class="diagonal" d="M0 0L{side} {side}M{side} 0L0 {side}"></path>"#
            )?;
        }
        (1..=shape.size()).try_for_each(|number| {
            let middle = number * CELL - CELL / 2;
            write!(f, r#"<text class="label" x="{middle}" y="-12">c{number}</text>"#)?;
            write!(f, r#"<text class="label" x="-13" y="{middle}">r{number}</text>"#)
        })
    }
}

impl fmt::Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shape = self.grid.shape();
        let slots = Slots::of(shape);
        let (size, extent) = (shape.size(), shape.size() * CELL + MARGIN + 2);
        let font = slots.radius * 2 - usize::from(size <= 9);
        let wide = if size > 9 { " wide" } else { "" };
        write!(
            f,
            r#"<div class="sudoku-board{wide}" style="--size:{size};--small:{font}px"><svg viewBox="-{MARGIN} -{MARGIN} {extent} {extent}" role="img" aria-label="A {shape} Sudoku grid">"#
        )?;
        self.lines(f)?;
        shape.cells().try_for_each(|cell| self.cell(f, cell, &slots))?;
        f.write_str("</svg></div>")
    }
}
