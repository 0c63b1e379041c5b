# The grader's own build of the harness reuses what `cargo xtask` has built. One crate with other
# features would have a student wait for the kit and the harness twice.
crates() {
    cargo tree --locked "$@" --edges normal,build --prefix none --format '{p} {f}' |
        sed 's/ (\*)//' | sort -u
}
launcher=$(crates --package xtask-launcher)
harness=$(crates --package sudoku-harness --package sudoku-tools)
again=$(comm -13 <(echo "$launcher") <(echo "$harness"))
[ -z "$again" ] || { echo "these would be built again: $again"; exit 1; }
