//! A puzzle as *groups* of candidates, of which exactly one must be right.
//!
//! Each cell is a group, and so is each value in each unit. Settled cells are left out, along
//! with the candidates that they rule out and the groups that they satisfy.

use sudoku_kit::{Shape, Value};

use super::literal::Literal;
use crate::engine::layout::Layout;
use crate::value_set::ValueSet;

pub struct Cover {
    /// The value of each settled cell, and 0 for the others.
    settled: Vec<Value>,
    /// The cell and the value that each candidate stands for.
    meanings: Vec<(usize, Value)>,
    groups: Lists,
}

impl Cover {
    /// `None` if a unit has the same value settled twice.
    pub fn new(shape: Shape, cells: &[ValueSet]) -> Option<Self> {
        let Layout { every_value, units, .. } = Layout::of(shape);
        let settled_set =
            |cell: usize| if cells[cell].is_single() { cells[cell] } else { ValueSet::EMPTY };

        let mut open = cells.to_vec();
        let mut missing = Vec::with_capacity(units.len());
        for unit in units {
            let mut taken = ValueSet::EMPTY;
            for &cell in unit {
                if !(taken & settled_set(cell)).is_empty() {
                    return None;
                }
                taken |= settled_set(cell);
            }
            unit.iter().for_each(|&cell| open[cell] -= taken);
            missing.push(*every_value - taken);
        }

        let mut meanings = Vec::new();
        let mut groups = Lists::new();
        let mut first_candidate = vec![0; cells.len()];
        for cell in (0..cells.len()).filter(|&cell| settled_set(cell).is_empty()) {
            first_candidate[cell] = meanings.len();
            meanings.extend(open[cell].iter().map(|value| (cell, value)));
            groups.push((first_candidate[cell]..meanings.len()).map(Literal::positive));
        }
        for (unit, &missing) in units.iter().zip(&missing) {
            for value in missing.iter() {
                let places = unit.iter().filter(|&&cell| open[cell].contains(value));
                groups.push(places.map(|&cell| {
                    Literal::positive(first_candidate[cell] + open[cell].rank(value))
                }));
            }
        }

        let settled = (0..cells.len()).map(|cell| settled_set(cell).first().unwrap_or(0));
        Some(Self { settled: settled.collect(), meanings, groups })
    }

    pub fn candidate_count(&self) -> usize {
        self.meanings.len()
    }

    pub fn groups(&self) -> impl Iterator<Item = &[Literal]> {
        self.groups.iter()
    }

    pub fn group(&self, index: usize) -> &[Literal] {
        self.groups.get(index)
    }

    /// The settled cells, with the candidates that `literals` call right written in.
    pub fn cells(&self, literals: &[Literal]) -> Vec<Value> {
        let mut cells = self.settled.clone();
        for literal in literals.iter().filter(|literal| literal.is_positive()) {
            let (cell, value) = self.meanings[literal.candidate()];
            cells[cell] = value;
        }
        cells
    }
}

/// A `Vec<Vec<Literal>>` laid end to end, which saves an allocation for each list.
struct Lists {
    literals: Vec<Literal>,
    bounds: Vec<usize>,
}

impl Lists {
    fn new() -> Self {
        Self { literals: Vec::new(), bounds: vec![0] }
    }

    fn push(&mut self, list: impl Iterator<Item = Literal>) {
        list.for_each(|literal| self.literals.push(literal));
        self.bounds.push(self.literals.len());
    }

    fn get(&self, index: usize) -> &[Literal] {
        &self.literals[self.bounds[index]..self.bounds[index + 1]]
    }

    fn iter(&self) -> impl Iterator<Item = &[Literal]> {
        (0..self.bounds.len() - 1).map(|index| self.get(index))
    }
}
