//! Sets are `BTreeSet`s. Each constraint removes the least that it may, and givens are constraints
//! too. The search keeps one frame for each guess, and guesses at the first open variable.
#![allow(missing_docs, reason = "the contracts are in the solution")]

use std::collections::{BTreeSet, btree_set};
use std::error::Error;
use std::fmt;
use std::str::FromStr;

pub type Value = u8;
pub type Variable = usize;

#[derive(Clone, Debug, PartialEq)]
pub struct Values {
    set: BTreeSet<Value>,
}

impl Values {
    pub fn empty() -> Self {
        Self::from_iter([])
    }

    pub fn insert(&mut self, value: Value) {
        self.set.insert(value);
    }

    pub fn remove(&mut self, value: Value) {
        self.set.remove(&value);
    }

    pub fn contains(&self, value: Value) -> bool {
        self.set.contains(&value)
    }

    pub fn len(&self) -> usize {
        self.set.len()
    }

    pub fn is_empty(&self) -> bool {
        self.set.is_empty()
    }

    pub fn only(&self) -> Option<Value> {
        if self.set.len() > 1 { None } else { self.set.first().copied() }
    }

    pub fn iter(&self) -> Iter<'_> {
        Iter { inner: self.set.iter() }
    }
}

impl FromIterator<Value> for Values {
    fn from_iter<I: IntoIterator<Item = Value>>(values: I) -> Self {
        Values { set: BTreeSet::from_iter(values) }
    }
}

pub struct Iter<'a> {
    inner: btree_set::Iter<'a, Value>,
}

impl Iterator for Iter<'_> {
    type Item = Value;

    fn next(&mut self) -> Option<Value> {
        self.inner.next().copied()
    }
}

impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.set)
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
        if allowed.is_empty() { Ok(Values { set }) } else { Err(ParseError::Other(i, "Go on")) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Conflict;

pub trait Constraint {
    fn narrow(&self, domains: &mut [Values]) -> Result<(), Conflict>;
}

fn keep(domain: &mut Values, test: impl FnMut(&Value) -> bool) -> Result<(), Conflict> {
    domain.set.retain(test);
    if domain.set.is_empty() { Err(Conflict) } else { Ok(()) }
}

pub struct AllDifferent {
    scope: BTreeSet<Variable>,
}

impl AllDifferent {
    pub fn new(variables: Vec<Variable>) -> Self {
        AllDifferent { scope: variables.into_iter().collect() }
    }
}

impl Constraint for AllDifferent {
    fn narrow(&self, domains: &mut [Values]) -> Result<(), Conflict> {
        let mut taken = BTreeSet::new();
        if !self.scope.iter().filter_map(|&v| domains[v].only()).all(|x| taken.insert(x)) {
            return Err(Conflict);
        }
        for &v in &self.scope {
            if domains[v].len() > 1 {
                keep(&mut domains[v], |x| !taken.contains(x))?;
            }
        }
        Ok(())
    }
}

pub struct Sum {
    scope: Vec<Variable>,
    target: i64,
}

impl Sum {
    pub fn new(variables: Vec<Variable>, total: u32) -> Self {
        Sum { scope: variables, target: total.into() }
    }
}

impl Constraint for Sum {
    fn narrow(&self, domains: &mut [Values]) -> Result<(), Conflict> {
        let low = |set: &Values| i64::from(*set.set.first().unwrap());
        let high = |set: &Values| i64::from(*set.set.last().unwrap());
        let spare = self.target - self.scope.iter().map(|&v| low(&domains[v])).sum::<i64>();
        let excess = self.scope.iter().map(|&v| high(&domains[v])).sum::<i64>() - self.target;
        for &v in &self.scope {
            let range = high(&domains[v]) - excess..=low(&domains[v]) + spare;
            keep(&mut domains[v], |&x| range.contains(&x.into()))?;
        }
        Ok(())
    }
}

pub struct Problem {
    start: Vec<Values>,
    rules: Vec<Box<dyn Constraint>>,
}

impl Problem {
    pub fn new(domains: Vec<Values>) -> Self {
        Problem { start: domains, rules: vec![] }
    }

    pub fn require(&mut self, constraint: impl Constraint + 'static) {
        self.rules.push(Box::new(constraint));
    }

    pub fn domains(&self) -> Vec<Values> {
        self.start.clone()
    }

    pub fn propagate(&self, domains: &mut [Values]) -> Result<(), Conflict> {
        let mut old = Vec::new();
        while old != domains {
            old = domains.to_vec();
            if old.iter().any(|set| set.is_empty()) {
                return Err(Conflict);
            }
            for rule in &self.rules {
                rule.narrow(domains)?;
            }
        }
        Ok(())
    }

    pub fn solutions(&self) -> Solutions<'_> {
        Solutions { problem: self, fresh: Some(self.domains()), frames: vec![] }
    }
}

struct Frame {
    state: Vec<Values>,
    variable: Variable,
}

pub struct Solutions<'a> {
    problem: &'a Problem,
    fresh: Option<Vec<Values>>,
    frames: Vec<Frame>,
}

impl Iterator for Solutions<'_> {
    type Item = Vec<Value>;

    fn next(&mut self) -> Option<Vec<Value>> {
        loop {
            if let Some(mut state) = self.fresh.take()
                && self.problem.propagate(&mut state).is_ok()
            {
                match state.iter().position(|set| set.len() > 1) {
                    Some(variable) => self.frames.push(Frame { state, variable }),
                    None => return Some(state.iter().flat_map(Values::iter).collect()),
                }
            }
            let frame = self.frames.last_mut()?;
            if let Some(value) = frame.state[frame.variable].set.pop_first() {
                let mut state = frame.state.clone();
                state[frame.variable].set = BTreeSet::from([value]);
                self.fresh = Some(state);
            } else {
                self.frames.pop();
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
