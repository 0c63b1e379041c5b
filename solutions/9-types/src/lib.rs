//! Checkpoint 9: types.
//!
//! Build a constraint solver from types of your own. It knows nothing about Sudoku, and it solves
//! three kinds of Sudoku, colours a map and makes a timetable.
//!
//! You choose the fields of each struct and the variants of the enum, and you may add any types
//! and functions. Keep the public names and signatures, because the suite calls them.
//!
//! Check your work with `cargo xtask check 9`.
// lab:starter #![allow(missing_docs, reason = "your own variants and methods need no doc comments")]
// lab:begin
// The examples name the lab and not this crate, so CI runs them in a solved copy of the lab.
#![cfg(not(doctest))]
// lab:end

use std::error::Error;
use std::fmt;
use std::str::FromStr;

/// What a variable can be: a digit, a colour, or a time for an exam. Any `u8` is allowed.
pub type Value = u8;

/// Something to be decided, such as a cell. Variables are numbered from 0.
pub type Variable = usize;

// Step 1: a set of values.

/// A set of values. It can hold any of the 256 values from 0 to 255, and holds each at most once.
///
/// Two sets are `==` exactly if they have the same values, however they were made. Keep `Clone`,
/// `Debug` and `PartialEq`. You may derive each one or write it yourself.
///
/// ```
/// # use lab9_types::Values;
/// let mut values: Values = [7, 2, 7].into_iter().collect();
/// assert_eq!(values.len(), 2);
/// values.remove(2);
/// assert_eq!(values.only(), Some(7));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Values {
    // lab:starter // Your fields go here.
    // lab:begin
    /// In rising order, with no repeats.
    sorted: Vec<Value>,
    // lab:end
}

impl Values {
    /// The set with no values.
    pub fn empty() -> Self {
        // lab:begin Values::empty()
        Self { sorted: Vec::new() }
        // lab:end
    }

    /// Adds `value`. If the set has it already, nothing changes.
    pub fn insert(&mut self, value: Value) {
        // lab:begin Values::insert(value)
        if let Err(index) = self.sorted.binary_search(&value) {
            self.sorted.insert(index, value);
        }
        // lab:end
    }

    /// Takes `value` out. If the set does not have it, nothing changes.
    pub fn remove(&mut self, value: Value) {
        // lab:begin Values::remove(value)
        if let Ok(index) = self.sorted.binary_search(&value) {
            self.sorted.remove(index);
        }
        // lab:end
    }

    /// Whether the set has `value`.
    pub fn contains(&self, value: Value) -> bool {
        // lab:begin Values::contains(value)
        self.sorted.contains(&value)
        // lab:end
    }

    /// How many values the set has.
    pub fn len(&self) -> usize {
        // lab:begin Values::len()
        self.sorted.len()
        // lab:end
    }

    /// Whether the set has no values.
    pub fn is_empty(&self) -> bool {
        // lab:begin Values::is_empty()
        self.sorted.is_empty()
        // lab:end
    }

    /// The set's value if it has exactly one, and otherwise `None`.
    pub fn only(&self) -> Option<Value> {
        // lab:begin Values::only()
        if self.len() == 1 { Some(self.sorted[0]) } else { None }
        // lab:end
    }
}

impl FromIterator<Value> for Values {
    /// The set of all that `values` gives, in any order and with any repeats. `collect` calls this.
    fn from_iter<I: IntoIterator<Item = Value>>(values: I) -> Self {
        // lab:begin Values::from_iter(values)
        let mut set = Self::empty();
        for value in values {
            set.insert(value);
        }
        set
        // lab:end
    }
}

/// A walk through the values of a set, which it borrows.
pub struct Iter<'a> {
    // lab:starter // Add your fields. You may replace this one, but some field must use `'a`.
    // lab:starter #[allow(dead_code, reason = "you will want this")]
    values: &'a Values,
    // lab:begin
    /// How many values have been given.
    given: usize,
    // lab:end
}

