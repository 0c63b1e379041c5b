//! Advice on the compile errors that beginners meet.

/// For errors that `cargo test` does not give, or that the book explains.
pub(super) fn advice_for(message: &str) -> &'static str {
    if message.contains("unlinked crate") || message.contains("can't find crate") {
        "\nThe grader offers std, the kit and your earlier labs. A crate that you add to\nCargo.toml is not there."
    } else if message.contains("error[E0502]") {
        "\nYou are changing something while you still look at it. Copy out what you\nneed first. The book's chapter on Rust shows how."
    } else {
        ""
    }
}
