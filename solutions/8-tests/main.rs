//! The lab's own program, run on the solution.

extern crate solution8_tests as lab8_tests;

#[path = "../../labs/8-tests/main.rs"]
mod program;

fn main() -> std::process::ExitCode {
    program::main()
}
