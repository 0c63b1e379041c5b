//! The arguments of the five models, and what each means.

use std::fmt::Debug;

use super::rule::Rule;
use super::sets::{Set, digits, joined, show_domains, show_list, show_set};

/// The arguments of one of the student's five model functions. Each field is a parameter.
#[derive(Clone)]
#[allow(missing_docs, reason = "the lab's own functions describe these")]
pub enum Model {
    Jigsaw { size: usize, regions: Vec<usize>, givens: Vec<Option<u8>> },
    Classic { box_height: usize, box_width: usize, givens: Vec<Option<u8>> },
    Killer { box_height: usize, box_width: usize, cages: Vec<(Vec<usize>, u32)> },
    Colouring { countries: usize, borders: Vec<(usize, usize)>, colours: u8 },
    Timetable { times: Vec<Set>, students: Vec<Vec<usize>>, order: Vec<(usize, usize)> },
}

/// One of the five functions.
#[derive(Clone, Copy, PartialEq)]
#[allow(missing_docs, reason = "each is named after its function")]
pub enum ModelKind {
    Jigsaw,
    Classic,
    Killer,
    Colouring,
    Timetable,
}

/// Where in a model's contract a rule comes from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Origin {
    Range,
    Given,
    Row,
    Column,
    Region,
    Box,
    CageTotal,
    CageRepeat,
    Border,
    Student,
    Order,
}

impl Model {
    /// A jigsaw with one digit for each cell's region. `cells` has a digit for a given, or a dot.
    pub fn jigsaw(regions: &str, cells: &str) -> Self {
        let regions: Vec<usize> = digits(regions).into_iter().map(usize::from).collect();
        Self::Jigsaw { size: regions.len().isqrt(), regions, givens: givens(cells) }
    }

    /// A classic Sudoku. `cells` has a digit for a given, or a dot.
    pub fn classic(box_height: usize, box_width: usize, cells: &str) -> Self {
        Self::Classic { box_height, box_width, givens: givens(cells) }
    }

    /// A classic Sudoku with no givens.
    pub fn blank(box_height: usize, box_width: usize) -> Self {
        Self::Classic { box_height, box_width, givens: vec![None; (box_height * box_width).pow(2)] }
    }

    /// A killer Sudoku. Each cage is its cells and its total.
    pub fn killer(box_height: usize, box_width: usize, cages: &[(&[usize], u32)]) -> Self {
        let cages = cages.iter().map(|&(cells, total)| (cells.to_vec(), total)).collect();
        Self::Killer { box_height, box_width, cages }
    }

    /// A map to colour.
    pub fn colouring(countries: usize, borders: &[(usize, usize)], colours: u8) -> Self {
        Self::Colouring { countries, borders: borders.to_vec(), colours }
    }

    /// A timetable.
    pub fn timetable(times: Vec<Set>, students: &[&[usize]], order: &[(usize, usize)]) -> Self {
        let students = students.iter().map(|exams| exams.to_vec()).collect();
        Self::Timetable { times, students, order: order.to_vec() }
    }

    /// The side of a Sudoku.
    pub(super) fn size(&self) -> Option<usize> {
        match self {
            Self::Jigsaw { size, .. } => Some(*size),
            Self::Classic { box_height, box_width, .. }
            | Self::Killer { box_height, box_width, .. } => Some(box_height * box_width),
            Self::Colouring { .. } | Self::Timetable { .. } => None,
        }
    }

    /// The values of each variable, before any given.
    pub(super) fn ranges(&self) -> Vec<Set> {
        match self {
            Self::Colouring { countries, colours, .. } => {
                vec![(1..=*colours).collect(); *countries]
            }
            Self::Timetable { times, .. } => times.clone(),
            _ => {
                let size = self.size().unwrap_or_default();
                vec![(1..=size as u8).collect(); size * size]
            }
        }
    }

    /// Every rule that a solution must obey, but for the ranges.
    pub(super) fn rules(&self) -> Vec<(Origin, Rule)> {
        let mut rules = self.sudoku_rules();
        match self {
            Self::Jigsaw { givens, .. } | Self::Classic { givens, .. } => {
                for (cell, given) in givens.iter().enumerate() {
                    rules.extend(given.map(|value| (Origin::Given, Rule::within(cell, &[value]))));
                }
            }
            Self::Killer { cages, .. } => {
                for (cells, total) in cages {
                    rules.push((Origin::CageTotal, Rule::sum(cells, *total)));
                    rules.push((Origin::CageRepeat, Rule::different(cells)));
                }
            }
            Self::Colouring { borders, .. } => {
                rules.extend(
                    borders.iter().map(|&(a, b)| (Origin::Border, Rule::different(&[a, b]))),
                );
            }
            Self::Timetable { students, order, .. } => {
                rules
                    .extend(students.iter().map(|exams| (Origin::Student, Rule::different(exams))));
                rules.extend(order.iter().map(|&(a, b)| (Origin::Order, Rule::rising(&[a, b]))));
            }
        }
        rules
    }