impl Values {
    /// An iterator that starts before the smallest value.
    pub fn iter(&self) -> Iter<'_> {
        // lab:begin Values::iter()
        Iter { values: self, given: 0 }
        // lab:end
    }
}

impl Iterator for Iter<'_> {
    type Item = Value;

    /// The next value, from the smallest to the largest. After the largest, it is always `None`.
    fn next(&mut self) -> Option<Value> {
        // lab:begin Iter::next()
        let value = *self.values.sorted.get(self.given)?;
        self.given += 1;
        Some(value)
        // lab:end
    }
}

// Step 2: text.

impl fmt::Display for Values {
    /// Writes the values in rising order, as in `{2, 5, 10}`. The empty set is `{}`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // lab:begin Values::fmt(f)
        let numbers: Vec<String> = self.iter().map(|value| value.to_string()).collect();
        write!(f, "{{{}}}", numbers.join(", "))
        // lab:end
    }
}

/// Why some text is not a set of values, and where. There are four kinds of fault.
///
/// | fault | example | its column |
/// |---|---|---|
/// | a character that cannot come next | `{1; 2}` | that character's: 3 |
/// | the text ends too soon | `{1, 2` | one past the last character: 6 |
/// | a number above 255 | `{1, 300}` | the number's first digit: 5 |
/// | a value that came before | `{1, 1}` | the later number's first digit: 5 |
#[derive(Debug)]
pub enum ParseError {
    // lab:starter // Your variants go here.
    // lab:begin
    /// A character that cannot come next.
    Unexpected {
        /// Where it is.
        column: usize,
        /// The character.
        found: char,
    },
    /// The text ends too soon.
    Unfinished {
        /// One past the last character.
        column: usize,
    },
    /// A number above 255.
    TooLarge {
        /// Where the number begins.
        column: usize,
    },
    /// A value that came before.
    Repeated {
        /// Where the later number begins.
        column: usize,
        /// The value.
        value: Value,
    },
    // lab:end
}

impl ParseError {
    /// Where the fault is. The first character is in column 1. Columns count characters, not bytes.
    pub fn column(&self) -> usize {
        // lab:begin ParseError::column()
        match *self {
            Self::Unexpected { column, .. }
            | Self::Unfinished { column }
            | Self::TooLarge { column }
            | Self::Repeated { column, .. } => column,
        }
        // lab:end
    }
}

impl fmt::Display for ParseError {
    /// Writes a message in your own words. It has the column in digits, and its words are different
    /// for each of the four kinds of fault. It is not enough to quote a different part of the text.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // lab:begin ParseError::fmt(f)
        write!(f, "column {}: ", self.column())?;
        match self {
            Self::Unexpected { found, .. } => write!(f, "{found:?} cannot come here"),
            Self::Unfinished { .. } => write!(f, "the text ends too soon"),
            Self::TooLarge { .. } => write!(f, "the number is above 255"),
            Self::Repeated { value, .. } => write!(f, "{value} is in the set already"),
        }
        // lab:end
    }
}

impl Error for ParseError {}

impl FromStr for Values {
    type Err = ParseError;

