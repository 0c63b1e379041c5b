//! The lab's own program, run on the solution.

extern crate solution9_types as lab9_types;

#[path = "../../labs/9-types/main.rs"]
mod program;

fn main() -> std::process::ExitCode {
    program::main()
}
