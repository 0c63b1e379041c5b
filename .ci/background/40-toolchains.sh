# The same marks under the oldest and the newest Rust, and however cargo is told to lay out its work.
. .ci/common.sh
grader=$programs/sudoku-labs

fresh_clone() {
    copy_clone "$scratch/$1"
    cd "$scratch/$1"
}
# Unlike `grade`, this is confined.
a_small_class() {
    mkdir -p in/{ada,bo}/labs/1-grid
    cp -r solutions/1-grid/src in/ada/labs/1-grid/
    cp -r labs/1-grid/src in/bo/labs/1-grid/
    says "2 graded now" "$grader" class in --out out --checkpoints 1
    says "ada,20,20,graded" cat out/grades.csv
    also "bo,0,20,graded"
}
on_noexec() {
    TMPDIR=$PWD/noexec unshare --mount sh -c 'mount -t tmpfs -o noexec none noexec && exec "$@"' sh "$@"
}

new_layout() (
    use_rust newest-rust "grading on the newest Rust, with cargo's new layout"
    export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT=true
    fresh_clone "Zoë's café, term 1"
    says "Total 0 / 100" cargo xtask grade
    also 'write `starting_candidates`'
    says "Total 100 / 100" cargo xtask grade --solutions
    [ -d target/debug/build ] && [ ! -e target/debug/deps ] || fail "cargo did not use its new layout"
    a_small_class
)
oldest() (
    use_rust oldest-rust "grading on Rust $oldest_rust"
    says "rustc $oldest_rust." rustc --version
    fresh_clone oldest
    says "Total 100 / 100" cargo xtask grade --solutions
    a_small_class
)
# One build has all these settings, since each would cost a build of its own.
other_settings() (
    export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_NO_EMBED_METADATA=true CARGO_UNSTABLE_EMBED_METADATA=false
    export CARGO_BUILD_BUILD_DIR="$scratch/elsewhere" RUSTC_WRAPPER=env RUSTFLAGS="-Dwarnings -Cdebuginfo=0"
    CARGO_BUILD_TARGET=$(rustc -vV | sed -n 's/^host: //p')
    export CARGO_BUILD_TARGET
    fresh_clone settings
    printf '[toolchain]\npath = "%s"\n' "$(rustc --print sysroot)" > rust-toolchain.toml
    says "Total 100 / 100" "$grader" grade --solutions --checkpoints 1,2,3,4
    [ -d "$CARGO_BUILD_BUILD_DIR/$CARGO_BUILD_TARGET" ] || fail "cargo did not obey these settings"
    a_small_class

    mkdir noexec
    on_noexec true 2> /dev/null || skip_rest "grading in a noexec folder" "only root can mount one"
    says "Total 20 / 20" on_noexec "$grader" grade --solutions --checkpoints 1
    says "Total 20 / 20" on_noexec "$grader" grade --solutions --checkpoints 1 --confine
)

new_layout
oldest
other_settings