    /// Reads a `{`, then any number of values with one comma between each two, then a `}`.
    ///
    /// A value is one or more of the digits `0` to `9`, so `007` is 7. The values may come in any
    /// order. White space, as `char::is_whitespace` defines it, may stand anywhere but inside a
    /// number. Nothing else may come before the `{` or after the `}`. The text may hold any `char`,
    /// and has at most 10,000 of them.
    ///
    /// # Errors
    /// A [`ParseError`] for the fault with the smallest column. So in `{1, 300x}` it is the number,
    /// and in `{1, 1` it is the repeat.
    ///
    /// ```
    /// # use lab9_types::Values;
    /// let values: Values = " {10,2 , 5 } ".parse().unwrap();
    /// assert_eq!(values.to_string(), "{2, 5, 10}");
    /// assert_eq!("{1, 2,}".parse::<Values>().unwrap_err().column(), 7);
    /// ```
    fn from_str(text: &str) -> Result<Self, ParseError> {
        // lab:begin Values::from_str(text)
        let mut reader = Reader { characters: text.chars().collect(), index: 0 };
        let mut values = Self::empty();
        if !reader.take('{') {
            return Err(reader.fault());
        }
        while !reader.take('}') {
            if !values.is_empty() && !reader.take(',') {
                return Err(reader.fault());
            }
            reader.skip_spaces();
            let column = reader.column();
            let value = reader.number()?;
            if values.contains(value) {
                return Err(ParseError::Repeated { column, value });
            }
            values.insert(value);
        }
        reader.skip_spaces();
        if reader.peek().is_some() {
            return Err(reader.fault());
        }
        Ok(values)
        // lab:end
    }
}

// lab:begin
/// Some text, and how much of it has been read.
struct Reader {
    characters: Vec<char>,
    index: usize,
}

impl Reader {
    fn peek(&self) -> Option<char> {
        self.characters.get(self.index).copied()
    }

    fn column(&self) -> usize {
        self.index + 1
    }

    fn skip_spaces(&mut self) {
        while self.peek().is_some_and(char::is_whitespace) {
            self.index += 1;
        }
    }

    /// Reads `wanted` if it comes next after any white space, and says whether it did.
    fn take(&mut self, wanted: char) -> bool {
        self.skip_spaces();
        let is_next = self.peek() == Some(wanted);
        if is_next {
            self.index += 1;
        }
        is_next
    }

    fn number(&mut self) -> Result<Value, ParseError> {
        let column = self.column();
        let mut digits = String::new();
        while let Some(digit) = self.peek().filter(char::is_ascii_digit) {
            digits.push(digit);
            self.index += 1;
        }
        if digits.is_empty() {
            return Err(self.fault());
        }
        digits.parse().map_err(|_| ParseError::TooLarge { column })
    }

    /// The error for when the next character is not one that may come here.
    fn fault(&self) -> ParseError {
        match self.peek() {
            Some(found) => ParseError::Unexpected { column: self.column(), found },
            None => ParseError::Unfinished { column: self.column() },
        }
    }
}

// lab:end
// Step 3: constraints.

/// Given: the error that says that the values which are left allow no solution.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Conflict;

/// Given: a rule about some variables. Do not change this trait, because the suite implements it.
pub trait Constraint {
    /// Removes values that the rule does not allow. `domains[v]` holds the values that variable `v`
    /// can still take, and `v` is *known* if there is only one. No domain is empty at the start.
    ///
    /// A *way* is a choice of one value from each domain that obeys the rule.
    ///
    /// - It never adds a value, and never removes one that some way uses.
    /// - It returns `Err` only if there is no way. After an `Err`, the domains may hold anything.
    /// - It must return `Err` if it leaves a domain empty. It must also return `Err` if all of its
    ///   variables are known at the start, and their values break the rule.
    ///
    /// One call need not remove all that it could.
    fn narrow(&self, domains: &mut [Values]) -> Result<(), Conflict>;
}

/// The rule that no two of some variables have the same value.
pub struct AllDifferent {
    // lab:starter // Your fields go here.
    // lab:begin
    variables: Vec<Variable>,
    // lab:end
}

impl AllDifferent {
    /// The rule for these `variables`. There may be any number of them, and none is listed twice.
    pub fn new(variables: Vec<Variable>) -> Self {
        // lab:begin AllDifferent::new(variables)
        Self { variables }
        // lab:end
    }
}

impl Constraint for AllDifferent {
    /// Keeps the contract of [`Constraint::narrow`]. At least, it removes the value of each of its
    /// variables that is known at the start from the domains of its other variables.
    fn narrow(&self, domains: &mut [Values]) -> Result<(), Conflict> {
        // lab:begin AllDifferent::narrow(domains)
        for &known in &self.variables {
            let Some(value) = domains[known].only() else { continue };
            for &other in &self.variables {
                if other != known {
                    rule_out(&mut domains[other], value)?;
                }
            }
        }
        Ok(())
        // lab:end
    }
}

