//! `cargo xtask`: the grader, without what only instructors use.

fn main() -> std::process::ExitCode {
    xtask::cli::main()
}
