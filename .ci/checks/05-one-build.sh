# The grader's own build of the harness reuses what `cargo xtask` has built. One crate with other
# features would have a student wait for the kit and the harness twice.
crates() {
    cargo tree --locked --package "$1" --edges normal,build --prefix none --format '{p} {f}' |
        sed 's/ (\*)//' | sort -u
}
launcher=$(crates xtask-launcher)
harness=$(crates sudoku-harness)
again=$(comm -13 <(echo "$launcher") <(echo "$harness"))
[ -z "$again" ] || { echo "these would be built again: $again"; exit 1; }