/// The rule that the values of some variables add up to a total. Two of them may be equal.
pub struct Sum {
    // lab:starter // Your fields go here.
    // lab:begin
    variables: Vec<Variable>,
    total: u32,
    // lab:end
}

impl Sum {
    /// The rule for these `variables`. There is at least one, and none is listed twice. The `total`
    /// may be any `u32`.
    pub fn new(variables: Vec<Variable>, total: u32) -> Self {
        // lab:begin Sum::new(variables, total)
        Self { variables, total }
        // lab:end
    }
}

impl Constraint for Sum {
    /// Keeps the contract of [`Constraint::narrow`]. At least, it removes each value that is too
    /// large even if its other variables all take the smallest values that they have at the start,
    /// and each value that is too small even if they all take their largest.
    fn narrow(&self, domains: &mut [Values]) -> Result<(), Conflict> {
        // lab:begin Sum::narrow(domains)
        let mut least = 0;
        let mut most = 0;
        for &variable in &self.variables {
            least += smallest(&domains[variable])?;
            most += largest(&domains[variable])?;
        }
        for &variable in &self.variables {
            let before = domains[variable].clone();
            let others_least = least - smallest(&before)?;
            let others_most = most - largest(&before)?;
            for value in before.iter() {
                let is_too_large = u32::from(value) + others_least > self.total;
                let is_too_small = u32::from(value) + others_most < self.total;
                if is_too_large || is_too_small {
                    rule_out(&mut domains[variable], value)?;
                }
            }
        }
        Ok(())
        // lab:end
    }
}

// lab:begin
/// Removes `value`. It is a conflict if that leaves nothing.
fn rule_out(domain: &mut Values, value: Value) -> Result<(), Conflict> {
    domain.remove(value);
    if domain.is_empty() { Err(Conflict) } else { Ok(()) }
}

fn smallest(domain: &Values) -> Result<u32, Conflict> {
    domain.iter().min().map(u32::from).ok_or(Conflict)
}

fn largest(domain: &Values) -> Result<u32, Conflict> {
    domain.iter().max().map(u32::from).ok_or(Conflict)
}

// lab:end
// Step 4: problems and their solutions.

/// Some variables, the values that each may take, and the constraints that they must all obey.
pub struct Problem {
    // lab:starter // Your fields go here.
    // lab:begin
    domains: Vec<Values>,
    constraints: Vec<Box<dyn Constraint>>,
    // lab:end
}

impl Problem {
    /// A problem with no constraints yet, in which variable `v` may take the values of `domains[v]`.
    pub fn new(domains: Vec<Values>) -> Self {
        // lab:begin Problem::new(domains)
        Self { domains, constraints: Vec::new() }
        // lab:end
    }

    /// Adds a constraint, which the problem owns from now on.
    pub fn require(&mut self, constraint: impl Constraint + 'static) {
        // lab:begin Problem::require(constraint)
        self.constraints.push(Box::new(constraint));
        // lab:end
    }

    /// A copy of the domains that `new` was given.
    pub fn domains(&self) -> Vec<Values> {
        // lab:begin Problem::domains()
        self.domains.clone()
        // lab:end
    }

    /// Narrows `domains` with the problem's constraints, until none of them removes any more.
    ///
    /// `domains` has one set for each variable, which holds some or all of that variable's values.
    /// You may remove more than the constraints do, if you never lose a solution.
    ///
    /// # Errors
    /// [`Conflict`] if a constraint finds one, or if one of `domains` is empty at the start. No
    /// constraint may be given an empty domain. You may rely on each one to keep the contract of
    /// `narrow`.
    pub fn propagate(&self, domains: &mut [Values]) -> Result<(), Conflict> {
        // lab:begin Problem::propagate(domains)
        if domains.iter().any(Values::is_empty) {
            return Err(Conflict);
        }
        loop {
            let before = count_values(domains);
            for constraint in &self.constraints {
                constraint.narrow(domains)?;
            }
            if count_values(domains) == before {
                return Ok(());
            }
        }
        // lab:end
    }
}

