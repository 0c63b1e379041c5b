# The same marks under the oldest and the newest Rust, and however cargo is told to lay out its work.
. .ci/common.sh
renice -n 19 -p $$ > /dev/null
root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# A copy, since other checks build it again while this one runs.
grader=$scratch/sudoku-labs
cp "$(built sudoku-labs)" "$grader"
unset CARGO_TARGET_DIR

fresh_clone() {
    mkdir "$scratch/$1"
    git -C "$root" ls-files -z | (cd "$root" && xargs -0 cp --parents --target-directory "$scratch/$1")
    cd "$scratch/$1"
}
# use_rust NAME VERSION: puts conda-forge's Rust first on the PATH. With no version, the newest.
use_rust() {
    command -v micromamba > /dev/null || { echo "skipped Rust $1: there is no micromamba"; return; }
    [ -x "$cache/$1/bin/cargo" ] ||
        micromamba create --yes --quiet --prefix "$cache/$1" --channel conda-forge "rust${2:+=$2}"
    export PATH="$cache/$1/bin:$PATH"
    rustc --version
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

new_layout() (
    use_rust newest
    export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT=true
    fresh_clone "Zoë's café, term 1"
    says "Total 0 / 100" cargo xtask grade
    also 'write `starting_candidates`'
    [ ! -e target/debug/deps ]
    says "Total 100 / 100" cargo xtask grade --solutions
    a_small_class
)
oldest() (
    use_rust oldest "$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)"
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
    a_small_class

    mkdir noexec
    on_noexec() { TMPDIR=$PWD/noexec unshare --mount sh -c 'mount -t tmpfs -o noexec none noexec && exec "$@"' sh "$@"; }
    on_noexec true 2> /dev/null || { echo "skipped a noexec folder: only root can mount one"; exit; }
    says "Total 20 / 20" on_noexec "$grader" grade --solutions --checkpoints 1
    says "Total 20 / 20" on_noexec "$grader" grade --solutions --checkpoints 1 --confine
)

new_layout
oldest
other_settings
