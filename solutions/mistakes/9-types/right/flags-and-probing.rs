//! A set is 256 flags, so every method is slow. `propagate` also tries out the values of small
//! problems, and the search guesses where there are most values.
#![allow(missing_docs, reason = "the contracts are in the solution")]

use std::collections::BTreeSet;
use std::error::Error;
use std::fmt;
use std::ops::RangeInclusive;
use std::rc::Rc;
use std::str::FromStr;

pub type Value = u8;
pub type Variable = usize;

#[derive(Clone, Debug)]
pub struct Values {
    has: [bool; 256],
    count: usize,
}

impl PartialEq for Values {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Values {
    pub fn empty() -> Self {
        Values { has: [false; 256], count: 0 }
    }

    pub fn insert(&mut self, value: Value) {
        self.count += usize::from(!self.contains(value));
        self.has[value as usize] = true;
    }

    pub fn remove(&mut self, value: Value) {
        self.count -= usize::from(self.contains(value));
        self.has[value as usize] = false;
    }

    pub fn contains(&self, value: Value) -> bool {
        self.has[value as usize]
    }

    pub fn len(&self) -> usize {
        self.count
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn only(&self) -> Option<Value> {
        if self.count == 1 { self.iter().next() } else { None }
    }

    pub fn iter(&self) -> Iter<'_> {
        Iter { values: self, rest: 0..=255 }
    }
}

impl FromIterator<Value> for Values {
    fn from_iter<I: IntoIterator<Item = Value>>(values: I) -> Self {
        let mut flags = Values::empty();
        values.into_iter().for_each(|x| flags.insert(x));
        flags
    }
}

pub struct Iter<'a> {
    values: &'a Values,
    rest: RangeInclusive<Value>,
}

impl Iterator for Iter<'_> {
    type Item = Value;

    fn next(&mut self) -> Option<Value> {
        self.rest.find(|&x| self.values.contains(x))
    }
}

impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("{")?;
        let mut gap = "";
        for x in self.iter() {
            write!(f, "{gap}{x}")?;
            gap = ", ";
        }
        f.write_str("}")
    }
}

#[derive(Debug)]
pub enum ParseError {
    Character(usize, char),
    Other(usize, &'static str),
}

impl ParseError {
    pub fn column(&self) -> usize {
        match self {
            ParseError::Character(index, _) | ParseError::Other(index, _) => index + 1,
        }
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            ParseError::Character(_, c) => write!(f, "What is {c} doing at {}?", self.column()),
            ParseError::Other(_, what) => write!(f, "{what} (1:{})", self.column()),
        }
    }
}

impl Error for ParseError {}

