# The grader's build of the harness reuses what `cargo xtask` has built. A crate that both need, but
# with other features, would have a student wait for it twice, and for all that depends on it.
crates() {
    cargo tree --locked "$@" --edges normal,build --prefix none --format '{p}|{f}' |
        sed 's/ (\*)//' | sort -u
}
both=$(crates --package xtask && crates --package sudoku-prebuilt)
twice=$(sort -u <<< "$both" | cut -d '|' -f 1 | uniq --repeated)
[ -z "$twice" ] || { echo "these would be built twice: $twice"; exit 1; }
