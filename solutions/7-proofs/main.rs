//! The lab's own program, run on the solution.

extern crate solution7_proofs as lab7_proofs;

#[path = "../../labs/7-proofs/main.rs"]
mod program;

fn main() -> std::process::ExitCode {
    program::main()
}
