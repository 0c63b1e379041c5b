# Builds what several checks need, once. They use copies, which no later build can replace.
. .ci/common.sh
rm -rf "$programs" "$optimised" "$libraries" "$handout"
mkdir -p "$programs" "$optimised" "$libraries"

# With the examples, cargo chooses the same features as for `cargo test`, and reuses that build.
cargo build --quiet --locked --bins --examples
(
    cd target/debug
    cp xtask sudoku-labs sudoku solution{2-propagation,3-hidden-singles,4-backtracking} "$programs"
    cp examples/{numbers,rule-steps,viewer-page} "$programs"
)

# This builds the harness with and without its extensions, so that no check builds it beside another.
says "Total 20 / 20" "$programs/xtask" grade --solutions --checkpoints 1,8

cargo --quiet xtask handout --vendor --github --out "$handout"
# The handout has built this already.
cargo build --quiet --locked --package sudoku-book --features build
cp target/debug/sudoku-book "$programs"

extensions=(solution5-bitsets solution6-generator solution7-proofs)
cargo build --quiet --locked --release --package sudoku-solver "${extensions[@]/#/--package=}"
(cd target/release && cp sudoku "${extensions[@]}" "$optimised")

# The libraries, and cargo's records of them, for `new_build_folder`. The tests' programs are large,
# and are left out.
(
    cd target/debug
    cp -a .fingerprint build "$libraries"
    mkdir "$libraries/deps"
    find deps -name 'lib*' -print0 -o -name '*.d' -print0 | xargs -0 cp -a -t "$libraries/deps"
)