// lab:begin
fn count_values(domains: &[Values]) -> usize {
    domains.iter().map(Values::len).sum()
}

// lab:end
/// A search that has paused between two solutions of a problem, which it borrows.
pub struct Solutions<'a> {
    // lab:starter // Add your fields. You may replace this one, but some field must use `'a`.
    // lab:starter #[allow(dead_code, reason = "you will want this")]
    problem: &'a Problem,
    // lab:begin
    /// The branches that have not been explored yet. The last is the next.
    branches: Vec<Vec<Values>>,
    // lab:end
}

impl Problem {
    /// An iterator over every solution, each once, in any order. In a solution, the item at index
    /// `v` is the value of variable `v`. A problem with no variables has one solution, which is the
    /// empty list.
    ///
    /// This function may propagate, but it leaves the search to `next`.
    ///
    /// ```
    /// # use lab9_types::{AllDifferent, Problem, Values};
    /// let digits: Values = (1..=3).collect();
    /// let mut problem = Problem::new(vec![digits; 3]);
    /// problem.require(AllDifferent::new(vec![0, 1, 2]));
    /// assert_eq!(problem.solutions().count(), 6);
    /// ```
    pub fn solutions(&self) -> Solutions<'_> {
        // lab:begin Problem::solutions()
        Solutions { problem: self, branches: vec![self.domains()] }
        // lab:end
    }
}

impl Iterator for Solutions<'_> {
    type Item = Vec<Value>;

    /// Goes on from where the search paused, and returns the next solution as soon as it has it. It
    /// does not look for the one after that. After the last solution, it is always `None`.
    ///
    /// It propagates before each guess, and follows one guess to its end before it tries another.
    /// You may guess at any variable that is not known, and try its values in any order. You may
    /// propagate each branch when you make it, or when you come to it.
    fn next(&mut self) -> Option<Vec<Value>> {
        // lab:begin Solutions::next()
        while let Some(mut domains) = self.branches.pop() {
            if self.problem.propagate(&mut domains).is_err() {
                continue;
            }
            let open = (0..domains.len()).filter(|&variable| domains[variable].len() > 1);
            let Some(variable) = open.min_by_key(|&variable| domains[variable].len()) else {
                return Some(domains.iter().filter_map(Values::only).collect());
            };
            for value in domains[variable].iter() {
                let mut branch = domains.clone();
                branch[variable] = Values::from_iter([value]);
                self.branches.push(branch);
            }
        }
        None
        // lab:end
    }
}

// Step 5: models.

/// A jigsaw Sudoku: each row, each column and each region holds the values from 1 to `size` once.
///
/// There is one variable for each cell, in reading order: `row * size + column`, counting from 0.
/// `regions[cell]` is the number of the cell's region, from 0 to `size - 1`, and each region has
/// `size` cells, which need not touch. `size` is at most 25.
///
/// `givens[cell]` is the cell's value, from 1 to `size`, or `None` for a blank. If two givens break
/// a rule, the problem has no solution.
pub fn jigsaw(size: usize, regions: &[usize], givens: &[Option<Value>]) -> Problem {
    // lab:begin jigsaw(size, regions, givens)
    let mut domains = Vec::new();
    for given in givens {
        domains.push(match *given {
            Some(value) => Values::from_iter([value]),
            None => (1..=size as Value).collect(),
        });
    }
    let mut problem = Problem::new(domains);
    let cells = || 0..size * size;
    for unit in 0..size {
        problem.require(AllDifferent::new(cells().filter(|cell| cell / size == unit).collect()));
        problem.require(AllDifferent::new(cells().filter(|cell| cell % size == unit).collect()));
        problem.require(AllDifferent::new(cells().filter(|&cell| regions[cell] == unit).collect()));
    }
    problem
    // lab:end
}

