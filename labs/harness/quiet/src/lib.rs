//! Print macros that fall silent after a while.
//!
//! The grader puts these in place of the standard ones, so that a `dbg!` left in an inner loop
//! cannot make a right answer run out of time. Arguments are still evaluated.

use std::fmt::{self, Arguments, Write};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

const BUDGET_BYTES: usize = 16 * 1024;
const NOTICE: &str = "[further prints are not shown]";

static PRINTED: AtomicUsize = AtomicUsize::new(0);
static IS_MUTED: AtomicBool = AtomicBool::new(false);

/// Switches prints off or on, and returns whether they were off.
pub fn set_muted(is_muted: bool) -> bool {
    IS_MUTED.swap(is_muted, Ordering::Relaxed)
}

/// Prints `text` unless the budget is spent, in which case it is not even formatted.
///
/// It allocates nothing, so a print does not count against a search that must not allocate.
pub fn print(text: Arguments<'_>, end: &str) {
    if IS_MUTED.load(Ordering::Relaxed) || PRINTED.load(Ordering::Relaxed) >= BUDGET_BYTES {
        return;
    }
    let _ = write!(Counted, "{text}{end}");
    if PRINTED.load(Ordering::Relaxed) >= BUDGET_BYTES {
        std::eprintln!("\n{NOTICE}");
    }
}

/// Standard error, with a count of what goes through.
struct Counted;

impl Write for Counted {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        PRINTED.fetch_add(piece.len(), Ordering::Relaxed);
        std::eprint!("{piece}");
        Ok(())
    }
}

/// Stands in for [`std::print!`].
#[macro_export]
macro_rules! print {
    ($($argument:tt)*) => { $crate::print(::std::format_args!($($argument)*), "") };
}

/// Stands in for [`std::println!`].
#[macro_export]
macro_rules! println {
    () => { $crate::print!("\n") };
    ($($argument:tt)*) => { $crate::print(::std::format_args!($($argument)*), "\n") };
}

/// Stands in for [`std::eprint!`].
#[macro_export]
macro_rules! eprint {
    ($($argument:tt)*) => { $crate::print!($($argument)*) };
}

/// Stands in for [`std::eprintln!`].
#[macro_export]
macro_rules! eprintln {
    ($($argument:tt)*) => { $crate::println!($($argument)*) };
}

/// Stands in for [`std::dbg!`].
#[macro_export]
macro_rules! dbg {
    () => { $crate::println!("[{}:{}]", ::std::file!(), ::std::line!()) };
    ($value:expr $(,)?) => {
        match $value {
            value => {
                let file = ::std::file!();
                let line = ::std::line!();
                $crate::println!("[{}:{}] {} = {:#?}", file, line, ::std::stringify!($value), &value);
                value
            }
        }
    };
    ($($value:expr),+ $(,)?) => { ($($crate::dbg!($value)),+,) };
}
