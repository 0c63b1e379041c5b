//! Checkpoint 9: types.
//!
//! Build a constraint solver from types of your own. It knows nothing about Sudoku, and it solves
//! three kinds of Sudoku, colours a map and makes a timetable.
//!
//! You choose the fields of each struct and the variants of the enum, and you may add any types
//! and functions. Keep the public names and signatures, because the suite calls them.
//!
//! Check your work with `cargo xtask check 9`.
#![allow(missing_docs, reason = "your own variants and methods need no doc comments")]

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
    // Your fields go here.
}

impl Values {
    /// The set with no values.
    pub fn empty() -> Self {
        todo!("Values::empty")
    }

    /// Adds `value`. If the set has it already, nothing changes.
    pub fn insert(&mut self, value: Value) {
        let _ = &value; // Replace these two lines with your code.
        todo!("Values::insert")
    }

    /// Takes `value` out. If the set does not have it, nothing changes.
    pub fn remove(&mut self, value: Value) {
        let _ = &value; // Replace these two lines with your code.
        todo!("Values::remove")
    }

    /// Whether the set has `value`.
    pub fn contains(&self, value: Value) -> bool {
        let _ = &value; // Replace these two lines with your code.
        todo!("Values::contains")
    }

    /// How many values the set has.
    pub fn len(&self) -> usize {
        todo!("Values::len")
    }

    /// Whether the set has no values.
    pub fn is_empty(&self) -> bool {
        todo!("Values::is_empty")
    }

    /// The set's value if it has exactly one, and otherwise `None`.
    pub fn only(&self) -> Option<Value> {
        todo!("Values::only")
    }
}

impl FromIterator<Value> for Values {
    /// The set of all that `values` gives, in any order and with any repeats. `collect` calls this.
    fn from_iter<I: IntoIterator<Item = Value>>(values: I) -> Self {
        let _ = &values; // Replace these two lines with your code.
        todo!("Values::from_iter")
    }
}

/// A walk through the values of a set, which it borrows.
pub struct Iter<'a> {
    // Add your fields. You may replace this one, but some field must use `'a`.
    #[allow(dead_code, reason = "you will want this")]
    values: &'a Values,
}

impl Values {
    /// An iterator that starts before the smallest value.
    pub fn iter(&self) -> Iter<'_> {
        todo!("Values::iter")
    }
}

impl Iterator for Iter<'_> {
    type Item = Value;

    /// The next value, from the smallest to the largest. After the largest, it is always `None`.
    fn next(&mut self) -> Option<Value> {
        todo!("Iter::next")
    }
}

// Step 2: text.

impl fmt::Display for Values {
    /// Writes the values in rising order, as in `{2, 5, 10}`. The empty set is `{}`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let _ = &f; // Replace these two lines with your code.
        todo!("Values::fmt")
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
    // Your variants go here.
}

impl ParseError {
    /// Where the fault is. The first character is in column 1. Columns count characters, not bytes.
    pub fn column(&self) -> usize {
        todo!("ParseError::column")
    }
}

impl fmt::Display for ParseError {
    /// Writes a message in your own words. It has the column in digits, and its words are different
    /// for each of the four kinds of fault. It is not enough to quote a different part of the text.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let _ = &f; // Replace these two lines with your code.
        todo!("ParseError::fmt")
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
        let _ = &text; // Replace these two lines with your code.
        todo!("Values::from_str")
    }
}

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
    // Your fields go here.
}

impl AllDifferent {
    /// The rule for these `variables`. There may be any number of them, and none is listed twice.
    pub fn new(variables: Vec<Variable>) -> Self {
        let _ = &variables; // Replace these two lines with your code.
        todo!("AllDifferent::new")
    }
}

impl Constraint for AllDifferent {
    /// Keeps the contract of [`Constraint::narrow`]. At least, it removes the value of each of its
    /// variables that is known at the start from the domains of its other variables.
    fn narrow(&self, domains: &mut [Values]) -> Result<(), Conflict> {
        let _ = &domains; // Replace these two lines with your code.
        todo!("AllDifferent::narrow")
    }
}

/// The rule that the values of some variables add up to a total. Two of them may be equal.
pub struct Sum {
    // Your fields go here.
}

impl Sum {
    /// The rule for these `variables`. There is at least one, and none is listed twice. The `total`
    /// may be any `u32`.
    pub fn new(variables: Vec<Variable>, total: u32) -> Self {
        let _ = (&variables, &total); // Replace these two lines with your code.
        todo!("Sum::new")
    }
}

impl Constraint for Sum {
    /// Keeps the contract of [`Constraint::narrow`]. At least, it removes each value that is too
    /// large even if its other variables all take the smallest values that they have at the start,
    /// and each value that is too small even if they all take their largest.
    fn narrow(&self, domains: &mut [Values]) -> Result<(), Conflict> {
        let _ = &domains; // Replace these two lines with your code.
        todo!("Sum::narrow")
    }
}

// Step 4: problems and their solutions.

/// Some variables, the values that each may take, and the constraints that they must all obey.
pub struct Problem {
    // Your fields go here.
}

impl Problem {
    /// A problem with no constraints yet, in which variable `v` may take the values of `domains[v]`.
    pub fn new(domains: Vec<Values>) -> Self {
        let _ = &domains; // Replace these two lines with your code.
        todo!("Problem::new")
    }

    /// Adds a constraint, which the problem owns from now on.
    pub fn require(&mut self, constraint: impl Constraint + 'static) {
        let _ = &constraint; // Replace these two lines with your code.
        todo!("Problem::require")
    }

    /// A copy of the domains that `new` was given.
    pub fn domains(&self) -> Vec<Values> {
        todo!("Problem::domains")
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
        let _ = &domains; // Replace these two lines with your code.
        todo!("Problem::propagate")
    }
}

/// A search that has paused between two solutions of a problem, which it borrows.
pub struct Solutions<'a> {
    // Add your fields. You may replace this one, but some field must use `'a`.
    #[allow(dead_code, reason = "you will want this")]
    problem: &'a Problem,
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
        todo!("Problem::solutions")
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
        todo!("Solutions::next")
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
    let _ = (&size, &regions, &givens); // Replace these two lines with your code.
    todo!("jigsaw")
}

/// A classic Sudoku whose boxes are `box_height` rows high and `box_width` columns wide.
///
/// Its size is `box_height * box_width`. The variables and `givens` are as for [`jigsaw`].
pub fn classic(box_height: usize, box_width: usize, givens: &[Option<Value>]) -> Problem {
    let _ = (&box_height, &box_width, &givens); // Replace these two lines with your code.
    todo!("classic")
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
    let _ = (&box_height, &box_width, &cages); // Replace these two lines with your code.
    todo!("killer")
}

/// A map to colour. There is one variable for each of the `countries`, and its value is a colour
/// from 1 to `colours`.
///
/// Each of the `borders` names two different countries, which must have different colours.
pub fn colouring(countries: usize, borders: &[(Variable, Variable)], colours: Value) -> Problem {
    let _ = (&countries, &borders, &colours); // Replace these two lines with your code.
    todo!("colouring")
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
    let _ = (&times, &students, &order); // Replace these two lines with your code.
    todo!("timetable")
}