/// A classic Sudoku whose boxes are `box_height` rows high and `box_width` columns wide.
///
/// Its size is `box_height * box_width`. The variables and `givens` are as for [`jigsaw`].
pub fn classic(box_height: usize, box_width: usize, givens: &[Option<Value>]) -> Problem {
    // lab:begin classic(box_height, box_width, givens)
    let size = box_height * box_width;
    let boxes_across = size / box_width;
    let mut boxes = Vec::new();
    for row in 0..size {
        for column in 0..size {
            boxes.push(row / box_height * boxes_across + column / box_width);
        }
    }
    jigsaw(size, &boxes, givens)
    // lab:end
}

/// Given: some cells of a killer Sudoku, and what their values add up to.
#[derive(Clone, Debug)]
pub struct Cage {
    /// At least one cell, and none twice. They may be anywhere, and in any order.
    pub cells: Vec<Variable>,
    /// The sum of their values.
    pub total: u32,
}

/// A killer Sudoku: a [`classic`] Sudoku with no givens, and with `cages`.
///
/// The values in a cage add up to its total, and no value is in a cage twice. A cell may be in no
/// cage, or in several.
pub fn killer(box_height: usize, box_width: usize, cages: &[Cage]) -> Problem {
    // lab:begin killer(box_height, box_width, cages)
    let size = box_height * box_width;
    let mut problem = classic(box_height, box_width, &vec![None; size * size]);
    for cage in cages {
        problem.require(Sum::new(cage.cells.clone(), cage.total));
        problem.require(AllDifferent::new(cage.cells.clone()));
    }
    problem
    // lab:end
}

/// A map to colour. There is one variable for each of the `countries`, and its value is a colour
/// from 1 to `colours`.
///
/// Each of the `borders` names two different countries, which must have different colours.
pub fn colouring(countries: usize, borders: &[(Variable, Variable)], colours: Value) -> Problem {
    // lab:begin colouring(countries, borders, colours)
    let palette: Values = (1..=colours).collect();
    let mut problem = Problem::new(vec![palette; countries]);
    for &(one, other) in borders {
        problem.require(AllDifferent::new(vec![one, other]));
    }
    problem
    // lab:end
}

/// A timetable. There is one variable for each exam, and its value is a time from `times[exam]`.
///
/// Each of the `students` is a list of different exams, and no two of those may be at the same
/// time. Each pair in `order` names two different exams, and the first must be at a smaller time
/// than the second. For that rule, write a constraint of your own, which keeps the whole contract
/// of [`Constraint::narrow`].
pub fn timetable(
    times: Vec<Values>,
    students: &[Vec<Variable>],
    order: &[(Variable, Variable)],
) -> Problem {
    // lab:begin timetable(times, students, order)
    let mut problem = Problem::new(times);
    for exams in students {
        problem.require(AllDifferent::new(exams.clone()));
    }
    for &(first, second) in order {
        problem.require(Before { first, second });
    }
    problem
    // lab:end
}
// lab:begin

/// The rule that one variable is smaller than another.
struct Before {
    first: Variable,
    second: Variable,
}

impl Constraint for Before {
    fn narrow(&self, domains: &mut [Values]) -> Result<(), Conflict> {
        let earliest = domains[self.first].iter().min().ok_or(Conflict)?;
        let latest = domains[self.second].iter().max().ok_or(Conflict)?;
        if earliest >= latest {
            return Err(Conflict);
        }
        domains[self.first] = domains[self.first].iter().filter(|&time| time < latest).collect();
        domains[self.second] =
            domains[self.second].iter().filter(|&time| time > earliest).collect();
        Ok(())
    }
}
// lab:end
