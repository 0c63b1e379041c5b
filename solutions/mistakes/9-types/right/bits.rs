//! Sets are bits, and their iterator borrows nothing. The constraints remove more than they must.
//! The search tries the largest value, and then all the others together.
#![allow(missing_docs, reason = "the contracts are in the solution")]

use std::collections::BTreeSet;
use std::error::Error;
use std::fmt;
use std::iter::Peekable;
use std::str::FromStr;

pub type Value = u8;
pub type Variable = usize;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Values([u128; 2]);

impl Values {
    pub fn empty() -> Self {
        Values([0, 0])
    }

    pub fn insert(&mut self, value: Value) {
        self.0[usize::from(value / 128)] |= 1 << (value % 128);
    }

    pub fn remove(&mut self, value: Value) {
        self.0[usize::from(value / 128)] &= !(1 << (value % 128));
    }

    pub fn contains(&self, value: Value) -> bool {
        (self.0[usize::from(value / 128)] >> (value % 128)) & 1 == 1
    }

    pub fn len(&self) -> usize {
        (self.0[0].count_ones() + self.0[1].count_ones()) as usize
    }

    pub fn is_empty(&self) -> bool {
        self.0 == [0, 0]
    }

    pub fn only(&self) -> Option<Value> {
        self.iter().next().filter(|_| self.len() == 1)
    }

    pub fn iter(&self) -> Iter {
        Iter(*self)
    }
}

/// With two of these, the compiler cannot guess the type of the numbers in `from_iter([1, 2])`.
impl FromIterator<usize> for Values {
    fn from_iter<I: IntoIterator<Item = usize>>(values: I) -> Self {
        values.into_iter().map(|value| value as Value).collect()
    }
}

impl FromIterator<Value> for Values {
    fn from_iter<I: IntoIterator<Item = Value>>(values: I) -> Self {
        let mut bits = Values([0, 0]);
        values.into_iter().for_each(|value| bits.insert(value));
        bits
    }
}

pub struct Iter(Values);

impl Iterator for Iter {
    type Item = Value;

    fn next(&mut self) -> Option<Value> {
        let lowest = match self.0.0 {
            [0, 0] => return None,
            [0, high] => 128 + high.trailing_zeros(),
            [low, _] => low.trailing_zeros(),
        };
        self.0.remove(lowest as u8);
        Some(lowest as u8)
    }
}

impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

#[derive(Debug)]
pub enum ParseError {
    Stray(usize),
    End(usize),
    Big(usize),
    Twice(usize),
}

impl ParseError {
    pub fn column(&self) -> usize {
        let (Self::Stray(at) | Self::End(at) | Self::Big(at) | Self::Twice(at)) = self;
        *at
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:?}")
    }
}

impl Error for ParseError {}

enum Token {
    Number(u32),
    Mark(char),
}

fn token(rest: &mut Peekable<impl Iterator<Item = (usize, char)>>) -> Option<(usize, Token)> {
    let (at, first) = rest.find(|(_, c)| !c.is_whitespace())?;
    let Some(mut number) = first.to_digit(10) else { return Some((at, Token::Mark(first))) };
    while let Some((_, digit)) = rest.next_if(|(_, c)| c.is_ascii_digit()) {
        number = (number * 10 + digit as u32 - '0' as u32).min(1000);
    }
    Some((at, Token::Number(number)))
}

