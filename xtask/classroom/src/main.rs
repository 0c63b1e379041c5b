//! `sudoku-labs`.

fn main() -> std::process::ExitCode {
    sudoku_labs::cli::main()
}
