//! A task, and the items of a lab that belong to it.
//!
//! An *item* is named as `function`, `Type` or `Type::method`. An `impl` is named by its methods.

/// What students write to earn one group of cases: a function, a type, or some methods.
#[derive(Clone, Debug)]
pub struct Task {
    /// Its cases are in the suite's module `task_<number>_<name>`.
    pub name: String,
    /// There is at least one. A type stands for each of its methods that no other task lists.
    pub items: Vec<String>,
    /// A small hint, the idea, and pseudocode. Those that the instructor holds back are empty.
    pub hints: [String; 3],
}

impl Task {
    /// The item to which a student is sent when the harness blames no other.
    pub fn main_item(&self) -> &str {
        self.items.first().unwrap_or(&self.name)
    }

    /// Whether the task is just the free function after which it is named.
    pub fn is_one_function(&self) -> bool {
        self.items == [self.name.as_str()]
    }

    pub(super) fn lists(&self, item: &str) -> bool {
        self.items.iter().any(|own| own == item)
    }
}

/// Whether `text` has the form of an item's name.
pub(crate) fn is_item_name(text: &str) -> bool {
    let is_word = |word: &str| {
        !word.is_empty() && word.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
    };
    text.splitn(2, "::").all(is_word)
}