    fn sudoku_rules(&self) -> Vec<(Origin, Rule)> {
        let Some(size) = self.size() else { return Vec::new() };
        let mut units = vec![[Vec::new(), Vec::new(), Vec::new()]; size];
        let mut third = Origin::Region;
        for cell in 0..size * size {
            let (row, column) = (cell / size, cell % size);
            let region = match self {
                Self::Classic { box_height, box_width, .. }
                | Self::Killer { box_height, box_width, .. } => {
                    third = Origin::Box;
                    row - row % box_height + column / box_width
                }
                Self::Jigsaw { regions, .. } => regions[cell],
                Self::Colouring { .. } | Self::Timetable { .. } => return Vec::new(),
            };
            for (kind, number) in [row, column, region].into_iter().enumerate() {
                units[number][kind].push(cell);
            }
        }
        let origins = [Origin::Row, Origin::Column, third];
        let labelled = units.iter().flat_map(|three| origins.into_iter().zip(three));
        labelled.map(|(origin, cells)| (origin, Rule::different(cells))).collect()
    }

    /// A value for each variable, as a grid if the model is a Sudoku.
    pub(super) fn show(&self, values: &[u8]) -> String {
        match self.size() {
            Some(size) if values.len() == size * size => {
                rows(size, values.iter().map(u8::to_string))
            }
            _ => format!("  {}", show_list(values)),
        }
    }

    pub(super) fn describe(&self) -> String {
        let size = self.size().unwrap_or_default();
        let call = match self {
            Self::Jigsaw { regions, givens, .. } => format!(
                "jigsaw({size}, regions, givens)\nThe regions:\n{}\n{}",
                rows(size, regions.iter().map(usize::to_string)),
                show_givens(size, givens)
            ),
            Self::Classic { box_height, box_width, givens } => {
                format!("classic({box_height}, {box_width}, givens)\n{}", show_givens(size, givens))
            }
            Self::Killer { box_height, box_width, cages } => {
                let cage = |(cells, total): &(Vec<usize>, u32)| {
                    format!("cells {}, total {total}", show_list(cells))
                };
                let cages = joined(cages.iter().map(cage), "\n  ");
                format!("killer({box_height}, {box_width}, cages)\nThe cages:\n  {cages}")
            }
            Self::Colouring { countries, borders, colours } => {
                format!("colouring({countries}, &{}, {colours})", debug_list(borders))
            }
            Self::Timetable { times, students, order } => format!(
                "timetable(times, &{}, &{})\n{}",
                debug_list(students),
                debug_list(order),
                show_domains("The times", times)
            ),
        };
        format!("The problem was made by:\n  {call}")
    }
}

impl Origin {
    /// The `rule`, in the words of its model.
    pub fn explain(self, rule: &Rule, ranges: &[Set]) -> String {
        let variables = joined(&rule.variables, ", ");
        match self {
            Self::Range => {
                let range = show_set(&ranges[rule.variables[0]]);
                format!("variable {variables} must be in {range}")
            }
            Self::Given => format!("cell {variables} must keep its given"),
            Self::Row => format!("the row of cells {variables} must be all different"),
            Self::Column => format!("the column of cells {variables} must be all different"),
            Self::Region => format!("the region of cells {variables} must be all different"),
            Self::Box => format!("the box of cells {variables} must be all different"),
            Self::CageTotal => format!("the cage of cells {variables} must add up to its total"),
            Self::CageRepeat => format!("the cage of cells {variables} must be all different"),
            Self::Border => format!("countries {variables} share a border, so they must differ"),
            Self::Student => {
                format!("one student has exams {variables}, so their times must differ")
            }
            Self::Order => {
                format!("exam {} must be before exam {}", rule.variables[0], rule.variables[1])
            }
        }
    }
}

fn givens(text: &str) -> Vec<Option<u8>> {
    let cells = text.bytes().filter(|&cell| cell != b' ');
    cells.map(|cell| cell.checked_sub(b'0')).collect()
}

fn debug_list<T: Debug>(items: &[T]) -> String {
    format!("[{}]", joined(items.iter().map(|item| format!("{item:?}")), ", "))
}

fn show_givens(size: usize, givens: &[Option<u8>]) -> String {
    if givens.iter().all(Option::is_none) {
        return "There are no givens.".into();
    }
    let word = |given: &Option<u8>| given.map_or(".".into(), |value| value.to_string());
    format!("The givens:\n{}", rows(size, givens.iter().map(word)))
}

fn rows(size: usize, words: impl Iterator<Item = String>) -> String {
    let words: Vec<String> = words.map(|word| format!("{word:>3}")).collect();
    words.chunks(size).map(<[String]>::concat).collect::<Vec<_>>().join("\n")
}