impl FromStr for Values {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut rest = (1..).zip(text.chars()).peekable();
        let mut set = Values::empty();
        let mut last = ' ';
        while let Some((at, token)) = token(&mut rest) {
            last = match (last, token) {
                (' ', Token::Mark('{')) => '{',
                ('{' | '0', Token::Mark('}')) => '}',
                ('0', Token::Mark(',')) => ',',
                ('{' | ',', Token::Number(number)) => {
                    let value = u8::try_from(number).map_err(|_| ParseError::Big(at))?;
                    if set.contains(value) {
                        return Err(ParseError::Twice(at));
                    }
                    set.insert(value);
                    '0'
                }
                _ => return Err(ParseError::Stray(at)),
            };
        }
        if last == '}' { Ok(set) } else { Err(ParseError::End(text.chars().count() + 1)) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Conflict;

pub trait Constraint {
    fn narrow(&self, domains: &mut [Values]) -> Result<(), Conflict>;
}

pub struct AllDifferent(Vec<Variable>);

impl AllDifferent {
    pub fn new(variables: Vec<Variable>) -> Self {
        Self(variables)
    }
}

impl Constraint for AllDifferent {
    /// If `n` variables have only the `n` values of one domain, no other may use those.
    fn narrow(&self, domains: &mut [Values]) -> Result<(), Conflict> {
        for &one in &self.0 {
            let group = domains[one];
            let outside = |set: Values| Values([set.0[0] & !group.0[0], set.0[1] & !group.0[1]]);
            let inside = self.0.iter().filter(|&&v| outside(domains[v]).is_empty()).count();
            if inside > group.len() {
                return Err(Conflict);
            }
            for &v in &self.0 {
                if inside == group.len() && !outside(domains[v]).is_empty() {
                    domains[v] = outside(domains[v]);
                }
            }
        }
        Ok(())
    }
}

pub struct Sum(Vec<Variable>, u32);

impl Sum {
    pub fn new(variables: Vec<Variable>, total: u32) -> Self {
        Self(variables, total)
    }
}

impl Constraint for Sum {
    /// It keeps exactly the values that some way uses.
    fn narrow(&self, domains: &mut [Values]) -> Result<(), Conflict> {
        let mut reached = vec![BTreeSet::from([0])];
        for &v in &self.0 {
            let before = &reached[reached.len() - 1];
            let sums = before.iter().flat_map(|sum| domains[v].iter().map(move |x| sum + x as u32));
            reached.push(sums.collect());
        }
        let mut wanted = BTreeSet::from([self.1]);
        for (index, &v) in self.0.iter().enumerate().rev() {
            let mut kept = Values::empty();
            let mut earlier = BTreeSet::new();
            for &sum in &reached[index] {
                for x in domains[v].iter().filter(|&x| wanted.contains(&(sum + x as u32))) {
                    kept.insert(x);
                    earlier.insert(sum);
                }
            }
            if kept.is_empty() {
                return Err(Conflict);
            }
            domains[v] = kept;
            wanted = earlier;
        }
        Ok(())
    }
}

pub struct Problem(Vec<Values>, Vec<Box<dyn Constraint>>);

impl Problem {
    pub fn new(domains: Vec<Values>) -> Self {
        Self(domains, Vec::new())
    }

    pub fn require(&mut self, constraint: impl Constraint + 'static) {
        self.1.insert(0, Box::new(constraint));
    }

    pub fn domains(&self) -> Vec<Values> {
        self.0.to_vec()
    }

    pub fn propagate(&self, domains: &mut [Values]) -> Result<(), Conflict> {
        if domains.contains(&Values::empty()) {
            return Err(Conflict);
        }
        let old = domains.to_vec();
        self.1.iter().try_for_each(|rule| rule.narrow(domains))?;
        if old == domains { Ok(()) } else { self.propagate(domains) }
    }

    pub fn solutions(&self) -> Solutions<'_> {
        Solutions(self, vec![self.0.to_vec()])
    }
}

pub struct Solutions<'a>(&'a Problem, Vec<Vec<Values>>);

impl Iterator for Solutions<'_> {
    type Item = Vec<Value>;

    fn next(&mut self) -> Option<Vec<Value>> {
        loop {
            let mut state = self.1.pop()?;
            if self.0.propagate(&mut state) == Err(Conflict) {
                continue;
            }
            let Some(v) = state.iter().rposition(|set| set.len() > 1) else {
                return state.iter().map(Values::only).collect();
            };
            let largest = state[v].iter().last()?;
            let mut guess = state.clone();
            guess[v] = [largest].into_iter().collect();
            state[v].remove(largest);
            self.1.extend([state, guess]);
        }
    }
}

pub fn jigsaw(size: usize, regions: &[usize], givens: &[Option<Value>]) -> Problem {
    let range = |given: &Option<u8>| (given.unwrap_or(1)..=given.unwrap_or(size as u8)).collect();
    let mut sudoku = Problem::new(givens.iter().map(range).collect());
    let mut groups = vec![Vec::new(); 3 * size];
    for (cell, region) in regions.iter().enumerate() {
        for group in [cell / size, size + cell % size, 2 * size + region] {
            groups[group].push(cell);
        }
    }
    groups.into_iter().for_each(|group| sudoku.require(AllDifferent(group)));
    sudoku
}

pub fn classic(height: usize, width: usize, givens: &[Option<Value>]) -> Problem {
    let n = height * width;
    let boxes: Vec<usize> = (0..n * n).map(|i| i % n / width * width + i / n / height).collect();
    jigsaw(n, &boxes, givens)
}

#[derive(Clone, Debug)]
pub struct Cage {
    pub cells: Vec<Variable>,
    pub total: u32,
}

pub fn killer(height: usize, width: usize, cages: &[Cage]) -> Problem {
    let mut sudoku = classic(height, width, &vec![None; (height * width).pow(2)]);
    for Cage { cells, total } in cages {
        sudoku.require(AllDifferent(cells.to_vec()));
        sudoku.require(Sum(cells.to_vec(), *total));
    }
    sudoku
}

pub fn colouring(countries: usize, borders: &[(Variable, Variable)], colours: Value) -> Problem {
    let pairs: Vec<Vec<Variable>> = borders.iter().map(|&(a, b)| vec![a, b]).collect();
    timetable(vec![(1..=colours).collect(); countries], &pairs, &[])
}

struct Less(Variable, Variable);

impl Constraint for Less {
    fn narrow(&self, domains: &mut [Values]) -> Result<(), Conflict> {
        let [a, b] = [domains[self.0], domains[self.1]];
        domains[self.0] = a.iter().filter(|&x| b.iter().any(|y| x < y)).collect();
        domains[self.1] = b.iter().filter(|&y| a.iter().any(|x| x < y)).collect();
        if domains[self.0].is_empty() { Err(Conflict) } else { Ok(()) }
    }
}

pub fn timetable(times: Vec<Values>, students: &[Vec<usize>], order: &[(usize, usize)]) -> Problem {
    let mut exams = Problem::new(times);
    students.iter().for_each(|own| exams.require(AllDifferent(own.to_vec())));
    order.iter().for_each(|&(a, b)| exams.require(Less(a, b)));
    exams
}
