//! Advice on the errors that come with a first function: imports, `?`, `mut` and references.

const NO_CRATES: &str = "Check the spelling of that name. A file of your own needs a `mod` line in lib.rs. The grader has only std, the kit and your earlier labs. A crate that you add to Cargo.toml is not there.";
const STILL_LOOKING: &str = "Your code changes a value while it still holds a reference to that value. First copy what you need, as in `grid.candidates(cell).clone()`. The book's chapter on Rust shows how.";
const ADD_QUESTION_MARK: &str = "That call returns a `Result`. Put `?` after it: that gives you the value inside, and returns any error.";

/// The phrases that an error must all hold, and the advice on it.
pub(super) const ADVICE: &[(&[&str], &str)] = &[
    (
        &["use of undeclared type"],
        "That name is not imported. Add a `use` line at the top, as the compiler suggests. The kit's types are in `sudoku_kit`.",
    ),
    (
        &["unclosed delimiter"],
        "A `{`, `(` or `[` is never closed. The compiler notices that only at the end of the file, so look at the earlier lines that it marks.",
    ),
    (&["unlinked crate"], NO_CRATES),
    (&["can't find crate"], NO_CRATES),
    (
        &["E0277", "`?`", "-> Outcome"],
        "`?` returns an Err to the caller, but this function returns an `Outcome`, which has no Err. Use `match` on the result, and turn `Err(_)` into `Outcome::Impossible`.",
    ),
    (
        &["E0277", "`?`", "not `Option`s"],
        "`?` on an `Option` would return `None`, but this function returns a `Result`. Use `let Some(value) = ... else { return ... };` and say what happens when there is none.",
    ),
    (
        &["E0277", "`?`", "cannot be applied to type"],
        "`?` is only for a `Result` or an `Option`. This call returns a plain value, so take the `?` away and look at the value itself.",
    ),
    (
        &["E0277", "`?` couldn't convert"],
        "`?` returns an error as it is, but this function returns another kind of error. In a search, a contradiction means `Ok(None)`, so use `match`.",
    ),
    (
        &["E0277", "`?`", "in a closure"],
        "`?` inside a closure returns from the closure, not from your function. A plain `for` loop is simpler here.",
    ),
    (
        &["E0277", "`?`"],
        "`?` works only in a function that returns the same kind of `Result` or `Option`. Use `match` or `if let` here.",
    ),
    (&["E0277", "|= Result"], ADD_QUESTION_MARK),
    (
        &["E0596", "not declared as mutable", "&mut grid"],
        "If `grid` is a `&mut Grid` already, pass plain `grid`, not `&mut grid`. If it is a `Grid` of your own, declare it with `mut`.",
    ),
    (
        &["E0596", "not declared as mutable"],
        "A variable can change only if it is declared with `let mut`.",
    ),
    (
        &["E0596", "`*grid`"],
        "This function has a `&Grid`, so it can only read it. Change a copy: `let mut copy = grid.clone();`.",
    ),
    (
        &["E0596", "in a `&` reference"],
        "`grid.candidates` lets you read a set, not change it. Use `grid.remove` or `grid.set`.",
    ),
    (&["E0502"], STILL_LOOKING),
    (&["E0499"], STILL_LOOKING),
    (&["E0506"], STILL_LOOKING),
    (&["E0505"], STILL_LOOKING),
    (
        &["E0382", "let _ = ("],
        "The line `let _ = (...)` is left from the starter, and it moves that value. Delete that line.",
    ),
    (
        &["E0382", "iteration of loop"],
        "That value was moved in an earlier turn of the loop. Pass a reference with `&`, or pass a `.clone()`.",
    ),
    (
        &["E0382"],
        "That value was moved at the earlier place that is marked below. Pass a reference there with `&`, or pass a `.clone()`.",
    ),
    (&["E0384"], "A variable can change only if it is declared with `let mut`."),
    (
        &["E0507"],
        "You have only a reference to that value, so you cannot take it. Use `.clone()` for a copy of your own.",
    ),
    (
        &["E0608"],
        "A set has no positions, so `[0]` does not work on it. Use `.first()`, or loop over it.",
    ),
    (
        &["E0616"],
        "That field is private. Call the method, with brackets: `grid.shape()`, `grid.candidates(cell)`.",
    ),
    (
        &["E0308", "compare for equality"],
        "One `=` assigns a value. To compare two values, write `==`.",
    ),
    (&["E0308", "expected `bool`, found `Result"], ADD_QUESTION_MARK),
    (
        &["E0308", "expected `Result", "found `()`"],
        "One way through this function returns nothing. End it with `Ok(...)`, with no `;` after it.",
    ),
    (
        &["E0308", "found `()`"],
        "This code gives no value. The last line of a function is its result only if it has no `;`. A loop, or an `if` with no `else`, gives no value.",
    ),
    (
        &["E0308", "expected `Result"],
        "This function returns a `Result`, so wrap the answer: `Ok(answer)`.",
    ),
    (
        &["E0308", "expected `&mut Grid`"],
        "That function changes the grid, so it needs `&mut grid`, on a grid that is your own and declared with `mut`.",
    ),
    (
        &["E0308", "found `Option<&u8>`"],
        "A set gives references to its values. `.copied()` turns an `Option<&Value>` into an `Option<Value>`.",
    ),
    (
        &["found `&u8`"],
        "A set gives references to its values, as `&Value`. Write `*value`, or `for &value in ...`, to get the value itself.",
    ),
    (&["E0308", "expected `&"], "A reference is needed here. Put `&` in front of the value."),
    (
        &["E0308", "`u8`", "`usize`"],
        "A `Value` is a `u8`, and a size or an index is a `usize`. `shape.values()` gives the values, and `usize::from(value)` makes an index.",
    ),
];