impl FromStr for Values {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let chars: Vec<char> = text.chars().collect();
        let mut set = BTreeSet::new();
        let mut allowed = "{";
        let mut i = 0;
        while i < chars.len() {
            let start = i;
            let c = chars[i];
            i += 1;
            if c.is_whitespace() {
                continue;
            }
            if !allowed.contains(if c.is_ascii_digit() { '0' } else { c }) {
                return Err(ParseError::Character(start, c));
            }
            allowed = match c {
                '{' => "0}",
                ',' => "0",
                '}' => "",
                _ => ",}",
            };
            if c.is_ascii_digit() {
                while i < chars.len() && chars[i].is_ascii_digit() {
                    i += 1;
                }
                match String::from_iter(&chars[start..i]).parse() {
                    Ok(value) if set.insert(value) => {}
                    Ok(_) => return Err(ParseError::Other(start, "Again")),
                    Err(_) => return Err(ParseError::Other(start, "Too big")),
                }
            }
        }
        if allowed.is_empty() {
            Ok(set.into_iter().collect())
        } else {
            Err(ParseError::Other(i, "Go on"))
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Conflict;

pub trait Constraint {
    fn narrow(&self, domains: &mut [Values]) -> Result<(), Conflict>;
}

pub struct AllDifferent {
    cells: Box<[Variable]>,
}

impl AllDifferent {
    pub fn new(variables: Vec<Variable>) -> Self {
        AllDifferent { cells: variables.into() }
    }
}

impl Constraint for AllDifferent {
    fn narrow(&self, domains: &mut [Values]) -> Result<(), Conflict> {
        for &a in self.cells.iter().rev() {
            if let Some(x) = domains[a].only() {
                self.cells.iter().filter(|&&b| b != a).for_each(|&b| domains[b].remove(x));
            }
        }
        if self.cells.iter().any(|&a| domains[a].is_empty()) { Err(Conflict) } else { Ok(()) }
    }
}

pub struct Sum {
    cells: Box<[Variable]>,
    goal: usize,
}

impl Sum {
    pub fn new(variables: Vec<Variable>, total: u32) -> Self {
        Sum { cells: variables.into(), goal: total as usize }
    }
}

impl Constraint for Sum {
    fn narrow(&self, domains: &mut [Values]) -> Result<(), Conflict> {
        let lists: Vec<Vec<Value>> =
            self.cells.iter().map(|&a| domains[a].iter().collect()).collect();
        for (i, &a) in self.cells.iter().enumerate() {
            let others = || lists[..i].iter().chain(&lists[i + 1..]);
            let low: usize = others().map(|list| list[0] as usize).sum();
            let high: usize = others().map(|list| list[list.len() - 1] as usize).sum();
            let fits = |&x: &Value| (low + x as usize..=high + x as usize).contains(&self.goal);
            domains[a] = lists[i].iter().copied().filter(fits).collect();
            if domains[a].is_empty() {
                return Err(Conflict);
            }
        }
        Ok(())
    }
}

#[derive(Clone)]
pub struct Problem {
    sets: Rc<[Values]>,
    rules: Vec<Rc<dyn Constraint>>,
}

impl Problem {
    pub fn new(domains: Vec<Values>) -> Self {
        Problem { sets: domains.into(), rules: vec![] }
    }

    pub fn require(&mut self, constraint: impl Constraint + 'static) {
        self.rules.push(Rc::new(constraint));
    }

    pub fn domains(&self) -> Vec<Values> {
        self.sets.to_vec()
    }

    pub fn propagate(&self, domains: &mut [Values]) -> Result<(), Conflict> {
        self.settle(domains)?;
        if domains.len() > 24 {
            return Ok(());
        }
        for a in 0..domains.len() {
            for x in domains[a].clone().iter() {
                if domains[a].len() > 1 && self.settle(&mut with(domains, a, x)).is_err() {
                    domains[a].remove(x);
                    self.settle(domains)?;
                }
            }
        }
        Ok(())
    }

    fn settle(&self, sets: &mut [Values]) -> Result<(), Conflict> {
        let mut size = usize::MAX;
        while sets.iter().all(|set| set.count > 0) {
            let now = sets.iter().map(|set| set.count).sum();
            if now == size {
                return Ok(());
            }
            size = now;
            self.rules.iter().try_for_each(|rule| rule.narrow(sets))?;
        }
        Err(Conflict)
    }

    pub fn solutions(&self) -> Solutions {
        Solutions { copy: self.clone(), todo: vec![self.domains()] }
    }
}

fn with(sets: &[Values], a: Variable, x: Value) -> Vec<Values> {
    let mut sets = sets.to_vec();
    sets[a] = std::iter::once(x).collect();
    sets
}

pub struct Solutions {
    copy: Problem,
    todo: Vec<Vec<Values>>,
}

impl Iterator for Solutions {
    type Item = Vec<Value>;

    fn next(&mut self) -> Option<Vec<Value>> {
        loop {
            let mut sets = self.todo.pop()?;
            if let Ok(()) = self.copy.propagate(&mut sets) {
                if let Some(values) = sets.iter().map(Values::only).collect() {
                    return Some(values);
                }
                let a = (0..sets.len()).max_by_key(|&a| sets[a].count)?;
                self.todo.extend(sets[a].iter().map(|x| with(&sets, a, x)));
            }
        }
    }
}

pub fn jigsaw(size: usize, regions: &[usize], givens: &[Option<Value>]) -> Problem {
    let mut grid = Problem::new(vec![(1..=size as u8).collect(); size * size]);
    for k in 0..size {
        grid.require(AllDifferent::new((k * size..(k + 1) * size).collect()));
        grid.require(AllDifferent::new((k..size * size).step_by(size).collect()));
        grid.require(AllDifferent::new((0..size * size).filter(|&i| regions[i] == k).collect()));
    }
    for (i, given) in givens.iter().enumerate() {
        if let Some(value) = given {
            grid.require(Sum::new(vec![i], u32::from(*value)));
        }
    }
    grid
}

pub fn classic(rows: usize, columns: usize, givens: &[Option<Value>]) -> Problem {
    let n = rows * columns;
    let regions = Vec::from_iter((0..n * n).map(|i| i / (n * rows) * rows + i % n / columns));
    jigsaw(n, &regions, givens)
}

#[derive(Clone, Debug)]
pub struct Cage {
    pub cells: Vec<Variable>,
    pub total: u32,
}

pub fn killer(rows: usize, columns: usize, cages: &[Cage]) -> Problem {
    let mut grid = classic(rows, columns, &[]);
    for cage in cages.iter().cloned() {
        grid.require(AllDifferent::new(cage.cells.to_vec()));
        grid.require(Sum::new(cage.cells, cage.total));
    }
    grid
}

/// It removes nothing, and tests two values once they are known.
struct Pair {
    ends: (Variable, Variable),
    test: fn(&Value, &Value) -> bool,
}

impl Constraint for Pair {
    fn narrow(&self, domains: &mut [Values]) -> Result<(), Conflict> {
        match (domains[self.ends.0].only(), domains[self.ends.1].only()) {
            (Some(x), Some(y)) if !(self.test)(&x, &y) => Err(Conflict),
            _ => Ok(()),
        }
    }
}

pub fn colouring(countries: usize, borders: &[(Variable, Variable)], colours: Value) -> Problem {
    let mut map = Problem::new((0..countries).map(|_| (1..=colours).collect()).collect());
    for &ends in borders {
        map.require(Pair { ends, test: u8::ne });
    }
    map
}

pub fn timetable(times: Vec<Values>, students: &[Vec<usize>], order: &[(usize, usize)]) -> Problem {
    let mut plan = Problem::new(times);
    for &ends in order {
        plan.require(Pair { ends, test: u8::lt });
    }
    for list in students {
        plan.require(AllDifferent::new(list.to_vec()));
    }
    plan
}
