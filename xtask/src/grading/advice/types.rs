//! Advice on the errors that come with types of one's own: ownership, lifetimes and traits.

const NEEDS_MUT_SELF: &str = "This method has `&self`, so it can only read the fields. If the starter gave you this method, change a copy or a parameter. If the method is your own, give it `&mut self`.";
const FIELD_IS_BORROWED: &str = "Your code changes a value while a reference or an iterator still borrows it. First copy what you need into a variable, with `.clone()` or `.collect()`, and then make the change.";
const MUST_OWN: &str = "A value that is stored for later may not borrow a local variable or a parameter. Let it own its data: keep a `Vec` in it in place of a slice, and write `move` before a closure.";
const TRAIT_HEADER: &str = "A method in an `impl` of a trait must have exactly the parameters and the result that the trait gives it. Copy its first line from the trait, or from the starter.";
const NEEDS_BOX: &str = "Types that share a trait differ in size, so a field or a `Vec` cannot hold them directly. Write the type as `Box<dyn Trait>`, and put each value in with `Box::new(value)`.";
const NO_SUCH_FIELD: &str = "The struct has no field of that name. Check the spelling, or add the field between the braces of the `struct`.";

/// The phrases that an error must all hold, and the advice on it.
pub(super) const ADVICE: &[(&[&str], &str)] = &[
    // Ownership.
    (&["E0596", "`self` is a `&` reference"], NEEDS_MUT_SELF),
    (&["E0594", "`self` is a `&` reference"], NEEDS_MUT_SELF),
    (&["E0596", "cannot borrow `self.", "behind a `&` reference"], NEEDS_MUT_SELF),
    (&["E0594", "cannot assign to `self.", "behind a `&` reference"], NEEDS_MUT_SELF),
    (
        &["E0499", "[_]`"],
        "Rust allows only one `&mut` into a list at a time, even at two different indices. Read what you need from one item into a variable, and then change the other item.",
    ),
    (&["E0502", "[_]`"], FIELD_IS_BORROWED),
    (&["E0502", "self"], FIELD_IS_BORROWED),
    (&["E0499", "self"], FIELD_IS_BORROWED),
    (&["E0506", "self"], FIELD_IS_BORROWED),
    (
        &["E0507", "cannot move out of `self."],
        "This method only borrows `self`, so it cannot take a field away. Borrow the field, as in `for item in &self.items`, or `for &number in &self.numbers` for a list of numbers. Or use `.clone()` for a copy of your own.",
    ),
    (
        &["E0508"],
        "An item cannot be taken out of a slice by its index. Borrow it with `&`, or use `.clone()` for a copy of your own.",
    ),
    (
        &["E0599", "no method named `clone`", "reference `&mut ["],
        "That value is a slice, which is a borrowed list, and a slice has no `clone`. `.to_vec()` copies its items into a `Vec` of your own.",
    ),
    (
        &["E0277", "cannot be indexed by `&usize`"],
        "A loop over a borrowed list gives references to its items. Write `for &index in ...` to get each number itself.",
    ),
    (
        &["E0308", "expected `usize`, found `&usize`"],
        "That name is a reference to a number, because it comes from something borrowed, as in `match self`. Write `*` before it to get the number itself.",
    ),
    // Lifetimes.
    (
        &["E0106", "struct "],
        "A struct that holds a reference must name a lifetime: `struct Name<'a> { field: &'a Type }`. Or take the `&` away, so that the struct owns the value.",
    ),
    (
        &["E0106"],
        "The compiler cannot tell what this reference borrows from. It is usually simpler to own the value: use a `Vec` or a `String` in place of a reference.",
    ),
    (
        &["E0392"],
        "No field of this struct uses its lifetime or type parameter. Keep a field that does, such as a reference with `&'a`.",
    ),
    (
        &["E0261"],
        "A lifetime must be declared before it is used, as in `struct Name<'a>` or `impl<'a> Name<'a>`.",
    ),
    (
        &["E0726"],
        "This type has a lifetime, and its `impl` must show that. Write `<'_>` after the type's name.",
    ),
    (
        &["E0515"],
        "The result borrows a value that is dropped when this function returns. Return the value itself, or borrow from `self` or from a parameter.",
    ),
    (&["E0597", "`'static`"], MUST_OWN),
    (
        &["E0597"],
        "That value is dropped at the end of its block, but a reference to it is used later. Declare the value earlier, outside the block, or keep the value itself in place of a reference.",
    ),
    (
        &["E0716"],
        "That value has no name, so it is dropped at the end of the statement, while it is still borrowed. Give it a name with `let` on the line before.",
    ),
    (
        &["E0373"],
        "This closure borrows a local variable, but it is used after the function returns. Write `move` before the closure, so that it owns the variable.",
    ),
    (&["E0521"], MUST_OWN),
    (&["lifetime may not live long enough", "`'static`"], MUST_OWN),
    (
        &["lifetime may not live long enough"],
        "This reference is kept for longer than it was lent. Keep a copy of the value, made with `.clone()` or `.to_vec()`, or give both references the same lifetime `'a`.",
    ),
    (
        &["E0310"],
        "A value in a `Box<dyn Trait>` may not borrow anything that could be dropped first. Add `+ 'static` after the trait in this function's parameter.",
    ),
    // Traits.
    (
        &["E0046"],
        "An `impl` of a trait must have every item that the trait requires. Add the one that is named below. Its body can be `todo!()` for now.",
    ),
    (&["E0050"], TRAIT_HEADER),
    (&["E0053"], TRAIT_HEADER),
    (&["E0185"], TRAIT_HEADER),
    (&["E0186"], TRAIT_HEADER),
    (
        &["E0407"],
        "An `impl` of a trait may hold only that trait's methods. Move your helper into a block of its own: `impl Name { ... }`.",
    ),
    (&["E0449"], "A trait's methods are as public as the trait is. Take this `pub` away."),
    (
        &["E0119"],
        "This type implements that trait twice. Keep either the `#[derive]` or one `impl`, and delete the other.",
    ),
    (
        &["E0117"],
        "You may implement a trait of `std` only for a type of your own, and a `type` alias is not a new type. Put the value in a struct: `struct Name(Vec<u8>);`.",
    ),
    (&["E0782"], NEEDS_BOX),
    (&["E0277", "size for values of type", "dyn "], NEEDS_BOX),
    (&["E0308", "expected `Box<dyn"], NEEDS_BOX),
    (
        &["E0277", "dyn ", "derive"],
        "A `#[derive]` needs every field to have that trait, and a `Box<dyn Trait>` does not have it. Take the `#[derive]` away, and copy or print only the other fields.",
    ),
    (
        &["E0204"],
        "A type can be `Copy` only if all its fields are, and a `Vec`, a set or a `String` is not. Derive only `Clone`, and call `.clone()` for a copy.",
    ),
    (
        &["E0277", "doesn't implement", "Display`"],
        "`{}` prints only a type that implements `Display`. To look at a value while you debug, use `{:?}`.",
    ),
    (
        &["E0277", "doesn't implement", "Debug`"],
        "That type cannot be printed with `{:?}` yet. If it is your own, write `#[derive(Debug)]` above it.",
    ),
    (
        &["E0277", "Clone` is not satisfied"],
        "That type cannot be cloned yet. If it is your own, write `#[derive(Clone)]` above it.",
    ),
    (
        &["E0369", "PartialEq"],
        "`==` works only on a type that implements `PartialEq`. If the type is your own, write `#[derive(PartialEq)]` above it.",
    ),
    (
        &["E0277", "`u8` is not an iterator", "from_iter"],
        "`from_iter` takes a list of values. For a set of one value, put that in square brackets: `from_iter([value])`.",
    ),
    (
        &["E0277", "is not an iterator"],
        "A `for` loop needs an iterator, and this value is not one. If it is a collection, call its `.iter()`.",
    ),
    (
        &["E0277", "`?` couldn't convert", "ParseIntError"],
        "`parse` returns an error of `std`, but this function returns an error of your own. In place of the `?`, write `let Ok(value) = ... else { return Err(...) };` with your own error.",
    ),
    (
        &["E0277", "not `Result`s", "in a method that returns `Option`"],
        "The compiler suggests `.ok()?`, but that returns `None` at the first `Err`, and `None` from `next` ends the whole search. To go on with another branch, test the result with `.is_err()`, and then `continue`.",
    ),
    (
        &["E0599", "not in scope"],
        "That method belongs to a trait, and a trait's methods can be called only where the trait is imported. Add the `use` line that the compiler suggests.",
    ),
    // Structs, enums and text.
    (
        &["E0063"],
        "A new value of a struct must give every field a value. Add the field that is named below.",
    ),
    (&["E0560"], NO_SUCH_FIELD),
    (&["E0609", "self."], NO_SUCH_FIELD),
    (
        &["E0425", "available field"],
        "Inside a method, a field is reached through `self`. Write `self.` before its name.",
    ),
    (
        &["E0424"],
        "This function has no `self` parameter, so there is no value yet. In a function such as `new`, build one with `Self { ... }`.",
    ),
    (
        &["E0220", "not found for `Self`"],
        "`Self` is the type after `for` in this `impl`. To make a variant of another type, write that type's name, as in `ParseError::Name`.",
    ),
    (
        &["E0308", "expected `&char`, found `char`"],
        "`get` gives a reference to the character. Compare it with `Some(&'x')`, or write `.copied()` after `get(...)`.",
    ),
    (
        &["E0004"],
        "A `match` must have an arm for every possible value. Add the one that is named below.",
    ),
    (
        &["invalid format string"],
        "In a format string, `{` and `}` mark the place of a value. To print a brace itself, write it twice: `{{` or `}}`.",
    ),
    (
        &["E0308", "expected `u32`, found `u8`"],
        "Rust never changes one type of number into another by itself. `u32::from(value)` makes a `u32` from a `u8`.",
    ),
];
